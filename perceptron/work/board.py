"""The points on the drawing board."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..core.dataset import Dataset, Label, as_inputs, class_name
from ..core.errors import InputError
from ..core.features import BY_HAND_VALUE
from ..core.lazy import lazy
from ..library.experiment import Ranges
from ..views.pictures import padded

MOST_POINTS = 5000
USUAL_RANGE = (-5.0, 5.0)

Point = tuple[float, float, int]  # x, y and the class's place


@dataclass(frozen=True)
class Board:
    origin: int = 0  # when it was begun, by the work's clock
    points: tuple[Point, ...] = ()
    classes: tuple[Label, ...] = (0, 1)
    features: tuple[str, ...] = ("x1", "x2")
    label: str = "output"
    ranges: Ranges = (USUAL_RANGE, USUAL_RANGE)
    by_hand: bool = True  # numbers small enough to train on unscaled
    begun: str = ""  # such as “ from XOR gate”

    @staticmethod
    def can_hold(dataset: Dataset) -> bool:
        return len(dataset.features) == 2 and len(dataset) <= MOST_POINTS

    @classmethod
    def starting_from(cls, origin: int, dataset: Dataset) -> Self:
        lows, highs = dataset.inputs.min(axis=0).tolist(), dataset.inputs.max(axis=0).tolist()
        ends = (padded(low, high, share=0.3) for low, high in zip(lows, highs, strict=True))
        points = zip(*dataset.inputs.T.tolist(), dataset.codes.tolist(), strict=True)
        by_hand = dataset.drawn or bool(np.abs(dataset.inputs).max() <= BY_HAND_VALUE)
        ranges = tuple((float(low), float(high)) for low, high in ends)
        return cls(origin, tuple(points), dataset.classes, dataset.features, dataset.label, ranges, by_hand)

    def after_stroke(self, gone: Sequence[Point], new: Sequence[Point]) -> Self:
        """A moved point keeps its place in the order of the rows. Points past the limit are left off."""
        if new and {*as_inputs(new)[:, 2]} - {*range(len(self.classes))}:
            raise InputError("These points are of a class that this board doesn't have.")
        if len(gone) == len(new) == 1 and gone[0] in self.points:
            place = len(self.points) - 1 - self.points[::-1].index(gone[0])  # of twins, the one on top
            return replace(self, points=(*self.points[:place], new[0], *self.points[place + 1 :]))
        left, kept = Counter(self.points) - Counter(gone), []
        for point in self.points:
            if left[point]:
                left[point] -= 1
                kept.append(point)
        return replace(self, points=(*kept, *new)[:MOST_POINTS])

    @property
    def inputs(self) -> list[tuple[float, float]]:
        return [point[:2] for point in self.points]

    @property
    def labels(self) -> list[Label]:
        return [self.classes[point[2]] for point in self.points]

    @lazy
    def dataset(self) -> Dataset | None:
        """None until there are points of two classes."""
        codes = {point[2] for point in self.points}
        if len(codes) < 2:
            return None
        return Dataset(
            self.inputs,
            self.labels,
            features=self.features,
            label=self.label,
            positive=self.classes[max(codes)],
            drawn=self.by_hand,
        )

    @property
    def next_step(self) -> str:
        if not self.points:
            return "Click or tap the plot to add points of the chosen class."
        missing = next(label for label in self.classes if label not in self.labels)
        return f"Now choose Class {class_name(missing)} above, and add a point of that class too."
