"""Rows of data as files: drawn points, the upload template, and predictions."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import InputError
from ..core.model import UNDECIDED
from ..core.trace import Trace
from ..tables import Table, match_inputs
from .sheets import MAX_CELLS, table_workbook
from .text_table import csv_bytes

if TYPE_CHECKING:
    import pandas as pd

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


def predictions(table: Table, trace: Trace) -> "pd.DataFrame":
    """The table's own rows and columns, indexed by row number, then the predicted class and a note."""
    import pandas as pd

    model = trace.model
    matched = match_inputs(table, model.columns)
    codes = model.classify(matched.inputs)
    reasons = {skipped.row: f"not predicted: {skipped.reason}" for skipped in matched.skipped}
    predicted = np.full(len(table), None, dtype=object)
    notes = np.array([reasons.get(row) for row in table.row_numbers.tolist()], dtype=object)
    predicted[matched.rows] = np.array([*map(_plain, model.classes), None], object)[codes]
    undecided = matched.rows[codes == UNDECIDED]
    notes[undecided] = "not predicted: the row is on the boundary, where the output is undecided"

    columns = {column.name: [_plain(cell) for cell in column.values()] for column in table.columns}
    for name, cells in ((f"predicted {trace.dataset.label}", predicted), ("note", notes)):
        while name in columns:
            name += " (new)"
        columns[name] = cells.tolist()
    return pd.DataFrame(columns, index=pd.Index(table.row_numbers, name="row"), dtype=object)


def predictions_csv(frame: "pd.DataFrame") -> bytes:
    return csv_bytes(frame)


def predictions_xlsx(frame: "pd.DataFrame") -> bytes:
    if frame.size > MAX_CELLS:
        raise InputError(
            f"A workbook can have {MAX_CELLS:,} cells, but this needs {frame.size:,}. Save it as .csv."
        )
    return table_workbook("Predictions", list(frame.columns), frame.itertuples(index=False, name=None))


def _plain(cell: object) -> object:
    """3.0 as 3, the way it was written."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15 else cell
