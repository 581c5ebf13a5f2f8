"""Edited rows, and a second table to predict."""

import pytest

from perceptron import InputError
from perceptron.tables import interpret, match_inputs, open_book, read_table, table_from_rows
from tests.tables.sheets import CSV, NAMES, ROWS, assert_is_the_table, reading, skipped


def table(content):
    return read_table(open_book("new", content.encode()))


def test_rows_go_to_the_editor_and_back():
    first = reading(CSV + "3l,5,no\n?,5,yes\n")
    rows = first.table.rows()
    assert rows == [*ROWS, ["3l", 5, "no"], [None, 5, "yes"]]
    again = interpret(table_from_rows(first.table.names, rows, first.table.row_numbers.tolist()))
    assert again.dataset == first.dataset
    assert list(skipped(again)) == [8, 9]


def test_added_rows_get_the_next_numbers_and_empty_ones_go():
    result = interpret(table_from_rows(NAMES, [*ROWS, [None] * 3], [2, 3, 9, None]))
    assert_is_the_table(result)
    assert result.dataset.row_numbers.tolist() == [2, 3, 9, 10, 11, 12]


@pytest.mark.parametrize(("rows", "message"), [([], "empty"), ([[1, 2]], "one cell for each column")])
def test_rows_that_make_no_table(rows, message):
    with pytest.raises(InputError, match=message):
        table_from_rows(NAMES, rows)


@pytest.mark.parametrize(
    ("content", "features"),
    [
        ("note,Score,HOURS\na,20,1.5\nb,35,2\n", ["hours", "score"]),
        ("1.5,20\n2,35\n", ["hours", "score"]),
        ("hours,score\n1.5,20\n2,35\n", ["x1", "x2"]),
        ("20,1.5\n35,2\n", ["x2", "x1"]),
        ("hours;score\n1,5;20\n2;35\n", ["hours", "score"]),
    ],
)
def test_columns_are_matched_by_name_or_else_by_place(content, features):
    assert match_inputs(table(content), features).inputs.tolist() == [[1.5, 20], [2, 35]]


def test_words_are_matched_and_unusable_rows_listed():
    matched = match_inputs(
        table("sky,heat\nSUN,30\nfog,20\nrain,\nrain,5\n"),
        ["sky = rain", "sky = sun", "heat"],
        {"sky": ["rain", "sun"]},
    )
    assert matched.inputs.tolist() == [[0, 1, 30], [1, 0, 5]]
    assert matched.rows.tolist() == [0, 3]
    assert skipped(matched) == {
        3: "“sky” is “fog”, but the training rows had only “rain”, “sun”",
        4: "“heat” is empty",
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("hours,mark\n1,2\n3,4\n", "no column “score”"),
        ("1.5,2,7\n3,4,5\n", "3 columns and no header"),
        ("hours,score\n1,\n3,\n", "No row can be predicted"),
    ],
)
def test_new_rows_that_do_not_fit(content, message):
    with pytest.raises(InputError, match=message):
        match_inputs(table(content), ["hours", "score"])
