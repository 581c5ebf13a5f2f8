"""Layouts and formats that courses use: labels kept apart, turned tables, comments, ARFF and libsvm."""

import pytest

from perceptron import InputError
from perceptron.tables import Edit, edited, open_book, read
from tests.tables.sheets import (
    CODED,
    CSV,
    INPUTS,
    NAMES,
    ROWS,
    answered,
    assert_is_the_table,
    reading,
    refusal,
    skipped,
    table,
    text,
    xlsx,
)

BARE = ["x1", "x2", "x3"]
UNLABELLED = [NAMES[:2], *INPUTS]


def with_labels(inputs, labels):
    return read("inputs", inputs.encode(), labels=open_book("labels.txt", labels.encode()))


@pytest.mark.parametrize(
    "labels",
    [
        "0\n0\n0\n1\n1\n1\n",
        "no\nno\nno\nyes\nyes\nyes",
        "passed\nno\nno\nno\nyes\nyes\nyes\n",
        "-1 -1 -1 1 1 1\n",
        "0,0,0,1,1,1",
        "1,0\n1,0\n1,0\n0,1\n0,1\n0,1\n",
        "1 1 1 0 0 0\n0 0 0 1 1 1\n",
        ",y\n0,0\n1,0\n2,0\n3,1\n4,1\n5,1\n",
        "# classes\n0\n0\n0\n1\n1\n1\n",
    ],
)
def test_labels_from_a_second_file(labels):
    dataset = with_labels(text(UNLABELLED), labels).dataset
    assert (dataset.inputs.tolist(), dataset.codes.tolist()) == (INPUTS, [0, 0, 0, 1, 1, 1])


def test_labels_are_paired_by_an_id_that_both_have():
    inputs = text([["id", *NAMES[:2]], *([f"p{i}", *row] for i, row in enumerate(INPUTS))])
    labels = text([["ID", "passed"], *([f"p{i}", ROWS[i][2]] for i in (5, 0, 3, 1, 4, 2))])
    assert_is_the_table(with_labels(inputs, labels))


def test_a_broken_row_keeps_its_label():
    result = with_labels(text([*INPUTS[:2], [7], *INPUTS[2:]], " "), "0\n0\n1\n0\n1\n1\n1\n")
    assert_is_the_table(result, ["x1", "x2", "label"])


@pytest.mark.parametrize("count", [5, 7])
def test_labels_that_do_not_fit_are_counted(count):
    with pytest.raises(InputError, match=f"has {count} labels, but the table has 6 rows"):
        with_labels(text(UNLABELLED), text([i % 2] for i in range(count)))


@pytest.mark.parametrize("order", [1, -1])
def test_labels_on_another_sheet(order):
    sheets = [("X", UNLABELLED), ("Y", [row[2:] for row in [NAMES, *ROWS]])][::order]
    result = reading(content := xlsx(**dict(sheets)))
    assert_is_the_table(result)
    assert "labels from sheet “Y”" in result.summary
    assert_is_the_table(reading(content, **vars(result.choices)))
    assert "label" in refusal(content, label_sheet="")


SHEETS = {
    "by name": {"no": UNLABELLED[:4], "yes": [NAMES[:2], *INPUTS[3:]]},
    "in another order": {"no": UNLABELLED[:4], "yes": [row[::-1] for row in [NAMES[:2], *INPUTS[3:]]]},
    "by a column": {"Sheet1": [NAMES, *ROWS[:3]], "Sheet2": [NAMES, *ROWS[3:]]},
    "by a bare code": {"Sheet1": CODED[:3], "Sheet2": CODED[3:]},
}


@pytest.mark.parametrize("case", SHEETS)
def test_one_class_on_each_sheet(case):
    result = reading(content := xlsx(**SHEETS[case]))
    assert (result.dataset.inputs.tolist(), result.dataset.codes.tolist()) == (INPUTS, [0, 0, 0, 1, 1, 1])
    assert len(set(result.dataset.row_numbers)) == 6
    assert reading(content, **vars(result.choices)).dataset == result.dataset


def test_sheets_that_may_be_no_classes_are_asked_about():
    content = xlsx(train=UNLABELLED[:4], test=[NAMES[:2], *INPUTS[3:]])
    assert answered(content, "Each sheet is one class").dataset.class_names == ("test", "train")
    assert len(reading(xlsx(train=[NAMES, *ROWS], test=[NAMES, *ROWS[:3]])).dataset) == 6


def across(rows, separator=","):
    return text(zip(*rows, strict=True), separator)


TURN = "Turn it: each column is one example"


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (across([NAMES, *ROWS]), NAMES),
        ("Class 7b\n\n" + across([NAMES, *ROWS]), NAMES),
        (xlsx(zip(NAMES, *ROWS, strict=True)), NAMES),
        (across(CODED, " "), BARE),
        (across(ROWS), BARE),
        (across([["hours", "score", "fit"], *ROWS]), ["hours", "score", "fit"]),
    ],
    ids=range(6),
)
def test_a_table_that_runs_across(content, names):
    assert_is_the_table(answered(content, TURN), names)


def test_a_truth_table_that_runs_across():
    assert answered("0 0 1 1\n0 1 0 1\n0 1 1 0\n", TURN).dataset.codes.tolist() == [0, 1, 1, 0]


def test_an_edit_follows_its_cell_when_the_table_is_turned():
    content = across(CODED)
    straight, turned = table(content, turn=False, header=0), table(content, turn=True)
    edits = [
        Edit("Sheet1", 2, straight.columns[0].place, "21"),
        Edit("Sheet1", 3, turned.columns[0].place, "9"),
    ]
    assert edited(turned, edits).rows() == [[1.5, 21, 0], CODED[1], [9, 31, 0], *CODED[3:]]
    assert [row[:3] for row in edited(straight, edits).rows()[:2]] == [[1.5, 2.5, 9], [21, 35, 31]]


@pytest.mark.parametrize("separator", [",", " ", "\t", ";"])
@pytest.mark.parametrize("mark", ["#", "# ", "% ", "! ", "// ", "-- ", "; "])
def test_comments(mark, separator):
    mark = "## " if mark.strip() == separator else mark
    above = f'{mark}1 2 3\n{mark}Marks, from 2024; "term 2\n' * 150 + f"{mark}made by 7b in 2024\n"
    rows = text(ROWS[:3], separator) + f"{mark}those who passed\n" + text(ROWS[3:], separator)
    assert_is_the_table(reading(above + rows), BARE)
    result = reading(above + text([NAMES], separator) + rows)
    assert_is_the_table(result)
    assert skipped(result) == {306: "it is a comment"}


@pytest.mark.parametrize("line", ["# 9 9 no", "#9 9 no"])
def test_a_row_that_is_commented_out(line):
    assert_is_the_table(reading(text([NAMES, *ROWS], " ") + line + "\n"))


def test_a_comment_after_a_row():
    assert_is_the_table(reading(CSV.replace("35,no", "35,no  # came late")))


@pytest.mark.parametrize("first", ["#", "% fat", "#id"])
def test_a_name_or_an_id_may_start_like_a_comment(first):
    content = text([[first, *NAMES], *([f"#{i}", *row] for i, row in enumerate(ROWS))])
    assert_is_the_table(reading(content))
    assert_is_the_table(reading(f"Class 7b\n{content}"))


@pytest.mark.parametrize("first", ["6,2,no,yes", "6,2,1", "2,6"])
def test_a_first_line_that_counts_the_rest(first):
    rows = [[hours / 10, score / 100, label] for hours, score, label in CODED]
    assert reading(f"{first}\n{text(rows)}").dataset.inputs.tolist() == [row[:2] for row in rows]


@pytest.mark.parametrize(
    "content",
    [
        "6 2 1\n" + "".join(f"{a} {b}\n{c}\n" for a, b, c in CODED),
        "".join(f"{c}\n{a},{b}\n" for a, b, c in ROWS),
        "6 2 2\n\n" + "".join(f"{a} {b}\n{1 - c} {c}\n" for a, b, c in CODED),
    ],
    ids=["counted", "label first", "one-hot"],
)
def test_a_label_on_its_own_line(content):
    dataset = reading(content).dataset
    assert (dataset.inputs.tolist(), dataset.codes.tolist()) == (INPUTS, [0, 0, 0, 1, 1, 1])


def test_pictures_of_several_lines():
    dataset = reading("0 1 0\n0 1 0\nI\n\n1 0 0\n1 1 1\nL\n\n1 1 1\n0 1 0\nT\n").dataset
    assert (dataset.inputs[1].tolist(), dataset.class_names) == ([1, 0, 0, 1, 1, 1], ("I", "L", "T"))


def test_lines_that_can_not_be_paired_are_refused():
    assert "differ in length" in refusal("".join(f"{c}\n{a} {b}\n" for a, b, c in CODED) + "0\n")


ARFF = "% a, b\n" * 300 + (
    "@RELATION marks\n\n@ATTRIBUTE 'hours' integer [0, 9]\n@attribute score\tnumeric\n"
    "@attribute passed{no, yes}\n@inputs hours, score\n@DATA\n"
)


def test_arff():
    result = reading(ARFF + text(ROWS[:3]) + "% more\n?,5,'no'\n" + text(ROWS[3:], ", "))
    assert_is_the_table(result)
    assert list(skipped(result)) == [312]
    assert "Line 309 of this ARFF file" in refusal(ARFF + "1,2,no\n1,2\n")


@pytest.mark.parametrize(("separator", "end"), [("\t", "\n"), (" ", "\n"), (",", ",\n")])
def test_arff_with_blanks_or_a_last_comma(separator, end):
    assert_is_the_table(reading(ARFF + text(ROWS, separator, end)))


def test_a_sheet_of_notes_is_no_class():
    points = [[i + 0.5, i * i + 0.25] for i in range(8)]
    dataset = reading(xlsx([["Lab 2"], ["Tell them apart"]], Cats=points[:4], Dogs=points[4:])).dataset
    assert (dataset.inputs.tolist(), dataset.classes) == (points, ("Cats", "Dogs"))


def test_a_repeated_measurement_does_not_make_the_test_sheet_the_table():
    points, few = (
        [[i + 0.5, i * i + 0.25] for i in range(8)],
        [[0.5, 1.5], [0.5, 2.5], [1.5, 3.5], [2.5, 4.5]],
    )
    book = xlsx(X_train=points, y_train=[[0], [1]] * 4, X_test=few, y_test=[[0], [1]] * 2)
    assert reading(book).dataset.inputs.tolist() == points


def test_sparse_arff():
    dataset = reading(ARFF + "{0 1.5}\n{1 7, 2 yes}\n{0 2}\n").dataset
    assert (dataset.inputs.tolist(), dataset.codes.tolist()) == ([[1.5, 0], [0, 7], [2, 0]], [0, 1, 0])


def test_libsvm():
    dataset = reading("+1 qid:4 1:0.5 3:-2 # first\n-1 2:1e-3\n+1\n").dataset
    assert dataset.inputs.tolist() == [[0.5, 0, -2], [0, 0.001, 0], [0, 0, 0]]
    assert dataset.labels.tolist() == [1, -1, 1]
    assert "libsvm" in refusal("1 1:5 2:6\n" * 30 + "0 1:five\n")
    assert "too large" in refusal("1 1:5 900000000:6\n0 1:4\n")
