"""Cells that are changed in the grid, and numbers that are typed into a box."""

import pytest

from perceptron import InputError
from perceptron.tables import AmbiguousNumber, Edit, edited, interpret, table_from_rows, typed_number
from tests.tables.sheets import CSV, NAMES, ROWS, table, text, xlsx


def typed(into, *cells):
    return edited(into, [Edit(into.sheet, row, into.column(name).place, new) for row, name, new in cells])


def test_an_edit_outlives_a_change_of_header_and_stays_on_its_sheet():
    content = xlsx([[None, *row] for row in [[10, 20, 30], *ROWS]], other=[NAMES, *ROWS])
    bare = table(content, header=0, sheet="Sheet")
    edits = [Edit("Sheet", 1, bare.columns[0].place, "hours"), Edit("Sheet", 2, bare.columns[1].place, "21")]
    named = edited(table(content, header=1, sheet="Sheet"), edits)
    assert named.names == ("hours", "20", "30")
    assert named.rows() == [[1.5, 21, "no"], *ROWS[1:]]
    assert edited(table(content, sheet="other"), edits).rows() == ROWS


@pytest.mark.parametrize("first", [table(CSV), table_from_rows(NAMES, ROWS, range(2, 8))])
def test_rows_are_added_and_emptied(first):
    added = [(first.next_row, name, new) for name, new in zip(NAMES, ["9", "99", "yes"], strict=True)]
    result = typed(first, *added, *((3, name, "") for name in NAMES))
    assert result.rows() == [ROWS[0], *ROWS[2:], [9, 99, "yes"]]
    assert interpret(result).dataset.row_numbers.tolist() == [2, 4, 5, 6, 7, 8]
    assert first.rows() == ROWS


def test_the_first_typed_row_is_not_the_header():
    result = typed(table_from_rows(NAMES, ROWS), (1, "score", "7"))
    assert (result.names, result.rows()[0]) == (tuple(NAMES), [1.5, 7, "no"])


@pytest.mark.parametrize(
    "content",
    [
        "a;b;c\n1,234;1.200;5%\n0,5;12.000,5;70\n2;3;8%\n",
        'a,b,c\n"$1,200",170 cm,007\n$5,2 m,x\n$7,180 cm,\n',
        xlsx([["a", "b"], [1.234, "0,5"], [1e-7, 1.125], [1 / 3, "1,5"]]),
    ],
)
def test_retyping_what_is_shown_changes_nothing(content):
    first = table(content)
    cells = [
        (row, column.name, shown)
        for column in first.columns
        for row, shown in zip(first.row_numbers.tolist(), column.texts(0, len(first)), strict=True)
    ]
    assert typed(first, *cells).rows() == first.rows()


def test_a_typed_number_changes_no_other():
    result = typed(table_from_rows(NAMES, ROWS), (1, "hours", "1.250"), (2, "score", "2,75"))
    assert result.rows()[:2] == [[1.25, 20, "no"], [2.5, 2.75, "no"]]


def test_an_ambiguous_cell_says_how_to_type_it():
    with pytest.raises(InputError, match=r"row 2 of “score”.*Type “1200” or “1\.2”"):
        typed(table_from_rows(NAMES, ROWS), (2, "score", "1,200"))


def column_of(*cells):
    return table(text([["a", "b"], *([cell, 1] for cell in cells)], "|")).columns[0] if cells else None


@pytest.mark.parametrize(
    ("cells", "new", "value"),
    [
        ([], "$90,000", 90_000),
        ([], "1,5", 1.5),
        ([], "1.250", 1.25),
        ([], "−2", -2),
        (["1,500.5", "900"], "1,200", 1200),
        (["0,5", "900"], "1,200", 1.2),
        (["0,5", "900"], "1.200", 1200),
        (["170 cm", "180 cm"], "175 cm", 175),
        (["5%", "70%"], "12%", 0.12),
    ],
)
def test_a_typed_number_means_what_it_means_in_its_column(cells, new, value):
    assert typed_number(new, column_of(*cells)) == value


@pytest.mark.parametrize(
    ("cells", "new", "values"),
    [
        ([], "1,234", [1234, 1.234]),
        ([25000, 79000], "30.125", [30125, 30.125]),
        (["5%", "9%"], "70", [0.7, 70]),
    ],
)
def test_each_reading_comes_with_a_way_to_type_it(cells, new, values):
    with pytest.raises(AmbiguousNumber) as caught:
        typed_number(new, column_of(*cells))
    assert [value for _, value in caught.value.readings] == values
    assert [typed_number(way, column_of(*cells)) for way, _ in caught.value.readings] == values


@pytest.mark.parametrize("new", ["", "tall", "nan", "inf", "1e99"])
def test_what_is_no_number_is_refused(new):
    with pytest.raises(InputError, match="not a number"):
        typed_number(new)
