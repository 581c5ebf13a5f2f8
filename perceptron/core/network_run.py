"""The record of a network's training. Any update is worked out again, exactly, from a checkpoint."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from .arrays import Floats, Ints, read_only
from .descent import State
from .errors import InputError
from .layers import Layer
from .lazy import lazy
from .network import Network
from .run import Run
from .steps import Step
from .update import Update

MOST_WAITING = 500_000  # numbers


class History:
    """The scores at the start and after each epoch. While there is room, they wait until they are needed."""

    def __init__(self, network: Network) -> None:
        self.network, self.waiting = network, [network.start]
        self.scored: list[list[tuple[float, float]]] = []

    def add(self, weights: Floats) -> None:
        self.waiting.append(weights)
        if len(self.waiting) * (len(weights) + 20) > MOST_WAITING:
            self.last_loss()

    def last_loss(self) -> float:
        self.scored += map(self.network.scores, self.waiting)
        self.waiting = []
        return self.scored[-1][0][0]

    def table(self) -> Floats:
        """By epoch; by training and any held-out rows; the loss and the accuracy."""
        return read_only(np.array([*self.scored, *map(self.network.scores, self.waiting)]))

    def __len__(self) -> int:
        return len(self.scored) + len(self.waiting)


class NetworkRun(Run):
    """Every batch is an update. What a `Run` stores for each is worked out here when it is asked for."""

    learner: Network
    states: tuple[State, ...]  # the checkpoints, from the start to the last update
    history: History

    def __init__(
        self, network: Network, stopped: str, work: int, states: tuple[State, ...], history: History
    ) -> None:
        updates, per_epoch = states[-1].updates, network.looks_per_epoch
        ends = read_only(np.minimum(np.arange(len(history)) * per_epoch, updates))
        vars(self).update(learner=network, stopped=stopped, work=work, states=states, history=history)
        vars(self).update(epoch_ends=ends, cut_short=updates % per_epoch > 0)

    scores = lazy(lambda self: self.history.table())
    looks = lazy(lambda self: read_only(np.arange(self.updates)))
    rows = lazy(lambda self: read_only(self._first_rows()))
    epoch_weights = lazy(lambda self: read_only(self.weights_after(self.epoch_ends)))

    losses = property(lambda self: self._score(0, 0))
    accuracies = property(lambda self: self._score(0, 1))
    held_out_losses = property(lambda self: self._score(1, 0))
    held_out_accuracies = property(lambda self: self._score(1, 1))
    loss_per_epoch = lazy(lambda self: self.scores[1:, 0, 0])
    accuracy_per_epoch = lazy(lambda self: self.scores[1:, 0, 1])

    def _score(self, rows: int, kind: int) -> Floats | None:
        missing = rows >= self.scores.shape[1] or (kind and self.learner.settings.task == "regress")
        return None if missing else self.scores[:, rows, kind]

    @lazy
    def mistakes_per_epoch(self) -> Ints:
        """The rows that are wrong at each epoch's end. In regression, none is."""
        wrong = np.nan_to_num(1 - self.accuracy_per_epoch) * len(self.learner.inputs)
        return read_only(wrong.round().astype(np.int64))

    def _first_rows(self) -> Ints:
        orders = self.learner.orders(range(1, max(self.epochs, 1) + 1))
        return np.concatenate([order[:: self.learner.batch_size] for order in orders])[: self.updates]

    @property
    def nbytes(self) -> int:
        copies = 4 * len(self.states) + len(self.history.waiting)
        return copies * (self.last.nbytes + 150) + 300 * len(self.history) + self.learner.x.nbytes

    @property
    def updates(self) -> int:
        return self.states[-1].updates

    @property
    def length(self) -> int:
        return self.updates

    @property
    def last(self) -> Floats:
        return read_only(self.states[-1].w)

    @property
    def final_loss(self) -> float:
        return self.learner.score(self.last, self.learner.training)[0]

    @property
    def layers(self) -> list[Layer]:
        return self.learner.layers(self.learner.tidy(self.last))

    @property
    def parameters(self) -> dict[str, Floats]:
        if self.learner.sizes[1:] != (1,):
            raise InputError("A network has weights and biases for each neuron: see its layers.")
        return {"weights": self.layers[0].weights[0], "bias": self.layers[0].bias[0]}

    @lazy
    def checkpoints(self) -> Ints:
        """The update counts whose weights are at hand."""
        return read_only(np.array([state.updates for state in self.states]))

    def _checkpoint(self, updates: int) -> State:
        return self.states[int(np.searchsorted(self.checkpoints, updates, side="right")) - 1]

    @np.errstate(over="ignore", invalid="ignore")
    def weights_after(self, updates: Ints) -> Floats:
        found, state = np.empty((len(updates), len(self.last))), self.states[0]
        walk = self.learner.walk(state)
        for place, wanted in enumerate(updates):
            if not (nearest := self._checkpoint(wanted)).updates <= state.updates <= wanted:
                state, walk = nearest, self.learner.walk(nearest)
            while state.updates < wanted:
                _, state = next(walk)
            found[place] = state.w
        return found

    def replay(self, first: int = 1, last: int | None = None) -> Iterator[Update]:
        """The updates from `first` to `last`, counted from 1."""
        last = self.updates if last is None else min(last, self.updates)
        before = self._checkpoint(max(first - 1, 0))
        for rows, after in islice(self.learner.walk(before), max(last - before.updates, 0)):
            if after.updates >= first:
                yield Update(self.learner, rows, before, after)
            before = after

    def update(self, number: int) -> Update:
        if not 1 <= number <= self.updates:
            raise IndexError(f"There is no update {number}: the run made {self.updates}.")
        return next(self.replay(number, number))

    def trial(self, weights: Floats, rows: Ints) -> Update:
        """The numbers of these rows under these weights, with nothing changed."""
        state = State(weights)
        return Update(self.learner, np.asarray(rows), state, state)

    def steps(self, *, unchanged: bool = False) -> Iterator[Step]:
        return (update.as_step() for update in self.replay())

    def step(self, update: int) -> Step:
        return self.update(update).as_step()

    @lazy
    def candidates(self) -> Ints:
        """The pocket chooses among the epochs' ends, which are scored anyway."""
        return self.epoch_ends

    @property
    def pocket_work(self) -> int:
        return 0

    @lazy
    def best_update(self) -> int:
        """After which the most rows were right; of equals, and in regression, that with the lowest loss."""
        loss, accuracy = self.scores[:, 0].T
        return int(self.epoch_ends[np.lexsort((loss, -np.nan_to_num(accuracy)))[0]])

    def _average(self) -> Floats:
        total = np.zeros(len(self.last))
        for _, state in islice(self.learner.walk(self.states[0]), self.updates):
            total += state.w
        return total / self.updates

    def __repr__(self) -> str:
        shape, length = (
            "–".join(map(str, self.learner.sizes)),
            f"{self.epochs} epochs and {self.updates} updates",
        )
        return f"Run({shape}: {self.stopped} after {length}, loss={self.final_loss:.4g})"
