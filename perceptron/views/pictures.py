"""The pictures that are true to a trace's data, and the axes of each."""

from collections.abc import Sequence

import numpy as np

from ..core.arrays import Floats, Ints, spread
from ..core.run import Run
from ..core.trace import Trace
from .packing import Json, pack

GRID = 97  # samples along each axis, where the boundary curves
MOST_TERMS = 6  # in the equation over the plot


def padded(low: float, high: float, *, share: float = 0.12) -> tuple[float, float]:
    margin = (high - low) * share or abs(high) / 2 or 1.0
    return float(low - margin), float(high + margin)


class Layout:
    """Which of the neuron's inputs get an axis. A constant column, such as a user's own 1s, gets none."""

    def __init__(self, trace: Trace, inputs: Floats, ranges: Sequence[Sequence[float]] = ()) -> None:
        self.trace, self.inputs, self.ranges = trace, inputs, ranges
        self.given = len(trace.dataset.features)
        self.low, self.high = inputs.min(axis=0), inputs.max(axis=0)
        varies = (self.low != self.high)[:-1]
        varies[: len(ranges)] = True
        self.columns: list[int] = np.flatnonzero(varies).tolist() or [0]
        self.own = [column for column in self.columns if column < self.given] or [0]

    def axis(self, column: int) -> Json:
        features = self.trace.features
        scale, centre = float(features.scale[column]), float(features.centre[column])
        low, high = (float(end[column] * scale + centre) for end in (self.low, self.high))
        axis = {"name": features.names[column], "column": column, "scale": scale, "centre": centre}
        if column >= len(self.ranges):
            return axis | {"range": padded(low, high)}
        # A wide window shows more than the board's own range, so points may have been drawn outside it.
        board = self.ranges[column]
        roomy = padded(low, high) if low < high else padded(min(low, board[0]), max(high, board[1]))
        shown = min(board[0], roomy[0]), max(board[1], roomy[1])
        return axis | {"range": shown, "board": board, "extent": (low, high)}

    def terms(self) -> Json | None:
        """What the browser needs to write a boundary in the user's units."""
        if len(self.columns) > MOST_TERMS:
            return None
        origin = self.inputs[0].copy()
        origin[self.columns] = -(self.trace.features.centre / self.trace.features.scale)[self.columns]
        return {"axes": [self.axis(column) for column in self.columns], "origin": pack(origin)}

    def pictures(self) -> list[Json]:
        """The usual picture comes first."""
        axes = [self.axis(column) for column in self.columns[:3]]
        flat = "space" if len(self.columns) == 3 else "line"
        pictures: list[Json] = []
        if self.trace.features.extras and len(self.own) <= 2:
            ranges, mesh = self.mesh(GRID)
            grid = {"size": GRID, "range": ranges, "inputs": pack(self.trace.features(mesh), "f4")}
            own = [self.axis(column) for column in self.own]
            pictures.append({"name": "curve", "title": "Curve", "kind": "curve", "axes": own, "grid": grid})
            if len(self.columns) <= 3:
                pictures.append({"name": "lifted", "title": "Lifted", "kind": flat, "axes": axes})
        elif len(self.columns) <= 3:
            title = ("Number line", "Line", "Plane")[len(axes) - 1]
            pictures.append({"name": flat, "title": title, "kind": flat, "axes": axes})
            if len(axes) == 2:
                pictures.append({"name": "surface", "title": "3D surface", "kind": "surface", "axes": axes})
        if len(self.own) > 2:
            pictures.append({"name": "distance", "title": "Edge-on", "kind": "distance"})
        if len(self.trace.units) > 1:
            pictures.append({"name": "classes", "title": "All classes", "kind": "classes"})
        pictures.append({"name": "weights", "title": "Weight space", "kind": "weights"})
        if len(self.learned()) == 3:
            pictures.append({"name": "weights-3d", "title": "Weights in 3D", "kind": "weights3d"})
        return pictures

    def mesh(self, size: int) -> tuple[list[tuple[float, float]], Floats]:
        """Rows in the user's units on a grid that reaches well past the plot, x fastest.

        Features past the first two are at their means.
        """
        columns = self.own[:2]
        ranges = [padded(*self.axis(column)["range"], share=0.6) for column in columns] + [(-1.0, 1.0)]
        xs, ys = np.meshgrid(*(np.linspace(low, high, size) for low, high in ranges[:2]))
        rows = np.tile(self.trace.dataset.inputs.mean(axis=0), (size * size, 1))
        rows[:, columns] = np.column_stack([xs.ravel(), ys.ravel()])[:, : len(columns)]
        return ranges[:2], rows

    def learned(self) -> list[int]:
        return np.flatnonzero(self.trace.units[0].neuron.learns).tolist()

    def weight_axes(self, run: Run) -> list[Json]:
        """Weight space: up to three weights, in a box that holds the path and the origin."""
        path = run.weights_after(spread(run.updates + 1, 2000))
        learned = sorted(self.learned(), key=lambda column: column not in self.columns)
        columns = learned[:3] if len(learned) > 1 else [0, 1]
        low, high = np.minimum(path.min(axis=0), 0), np.maximum(path.max(axis=0), 0)
        reach = 0.35 * float((high - low)[columns].max()) or 1.0
        return [{"column": c, "range": [float(low[c] - reach), float(high[c] + reach)]} for c in columns]

    def remaining_direction(self, run: Run, rows: Ints) -> Floats:
        """Each row's place along the direction, parallel to the kept boundary, in which rows differ most."""
        points = self.inputs[rows, :-1] - self.inputs[rows, :-1].mean(axis=0)
        if largest := np.abs(run.kept[:-1]).max():
            normal = run.kept[:-1] / largest
            points = points - np.outer(points @ normal, normal) / (normal @ normal)
        direction = points[np.abs(points).sum(axis=1).argmax()]
        for _ in range(20):  # power iteration: much quicker than a full decomposition
            direction = direction / (np.linalg.norm(direction) or 1)
            along = points @ direction
            direction = (along / (np.abs(along).max() or 1)) @ points
        return along

    def classes(self, rows: Ints) -> Json:
        """The kept model as regions: wherever a class's score is the highest, that class wins."""
        trace, count = self.trace, len(self.trace.units)
        nets = trace.model.gaps(trace.dataset.inputs[rows])
        regions, size = list(range(count)), 2
        if len(self.own) <= 2:
            size = GRID if trace.features.extras else 2
            ranges, mesh = self.mesh(size)
            axes, scores = [self.axis(column) for column in self.own], trace.model.gaps(mesh).T
            points = np.zeros((len(rows), 2))
            points[:, : len(self.own)] = trace.dataset.inputs[rows][:, self.own]
            caption = "Each point goes to the class whose unit has the largest net."
        else:
            if count == 3:  # only the differences between three nets matter, and those fit a plane exactly
                towards = np.array([[-(3**0.5) / 2, -0.5], [3**0.5 / 2, -0.5], [0, 1]])
                first, second, third = trace.dataset.class_names
                points, names = nets @ towards, [f"← {first} · {second} →", f"{third} →"]
                caption = "Points are placed by their three nets, so the regions are exact."
            else:
                own = np.eye(count, dtype=bool)[trace.dataset.codes[rows]]
                points = np.column_stack([np.where(own, -np.inf, nets).max(axis=1), nets[own]])
                towards, regions = np.eye(2), [-1, -2]
                names = ["net of the strongest other class", "net of the row's own class"]
                caption = "A row is right when it is above the diagonal."
            ranges = [padded(column.min(), column.max()) for column in points.T]
            axes = [{"name": name, "range": extent} for name, extent in zip(names, ranges, strict=True)]
            scores = towards @ np.array([[x, y] for y in ranges[1] for x in ranges[0]]).T
        return {
            "axes": axes,
            "caption": caption,
            "points": pack(points),
            "wrong": pack(np.flatnonzero((trace.predicted != trace.dataset.codes)[rows]), "i4"),
            "regions": regions,
            "grid": {"size": size, "range": ranges, "scores": pack(scores)},
        }
