"""The cells of xlsx, xlsm, xls and ods files."""

import marshal
import re
import subprocess
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..core.arrays import Ints
from ..core.errors import InputError
from .archive import DAMAGED, LOCKED, SPREAD_OUT, check_archive, scan_sheet
from .grid import MAX_SPAN, NO_SAVED_VALUE, Grid, check_span, grid_of_rows
from .markup import Markup, Merge, Span

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Calamine says only "unknown format" of a locked workbook in memory.
_LOCKED_XLSX = "EncryptedPackage".encode("utf-16-le")
_LOCKED_XLS = re.compile(rb"\x09\x08\x10\0\0\x06\x05\0.{12}(\x86\0\0\0)?\x2f\0", re.DOTALL)  # BOF, FILEPASS
_MAX_SECONDS = 60


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLE))


def sheet_names(content: bytes) -> tuple[list[str], list[str]]:
    """The visible sheets, and the hidden ones."""
    if content.startswith(_ZIP):
        check_archive(content)
    elif _LOCKED_XLSX in content or _LOCKED_XLS.search(content):
        raise InputError(LOCKED)
    names = _unpack(content, None)
    if not any(names):
        raise InputError(DAMAGED)
    return names


def read_sheet(content: bytes, name: str) -> Grid:
    markup, formulas = scan_sheet(content, name) if content.startswith(_ZIP) else (Markup(), [])
    left, rows, (xls_rows, xls_columns) = _unpack(content, name, markup.merges)
    if formulas:
        margin = [""] * max(0, left - min(column for _, column in formulas))
        left -= len(margin)
        check_span(len(rows), max(column for _, column in formulas) - left)
        rows = {number: margin + row for number, row in rows.items()}
        for number, column in formulas:
            row = rows.setdefault(number, [])
            row += [""] * (column - left + 1 - len(row))
            row[column - left] = NO_SAVED_VALUE
    grid = grid_of_rows(dict(sorted(rows.items())), left)
    columns = _within(grid.places, markup.hidden_columns + xls_columns)
    return replace(
        grid,
        hidden_rows=_within(grid.row_numbers, markup.hidden_rows + xls_rows),
        hidden_columns=tuple(place for place in columns if (grid.cells[:, place - left - 1] != "").any()),
    )


def _within(numbers: Ints, spans: list[Span]) -> tuple[int, ...]:
    """Those of the rising numbers that lie in any span."""
    inside = np.zeros(len(numbers), bool)
    for first, last in spans:
        inside[bisect_left(numbers, first) : bisect_right(numbers, last)] = True
    return tuple(numbers[inside].tolist())


def _unpack(content: bytes, sheet: str | None, merges: Sequence[Merge] = ()) -> Any:
    """A sheet's rows, or the names of the sheets, from the script in unpack.py."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("unpack.py")],
            input=marshal.dumps((content, sheet, MAX_SPAN, list(merges))),
            capture_output=True,
            timeout=_MAX_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise InputError("This workbook takes too long to open. Save the table as .csv.") from None
    if done.returncode == 0:
        return marshal.loads(done.stdout)
    complaint = done.stderr.decode(errors="replace")
    if "ImportError" in complaint or "ModuleNotFoundError" in complaint:
        raise ImportError(complaint)  # a fault of the installation, not of the file
    raise InputError(SPREAD_OUT if "memory" in complaint.lower() else DAMAGED)
