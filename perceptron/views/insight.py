"""What the player is sent after its first picture: the verdict's proof, and the loss landscape."""

import numpy as np

from ..analysis.separability import Verdict
from ..core.arrays import Floats, spread
from ..core.run import Run
from ..core.trace import Trace
from .packing import Json, pack
from .payload import run_id
from .pictures import Layout, padded

LANDSCAPE_ROWS = 500


def has_insight(trace: Trace) -> bool:
    """A margin, a conflict and a landscape of two or three weights mean nothing for a network."""
    return not trace.settings.network


def insight(trace: Trace, unit: int, verdict: Verdict) -> Json:
    run = trace.units[unit]
    neuron, conflict = run.neuron, list(verdict.conflict) if verdict.separable is False else []
    found: Json = {"id": run_id(trace.dataset, trace.settings), "unit": unit}
    if verdict.weights is not None:
        clearance = np.abs(neuron.inputs @ verdict.weights - neuron.activation.cut).min()
        found["widest"] = {"weights": pack(verdict.weights), "clearance": float(clearance)}
    elif conflict:
        found["conflict"] = {
            "inputs": pack(neuron.inputs[conflict]),
            "numbers": pack(neuron.row_numbers[conflict]),
        }
    if trace.settings.smooth:
        layout = Layout(trace, trace.features(trace.dataset.inputs))
        axes = layout.weight_axes(run)
        wide = [axis | {"range": padded(*axis["range"], share=0.4)} for axis in axes[:2]]
        found["landscape"] = _landscape(run, wide, 49)
        if len(layout.learned()) == 3:
            found["shells"] = _landscape(run, axes, 13)
    return found


def _landscape(run: Run, axes: list[Json], size: int) -> Json:
    """The loss on a grid of weights, first axis fastest. The other weights keep their last values."""
    neuron = run.neuron
    rows = spread(len(neuron.inputs), LANDSCAPE_ROWS)
    columns = [axis["column"] for axis in axes]
    ticks = [np.linspace(low, high, size) for low, high in (axis["range"] for axis in axes[::-1])]
    grid = np.meshgrid(*ticks, indexing="ij")[::-1]
    moves: Floats = np.column_stack([values.ravel() for values in grid]) - run.last[columns]
    with np.errstate(over="ignore", invalid="ignore"):
        nets = neuron.inputs[rows] @ run.last + moves @ neuron.inputs[rows][:, columns].T
        loss = np.nan_to_num(neuron.losses(nets, neuron.targets[rows]).mean(axis=1))
    return {"size": size, "range": [axis["range"] for axis in axes], "loss": pack(loss), "rows": len(rows)}
