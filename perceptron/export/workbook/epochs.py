"""The Epochs sheet, which decides when the formulas stop, and the values of a run that outlasts them."""

from typing import Any

import numpy as np

from ...core.arrays import spread
from ...core.trace import Trace
from ..sheets import Formula, Sheet, letter
from .data import Data
from .layout import FORMULAS_END, HEADER, LARGEST, NOISE, POSITIVE, START, Layout
from .losses import loss

MAX_VALUES = 500_000
EPOCH, VISITS, UPDATES, STOPPED, WEIGHTS = range(5)  # columns


def epoch_count(layout: Layout) -> int:
    """Random-mistake converges in an epoch without picks, which needs no lines on the Run sheet."""
    return layout.epochs + layout.picks


def epoch_values(layout: Layout) -> list[list[Any]]:
    """The trace's line for the start and for each epoch, as far as the formulas go."""
    run, rows = layout.run, layout.table.by_row
    epochs, updates = rows["epoch"][: layout.filled], np.append(0, rows["updates"])
    lines: list[list[Any]] = []
    for epoch in range(1 + (run.epochs if layout.holds_whole_run else layout.epochs)):
        done = int(updates[(epochs <= epoch).sum()])
        weights = run.learner.tidy(run.weights_after(np.array([done]))[0]).tolist()
        lines.append([epoch, int((epochs == epoch).sum()), done, "", *weights[: len(layout.weights)]])
    lines[-1][STOPPED] = run.stopped if layout.holds_whole_run else FORMULAS_END
    return lines


def write_epochs(layout: Layout, data: Data) -> None:
    sheet, values = layout.epochs_sheet, epoch_values(layout)
    sheet.heading("Epochs", "The weights after each epoch. The run goes on until “stopped” gives a reason.")
    sheet.header(HEADER, ["epoch", "visits", "updates so far", "stopped", *layout.weight_names])
    sheet.raw.set_column(STOPPED, STOPPED, 14)
    for epoch in range(epoch_count(layout) + 1):
        for column, text in enumerate(_formulas(layout, epoch) if epoch else _start(layout)):
            value = values[epoch][column] if epoch < len(values) else ""
            sheet.put(START + epoch, column, Formula(text, value, array=column == STOPPED), "right")
    if layout.settings.goal_loss is not None:
        _write_losses(layout, data, values)


def _write_losses(layout: Layout, data: Data, values: list[list[Any]]) -> None:
    """After the weights: their mean loss over the training rows, which the goal is held against."""
    sheet, neuron, column = layout.epochs_sheet, layout.run.neuron, WEIGHTS + len(layout.weights)
    sheet.header(HEADER, ["loss"], first=column)
    positive = layout.run_sheet.ref(POSITIVE)
    target = f'IF(EXACT({data.label()}&"",{positive}&""),1,{neuron.activation.low:g})'
    reached = neuron.loss(layout.run.weights_after(np.array([line[UPDATES] for line in values]))).tolist()
    for epoch in range(epoch_count(layout) + 1):
        row = START + epoch
        slopes = f"{letter(WEIGHTS)}{row}:{letter(WEIGHTS + layout.width - 1)}{row}"
        bias = f"+{letter(column - 1)}{row}" * (len(layout.weights) > layout.width)
        losses = loss(layout.settings, f"(MMULT({data.inputs},TRANSPOSE({slopes})){bias})", target)
        value = reached[epoch] if epoch < len(reached) and np.isfinite(reached[epoch]) else ""
        sheet.put(
            row, column, Formula(f'IF($A{row}="","",SUM({losses})/{layout.rows})', value, array=True), "right"
        )


def _start(layout: Layout) -> list[str]:
    weights = (layout.run_sheet.ref(layout.cell(key, START)) for key in layout.weights)
    return ["0", "0", "0", 'IF(most_epochs<1,"epoch-limit","")', *weights]


def _formulas(layout: Layout, epoch: int) -> list[str]:
    row, run, settings = START + epoch, layout.run_sheet, layout.settings
    first, last = START + (epoch - 1) * layout.rows + 1, START + min(epoch * layout.rows, layout.length)

    def lines(key: str) -> str:
        return run.ref(layout.down(key, first, last))

    def at_end(key: str, column: int) -> str:
        before = f"{letter(column)}{row - 1}"
        return f"IF(B{row}=0,{before},INDEX({lines(key)},B{row}))" if first <= last else before

    visits = (
        "0"
        if first > last
        else f"SUM({lines('finite')})"
        if layout.can_diverge
        else f"COUNT({lines('epoch')})"
    )
    ran_out = (f"B{row}={last - first + 1}", FORMULAS_END)
    reasons = [
        (layout.can_diverge and first <= last, f"B{row}<COUNT({lines('epoch')})", "diverged"),
        (settings.updates, f"C{row}>=most_updates", "update-limit"),
        (0 < last - first + 1 < layout.rows, *ran_out),
        (not settings.smooth, f"C{row}=C{row - 1}", "converged"),
        (settings.goal_loss is not None, f"{letter(WEIGHTS + len(layout.weights))}{row}<=goal_loss", "goal"),
        (
            not settings.smooth and settings.order == "file" and settings.final_rate is None,
            _repeats(layout, row),
            "cycle",
        ),
        (True, f"A{row}>=most_epochs", "epoch-limit"),
        (epoch == layout.epochs, *ran_out),
    ]
    stopped = '""'
    for applies, condition, reason in reversed(reasons):
        stopped = f'IF({condition},"{reason}",{stopped})' if applies else stopped
    ends = {key: at_end(key, column) for column, key in enumerate(layout.weights, WEIGHTS)}
    weights = (f"IF(ABS({end})>{layout.noise([key], end, run.ref(''))},{end},0)" for key, end in ends.items())
    return [
        f'IF(AND(A{row - 1}<>"",D{row - 1}=""),{epoch},"")',
        *(f'IF($A{row}="","",{text})' for text in (visits, at_end("updates", UPDATES), stopped, *weights)),
    ]


def _repeats(layout: Layout, row: int) -> str:
    """Whether some earlier line has the same weights as this one."""
    left, right = letter(WEIGHTS), letter(WEIGHTS + len(layout.weights) - 1)
    now, earlier = f"{left}{row}:{right}{row}", f"{left}${START}:{right}{row - 1}"
    largest, noise = (
        layout.run_sheet.ref(layout.across(layout.weights, r, fixed=True)) for r in (LARGEST, NOISE)
    )
    differs = f"1*(ABS({earlier}-{now})>1E-10*learning_rate*{largest}+{noise}/1000)"
    return f"MIN(MMULT({differs},TRANSPOSE(0*{now}+1)))=0"


def write_whole_run(sheet: Sheet, trace: Trace, names: list[str]) -> None:
    most = max(2, MAX_VALUES // (len(trace.units) * (len(names) + 4)))
    thinned = any(run.epochs >= most for run in trace.units)
    epochs = f"an even sample of {most:,} epochs" if thinned else "each epoch"
    sheet.heading(
        "Whole run",
        f"The run is longer than the formulas, so here is {epochs} as plain values. "
        "They don't change when you edit the workbook.",
    )
    sheet.header(
        HEADER, ["output" if trace.settings.network else "positive", "epoch", "updates so far", *names]
    )
    row = START
    for run in trace.units:
        shown = spread(run.epochs + 1, most)
        path = (
            run.weights_after(run.epoch_ends[shown]) if trace.settings.network else run.epoch_weights[shown]
        )
        for epoch, reached in zip(shown.tolist(), path, strict=True):
            weights = run.learner.tidy(reached)[: len(names)]
            sheet.put_row(row, [run.name, epoch, int(run.epoch_ends[epoch]), *weights], "right")
            row += 1
