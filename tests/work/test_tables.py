"""The app reads each made-up course file as the command does, and its cells can be edited."""

from dataclasses import replace

import pytest

from perceptron.export import points
from perceptron.tables import Edit, Question
from perceptron.work import results
from perceptron.work.action import GoTo
from perceptron.work.actions import predicting, sharing, table
from perceptron.work.upload import Upload
from tests.cli.test_cases import FOLDER, cases_with


def opened(tab, name):
    return tab.upload(name, (FOLDER / name).read_bytes())


@cases_with("rows", "asks")
def test_each_file_is_read_or_asked_about(tab, case):
    opened(tab, case["file"])
    for name, value in case.get("options", {}).items():
        if name == "labels":
            tab.send(table.open_labels, tab.table_id, name=value, content=(FOLDER / value).read_bytes())
        else:
            tab.read(name, value)
    if tab.bench.pending or tab.refusal:
        assert any(word in (tab.refusal or str(tab.bench.pending.problem)) for word in case["asks"])
        assert tab.bench.upload is None
        return
    dataset = sharing.shared(tab.work).dataset
    assert (len(dataset), len(dataset.columns)) == (case["rows"], case["features"])
    if "classes" in case:
        assert sorted(dataset.class_names) == case["classes"]
    else:
        assert sorted(dataset.codes.tolist().count(code) for code in {*dataset.codes}) == case["class_sizes"]


@cases_with("predict")
def test_predictions(tab, case):
    content = (FOLDER / case["predict"]).read_bytes()
    opened(tab, case["file"]).send(predicting.open_new_rows, name=case["predict"], content=content)
    frame = points.predictions(
        tab.work.predicting.sheet.table, results.trace_of(tab.bench.dataset, tab.settings)
    )
    assert frame.iloc[:, -2].tolist() == case["predictions"]
    saved = tab.do(predicting.save_predictions, ".csv").effect.build(None).decode()
    assert all(f",{code}," in saved for code in case.get("keeps", ()))


def test_predictions_keep_semicolons(tab):
    tab.upload("a.csv", b"a;b;output\n1,5;1;1\n-1,5;-1;0\n")
    tab.send(predicting.open_new_rows, name="b.csv", content=b"name;a;b\nAda, L;2,5;3\nBo;-2,5;-3\n")
    assert tab.do(predicting.save_predictions, ".csv").effect.build(None).decode(
        "utf-8-sig"
    ).splitlines() == [
        "name;a;b;predicted output;note",
        "Ada, L;2,5;3;1;",
        "Bo;-2,5;-3;0;",
    ]


def test_shared_data_keeps_its_words_when_edited(tab):
    dataset = tab.upload(
        "a.csv", b"sky,heat,go\nsun,30,yes\nrain,12,no\nfog,9,no\nsun,25,yes\n"
    ).bench.dataset
    shared = Upload.of_dataset(0, "link", dataset)
    assert shared.reading.dataset == dataset
    changed = replace(shared, edits=(Edit(shared.table.sheet, 5, 1, "rain"),)).dataset
    assert (changed.words, changed.inputs[-1].tolist()) == ({"sky": ("fog", "rain", "sun")}, [0, 1, 0, 25])


def test_a_question_is_asked_beside_the_table_and_takes_one_click(tab):
    tab.upload("marks.csv", b"x\toutput\n1,234\t0\n2,345\t1\n")
    question = tab.bench.pending.problem
    assert (type(question), tab.effect) == (Question, GoTo("Data"))
    (comma,) = (changes for text, changes in question.answers if changes["decimal"] == ",")
    assert tab.do(table.answer_question, tab.table_id, comma).bench.dataset.inputs.tolist() == [
        [1.234],
        [2.345],
    ]


def test_a_typed_comma_never_changes_another_cell(tab):
    tab.do(table.type_new_table).edit(2, 1, "1.250").edit(2, 2, "2,75")
    assert tab.bench.dataset.inputs[0].tolist() == [1.25, 2.75, 1]


def test_a_number_with_two_readings_is_refused_with_both(tab):
    before = tab.do(table.type_new_table).bench
    assert "Type “1200” or “1.2”" in tab.edit(2, 1, "1,200").refusal
    assert tab.bench == before


@pytest.mark.parametrize(
    "name", ["class_per_sheet.xlsx", "one_hot.csv", "labels_on_second_sheet.xlsx", "hidden.xlsx"]
)
def test_an_edit_changes_one_cell_in_every_layout(tab, name):
    before, upload = opened(tab, name).bench.dataset, tab.bench.upload
    tab.edit(int(before.row_numbers[-1]), upload.table.column(before.features[0]).place, "4321")
    after = tab.bench.dataset
    assert (after.inputs != before.inputs).sum() == 1
    assert (after.inputs[-1, 0], after.labels.tolist()) == (4321, before.labels.tolist())
    tab.do(table.delete_row, tab.table_id, upload.table.sheet, int(before.row_numbers[0]))
    assert tab.bench.dataset.inputs.tolist() == after.inputs[1:].tolist()


def test_a_change_for_the_last_table_never_reaches_the_next(tab):
    last = tab.table_id
    before = tab.do(table.type_new_table).bench
    assert "no longer in use" in tab.do(table.edit_cell, last, "Sheet1", 2, 1, "9").refusal
    assert tab.bench == before
