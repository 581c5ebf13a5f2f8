"""One epoch of learning, in batches or on random mistakes. The classic way is in `row_by_row`."""

from dataclasses import dataclass, field

import numpy as np

from .arrays import Floats, Ints, Stream, random_stream
from .learner import Task


@dataclass
class Epoch:
    """An epoch's updates. Each one added its factor times a row, or times a batch's combined change."""

    weights: Floats  # at its end
    order: Ints  # the rows, as they were visited
    positions: list[int] = field(default_factory=list)  # how many had been visited before each update
    factors: list[float] = field(default_factory=list)
    batch_changes: list[Floats] = field(default_factory=list)
    mistakes: int = 0
    finished: bool = True


class InBatches:
    """Look at several rows with the same weights, then make their changes together."""

    def __init__(self, task: Task, most_batches: int) -> None:
        self.task, self.most_rows, self.orders = task, most_batches * task.batch_size, task.orders()
        self.rule = task.neuron.rule(np)

    def __call__(self, weights: Floats) -> Epoch:
        task, settings, size = self.task, self.task.settings, self.task.batch_size
        epoch = Epoch(weights, next(self.orders), finished=len(task.inputs) <= self.most_rows)
        for first in range(0, min(len(task.inputs), self.most_rows), size):
            batch = slice(first, first + size)
            rows = epoch.order[batch] if settings.order == "shuffle" else batch
            inputs = task.inputs[rows]
            signals = self.rule(task.neuron.nets(inputs, epoch.weights, task.doubt), task.targets[rows])
            if mistakes := np.count_nonzero(signals):
                factor = settings.rate / (len(inputs) if settings.reduce == "mean" else 1)
                change = signals.dot(inputs) * task.neuron.learns
                epoch.weights = epoch.weights + factor * change
                epoch.positions.append(first)
                epoch.factors.append(factor)
                epoch.batch_changes.append(change)
                epoch.mistakes += int(mistakes)
        return epoch


class RandomMistakes:
    """Correct one misclassified row, picked at random. An epoch is as many picks as there are rows."""

    def __init__(self, task: Task, most_picks: int) -> None:
        self.task, self.most_picks = task, most_picks
        self.rule, self.random = task.neuron.rule(), random_stream(task.settings.seed, Stream.ORDER)

    def __call__(self, weights: Floats) -> Epoch:
        task, neuron = self.task, self.task.neuron
        rows, factors = [], []
        for _ in range(min(len(task.inputs), self.most_picks + 1)):
            nets = neuron.nets(task.inputs, weights, task.doubt)
            (wrong,) = (~neuron.correct(nets, task.positive)).nonzero()
            if not len(wrong):
                break
            row = wrong[int(self.random.random_sample() * len(wrong))]
            factor = task.settings.rate * self.rule(float(nets[row]), float(task.targets[row]))
            weights = weights + factor * task.inputs[row] * neuron.learns
            rows.append(row)
            factors.append(factor)
        picks = len(rows)
        order, positions = np.array(rows, dtype=np.int64), list(range(picks))
        return Epoch(weights, order, positions, factors, mistakes=picks, finished=picks <= self.most_picks)
