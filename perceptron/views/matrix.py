"""A scatter matrix for choosing features, as a plotly figure that needs no WebGL."""

import html
import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from ..core.arrays import spread
from ..paths import WEB
from ..tables import Reading
from .packing import Json

MOST_COLUMNS = 5
MOST_POINTS = 400
SYMBOLS = ("square", "circle", "diamond", "triangle-up", "star", "triangle-down", "star-diamond")


@cache
def _palette(dark: bool) -> list[str]:
    """The player's own colours, so that a class looks the same on every page."""
    return re.findall(r"--classes: (.*?);", (WEB / "style.css").read_text("utf-8"))[dark].split()


def scatter_matrix(reading: Reading, names: Sequence[str], *, dark: bool) -> Json:
    dataset, table = reading.dataset, reading.table
    sample = spread(len(dataset), MOST_POINTS)
    places = np.flatnonzero(np.isin(table.row_numbers, dataset.row_numbers))[sample]
    values = [table.column(name).numbers[places] for name in names]
    colours, side = _palette(dark), len(names) - 1
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": values[across][members],
            "y": values[down + 1][members],
            "xaxis": f"x{across + 1}",
            "yaxis": f"y{down + 1}",
            "name": _plain(name),
            "legendgroup": str(code),
            "showlegend": down == 0,
            "marker": {
                "color": colours[code % len(colours)],
                "symbol": SYMBOLS[code % len(SYMBOLS)],
                "size": 10 - 1.5 * side,
            },
        }
        for code, name in enumerate(dataset.class_names or ["rows"])
        if (members := dataset.codes[sample] == code).any()
        for down in range(side)
        for across in range(down + 1)
    ]
    title = f"{len(sample)} of the {len(dataset):,} rows" * (len(sample) < len(dataset))
    legend = {"orientation": "h", "y": 1.06, "title": {"text": title}}
    layout: Json = {"margin": {"l": 0, "r": 0, "t": 30, "b": 0}, "legend": legend}
    for place in range(side):
        low, high = place / side + 0.015, (place + 1) / side - 0.015
        for axis, name, domain, anchor in (
            ("xaxis", names[place], [low, high], f"y{side}"),
            ("yaxis", names[place + 1], [1 - high, 1 - low], "x1"),
        ):
            settings = {"domain": domain, "anchor": anchor, "showgrid": True, "zeroline": False, "nticks": 5}
            layout[f"{axis}{place + 1}"] = {
                "title": {"text": _plain(name[: 48 // side]), "font": {"size": 15 - side}},
                **settings,
            }
    return {"data": traces, "layout": layout}


def _plain(text: str) -> str:
    """plotly reads its labels as HTML."""
    return html.escape(text[:24], quote=False)
