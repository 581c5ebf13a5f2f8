"""The first sheet: the settings, and what comes of them."""

import math
from collections.abc import Sequence

from ...core.settings import DEFAULTS, LEFT_OUT, NETWORK_SETTINGS, SPECS
from ...core.trace import Trace
from ..sheets import Formula, Sheet, letter
from .epochs import EPOCH, STOPPED, UPDATES, WEIGHTS, epoch_count, epoch_values
from .layout import START, Layout

_LIVE = {  # as formulas name them
    "rate": "learning_rate",
    "epochs": "most_epochs",
    "dead_band": "dead_band",
    "final_rate": "final_rate",
    "momentum": "momentum",
    "l1": "l1_penalty",
    "l2": "l2_penalty",
    "updates": "most_updates",
    "goal_loss": "goal_loss",
}


def write_summary(sheet: Sheet, trace: Trace, layouts: Sequence[Layout]) -> None:
    row = write_live_settings(sheet, trace)
    for column, name in enumerate(trace.units[0].learner.weight_names, 1):
        sheet.raw.set_column(column, column, min(max(len(name) + 3, 15), 40))
    for layout in layouts:
        row = _write_result(sheet, layout, row + 1)
    write_settings(sheet, trace, _write_model(sheet, trace, row + 1) + 1)


def write_live_settings(sheet: Sheet, trace: Trace) -> int:
    """The heading, and a yellow cell for each setting in use. Like the others, returns the first free row."""
    sheet.heading(
        "Perceptron Lab",
        "This workbook trains with formulas. Change a yellow cell or the data, and it trains again.",
    )
    sheet.raw.hide_gridlines(2)
    sheet.raw.set_column(0, 0, 36)
    row = 4
    for setting, name in _LIVE.items():
        if (value := getattr(trace.settings, setting)) != LEFT_OUT[setting]:
            sheet.put(row, 0, SPECS[setting].title, "bold")
            sheet.put(row, 1, value, "input")
            sheet.book.raw.define_name(name, f"={sheet.ref(f'$B${row}')}")
            row += 1
    return row


def _write_result(sheet: Sheet, layout: Layout, row: int) -> int:
    values = epoch_values(layout)[-1]

    def at_end(column: int) -> Formula:
        cells, epochs = (
            layout.epochs_sheet.ref(f"{name}{START}:{name}{START + epoch_count(layout)}")
            for name in (letter(column), letter(EPOCH))
        )
        return Formula(f"INDEX({cells},COUNT({epochs}))", values[column])

    scaled = ", on the scaled columns" * (layout.trace.features.scaling != "none")
    lines: list[list[object]] = [
        [f"Last weights{scaled}", *map(at_end, range(WEIGHTS, len(values)))],
        ["Epochs", at_end(EPOCH)],
        ["Updates", at_end(UPDATES)],
        ["Stopped", at_end(STOPPED)],
    ]
    row = write_table(sheet, row, [f"Result for class “{layout.run.name}”", *layout.weight_names], lines)
    if not layout.holds_whole_run:
        note = f"The formulas cover the first {layout.length:,} visits. The sheet “Whole run” has the rest."
        sheet.put(row, 0, note, "note")
    return row + (not layout.holds_whole_run)


def _write_model(sheet: Sheet, trace: Trace, row: int) -> int:
    names = trace.units[0].learner.weight_names  # scaling can bring in a bias that training didn't have
    lines: list[list[object]] = [
        [f"Weights for class “{run.name}”", *kept]
        for run, kept in zip(trace.units, trace.model.in_user_units.tolist(), strict=True)
    ]
    row = write_table(sheet, row, ["Kept model as exported, in your units", *names], lines)
    return write_scores(sheet, trace, row)


def write_scores(sheet: Sheet, trace: Trace, row: int) -> int:
    scores: dict[str, tuple[float | None, ...]]
    if trace.dataset.classes:
        scores = {"Accuracy": (trace.accuracy, trace.holdout_accuracy)}
    elif len(outputs := trace.dataset.outputs) > 1:  # each has its own units
        fits = trace.fit(), trace.fit(held_out=True)
        scores = {
            f"{title} of “{name}”": tuple(float(fit[part][place]) if fit else None for fit in fits)
            for place, name in enumerate(outputs)
            for part, title in enumerate(("RMSE", "R²"))
        }
    else:
        scores = {"RMSE": (trace.rmse, trace.holdout_rmse), "R²": (trace.r2, trace.holdout_r2)}
    for name, both in scores.items():
        for rows, score in zip(("training", "held-out"), both, strict=True):
            if score is not None and math.isfinite(score):
                sheet.put(row, 0, f"{name} on the {rows} rows")
                sheet.put(row, 1, score, "percent" if trace.dataset.classes else "")
                row += 1
    return row


def write_settings(sheet: Sheet, trace: Trace, row: int) -> int:
    settings = trace.settings
    values = vars(settings) | {"at_zero": settings.tie, "scale": trace.features.scaling}
    unused = {name for name in NETWORK_SETTINGS if values[name] == DEFAULTS[name]}
    if settings.network:  # its typed weights have tables of their own
        unused = {name for name in ("weights", "bias") if isinstance(values[name], tuple)}
        unused |= set() if settings.hidden else {"hidden_activation"}
    lines: list[list[object]] = [
        [spec.title, ", ".join(map(str, value)) if isinstance(value, tuple) else value]
        for name, spec in SPECS.items()
        if name not in {*_LIVE, *unused} and (value := values[name]) not in (None, ())
    ]
    return write_table(sheet, row, ["Settings built into the formulas", ""], lines)


def write_table(sheet: Sheet, row: int, header: list[object], lines: list[list[object]]) -> int:
    for number, (name, *cells) in enumerate([header, *lines]):
        style = "" if number else "header"
        sheet.put(row + number, 0, name, f"{style} left")
        sheet.put_row(row + number, cells, f"{style} right", first=1)
    return row + 1 + len(lines)
