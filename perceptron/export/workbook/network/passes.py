"""`core/backprop.py` as formulas, for one row of data on one line of a sheet. The inputs are layer −1."""

from collections.abc import Sequence

from ....core.activations import Activation
from ....core.network import PAPER_DECIMALS
from ....core.rounding import tidy
from ....core.settings import Settings
from ....core.update import Update
from ..losses import loss
from .layout import CLASSES, Cells, Grid, Layout


def forward(layout: Layout, grid: Grid, row: int, place: int, weights: Sequence[str]) -> Cells:
    """From training row `place` to its loss. `weights` are the cells of the weights to use."""
    data, network, last = layout.data, layout.network, layout.last

    def cell(*key: object) -> str:
        return grid.cell(key, row)

    formulas: Cells = {"row": data.number(place)}
    formulas |= {("output", -1, k): data.input(k, place) for k in layout.neurons(-1)}
    for layer, ((slopes, biases), activation) in enumerate(
        zip(layout.places, network.activations, strict=True)
    ):
        nets = f"{cell('net', layer, 0)}:{cell('net', layer, len(biases) - 1)}"
        for k in layout.neurons(layer):
            terms = (f"{weights[at]}*{cell('output', layer - 1, j)}" for j, at in enumerate(slopes[k]))
            formulas["net", layer, k] = "+".join([*terms, weights[biases[k]]])
            formulas["output", layer, k] = _output(activation, layout.settings, cell("net", layer, k), nets)
    outputs = layout.neurons(last)
    formulas |= {("target", last, k): _target(layout, k, place) for k in outputs}
    losses = (
        loss(
            layout.settings,
            cell("net", last, k),
            cell("target", last, k),
            nets,
            squared=layout.network.squared_loss,
        )
        for k in outputs
    )
    return formulas | {"loss": "+".join(losses)}


def backward(layout: Layout, row: int, weights: Sequence[str]) -> Cells:
    """The errors, and δ for every neuron."""

    def cell(*key: object) -> str:
        return layout.visits.cell(key, row)

    formulas: Cells = {}
    for layer, activation in enumerate(layout.network.activations):
        for k in layout.neurons(layer):
            if layer == layout.last:
                formulas["error", layer, k] = f"{cell('target', layer, k)}-{cell('output', layer, k)}"
                delta = cell("error", layer, k)
            else:
                onward = enumerate(layout.places[layer + 1].weights[:, k])
                delta = f"({'+'.join(weights[at] + '*' + cell('δ', layer + 1, j) for j, at in onward)})"
            if activation.slope and (layer < layout.last or layout.settings.update == "gradient"):
                delta += "*" + activation.slope.cell.format(
                    net=cell("net", layer, k), output=cell("output", layer, k)
                )
            formulas["δ", layer, k] = delta
    return formulas


def values(update: Update) -> list[Cells]:
    """What the trace has in those cells, for each row of the update."""
    network, last = update.network, len(update.layers) - 1
    arrays = {("output", -1): update.x, ("target", last): update.targets, ("error", last): update.errors}
    for layer, each in enumerate(update.layers):
        arrays |= {
            ("net", layer): tidy(each.nets),
            ("output", layer): each.outputs,
            ("δ", layer): each.deltas,
        }
    return [
        {(*key, k): value for key, array in arrays.items() for k, value in enumerate(array[line].tolist())}
        | {
            "row": int(network.row_numbers[row]),
            "loss": network.loss_of(update.layers[-1].nets[[line]], update.targets[[line]]),
        }
        for line, row in enumerate(update.rows)
    ]


def _output(activation: Activation, settings: Settings, net: str, nets: str) -> str:
    if activation.curve:
        return activation.curve.cell.format(net=net, nets=nets)
    is_tie = f"ABS(ROUND({net},{PAPER_DECIMALS}))<={'dead_band' if settings.dead_band else 0}"
    return f"IF({is_tie},{activation.at_tie(settings.tie):g},IF({net}>0,1,{activation.low:g}))"


def _target(layout: Layout, output: int, place: int) -> str:
    if layout.settings.task == "regress":
        return layout.data.target(output, place)
    its_class = layout.forward.sheet.ref(layout.forward.cell(("target", layout.last, output), CLASSES))
    return f"IF(EXACT({layout.data.label(place)},{its_class}),1,{layout.network.activation.low:g})"
