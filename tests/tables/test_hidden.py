"""Hidden rows, columns and sheets stay out unless they are asked for.

hidden.xls and hidden.ods are `workbook()` as LibreOffice saves it.
"""

import io

import openpyxl
import pytest

from tests.tables.sheets import (
    INPUTS,
    NAMES,
    ROWS,
    answered,
    assert_is_the_table,
    reading,
    saved,
    skipped,
    xlsx,
)


def hiding(content, rows=(), columns=(), sheets=()):
    book = openpyxl.load_workbook(io.BytesIO(content))
    for row in rows:
        book.active.row_dimensions[row].hidden = True
    for first, last in columns:
        book.active.column_dimensions.group(first, last, hidden=True)
    for sheet in sheets:
        book[sheet].sheet_state = "hidden"
    book.save(result := io.BytesIO())
    return result.getvalue()


def workbook():
    """At B2, with two hidden columns, two hidden rows, and merged labels whose first row is hidden."""
    rows = [NAMES, [9, 9, "no"], [9, 9, "no"], *ROWS]
    secrets = [["pay", "debt"], *([900 + 7 * i, i * i] for i in range(8))]
    cells = [[None, row[0], *secret, *row[1:]] for row, secret in zip(rows, secrets, strict=True)]
    return hiding(xlsx([[], *cells], merged=["F3:F7", "F8:F10"]), rows=[3, 4], columns=["CD"])


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_hidden_cells_are_left_out_and_listed(kind):
    content = workbook() if kind == "xlsx" else saved(f"hidden.{kind}")
    result = reading(content)
    assert_is_the_table(result)
    assert result.table.names == tuple(NAMES)
    assert result.left_out == {"pay": "hidden", "debt": "hidden"}
    assert skipped(result) == {3: "it is hidden", 4: "it is hidden"}
    assert result.summary.endswith("hidden, so left out: 2 rows and “pay”, “debt”")
    assert reading(content, include_hidden=True).dataset.inputs.shape == (8, 4)


def test_no_other_column_stands_in_for_a_hidden_label():
    rows = [["hours", "late", "passed"], *([row[0], i % 2, row[2]] for i, row in enumerate(ROWS))]
    content = hiding(xlsx(rows), columns=["CC"])
    assert answered(content, "Include the hidden rows and columns").dataset.label == "passed"


def test_a_hidden_sheet_is_not_joined_or_read_in_place_of_a_visible_table():
    content = hiding(xlsx([NAMES[:2], *INPUTS], y=[row[2:] for row in ROWS], all=ROWS), sheets=["y", "all"])
    with pytest.raises(ValueError, match="label"):
        reading(content)
    assert len(reading(content, label_sheet="y").dataset) == 6
