"""The record of one unit's training. Any moment of it can be looked at again."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, read_only, spread
from .budget import POCKET_LIMIT, scoring_cost
from .lazy import lazy
from .learner import Task
from .steps import Look, Step, Visit, describe

__all__ = ["Run", "Step", "Visit", "walk"]


def walk(start: Floats, factors: Floats, directions: Floats) -> Floats:
    """The weights at the start and after each update, added up in the order that training did."""
    path = np.empty((len(factors) + 1, len(start)))
    path[0] = start
    np.multiply(directions, factors[:, None], out=path[1:])
    return np.cumsum(path, axis=0, out=path)


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """Only each update's factor and row are stored. Weights are added up again from the epoch's start."""

    task: Task
    stopped: str  # converged, cycle, diverged, epoch-limit or work-limit
    cut_short: bool  # whether it stopped within its last epoch
    cycle_length: int
    work: int
    epoch_weights: Floats  # at the start and after each epoch, ending with the bias
    epoch_ends: Ints  # the updates made by then
    wrong_visits: Ints
    positions: NDArray[np.int32]
    rows: NDArray[np.int32]
    factors: Floats
    batch_changes: Floats

    @property
    def name(self) -> str:
        return self.task.name

    @property
    def learner(self) -> Task:
        return self.task

    @property
    def neuron(self) -> Task:
        return self.task

    @property
    def nbytes(self) -> int:
        return 16 * self.updates + self.batch_changes.nbytes + 2 * self.epoch_weights.nbytes

    @property
    def epochs(self) -> int:
        return len(self.epoch_ends) - 1

    @property
    def updates(self) -> int:
        return len(self.factors)

    @property
    def updates_per_epoch(self) -> list[int]:
        return np.diff(self.epoch_ends).tolist()

    @property
    def last(self) -> Floats:
        return self.epoch_weights[-1]

    @property
    def weights(self) -> tuple[float, ...]:
        """After the last update, in the units trained on."""
        return tuple(self.task.neuron.tidy(self.last)[:-1])

    @property
    def bias(self) -> float:
        return self.task.neuron.tidy(self.last)[-1]

    @lazy
    def accuracy_per_epoch(self) -> Floats:
        return read_only(self.task.accuracy(self.epoch_weights[1:]))

    @lazy
    def loss_per_epoch(self) -> Floats:
        return read_only(self.task.loss(self.epoch_weights[1:]))

    @lazy
    def mistakes_per_epoch(self) -> Ints:
        """Step and sign: rows that were wrong when visited. Smooth: rows wrong at the epoch's end."""
        if not self.task.settings.smooth:
            return self.wrong_visits
        return read_only(((1 - self.accuracy_per_epoch) * len(self.task.inputs)).round().astype(np.int64))

    def epoch_of(self, updates: Ints) -> Ints:
        """The epoch in which each update (counted from 1) was made."""
        return np.searchsorted(self.epoch_ends, updates)

    def directions(self, first: int, last: int) -> Floats:
        """What updates `first` + 1 to `last` added, before their factors."""
        if self.task.batch_size > 1:
            return self.batch_changes[first:last]
        directions = self.task.inputs.take(self.rows[first:last], axis=0)
        directions[:, -1] = self.task.neuron.learns[-1]
        return directions

    def weights_after(self, updates: Ints) -> Floats:
        """The weights after each of these update counts, which must be in rising order."""
        found = np.empty((len(updates), len(self.last)))
        span, done = max(1, 50_000 // len(self.last)), 0
        reached, weights = -1, self.last
        while done < len(updates):
            epoch = int(np.searchsorted(self.epoch_ends, updates[done], side="right")) - 1
            if self.epoch_ends[epoch] > reached:
                reached, weights = self.epoch_ends[epoch], self.epoch_weights[epoch]
            upto = int(np.searchsorted(updates, reached + span, side="right"))
            goal = updates[upto - 1] if upto > done else reached + span
            path = walk(weights, self.factors[reached:goal], self.directions(reached, goal))
            found[done:upto] = path[updates[done:upto] - reached]
            done, reached, weights = upto, goal, path[-1]
        return found

    def step(self, update: int) -> Step:
        """Update number `update`, counted from 1."""
        if not 1 <= update <= self.updates:
            raise IndexError(f"There is no update {update}: the run made {self.updates}.")
        before, after = self.weights_after(np.array([update - 1, update]))
        epoch = int(self.epoch_of(np.array(update)))
        position, size = self.positions[update - 1], self.task.batch_size
        rows = self.task.order(epoch)[position : position + size] if size > 1 else self.rows[[update - 1]]
        return describe(self.task, Look(epoch, update, rows, before, after))

    def steps(self, *, unchanged: bool = False) -> Iterator[Step]:
        """Every update in turn; with `unchanged`, also the visits that changed nothing."""
        return (describe(self.task, look) for look in self.looks(unchanged=unchanged))

    def looks(self, *, unchanged: bool) -> Iterator[Look]:
        """The bare facts of `steps`: epoch, update, training rows, and the weights before and after."""
        size = self.task.batch_size
        for epoch, order in zip(range(1, self.epochs + 1), self.task.orders(), strict=False):
            first, last = self.epoch_ends[epoch - 1 : epoch + 1].tolist()
            path = walk(self.epoch_weights[epoch - 1], self.factors[first:last], self.directions(first, last))
            if self.task.settings.order == "random-mistake" and last > first:
                order = self.rows[first:last].astype(np.int64)
            positions, done = self.positions[first:last].tolist(), 0
            for position in range(0, len(order), size) if unchanged else positions:
                rows = order[position : position + size]
                if done < len(positions) and position == positions[done]:
                    done += 1
                    yield Look(epoch, first + done, rows, path[done - 1], path[done])
                elif self.cut_short and first + done == self.updates:
                    return
                else:
                    yield Look(epoch, None, rows, path[done], path[done])

    @lazy
    def candidates(self) -> Ints:
        """The updates that the pocket scores: all of them, or an even sample where that is too much."""
        most = POCKET_LIMIT // self.task.units // scoring_cost(self.task)
        return spread(self.updates + 1, max(most, 20))

    @property
    def pocket_sample(self) -> int | None:
        """How many updates the kept weights were chosen from, where that is not all of them."""
        sampled = self.task.settings.keep == "best" and len(self.candidates) <= self.updates
        return len(self.candidates) if sampled and self.stopped != "converged" else None

    @lazy
    def best_update(self) -> int:
        """The update after which the most rows were right; of equals, the latest."""
        if self.stopped == "converged" or self.task.correct(self.last).all():
            return self.updates
        return int(self.candidates[self.task.best(self.weights_after(self.candidates))])

    @property
    def best(self) -> Floats:
        return read_only(self.weights_after(np.array([self.best_update]))[0])

    @property
    def pocket_work(self) -> int:
        return 0 if self.stopped == "converged" else len(self.candidates) * scoring_cost(self.task)

    @lazy
    def kept(self) -> Floats:
        """The weights that become the model."""
        keep = self.task.settings.keep
        if keep == "last" or not self.updates:
            return self.last
        return self.best if keep == "best" else read_only(self._average())

    def _average(self) -> Floats:
        """The mean of the weights after every look: a change counts for as long as it is in force."""
        size, total, looks = self.task.batch_size, np.zeros(len(self.last)), 0
        for epoch in range(self.epochs):
            first, last = self.epoch_ends[epoch : epoch + 2]
            made_at = self.positions[first:last] // size
            count = -(-len(self.task.inputs) // size)
            if self.cut_short and last == self.updates:
                count = int(made_at[-1]) + 1 if last > first else 0
            changes = (self.factors[first:last] * (count - made_at)) @ self.directions(first, last)
            total, looks = total + count * self.epoch_weights[epoch] + changes, looks + count
        return total / looks

    def __repr__(self) -> str:
        return (
            f"Run({self.task.name!r}: {self.stopped} after {self.epochs} epochs and {self.updates} updates, "
            f"weights={self.weights}, bias={self.bias})"
        )
