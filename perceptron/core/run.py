"""The record of one unit's training. Any moment of it can be looked at again."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, pieces, read_only, spread
from .budget import POCKET_LIMIT, scoring_cost
from .errors import InputError
from .layers import Layer
from .lazy import lazy
from .learner import Learner
from .neuron import Neuron
from .steps import Step, Steps


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """The weights are stored after each epoch. Between those, the learner replays them from its notes."""

    learner: Learner
    stopped: str  # converged, cycle, diverged, goal, update-limit, epoch-limit or work-limit
    cut_short: bool  # whether it stopped within its last epoch
    work: int
    epoch_weights: Floats  # at the start and after each epoch
    epoch_ends: Ints  # the updates made by then
    wrong_looks: Ints  # in each epoch
    looks: Ints  # how many came before each update
    rows: Ints  # each update's first row
    notes: Floats

    @property
    def name(self) -> str:
        return self.learner.name

    @property
    def neuron(self) -> Neuron:
        """The learner, for what only has a meaning for a single perceptron."""
        if not isinstance(self.learner, Neuron):
            raise InputError("This is only for a single perceptron.")
        return self.learner

    @property
    def nbytes(self) -> int:
        return self.looks.nbytes + self.rows.nbytes + self.notes.nbytes + 2 * self.epoch_weights.nbytes

    @property
    def epochs(self) -> int:
        return len(self.epoch_ends) - 1

    @property
    def updates(self) -> int:
        return len(self.looks)

    @property
    def updates_per_epoch(self) -> list[int]:
        return np.diff(self.epoch_ends).tolist()

    @property
    def last(self) -> Floats:
        return self.epoch_weights[-1]

    @property
    def parameters(self) -> dict[str, Floats]:
        """By name, after the last update, in the units trained on."""
        return {name: self.learner.tidy(self.last)[index] for name, index in self.learner.parameters.items()}

    @property
    def weights(self) -> tuple[float, ...]:
        return tuple(self.parameters["weights"].tolist())

    @property
    def bias(self) -> float:
        return self.parameters["bias"].tolist()

    @lazy
    def accuracy_per_epoch(self) -> Floats:
        return read_only(self.learner.accuracy(self.epoch_weights[1:]))

    @lazy
    def loss_per_epoch(self) -> Floats:
        return read_only(self.learner.loss(self.epoch_weights[1:]))

    @property
    def final_loss(self) -> float:
        return float(self.learner.loss(self.last[None])[0])

    @property
    def layers(self) -> list[Layer]:
        """After the last update, in the units trained on."""
        last = self.learner.tidy(self.last)
        return [Layer(last[None, :-1], last[-1:])]

    @lazy
    def mistakes_per_epoch(self) -> Ints:
        """Step and sign: rows that were wrong when looked at. Smooth: rows wrong at the epoch's end."""
        if not self.learner.settings.smooth:
            return self.wrong_looks
        return read_only(((1 - self.accuracy_per_epoch) * len(self.learner.inputs)).round().astype(np.int64))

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
            path = self.learner.replay(weights, self.rows[reached:goal], self.notes[reached:goal])
            found[done:upto] = path[updates[done:upto] - reached]
            done, reached, weights = upto, goal, path[-1]
        return found

    @property
    def length(self) -> int:
        """In looks. A run that was cut short ends with its last update."""
        whole = (self.epochs - self.cut_short) * self.learner.looks_per_epoch
        return max(whole, int(self.looks[-1]) + 1 if self.updates else 0)

    def table(self, *, unchanged: bool = False, most: int | None = None) -> Steps:
        """The first updates, or all of them; with `unchanged`, also the looks that changed nothing."""
        if not unchanged:
            return Steps(self, self.looks[:most])
        if self.learner.settings.order != "random-mistake":
            return Steps(self, np.arange(min(self.length, most or self.length)))
        # That order looks at right rows only in its last epoch, to find that none is wrong.
        check = np.arange(
            self.length - self.learner.looks_per_epoch * (self.stopped == "converged"), self.length
        )
        return Steps(self, np.append(self.looks, check)[:most])

    def steps(self, *, unchanged: bool = False) -> Iterator[Step]:
        """The table's lines, one by one."""
        looks = self.table(unchanged=unchanged).looks
        for part in pieces(len(looks), 20_000 // (self.learner.batch_size * len(self.last)) + 1):
            yield from Steps(self, looks[part])

    def step(self, update: int) -> Step:
        """Update number `update`, counted from 1."""
        if not 1 <= update <= self.updates:
            raise IndexError(f"There is no update {update}: the run made {self.updates}.")
        return next(iter(Steps(self, self.looks[update - 1 : update])))

    @lazy
    def candidates(self) -> Ints:
        """The updates that the pocket scores: all of them, or an even sample where that is too much."""
        most = POCKET_LIMIT // self.learner.units // scoring_cost(self.learner)
        return spread(self.updates + 1, max(most, 20))

    @property
    def pocket_sample(self) -> int | None:
        """How many updates the kept weights were chosen from, where that is not all of them."""
        sampled = self.learner.settings.keep == "best" and len(self.candidates) <= self.updates
        return len(self.candidates) if sampled and self.stopped != "converged" else None

    @lazy
    def best_update(self) -> int:
        """The update after which the most rows were right; of equals, the latest."""
        if self.stopped == "converged" or self.learner.correct(self.last).all():
            return self.updates
        return int(self.candidates[self.learner.best(self.weights_after(self.candidates))])

    @property
    def best(self) -> Floats:
        return read_only(self.weights_after(np.array([self.best_update]))[0])

    @property
    def pocket_work(self) -> int:
        return 0 if self.stopped == "converged" else len(self.candidates) * scoring_cost(self.learner)

    @lazy
    def kept(self) -> Floats:
        """The weights that become the model."""
        keep = self.learner.settings.keep
        if keep == "last" or not self.updates:
            return self.last
        return self.best if keep == "best" else read_only(self._average())

    def _average(self) -> Floats:
        """The mean of the weights after every look: each counts for as long as it is in force."""
        in_force, updates = np.diff(self.looks, prepend=0, append=self.length), np.arange(self.updates + 1)
        parts = pieces(len(updates), 2_000_000 // len(self.last))
        return (
            np.sum([in_force[part] @ self.weights_after(updates[part]) for part in parts], axis=0)
            / self.length
        )

    def __repr__(self) -> str:
        parameters = ", ".join(f"{name}={value.tolist()}" for name, value in self.parameters.items())
        length = f"{self.epochs} epochs and {self.updates} updates"
        return f"Run({self.name!r}: {self.stopped} after {length}, {parameters})"
