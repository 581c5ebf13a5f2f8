import io

import numpy as np
import openpyxl
import pytest

from perceptron import Dataset, InputError, Settings, tables, train
from perceptron.export.document import from_json, to_json
from perceptron.export.points import (
    dataset_workbook,
    predictions,
    predictions_csv,
    predictions_xlsx,
    template,
)
from perceptron.library.experiment import Experiment
from tests.export.cases import AND, BY_HAND, XOR

NEW_ROWS = b"note,x2,x1\n=1+1,1,1\nsecond,,1\n<r>x</r>,0,1.5\nfourth,0,0\n"


def table_of(content):
    return tables.read_table(tables.open_book("new.csv", content))


def cells_of(content):
    return [list(row) for row in openpyxl.load_workbook(io.BytesIO(content)).active.iter_rows()]


def test_saved_points_upload_as_they_were():
    points = Dataset([[0.25, -1], [3, 2.5], [1, 1]], ["b", "a", "b"], features=["=1+1", '"""'], label="kind")
    content = dataset_workbook(points.features, points.label, points.inputs, points.labels)
    again = tables.read("points.xlsx", content).dataset
    assert (again.features, again.label) == (points.features, "kind")
    assert (again.inputs.tolist(), again.labels.tolist()) == (points.inputs.tolist(), ["b", "a", "b"])


@pytest.mark.parametrize("count", [0, 2])
def test_points_of_one_class_or_none_can_be_saved(count):
    rows = cells_of(dataset_workbook(["x", "y"], "output", [[1, 2]] * count, np.ones(count, int)))
    assert [[cell.value for cell in row] for row in rows] == [["x", "y", "output"], *[[1, 2, 1]] * count]


def test_the_template_uploads_and_converges():
    data = tables.read("template.xlsx", template()).dataset
    assert (data.features, data.label) == (("x", "y", "z"), "output")
    assert train(data).stopped == "converged"


def test_predictions_keep_every_row_and_column():
    frame = predictions(table_of(NEW_ROWS), train(AND, BY_HAND))  # 0.2·x1 + 0.1·x2 − 0.3 ≥ 0
    assert list(frame.columns) == ["note", "x2", "x1", "predicted output", "note (new)"]
    assert frame["predicted output"].to_dict() == {2: 1, 3: None, 4: 1, 5: 0}
    assert frame["note (new)"].tolist() == [None, "not predicted: “x2” is empty", None, None]


def test_a_row_on_the_boundary_is_undecided_when_the_tie_is():
    trace = train(AND, Settings(activation="sign", weights=(1, 1), bias=-2, epochs=0))
    frame = predictions(table_of(NEW_ROWS), trace)
    assert frame["predicted output"].tolist() == [None, None, 0, 0]
    assert "on the boundary" in frame.iloc[0, -1]


def test_prediction_files_hold_no_formulas():
    frame = predictions(table_of(NEW_ROWS), train(AND, BY_HAND))
    assert predictions_csv(frame).decode("utf-8-sig").splitlines()[1:3] == [
        "'=1+1,1,1,1,",
        "second,,1,,not predicted: “x2” is empty",
    ]
    first_column = [(row[0].value, row[0].data_type) for row in cells_of(predictions_xlsx(frame))[1:]]
    assert first_column == [(text, "s") for text in ("=1+1", "second", "<r>x</r>", "fourth")]


@pytest.mark.parametrize(
    "rows",
    [
        ["a,-,unknown,unknown", "b,007,1,1", "c,1.10,0,0", "d,1E5,1.0,1", "e,,,"],
        ["a,N/A,1,1", "b,TRUE,0,0", "c,50%,1,0", "Average Joe,x ,1,1", "Total,,3,2", "made by 7b,,,"],
    ],
)
def test_predictions_give_back_every_row_and_cell_as_written(rows):
    frame = predictions(table_of("\n".join(["name,code,x1,x2", *rows]).encode()), train(AND, BY_HAND))
    assert [",".join(cell or "" for cell in row) for row in frame.iloc[:, :4].to_numpy()] == rows
    assert frame["predicted output"].isna().tolist() == frame["note"].notna().tolist()
    assert frame["predicted output"].count() == (3 if len(rows) == 5 else 4)


def test_a_text_column_is_predicted_also_through_a_version_1_file():
    data = tables.read("a.csv", b"a = b,heat,play\nx = 1,3,no\nrain,2,yes\nx = 1,2,no\nrain,3,yes\n").dataset
    assert (data.columns, data.words) == (("a = b", "heat"), {"a = b": ("rain", "x = 1")})
    again = from_json(to_json(Experiment(data))).dataset
    frame = predictions(table_of(b"heat,a = b\n2,x = 1\n3,rain\n"), train(again))
    assert frame["predicted play"].tolist() == ["no", "yes"]


def test_a_missing_column_is_named():
    with pytest.raises(InputError, match="x2"):
        predictions(table_of(b"x1,other\n1,2\n3,4\n"), train(AND, BY_HAND))


def two_lines():
    """a = 2·x1 + x2 + 0.5, and b = −x1."""
    settings = Settings(task="regress", weights=[[2, 1], [-1, 0]], bias=[0.5, 0], epochs=0)
    return train(Dataset(AND.inputs, AND.inputs, label=("a", "b"), task="regress"), settings)


def test_a_regression_predicts_a_column_of_numbers_for_each_output():
    frame = predictions(table_of(NEW_ROWS), two_lines())
    rows = [[cell.value for cell in row[3:]] for row in cells_of(predictions_xlsx(frame))]
    assert rows[0] == ["predicted a", "predicted b", "note (new)"]
    assert [row[:2] for row in rows[1:]] == [[3.5, -1], [None, None], [3.5, -1.5], [0.5, 0]]
    assert rows[2][2].startswith("not predicted")


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (b"x1,x2\n0.1,0.1\n1,2\n", "0.1,0.1,0.8,-0.1,"),
        (b"x1;x2\n0,1;0,1\n1;2\n", "0,1;0,1;0,8;-0,1;"),
        (b"x1;x2\n0.1;0.1\n1;2\n", "0.1;0.1;0.8;-0.1;"),
    ],
)
def test_predicted_numbers_have_the_file_s_own_decimal_mark(content, line):
    assert predictions_csv(predictions(table_of(content), two_lines())).decode().splitlines()[1] == line


def test_a_network_predicts_classes():
    frame = predictions(table_of(b"x1,x2\n0,1\n1,1\n"), train(XOR, Settings(hidden=4)))
    assert frame["predicted output"].tolist() == [1, 0]
