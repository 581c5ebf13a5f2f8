"""Rows of data as files: drawn points, the upload template, and predictions."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import Floats
from ..core.errors import InputError
from ..core.network_model import NetworkModel
from ..core.trace import Trace
from ..tables import Column, Table, match_inputs, quoted
from .sheets import MAX_CELLS, table_workbook
from .text_table import csv_bytes

if TYPE_CHECKING:
    import pandas as pd

_FIGURE = re.compile(r"-?(0|[1-9]\d{0,14})([.,]\d+)?")
_ON_THE_BOUNDARY = "the row is on the boundary, where the output is undecided"
_OVERFLOW = "the prediction is too large to work out"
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
    """Every row below the header as it was written, by row number, then the prediction and a note."""
    import pandas as pd

    matched = match_inputs(table, trace.model.columns, trace.dataset.words)
    rows = table.row_numbers[matched.rows].tolist()
    if isinstance(trace.model, NetworkModel) and not trace.model.classes:
        answers, failure = (
            _numbers(trace.model, matched.inputs, _decimal_mark(table, matched.columns)),
            _OVERFLOW,
        )
    else:
        classes = [*map(_plain, trace.model.classes), None]
        answers = [[classes[code]] for code in trace.model.classify(matched.inputs).tolist()]
        failure = _ON_THE_BOUNDARY
    predicted = dict(zip(rows, answers, strict=True))
    reasons = {row: failure for row, answer in predicted.items() if None in answer}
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
    added = [
        (f"predicted {name}", [predicted[row][place] if row in predicted else None for row in index])
        for place, name in enumerate(trace.dataset.outputs)
    ]
    for name, cells in (*added, ("note", notes)):
        while name in columns:
            name += " (new)"
        columns[name] = cells
    frame = pd.DataFrame(columns, index=pd.Index(index, name="row"), dtype=object).sort_index()
    frame.attrs["separator"] = ";" if table.separator == ";" else ","  # the one their spreadsheet expects
    return frame


def _numbers(model: NetworkModel, inputs: Floats, decimal_mark: str) -> list[list[object]]:
    """For each row, its outputs to ten digits. One that overflows is None."""

    def figure(number: float) -> _Figure | None:
        written = _Figure((text := f"{number + 0.0:.10g}").replace(".", decimal_mark))
        written.value = float(text)
        return written if math.isfinite(number) else None

    return [[*map(figure, row)] for row in model.outputs(inputs).tolist()]


def _decimal_mark(table: Table, inputs: Collection[str]) -> str:
    """The one that the file's own inputs have. Where they are all whole, semicolons go with commas."""
    cells = (cell for column in table.columns if column.name in inputs for cell in column.cells.tolist())
    figures = (_FIGURE.fullmatch(cell) for cell in cells if isinstance(cell, str))
    marks = (figure[2][0] for figure in figures if figure and figure[2])
    return next(marks, ",") if table.separator == ";" else "."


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
