"""The first sheet of a network's workbook: the settings, the starting weights, and what comes of them."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from ....core.layers import join
from ....core.network_model import NetworkModel
from ...sheets import Formula, Sheet, letter
from ..layout import START
from ..summary import write_live_settings, write_scores, write_settings, write_table
from .epochs import epoch_values
from .layout import Key, Layout


def write_summary(sheet: Sheet, layout: Layout) -> list[str]:
    """Returns the cell of each starting weight."""
    trace, network, values = layout.trace, layout.network, epoch_values(layout)[-1]
    row = write_live_settings(sheet, trace)
    sheet.raw.set_column(1, max(network.sizes) + 1, min(max(*map(len, trace.features.names), 12) + 3, 40))

    def at_end(key: Key) -> Formula:
        grid = layout.ends
        cells, epochs = (
            grid.sheet.ref(grid.down(each, START, START + layout.epochs)) for each in (key, "epoch")
        )
        return Formula(f"INDEX({cells},COUNT({epochs}))", values[key] if values[key] != np.inf else "#NUM!")

    epochs = Formula(f"ROUNDUP({at_end('updates').text}/{network.looks_per_epoch},0)", values["epoch"])
    result: list[list[object]] = [
        ["Epochs", epochs],
        ["Updates", at_end("updates")],
        ["Stopped", at_end("stopped")],
        [f"Loss ({network.loss_name})", at_end("loss")],
    ]
    row = write_table(sheet, row + 1, ["Result", ""], result)
    if not layout.holds_whole_run:
        sheet.put(
            row,
            0,
            f"The formulas cover {layout.epochs:,} epochs. The sheet “Whole run” has the rest.",
            "note",
        )
        row += 1

    scaled = ", scaled" * (trace.features.scaling != "none")
    last = [at_end(("weight", k)) for k in range(len(network.start))]
    row, start = _write_layers(
        sheet, layout, row, f"Starting weights{scaled}", network.start.tolist(), "input"
    )
    row, _ = _write_layers(sheet, layout, row, f"Last weights{scaled}", last)
    kept = np.nan_to_num(join(cast(NetworkModel, trace.model).layers)).tolist()
    row, _ = _write_layers(sheet, layout, row, "Kept model as exported, in your units", kept)
    write_settings(sheet, trace, write_scores(sheet, trace, row) + 1)
    return start


def _write_layers(
    sheet: Sheet, layout: Layout, row: int, title: str, weights: Sequence[Any], style: str = ""
) -> tuple[int, list[str]]:
    """A table for each layer. Returns the first free row, and each weight's cell."""
    names, cells, row = layout.network.neuron_names, [""] * len(weights), row + 1
    for layer, (slopes, biases) in enumerate(layout.places):
        row = write_table(sheet, row, ["" if layer else title, *names[layer], "bias"], [])
        for name, places in zip(names[layer + 1], np.column_stack([slopes, biases]).tolist(), strict=True):
            sheet.put(row, 0, f"into {name}")
            for column, place in enumerate(places, 1):
                sheet.put(row, column, weights[place], style)
                cells[place] = sheet.ref(f"${letter(column)}${row}")
            row += 1
    return row, cells
