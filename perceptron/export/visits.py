"""A run's visits to its rows, as arrays: what `Run.steps` gives one by one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.arrays import Bools, Floats, Ints
from ..core.lazy import lazy
from ..core.neuron import settle
from ..core.run import Run


@dataclass(frozen=True, eq=False)
class Visits:
    """One entry per visit. A batch's update belongs to the visit to its last row."""

    run: Run
    epochs: Ints
    rows: Ints  # places among the training rows
    updated: Bools

    @lazy
    def updates(self) -> Ints:
        """How many there have been, this visit's included."""
        return np.cumsum(self.updated)

    @lazy
    def _path(self) -> Floats:
        return self.run.weights_after(np.arange(self.updated.sum() + 1))

    @lazy
    def before(self) -> Floats:
        return self._path[self.updates - self.updated]

    @lazy
    def after(self) -> Floats:
        return self._path[self.updates]

    @lazy
    def inputs(self) -> Floats:
        return self.run.task.inputs[self.rows]

    @lazy
    def targets(self) -> Floats:
        return self.run.task.targets[self.rows]

    @lazy
    def weighted(self) -> Floats:
        """w·x, without the bias."""
        return np.einsum("ij,ij->i", self.inputs[:, :-1], self.before[:, :-1])

    def nets(self, dead_band: float = 0.0) -> Floats:
        task, bias = self.run.task, self.before[:, -1]
        if task.settings.smooth:
            return self.weighted + bias
        return settle(self.weighted, bias, *task.neuron.noises(self.inputs, self.before), dead_band)

    @lazy
    def outputs(self) -> Floats:
        return self.run.task.neuron.output(self.nets(self.run.task.settings.dead_band))

    def tidy(self, weights: Floats) -> Floats:
        """`Neuron.tidy` for a whole stack of weights."""
        return rounded(np.where(np.abs(weights) > self.run.task.neuron.noise_of(weights), weights, 0))


def updates_of(run: Run) -> Visits:
    """One entry per update. For a batch, its row is the batch's first."""
    count = run.updates
    return Visits(run, run.epoch_of(np.arange(1, count + 1)), run.rows.astype(np.int64), np.ones(count, bool))


def visits_of(run: Run, most: int) -> Visits:
    """The first `most` visits, whether they changed anything or not."""
    epochs: list[int] = []
    rows: list[int] = []
    updated: list[bool] = []
    for epoch, update, looked_at, _, _ in run.looks(unchanged=True):
        if len(rows) >= most:
            break
        epochs += [epoch] * len(looked_at)
        rows += looked_at.tolist()
        updated += [False] * (len(looked_at) - 1) + [update is not None]

    def array(values: Iterable[int], kind: type) -> Any:
        return np.array(values, kind)[:most]

    return Visits(run, array(epochs, np.int64), array(rows, np.int64), array(updated, bool))


def rounded(values: Floats) -> Floats:
    """To 13 significant digits, so that 0.1 + 0.2 shows as 0.3."""
    sizes = np.log10(np.abs(values), out=np.zeros_like(values), where=values != 0)
    places = 12 - np.floor(sizes)
    power = 10.0 ** np.clip(places, 0, 22)  # only these powers of ten are exact
    return np.where((places >= 0) & (places <= 22), (values * power).round() / power, values) + 0.0
