"""The Epochs sheet, which decides when the formulas stop, and the Forward sheet, which gives it the loss."""

import numpy as np

from ..layout import FORMULAS_END, START
from . import passes
from .layout import CLASSES, Cells, Layout
from .run import OVERFLOWED


def epoch_values(layout: Layout) -> list[Cells]:
    """The trace's line for the start and for each epoch, as far as the formulas go."""
    run, network = layout.run, layout.network
    ends = run.epoch_ends[: layout.epochs + 1]
    lines: list[Cells] = []
    for epoch, (updates, weights) in enumerate(zip(ends.tolist(), run.weights_after(ends), strict=True)):
        visits = min((updates - (epoch - 1) * network.looks_per_epoch) * network.batch_size, layout.rows)
        line: Cells = {"epoch": epoch, "updates": updates, "loss": float(run.losses[epoch])}
        line["line"] = START + (epoch - 1) * layout.rows + visits
        lines.append(line | {("weight", k): weight for k, weight in enumerate(weights.tolist())})
    lines[-1]["stopped"] = run.stopped if layout.holds_whole_run else FORMULAS_END
    return lines


def write_epochs(layout: Layout) -> None:
    grid, values = layout.ends, epoch_values(layout)
    grid.sheet.heading(
        "Epochs",
        "The weights after each epoch, and their loss. The run goes on until “stopped” gives a reason.",
    )
    grid.sheet.raw.set_column(grid.columns["stopped"], grid.columns["stopped"], 14)
    for epoch in range(layout.epochs + 1):
        grid.put(
            START + epoch, _formulas(layout, epoch), values[epoch] if epoch < len(values) else {}, "right"
        )


def _formulas(layout: Layout, epoch: int) -> Cells:
    """An epoch's lines in Run begin here with the last one of the epoch before."""
    grid, row, settings = layout.ends, START + epoch, layout.settings
    first, last = START + max(epoch - 1, 0) * layout.rows, START + epoch * layout.rows

    def lines(key: object) -> str:
        return layout.visits.sheet.ref(layout.visits.down(key, first, last))

    updates, loss, line = (grid.cell(key, row) for key in ("updates", "loss", "line"))
    is_whole = f"{updates}={epoch * layout.network.looks_per_epoch}"
    reasons = [
        (epoch, f'COUNTIF({lines("updates")},"{OVERFLOWED}")>0', "diverged"),
        (epoch and settings.goal_loss is not None, f"AND({is_whole},{loss}<=goal_loss)", "goal"),
        (settings.updates, f"{updates}>=most_updates", "update-limit"),
        (True, f"{epoch}>=most_epochs", "epoch-limit"),
    ]
    stopped = f'"{FORMULAS_END * (epoch == layout.epochs)}"'
    for applies, condition, reason in reversed(reasons):
        stopped = f'IF({condition},"{reason}",{stopped})' if applies else stopped
    goes_on = f'AND({grid.cell("epoch", row - 1)}<>"",{grid.cell("stopped", row - 1)}="")'
    scored = layout.forward.down("loss", _first_scored(layout, epoch), _first_scored(layout, epoch + 1) - 1)
    formulas: Cells = {
        "epoch": f'IF({goes_on},{epoch},"")' if epoch else "0",
        "updates": f"MAX({lines('updates')})",
        "line": f"{first - 1}+MATCH({updates},{lines('updates')},0)",
        "loss": f"AVERAGE({layout.forward.sheet.ref(scored)})",
        "stopped": stopped,
    }
    weights = (("weight", k) for k in range(len(layout.network.start)))
    return formulas | {key: f"INDEX({lines(key)},{line}-{first - 1})" for key in weights}


@np.errstate(over="ignore", invalid="ignore")
def write_forward(layout: Layout) -> None:
    grid, ends, run = layout.forward, layout.ends, layout.run
    grid.sheet.heading(
        "Forward",
        "Every training row, with the starting weights and then with those after each epoch. "
        f"The loss is the {layout.network.loss_name}. Nothing is learned here.",
    )
    if classes := layout.trace.dataset.classes:
        titled = ["class:", *classes[-layout.network.sizes[-1] :]]
        grid.sheet.put_row(CLASSES, titled, "note right", grid.columns["target", layout.last, 0] - 1)
    reached = run.weights_after(run.epoch_ends[: layout.epochs + 1])
    for epoch in range(layout.epochs + 1):
        its_epoch = ends.sheet.ref(ends.cell("epoch", START + epoch))
        weights = [ends.sheet.ref(ends.cell(("weight", k), START + epoch)) for k in range(len(run.last))]
        lines: list[Cells] = [{}] * layout.rows
        if epoch < len(reached):
            trial = run.trial(reached[epoch], np.arange(layout.rows))
            lines = [line | {"epoch": epoch} for line in passes.values(trial)]
        for place, values in enumerate(lines):
            row = _first_scored(layout, epoch) + place
            formulas = passes.forward(layout, grid, row, place, weights) | {"epoch": its_epoch}
            grid.put(row, formulas, values, "rule" if values and not place else "")


def _first_scored(layout: Layout, epoch: int) -> int:
    return START + epoch * layout.rows
