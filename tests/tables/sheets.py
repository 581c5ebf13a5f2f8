"""One small table, and ways to save it."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from perceptron import InputError
from perceptron.tables import Choices, Question, open_book, read, read_table

NAMES = ["hours", "score", "passed"]
ROWS = [
    [1.5, 20, "no"],
    [2.5, 35, "no"],
    [3.5, 31, "no"],
    [6.5, 70, "yes"],
    [7.25, 64, "yes"],
    [8, 90, "yes"],
]
CODED = [[hours, score, int(passed == "yes")] for hours, score, passed in ROWS]
INPUTS = [row[:2] for row in ROWS]


def text(rows, separator=",", end="\n"):
    return "".join(separator.join("" if cell is None else str(cell) for cell in row) + end for row in rows)


CSV = text([NAMES, *ROWS])


def xlsx(rows=(), merged=(), cells=None, **more_sheets):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for place, value in (cells or {}).items():
        book.active[place] = value
    for span in merged:
        book.active.merge_cells(span)
    for name, sheet_rows in more_sheets.items():
        sheet = book.create_sheet(name)
        for row in sheet_rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def saved(name):
    """marks.* have a cover sheet, then ROWS at C5 with a title, dates, formulas and a total.

    locked.* are the same with the password "chalk". stray.xls has a cell at IV65536.
    """
    return (Path(__file__).parent / "files" / name).read_bytes()


def repacked(content, part, change):
    """A zipped workbook with one part changed."""
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return packed.getvalue()


def reading(content, **choices):
    return read("table", content.encode() if isinstance(content, str) else content, Choices(**choices))


def table(content, **choices):
    book = open_book("table", content.encode() if isinstance(content, str) else content)
    return read_table(book, Choices(**choices))


def refusal(content, **choices):
    with pytest.raises(InputError) as caught:
        reading(content, **choices)
    return str(caught.value)


def skipped(result):
    return {each.row: each.reason for each in result.skipped}


def assert_is_the_table(result, names=NAMES):
    dataset = result.dataset
    assert dataset.inputs.tolist() == INPUTS
    assert dataset.codes.tolist() == [0, 0, 0, 1, 1, 1]
    assert [*dataset.features, dataset.label] == names


def answered(content, button):
    """The reading after a question is answered."""
    with pytest.raises(Question) as caught:
        reading(content)
    return reading(content, **dict(caught.value.answers)[button])
