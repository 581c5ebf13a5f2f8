"""Everything that training did. All else in the product is a view of this."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .arrays import Bools, Ints, read_only
from .dataset import Dataset
from .errors import InputError
from .features import Features
from .lazy import lazy
from .model import Model
from .network import Network
from .network_model import Fit, NetworkModel
from .run import Run
from .settings import Settings
from .steps import Step


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """A sequence of `Step`s, one per update, unit after unit."""

    dataset: Dataset
    settings: Settings
    features: Features
    held_out: Bools
    units: tuple[Run, ...]
    chosen: dict[str, Any] = field(default_factory=dict)  # the settings that were picked to suit a network

    @lazy
    def model(self) -> Model:
        learners = tuple(run.learner for run in self.units)
        kept = read_only(np.array([run.kept for run in self.units]))
        kind = NetworkModel if isinstance(learners[0], Network) else Model
        return kind(self.dataset.classes, self.features, learners, kept)

    @lazy
    def predicted(self) -> Ints:
        """The kept model's class for each row, or UNDECIDED."""
        return read_only(self.model.classify(self.dataset.inputs))

    @lazy
    def digits(self) -> int:
        """How many the model's weights need when they are written down."""
        return self.model.digits_for(self.dataset.inputs)

    @property
    def accuracy(self) -> float:
        """The kept model's, on the training rows."""
        return float((self.predicted == self.dataset.codes)[~self.held_out].mean())

    @property
    def holdout_accuracy(self) -> float | None:
        right = (self.predicted == self.dataset.codes)[self.held_out]
        return float(right.mean()) if len(right) else None

    def fit(self, *, held_out: bool = False) -> Fit | None:
        """In regression, how near the kept model comes to the training rows, or to any held-out ones."""
        if self.dataset.targets is None or not isinstance(self.model, NetworkModel):
            raise InputError("RMSE and R² are for regression. Classes have an accuracy.")
        if not (rows := self.held_out == held_out).any():
            return None
        return Fit.of(self.dataset.targets[rows], self.model.outputs(self.dataset.inputs[rows]))

    rmse = property(lambda self: self.fit().overall_rmse)
    r2 = property(lambda self: self.fit().overall_r2)
    holdout_rmse = property(lambda self: (fit := self.fit(held_out=True)) and fit.overall_rmse)
    holdout_r2 = property(lambda self: (fit := self.fit(held_out=True)) and fit.overall_r2)

    def confusion(self, *, held_out: bool = False) -> Ints:
        """Counts by true class (rows) and the model's class (columns). The last column is “undecided”."""
        rows, count = self.held_out == held_out, len(self.dataset.classes)
        cells = self.dataset.codes[rows] * (count + 1) + self.predicted[rows] % (count + 1)
        return np.bincount(cells, minlength=count * (count + 1)).reshape(count, count + 1)

    @property
    def nbytes(self) -> int:
        """About how much memory it takes, once it has been looked at."""
        logs = sum(run.nbytes + 60 * len(self.dataset) for run in self.units)
        return logs + 3 * self.units[0].learner.inputs.nbytes

    @property
    def unit(self) -> Run:
        """The only run: that of two classes, or of a network."""
        if len(self.units) > 1:
            raise AttributeError("With more than two classes there is a run for each: use trace.units.")
        return self.units[0]

    weights = property(lambda self: self.unit.weights)
    bias = property(lambda self: self.unit.bias)
    layers = property(lambda self: self.unit.layers)
    loss = property(lambda self: self.unit.final_loss)
    epochs = property(lambda self: self.unit.epochs)
    updates = property(lambda self: self.unit.updates)
    updates_per_epoch = property(lambda self: self.unit.updates_per_epoch)
    stopped = property(lambda self: self.unit.stopped)

    def steps(self, *, unchanged: bool = False) -> Iterator[Step]:
        """Every update in turn; with `unchanged`, also the looks that changed nothing."""
        for run in self.units:
            yield from run.steps(unchanged=unchanged)

    def __iter__(self) -> Iterator[Step]:
        return self.steps()

    def __len__(self) -> int:
        return sum(run.updates for run in self.units)

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        chosen = range(len(self))[index]
        return self._step(chosen) if isinstance(chosen, int) else [self._step(each) for each in chosen]

    def _step(self, index: int) -> Step:
        for run in self.units:
            if index < run.updates:
                break
            index -= run.updates
        return run.step(index + 1)

    def __repr__(self) -> str:
        score = f"accuracy={self.accuracy:.4g}" if self.dataset.classes else f"rmse={self.rmse:.4g}"
        return f"Trace({score}, units={list(self.units)})"
