"""The fan of a sweep: one line for each run, over the points."""

from collections.abc import Sequence

import numpy as np

from ..analysis.sweep import Outcome
from ..core.arrays import Floats, Numbers, spread
from ..core.features import lift
from ..core.network_model import NetworkModel
from ..core.trace import Trace
from ..core.training import prepare
from .packing import Json, pack
from .pictures import Layout, padded

GRID = 33
FINEST_GRID = 129
FIELD_BYTES = 900_000  # for all of a network's runs together, until the grid is as coarse as GRID
MOST_POINTS = 1000


def fan(trace: Trace, outcomes: Sequence[Outcome]) -> tuple[list[Json], Json]:
    """What each run needs for its line, and the picture that they share."""
    dataset = trace.dataset
    layout = Layout(trace, trace.features(dataset.inputs))
    columns, rows = layout.own[:2], spread(len(dataset), MOST_POINTS)
    size = GRID if trace.features.extras else 2
    if trace.settings.network:
        size = int(np.clip((FIELD_BYTES / len(outcomes)) ** 0.5, GRID, FINEST_GRID))
    ranges, mesh = layout.mesh(size)
    axes, codes, points = [layout.axis(column) for column in columns], dataset.codes, np.zeros((len(rows), 2))
    points[:, : len(columns)] = dataset.inputs[rows][:, columns]
    title, same_scale = "Each run's boundary" if trace.settings.network else "Each run's last boundary", True
    levels: Numbers = 0.0
    if dataset.targets is not None:
        numbers, name = dataset.targets[:, 0], dataset.outputs[0]
        if len(columns) == 1:  # a curve is where the prediction equals the height on the plot
            axes.append({"name": name, "range": padded(numbers.min(), numbers.max())})
            ranges[1], points[:, 1] = padded(*axes[1]["range"], share=0.1), numbers[rows]
            title, levels, same_scale = "Each run's curve", np.linspace(*ranges[1], size)[:, None], False
        else:
            title = f"Where each run's prediction crosses the mean of {name}"
            levels, codes = numbers.mean(), numbers > numbers.mean()
    elif trace.settings.network and len(dataset.classes) > 2:
        title = f"Each run's boundary of “{dataset.class_names[_middle_class(trace)]}”"

    grid: Json = {"size": size, "range": ranges}
    if trace.settings.network:
        fields = (_field(trace, outcome, mesh).reshape(size, size) - levels for outcome in outcomes)
        lines = [{"field": pack(_as_bytes(field), "u1")} for field in fields]
    else:
        grid["inputs"] = pack(np.column_stack([lift(mesh, trace.features.extras), np.ones(len(mesh))]))
        lines = [{"weights": pack(outcome.weights)} for outcome in outcomes]
    return lines, {
        "title": title + ", in a slice where the other features are at their means" * (len(layout.own) > 2),
        "axes": axes,
        "sameScale": same_scale,
        "points": pack(points),
        "codes": pack(codes[rows], "u1"),
        "grid": grid,
    }


def _middle_class(trace: Trace) -> int:
    """The class that lies nearest the middle of the data, and so borders on the most others."""
    inputs, codes = trace.features(trace.dataset.inputs), trace.dataset.codes
    offsets = [inputs[codes == code].mean(axis=0) - inputs.mean(axis=0) for code in np.unique(codes)]
    return int(np.unique(codes)[np.linalg.norm(offsets, axis=1).argmin()])


def _field(trace: Trace, outcome: Outcome, mesh: Floats) -> Floats:
    """At each place, the first predicted number, or how far one class leads the others."""
    (network,), _ = prepare(trace.dataset, outcome.settings)
    model = NetworkModel(trace.dataset.classes, network.features, (network,), outcome.weights[None])
    if not model.classes:
        return model.outputs(mesh)[:, 0]
    gaps = model.gaps(mesh)
    if gaps.shape[1] == 1:
        return gaps[:, 0]
    shown = _middle_class(trace) if gaps.shape[1] > 2 else 1
    return gaps[:, shown] - np.delete(gaps, shown, axis=1).max(axis=1)


@np.errstate(over="ignore", invalid="ignore")
def _as_bytes(field: Floats) -> Floats:
    """0 goes to 127.5. Only the values beside a change of sign place the line, so those set the scale."""
    field = np.nan_to_num(field)
    beside = [
        np.maximum(abs(each[1:]), abs(each[:-1]))[(each[1:] >= 0) != (each[:-1] >= 0)]
        for each in (field, field.T)
    ]
    largest = np.concatenate(beside).max(initial=1e-300)
    return np.floor(128 + 127.9 * np.clip(field / largest, -1, 1))
