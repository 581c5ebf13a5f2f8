"""The Data sheet, and the Scaled sheet when the neuron sees scaled columns."""

from dataclasses import dataclass, replace

import numpy as np

from ...core.errors import InputError
from ...core.features import Extra, lift
from ...core.network import Network
from ...core.trace import Trace
from ..sheets import MAX_CELLS, Book, Formula, Sheet, letter

FIRST = 7  # the first row of data, on both sheets


@dataclass(frozen=True)
class Data:
    """Where the training rows are. `place` counts them from 0; without it, a whole column is meant."""

    sheet: Sheet
    seen: Sheet  # holds the inputs as the neuron sees them
    rows: int
    width: int
    targets: Sheet  # in regression, holds them as they are trained on

    def number(self, place: int | None = None) -> str:
        return self.sheet.ref(self._cells(0, place))

    def input(self, column: int, place: int | None = None) -> str:
        return self.seen.ref(self._cells(1 + column, place))

    def label(self, place: int | None = None) -> str:
        return self.sheet.ref(self._cells(1 + self.width, place))

    def target(self, output: int, place: int | None = None) -> str:
        return self.targets.ref(self._cells(1 + self.width + output, place))

    @property
    def inputs(self) -> str:
        return self.seen.ref(f"$B${FIRST}:${letter(self.width)}${FIRST + self.rows - 1}")

    def _cells(self, column: int, place: int | None) -> str:
        name = letter(column)
        return (
            f"${name}${FIRST}:${name}${FIRST + self.rows - 1}" if place is None else f"{name}{FIRST + place}"
        )


def write_data(book: Book, trace: Trace) -> Data:
    dataset, features = trace.dataset, trace.features
    scaled, width = features.scaling != "none", len(features.names)
    cells = len(dataset) * width * (1 + scaled)
    if cells > MAX_CELLS:
        raise InputError(
            f"This data would fill {cells:,} cells of a workbook. The most is {MAX_CELLS:,}. "
            "Export it as .py or .csv instead."
        )
    sheet = book.sheet("Data")
    sheet.heading("Data", "Change a number or a label here, and the workbook trains again.")
    if features.extras:
        sheet.put(3, 0, "The grey columns are extra features, calculated from yours.", "note")
    if trace.held_out.any():
        sheet.put(4, 0, "The held-out rows come last. Training doesn't use them.", "note")
    sheet.header(FIRST - 1, ["row", *features.names, *dataset.outputs])
    order = np.argsort(trace.held_out, kind="stable")
    own = len(dataset.features)
    for row, (index, values) in enumerate(
        zip(order, lift(dataset.inputs[order], features.extras).tolist(), strict=True), FIRST
    ):
        sheet.put(row, 0, int(dataset.row_numbers[index]), "note")
        sheet.put_row(row, values[:own], first=1)
        for column, extra in enumerate(features.extras, own):
            sheet.put(row, 1 + column, Formula(_extra(extra, row), values[column]), "aside")
        labels = (
            [dataset.classes[dataset.codes[index]]]
            if dataset.targets is None
            else dataset.targets[index].tolist()
        )
        sheet.put_row(row, labels, "right", 1 + width)
        if trace.held_out[index]:
            sheet.put(row, 1 + width + len(labels), "held out", "note right")
    plain = Data(sheet, sheet, len(trace.units[0].learner.inputs), width, sheet)
    return _write_scaled(book.sheet("Scaled"), plain, trace) if scaled else plain


def _extra(extra: Extra, row: int) -> str:
    cells = [f"{letter(1 + column)}{row}" for column in extra.columns]
    if extra.lift == "products":
        return "*".join(cells)
    if len(cells) > 2 and extra.columns[-1] - extra.columns[0] == len(cells) - 1:
        return f"SUMSQ({cells[0]}:{cells[-1]})"  # a formula may only be so long
    return f"SIN({cells[0]})" if extra.lift == "sines" else "+".join(f"{cell}^2" for cell in cells)


def _write_scaled(sheet: Sheet, plain: Data, trace: Trace) -> Data:
    features, neuron = trace.features, trace.units[0].learner
    sheet.heading("Scaled", "The training rows as the neuron sees them: (value − centre) / scale.")
    if features.ignored.any():
        sheet.put(3, 0, "A column that is the same in every row teaches nothing, so it is 0 here.", "note")
    sheet.header(FIRST - 1, ["row", *features.names])
    sheet.put(4, 0, "centre", "aside")
    sheet.put(5, 0, "scale", "aside")
    for column, varies in enumerate(features.varies):
        values = plain.input(column)
        centre, scale = _measures(values, features.scaling)
        sheet.put(
            4,
            1 + column,
            Formula(centre, features.centre[column]) if varies and features.centred else 0,
            "aside",
        )
        sheet.put(
            5,
            1 + column,
            Formula(f"IF({scale}>0,{scale},1)", features.scale[column]) if varies else features.scale[column],
            "aside",
        )
    for place, inputs in enumerate(neuron.inputs[:, :-1].tolist()):
        sheet.put(FIRST + place, 0, int(neuron.row_numbers[place]), "note")
        for column, value in enumerate(inputs):
            name = letter(1 + column)
            formula = Formula(f"({plain.input(column, place)}-{name}$4)/{name}$5", value)
            sheet.put(FIRST + place, 1 + column, 0 if features.ignored[column] else formula)
    if (
        isinstance(neuron, Network)
        and trace.settings.task == "regress"
        and trace.settings.activation == "linear"
    ):
        _write_scaled_targets(sheet, plain, neuron)
        return replace(plain, seen=sheet, targets=sheet)
    return replace(plain, seen=sheet)


def _measures(values: str, scaling: str) -> tuple[str, str]:
    """The centre and the scale of these cells."""
    if scaling == "standard":
        return f"AVERAGE({values})", f"STDEVP({values})"
    return f"MIN({values})", f"MAX({values})-MIN({values})"


def _write_scaled_targets(sheet: Sheet, plain: Data, network: Network) -> None:
    features, fitted = network.features, network.target_scale
    sheet.header(FIRST - 1, network.output_names, first=1 + plain.width)
    for output, targets in enumerate(network.targets.T.tolist()):
        column, (centre, scale) = 1 + plain.width + output, _measures(plain.target(output), features.scaling)
        sheet.put(4, column, Formula(centre, fitted.centre[output]) if features.centred else 0, "aside")
        varies = f"{scale}>1E-13*ABS({plain.target(output, 0)})"
        sheet.put(5, column, Formula(f"IF({varies},{scale},1)", fitted.scale[output]), "aside")
        for place, value in enumerate(targets):
            formula = f"({plain.target(output, place)}-{letter(column)}$4)/{letter(column)}$5"
            sheet.put(FIRST + place, column, Formula(formula, value))
