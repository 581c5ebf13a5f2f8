"""The trace as a table."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.errors import InputError
from ..core.network_run import NetworkRun
from ..core.rounding import tidy
from ..core.run import Run
from ..core.trace import Trace
from . import network_steps
from .text_table import csv_bytes

if TYPE_CHECKING:
    import pandas as pd

MAX_CELLS = 30_000_000


def to_frame(trace: Trace, unchanged: bool = False) -> "pd.DataFrame":
    """One row per update, in the units trained on. With `unchanged`, one row per look at a row."""
    import pandas as pd

    first = trace.units[0]
    rows = sum(run.epochs * len(run.learner.inputs) if unchanged else run.updates for run in trace.units)
    cells = rows * (3 * len(trace.features.names) + 10)
    if isinstance(first, NetworkRun):
        cells = network_steps.cell_count(first, unchanged)
    if cells > MAX_CELLS:
        raise InputError(
            f"A table of this run would have {cells:,} cells. The most is {MAX_CELLS:,}. "
            "Train for fewer epochs."
        )
    frame = pd.concat([_frame(run, unchanged) for run in trace.units], ignore_index=True)
    return frame.astype({"unit": "category"})


def to_csv(trace: Trace) -> bytes:
    return csv_bytes(to_frame(trace))


def _frame(run: Run, unchanged: bool) -> "pd.DataFrame":
    import pandas as pd

    columns = (
        network_steps.columns(run, unchanged) if isinstance(run, NetworkRun) else _columns(run, unchanged)
    )
    titles, values = zip(*columns, strict=True)
    counts = np.asarray(values[1])
    numbered = pd.arrays.IntegerArray(counts, mask=np.diff(counts, prepend=0) == 0)
    values = (np.full(len(counts), run.name, dtype=object), values[0], numbered, *values[2:])
    return pd.DataFrame(dict(enumerate(values)), copy=False).set_axis(("unit", *titles), axis="columns")


def _columns(run: Run, unchanged: bool) -> list[tuple[str, Any]]:
    """The first two are the epoch, and the updates so far."""
    learner, table = run.learner, run.table(unchanged=unchanged)
    seen: list[tuple[str, Any]] = [("rows", table.sizes)]
    epochs, updates, (_, change, weights) = table.epochs, table.updates, table.tidied
    if unchanged or learner.batch_size == 1:
        rows = table.by_row
        epochs, updates, change, weights = (rows[name] for name in ("epoch", "updates", "change", "weights"))
        seen = [
            ("row", rows["row"]),
            *zip([f"x[{name}]" for name in learner.features.names], rows["inputs"].T, strict=True),
            *((name, tidy(rows[name])) for name in learner.columns),
        ]
    return [
        ("epoch", epochs),
        ("update", updates),
        *seen,
        *zip([f"d{name}" for name in learner.weight_names], change.T, strict=True),
        *zip(learner.weight_names, weights.T, strict=True),
    ]
