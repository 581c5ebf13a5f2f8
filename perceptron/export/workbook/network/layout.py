"""Where a network's formulas stand, and how many there are."""

from collections.abc import Hashable, Mapping
from typing import Any, cast

import numpy as np

from ....core.network_run import NetworkRun
from ....core.trace import Trace
from ...sheets import Book, Formula, Sheet, letter
from .. import descent
from ..data import Data
from ..layout import HEADER, MAX_FORMULAS, MAX_VISITS, SPARE_EPOCHS

CLASSES = HEADER - 1  # the row of the Forward sheet that names each output's class
Key = Hashable  # a word, or a word with the place of an input, a neuron or a weight, such as ("net", 0, 2)
Cells = dict[Key, Any]


class Grid:
    """A sheet whose columns have keys."""

    def __init__(self, sheet: Sheet, titles: Mapping[Key, str]) -> None:
        self.sheet, self.columns = sheet, {key: place for place, key in enumerate(titles)}
        sheet.header(HEADER, list(titles.values()))

    def cell(self, key: Key, row: int) -> str:
        return f"{letter(self.columns[key])}{row}"

    def down(self, key: Key, first: int, last: int) -> str:
        return f"{self.cell(key, first)}:{self.cell(key, last)}"

    def put(self, row: int, formulas: Cells, values: Cells, style: str = "") -> None:
        """A line that stays blank while its first cell is. One that the run didn't reach has no `values`."""
        for key, text in formulas.items():
            column, value = self.columns[key], values.get(key, "")
            is_shown = isinstance(value, str) or np.isfinite(value)
            formula = Formula(f'IF($A{row}="","",{text})' if column else text, value if is_shown else "#NUM!")
            self.sheet.put(row, column, formula, style)


class Layout:
    def __init__(self, book: Book, trace: Trace, data: Data) -> None:
        self.trace, self.settings, self.data = trace, trace.settings, data
        self.run = cast(NetworkRun, trace.unit)
        self.network = network = self.run.learner
        self.rows, self.last = len(network.x), len(network.sizes) - 2  # the output layer's place
        self.places: list[Any] = network.layers(cast(Any, np.arange(len(network.start))))  # in the flat list
        names = network.weight_names

        forward = self._forward_titles()
        visit = forward | self._by_neuron("error", self.last)
        for layer in reversed(range(self.last + 1)):
            visit |= self._by_neuron("δ", layer)
        for stage in descent.stages(self.settings):
            visit |= {(stage, k): descent.title(stage, name) for k, name in enumerate(names)}
        weights: dict[Key, str] = {("weight", k): name for k, name in enumerate(names)}
        epoch: dict[Key, str] = {
            "epoch": "epoch",
            "updates": "updates so far",
            "stopped": "stopped",
            "loss": "loss",
        }
        self.visits = Grid(book.sheet("Run"), visit | weights | {"updates": "updates so far"})
        self.ends = Grid(book.sheet("Epochs"), epoch | weights | {"line": "line in Run"})
        self.forward = Grid(book.sheet("Forward"), forward)

        per_epoch = self.rows * (len(visit) + len(forward)) + network.looks_per_epoch * len(names)
        most = max(1, min(MAX_VISITS // self.rows, MAX_FORMULAS // per_epoch))
        can_learn = all(activation.smooth for activation in network.activations)
        self.epochs = min(self.run.epochs + max(SPARE_EPOCHS, self.run.epochs), most) * can_learn

    @property
    def holds_whole_run(self) -> bool:
        overflows_next = self.run.stopped == "diverged" and not self.run.cut_short
        return self.run.epochs + overflows_next <= self.epochs

    def neurons(self, layer: int) -> range:
        return range(self.network.sizes[layer + 1])

    def _forward_titles(self) -> dict[Key, str]:
        titles: dict[Key, str] = {"epoch": "epoch", "row": "row"}
        titles |= {("output", -1, k): name for k, name in enumerate(self.trace.features.names)}
        for layer in range(self.last + 1):
            titles |= self._by_neuron("net", layer) | self._by_neuron("output", layer)
        return titles | self._by_neuron("target", self.last) | {"loss": "loss"}

    def _by_neuron(self, what: str, layer: int) -> dict[Key, str]:
        return {
            (what, layer, k): f"{what}[{name}]" for k, name in enumerate(self.network.neuron_names[layer + 1])
        }
