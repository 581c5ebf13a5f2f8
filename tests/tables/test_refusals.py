"""Limits, and files that can't be used."""

import gzip
import io
import subprocess
import zipfile

import pytest
import xlsxwriter

from perceptron.tables import MAX_BYTES, workbook
from tests.tables.sheets import CSV, NAMES, ROWS, reading, refusal, repacked, saved, text, xlsx

SHEET = "xl/worksheets/sheet1.xml"


def block(rows, columns):
    return (b"3," * (columns - 1) + b"a\n" + b"4," * (columns - 1) + b"b\n") * (rows // 2)


def zipped(name, content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture
def no_cells_read(monkeypatch):
    """Fails the test if the refusal comes only after a sheet is unpacked."""
    unpack = workbook._unpack

    def names_only(content, sheet, merges=()):
        assert sheet is None
        return unpack(content, sheet)

    monkeypatch.setattr(workbook, "_unpack", names_only)


def test_the_limits_themselves_are_allowed():
    assert len(reading(block(200_000, 2)).dataset) == 200_000
    assert len(reading(block(4, 1_000)).dataset.features) == 999
    assert len(reading(text([i / 7, f"c{i % 30}"] for i in range(90))).dataset.classes) == 30


@pytest.mark.parametrize(
    ("rows", "columns", "message"),
    [
        (200_002, 2, "200,002 rows. The most is 200,000."),
        (4, 1_001, "1,001 columns. The most is 1,000."),
        (10_002, 500, "5,001,000 cells. The most is 5,000,000."),
        (1_000_000, 2, "too large"),
        (4, 30_000, "too large"),
        (2, 2_000_000, "too large"),
        (110_000, 100, "too large"),
    ],
)
def test_too_large_a_table(rows, columns, message):
    assert message in refusal(block(rows, columns))


def test_one_long_row_does_not_pad_all_the_others():
    assert "too large" in refusal(block(50_000, 2) + block(2, 10_000))


def test_too_many_bytes():
    assert "larger than 25 MB" in refusal(bytes(MAX_BYTES + 1))


def test_too_many_one_hot_features():
    content = text([["word", "y"], *([f"w{i}", i % 2] for i in range(1_100))])
    assert "1,100 columns" in refusal(content, features=["word"])


def test_a_stray_cell_in_the_last_corner(no_cells_read):
    message = refusal(xlsx([NAMES, *ROWS], cells={"XFD1048576": "oops"}))
    assert "column XFD and row 1,048,576" in message


def test_a_stray_cell_in_the_last_corner_of_an_xls():
    assert "stray cells" in refusal(saved("stray.xls"))


def test_one_long_text_shared_by_many_cells():
    def lengthen(xml):
        return xml.replace(b">long<", b">" + b"x" * 3_000_000 + b"<")

    book = xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True})
    book.add_worksheet().write_column(0, 0, ["long"] * 1_000)
    book.close()
    assert "too large" in refusal(repacked(content.getvalue(), "xl/sharedStrings.xml", lengthen))


def test_a_stray_cell_nearer_by_is_passed_over():
    assert len(reading(xlsx([NAMES, *ROWS], cells={"Z900": "oops"})).dataset) == 6


def test_too_many_rows_in_a_workbook(no_cells_read):
    rows = b"".join(b'<row r="%d"><c r="A%d"><v>1</v></c></row>' % (i, i) for i in range(9, 210_000))
    content = repacked(
        xlsx([NAMES, *ROWS]), SHEET, lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>")
    )
    assert "too large" in refusal(content)


def test_an_ods_cell_repeated_across_the_sheet(no_cells_read):
    row = (
        b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell office:value-type="float" '
        b'office:value="1" table:number-columns-repeated="16000"/></table:table-row></table:table>'
    )
    content = repacked(saved("marks.ods"), "content.xml", lambda xml: xml.replace(b"</table:table>", row))
    assert "too large an area" in refusal(content)


def test_a_workbook_that_unpacks_too_large(no_cells_read):
    content = repacked(xlsx([NAMES, *ROWS]), SHEET, lambda xml: xml.ljust(260 * 2**20))
    assert "unpacks to 260 MB. The most is 250 MB." in refusal(content)


def test_a_workbook_that_never_opens(monkeypatch):
    def hang(command, timeout, **_):
        raise subprocess.TimeoutExpired(command, timeout)

    monkeypatch.setattr(subprocess, "run", hang)
    assert "takes too long" in refusal(saved("marks.xls"))


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_password(kind):
    assert "password" in refusal(saved(f"locked.{kind}"))


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
@pytest.mark.parametrize("share", [0.1, 0.6])
def test_a_workbook_cut_off(kind, share):
    content = saved(f"marks.{kind}")
    assert "damaged, cut off" in refusal(content[: int(share * len(content))])


FOREIGN = {
    "web page": b"<!DOCTYPE html>\n<table><tr><td>1</td><td>2</td></tr></table>",
    "xml": b'<?xml version="1.0"?>\n<Workbook/>',
    "json": b'[{"a": 1, "y": 0}, {"a": 2, "y": 1}]',
    "pdf": b"%PDF-1.7\n1 0 obj\n",
    "picture": b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4,
    "gzip": gzip.compress(CSV.encode(), mtime=0),
    "word": zipped("word/document.xml", "<document/>"),
    "zip": zipped("table.csv", CSV),
}


@pytest.mark.parametrize("kind", FOREIGN)
def test_a_file_that_is_no_table(kind):
    assert "as .xlsx or .csv" in refusal(FOREIGN[kind])


UNUSABLE = {
    "no bytes": ("", "The file is empty."),
    "blank lines": (" \n\n", "The file is empty."),
    "only a byte-order mark": ("\ufeff", "The file is empty."),
    "empty workbook": (xlsx(), "The file is empty."),
    "only a header": ("a,b,y\n", "no rows of data"),
    "one column": ("y\n0\n1\n", "only one column"),
    "one class": (text([NAMES, *ROWS[:3]]), "only one class: “passed” is “no”"),
    "ticks and blanks": (CSV.replace("no", "").replace("yes", "x"), "empty cells stand for the other class"),
    "no labels": (CSV.replace("no", "").replace("yes", ""), "No row has a class"),
    "continuous label": (text([i / 3, i / 7] for i in range(20)), "looks like a measurement"),
    "continuous label by name": (
        text([["sex", "age", "target"], *([i % 2, i, i / 7] for i in range(20))]),
        "“target” looks like a measurement",
    ),
    "31 classes": (text([i / 7, f"c{i % 31}"] for i in range(93)), "31 different values"),
    "no feature": ("name,y\nAl,0\nBo,1\nCy,0\n", "no column to learn from"),
    "no complete row": ("a,b,y\n1,,0\n2,,1\n,3,0\n,4,1\n", "No row is complete"),
}


@pytest.mark.parametrize("case", UNUSABLE)
def test_a_table_with_nothing_to_learn(case):
    content, message = UNUSABLE[case]
    assert message in refusal(content)
