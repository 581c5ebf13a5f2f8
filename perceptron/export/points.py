"""Rows of data as files: drawn points, the upload template, and predictions."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import InputError
from ..core.model import UNDECIDED
from ..core.trace import Trace
from ..tables import Column, Table, match_inputs, quoted
from .sheets import MAX_CELLS, table_workbook
from .text_table import csv_bytes

if TYPE_CHECKING:
    import pandas as pd

_FIGURE = re.compile(r"-?(0|[1-9]\d{0,14})([.,]\d+)?")
_ON_THE_BOUNDARY = "the row is on the boundary, where the output is undecided"
_TEMPLATE_ROWS = [
    (1, 2, 1, 1), (2, 1, 3, 1), (3, 3, 2, 1), (2, -1, 2, 1),
    (-1, -2, 1, 0), (-2, 1, -1, 0), (-3, -1, -2, 0), (1, -2, -3, 0),
]  # fmt: skip


def dataset_workbook(
    features: Sequence[str], label: str, inputs: ArrayLike, labels: Iterable[object]
) -> bytes:
    """Takes the parts rather than a Dataset, so that points of a single class can be saved too."""
    names = [each.item() if isinstance(each, np.generic) else each for each in labels]
    rows = np.asarray(inputs, dtype=float).reshape(len(names), len(features)).tolist()
    return table_workbook(
        "Data", [*features, label], ([*row, name] for row, name in zip(rows, names, strict=True))
    )


def template() -> bytes:
    return table_workbook("Data", ["x", "y", "z", "output"], _TEMPLATE_ROWS)


class _Figure(str):
    """A number as a text file wrote it. In a workbook it becomes a number."""

    value: float


def predictions(table: Table, trace: Trace) -> "pd.DataFrame":
    """Every row below the header as it was written, by row number, then the predicted class and a note."""
    import pandas as pd

    model = trace.model
    matched = match_inputs(table, model.columns, trace.dataset.words)
    codes = model.classify(matched.inputs)
    classes = [*map(_plain, model.classes), None]
    rows = table.row_numbers[matched.rows].tolist()
    predicted = {row: classes[code] for row, code in zip(rows, codes.tolist(), strict=True)}
    reasons = {row: _ON_THE_BOUNDARY for row, code in zip(rows, codes, strict=True) if code == UNDECIDED}
    reasons |= {skipped.row: skipped.reason for skipped in matched.skipped}

    own, places = set(table.row_numbers.tolist()), {column.place for column in table.columns}
    others = [each for each in (table.units, *table.skipped) if each and each.row not in own]
    for each in others:
        surplus = [quoted(str(cell)) for place, cell in each.cells.items() if place not in places]
        reasons[each.row] = each.reason + f" (also {', '.join(surplus)})" * bool(surplus)
    index = [*table.row_numbers.tolist(), *(each.row for each in others)]
    columns = {
        column.name: _as_written(column, column.name in matched.columns)
        + [_plain(each.cells.get(column.place)) for each in others]
        for column in table.columns
    }
    notes: list[object] = [reasons.get(row) and f"not predicted: {reasons[row]}" for row in index]
    for name, cells in (f"predicted {trace.dataset.label}", list(map(predicted.get, index))), ("note", notes):
        while name in columns:
            name += " (new)"
        columns[name] = cells
    frame = pd.DataFrame(columns, index=pd.Index(index, name="row"), dtype=object).sort_index()
    frame.attrs["separator"] = ";" if table.separator == ";" else ","  # the one their spreadsheet expects
    return frame


def _as_written(column: Column, is_input: bool) -> list[object]:
    """Outside the inputs, 007 and 1.10 may be codes, so only what a spreadsheet shows alike is a number."""
    cells: list[object] = []
    for cell, number in zip(column.cells.tolist(), column.numbers.tolist(), strict=True):
        is_figure = isinstance(cell, str) and number == number and _FIGURE.fullmatch(cell)
        if is_figure and (is_input or cell.replace(",", ".") == str(_plain(number))):
            cell = _Figure(cell)
            cell.value = number
        cells.append(None if cell == "" else _plain(cell))
    return cells


def predictions_csv(frame: "pd.DataFrame") -> bytes:
    return csv_bytes(frame, frame.attrs["separator"])


def predictions_xlsx(frame: "pd.DataFrame") -> bytes:
    if frame.size > MAX_CELLS:
        raise InputError(
            f"A workbook can have {MAX_CELLS:,} cells, but this needs {frame.size:,}. Save it as .csv."
        )
    rows = frame.itertuples(index=False, name=None)
    cells = ([cell.value if isinstance(cell, _Figure) else cell for cell in row] for row in rows)
    return table_workbook("Predictions", list(frame.columns), cells)


def _plain(cell: object) -> object:
    """3.0 as 3, the way it was written."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15 else cell
