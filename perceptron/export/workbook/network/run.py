"""The Run sheet: for each visit to a row, forward, the error and δ; at a batch's last row, the changes."""

from collections.abc import Iterator, Sequence

import numpy as np

from ....core.arrays import Ints
from ....core.layers import join
from ....core.update import Update
from ...sheets import Formula
from .. import descent
from ..layout import START
from . import passes
from .layout import Cells, Layout

OVERFLOWED = "overflow"


@np.errstate(over="ignore", invalid="ignore")
def write_run(layout: Layout, start: Sequence[str]) -> None:
    """`start` has the cell of each starting weight."""
    grid, network, settings = layout.visits, layout.network, layout.settings
    grid.sheet.heading(
        "Run",
        "One line for each visit to a row: forward, the error, δ flowing back, and the new weights. "
        f"There are formulas for the first {layout.epochs * layout.rows:,} visits.",
    )
    grid.sheet.raw.freeze_panes(START - 1, 2)
    grid.sheet.put(START, 0, "start", "right")
    grid.sheet.put(START, grid.columns["updates"], 0)
    for k, (cell, value) in enumerate(zip(start, network.start.tolist(), strict=True)):
        grid.sheet.put(START, grid.columns["weight", k], Formula(cell, value))

    before, updates = START, layout.run.replay()  # the line of the update before
    for epoch, rows in _batches(layout):
        weights = [grid.cell(("weight", k), before) for k in range(len(start))]
        count = grid.cell("updates", before)
        goes_on = f"AND(ISNUMBER({count}),{count}<most_updates)" if settings.updates else f"ISNUMBER({count})"
        its_epoch = f'IF({goes_on},{layout.ends.sheet.ref(layout.ends.cell("epoch", START + epoch))},"")'
        update = next(updates, None)
        lines = [line | {"epoch": epoch} for line in passes.values(update)] if update else [{}] * len(rows)
        for row, (place, values) in enumerate(zip(rows.tolist(), lines, strict=True), before + 1):
            formulas = passes.forward(layout, grid, row, place, weights) | passes.backward(
                layout, row, weights
            )
            begins_epoch = update and (row - START - 1) % layout.rows == 0
            grid.put(row, formulas | {"epoch": its_epoch}, values, "rule" if begins_epoch else "")
        grid.put(row, _changes(layout, epoch, before, row), _changed(update) if update else {})
        before = row

    if layout.epochs:
        first, last = grid.cell(("weight", 0), START + 1), grid.cell(("weight", len(start) - 1), before)
        grid.sheet.style_where(f"{first}:{last}", f"ISNUMBER({first})", "changed")


def _batches(layout: Layout) -> Iterator[tuple[int, Ints]]:
    size = layout.network.batch_size
    for epoch, order in enumerate(layout.network.orders(range(1, layout.epochs + 1)), 1):
        yield from ((epoch, order[first : first + size]) for first in range(0, len(order), size))


def _changes(layout: Layout, epoch: int, before: int, row: int) -> Cells:
    """The update made by the lines after `before`, up to `row`."""
    grid, settings, formulas = layout.visits, layout.settings, Cells()
    stages, count = (*descent.stages(settings), "weight"), f"({grid.cell('updates', before)}+1)"
    for k, (pull, is_weight) in enumerate(_pulls(layout, before + 1, row)):
        now, earlier = ({stage: grid.cell((stage, k), line) for stage in stages} for line in (row, before))
        found = descent.descend(settings, pull, now, earlier, epoch=epoch, updates=count, is_weight=is_weight)
        formulas |= {(stage, k): text for stage, text in found.items()}
    weights = f"{grid.cell(('weight', 0), row)}:{grid.cell(('weight', k), row)}"
    largest = max(1e100 ** (1 / len(layout.places)), 2 * np.abs(layout.network.start).max())  # as in training
    is_finite = f"IFERROR(MAX(MAX({weights}),-MIN({weights}))<{largest:.16G},FALSE)"
    return formulas | {"updates": f'IF({is_finite},{count},"{OVERFLOWED}")'}


def _pulls(layout: Layout, first: int, last: int) -> Iterator[tuple[str, bool]]:
    """g = δ × input over these lines, for each weight in turn, and whether it is no bias."""
    grid, settings = layout.visits, layout.settings
    mean = f"/{last - first + 1}" * (settings.reduce == "mean")

    def product(*keys: object) -> str:
        if first == last:
            return "*".join(grid.cell(key, last) for key in keys)
        return f"SUMPRODUCT({','.join(grid.down(key, first, last) for key in keys)}){mean}"

    for layer in range(layout.last + 1):
        deltas = [("δ", layer, k) for k in layout.neurons(layer)]
        for delta in deltas:
            yield from ((product(delta, ("output", layer - 1, j)), True) for j in layout.neurons(layer - 1))
        yield from ((product(delta) if settings.bias_mode == "learned" else "0", False) for delta in deltas)


def _changed(update: Update) -> Cells:
    pull, new = join([layer.penalised for layer in update.layers]), update.new
    arrays = {"pull": pull, "mean": new.mean, "square": new.square, "step": new.step, "weight": new.w}
    values: Cells = {"updates": update.number}
    for stage, array in arrays.items():
        values |= {(stage, k): value for k, value in enumerate((array + np.zeros(len(pull))).tolist())}
    return values
