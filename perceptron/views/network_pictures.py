"""The pictures that are true to a network, and the directions along which its layers are seen."""

import numpy as np

from ..core.arrays import Floats, spread
from ..core.network_run import NetworkRun
from .packing import Json
from .pictures import Layout, padded

DIRECTION_ROWS = 500  # enough to find the main directions


def pictures(layout: Layout, run: NetworkRun) -> list[Json]:
    """The usual picture comes first."""
    features, classes = len(layout.own), len(layout.trace.dataset.classes)
    hidden, width = run.learner.settings.hidden, run.learner.sizes[-2]
    offered = [
        (features == 1, "curve", "Curve" if hidden or classes or layout.trace.features.extras else "Line"),
        (features == 2 and classes, "regions", "Regions"),
        (features == 2 and not classes, "surface", "Surface" if hidden else "Plane"),
        (features == 2 and not classes, "regions", "Map"),
        (features == 3 and classes, "boundary", "Boundary"),
        (not classes, "predicted", "Predicted"),
        (hidden and not classes, "hiddenFit", "Hidden space"),
        (classes and (hidden or features > 2), "hidden", "Hidden space" if hidden else "Edge-on"),
        (classes and hidden and (width == 3 or (width > 3 and classes <= 3)), "hidden3d", "Hidden 3D"),
        (features == 2 and classes, "surface", "3D surface"),
    ]
    axes = [layout.axis(column) for column in layout.own[:3]]
    return [
        {"name": kind, "title": title, "kind": kind, "axes": axes} for fits, kind, title in offered if fits
    ]


def own_axes(layout: Layout) -> Json:
    """A place on the plot is `origin` plus so much of each direction, in the user's own columns."""
    origin, own = layout.trace.dataset.inputs.mean(axis=0), layout.own[:3]
    origin[own] = 0
    directions = np.arange(len(origin)) == np.array(own)[:, None]
    ranges = [layout.axis(column)["range"] for column in own]
    return {"origin": origin.tolist(), "directions": directions.astype(float).tolist(), "ranges": ranges}


def plane(layout: Layout) -> Json:
    """What a neuron's picture shows: the features themselves, or a slice along their two main directions."""
    if len(layout.own) <= 2:
        return {"kind": "line" if len(layout.own) == 1 else "plane", **own_axes(layout)}
    points = _some(layout.inputs[:, : layout.given])
    directions = main_directions(points, 2)
    along = (points - points.mean(axis=0)) @ directions.T
    return {
        "kind": "slice",
        "origin": _some(layout.trace.dataset.inputs).mean(axis=0).tolist(),
        "directions": (directions * layout.trace.features.scale[: layout.given]).tolist(),
        "ranges": [padded(column.min(), column.max()) for column in along.T],
    }


@np.errstate(over="ignore", invalid="ignore")
def stages(layout: Layout, run: NetworkRun) -> list[Json]:
    """For the inputs and each hidden layer, three directions to see the rows along, under the last weights.

    Each view is turned to look like the one before, so that the rows glide from one to the next. The last
    one's are square to the output's weights, which the player takes as its first axes.
    """
    network, x = run.learner, _some(layout.inputs[:, :-1])
    seen = [np.nan_to_num(each).clip(-1e100, 1e100) for each in (x, *network.forward(run.last, x)[1][:-1])]
    outputs = np.nan_to_num(network.layers(run.last)[-1].weights).clip(-1e100, 1e100)
    normals = outputs if len(outputs) == 1 else outputs[1:3] - outputs[0]
    found, before = [], np.zeros((len(x), 3))
    for depth, points in enumerate(seen):
        centred = points - points.mean(axis=0)
        if depth == len(seen) - 1:
            directions = main_directions(centred - centred @ np.linalg.pinv(normals) @ normals, 3)
            directions[0] *= np.sign(before[:, 1] @ centred @ directions[0]) or 1
        elif depth:
            directions = main_directions(centred, 3)
            left, _, right = np.linalg.svd(before[:, :2].T @ centred @ directions[:2].T)
            directions[:2] = left @ right @ directions[:2]  # the best turn, after Procrustes
        elif len(layout.own) <= 3:
            directions = 1.0 * (np.arange(x.shape[1]) == np.array([*layout.own, -1, -1])[:3, None])
        else:
            directions = main_directions(centred, 3)
        before = centred @ directions.T
        found.append({"centre": points.mean(axis=0).tolist(), "directions": directions.tolist()})
    return found


def main_directions(points: Floats, count: int) -> Floats:
    """Those in which the points differ most, a row each. Where there are too few, the rest are 0."""
    points = points - points.mean(axis=0)
    points = points / (np.abs(points).max() or 1)
    basis = np.linalg.qr(points[spread(len(points), 12)].T)[0]
    for _ in range(8):  # subspace iteration: much quicker than a full decomposition
        basis = np.linalg.qr(points.T @ (points @ basis))[0]
    directions = (np.linalg.svd(points @ basis, full_matrices=False)[2] @ basis.T)[:count]
    largest = directions[np.arange(len(directions)), np.abs(directions).argmax(axis=1)]
    return np.pad(directions * np.sign(largest)[:, None], ((0, count - len(directions)), (0, 0)))


def _some(rows: Floats) -> Floats:
    return rows[spread(len(rows), DIRECTION_ROWS)]
