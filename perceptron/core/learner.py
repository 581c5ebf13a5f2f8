"""What every way of learning has in common. A new one is a subclass, and an entry in `training.LEARNERS`."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from .activations import Activation
from .arithmetic import Line
from .arrays import Bools, Floats, Ints, Numbers, Stream, pieces, random_stream, random_streams, read_only
from .dataset import Dataset
from .errors import InputError
from .features import Features
from .lazy import lazy
from .rounding import ROUNDING, tidy
from .settings import Settings

UNDECIDED = -1  # the answer for a row on the boundary, when the rule at zero is “neither”

Examples = Iterable[tuple[Floats, Numbers]]  # x and target, of a row or a batch
Looks = Iterator[tuple[Numbers, Floats, Floats]]  # for each example: δ, the change, and the new weights


@dataclass
class Epoch:
    """An epoch's updates. A look is at one row, or one batch; it is an update unless δ is 0."""

    weights: Floats  # at its end
    order: Ints  # the rows, as they were looked at
    looks: list[int] = field(default_factory=list)  # how many came before each update
    notes: list[Any] = field(default_factory=list)  # what `Learner.replay` needs of each update
    mistakes: int = 0


@dataclass(frozen=True, eq=False)
class Learner(ABC):
    """One unit, with the rows that it has to learn. All its parameters are one flat array of `weights`."""

    parameters: ClassVar[dict[str, Any]]  # each one's name, and its index in the weights
    columns: ClassVar[tuple[str, ...]] = ("net", "output", "target", "error")  # the `values` to tabulate

    settings: Settings
    features: Features
    inputs: Floats  # the training rows as the unit sees them, each ending with the constant 1
    largest: Floats  # the largest size in each of their columns
    codes: Ints  # their classes
    row_numbers: Ints
    units: int  # how many share the work limit
    code: int  # of the class that this one tells from the rest
    name: str  # of that class

    @abstractmethod
    def learn(self, weights: Floats, examples: Examples, /) -> Looks:
        """The rule."""

    @abstractmethod
    def values(self, weights: Floats, rows: Ints) -> dict[str, Floats]:
        """The named numbers that the rule works out for each of these rows, each with its own weights."""

    @abstractmethod
    def gaps(self, weights: Floats, inputs: Floats) -> Floats:
        """How far each row is past the boundary, exactly 0 on it. For several classes, a line for each."""

    @abstractmethod
    def loss(self, stack: Floats) -> Floats:
        """Of each set of weights."""

    @abstractmethod
    def arithmetic(self) -> list[Line]:
        """The sums of a look, in terms of the `values`."""

    @staticmethod
    def taught(classes: int) -> Sequence[int]:
        """The classes that get a unit."""
        return range(classes) if classes > 2 else [1]

    @lazy
    def start(self) -> Floats:
        """A column that scaling takes away draws no random weight, so the run is the one without it."""
        features, typed = self.features, isinstance(self.settings.weights, tuple)
        drawn = np.append(~features.ignored | (features.centre == 0) | typed, True)
        start, names = np.zeros(len(drawn)), tuple(itertools.compress(features.names, drawn))
        start[drawn] = starting_weights(self.settings, names, self.code if self.units > 1 else 0)
        return read_only(start)

    @property
    def weight_names(self) -> list[str]:
        return [*(f"w[{name}]" for name in self.features.names), "b"]

    @property
    def activation(self) -> Activation:
        return self.settings.output

    @lazy
    def positive(self) -> Bools:
        return read_only(self.codes == self.code)

    @lazy
    def sides(self) -> Floats:
        """+1 for each positive row, −1 for the others."""
        return read_only(2.0 * self.positive - 1)

    @lazy
    def targets(self) -> Floats:
        return read_only(self.activation.low + (1 - self.activation.low) * self.positive)

    @lazy
    def batch_size(self) -> int:
        size = self.settings.batch
        return min(size, len(self.inputs)) if isinstance(size, int) else len(self.inputs)

    @property
    def looks_per_epoch(self) -> int:
        return -(-len(self.inputs) // self.batch_size)

    def orders(self, epochs: Iterable[int]) -> Iterator[Ints]:
        """The order of the rows in each of these epochs, which count from 1."""
        if self.settings.order != "shuffle":
            in_file = read_only(np.arange(len(self.inputs)))
            return (in_file for _ in epochs)
        streams = random_streams(self.settings.seed, Stream.ORDER, epochs)
        return (random.permutation(len(self.inputs)) for random in streams)

    def epochs(self, most: int) -> Iterator[Epoch]:
        """Epoch after epoch, by the rule. One that takes more than `most` updates may be cut off."""
        weights, random = self.start, random_stream(self.settings.seed, Stream.ORDER)
        for order in self.orders(itertools.count(1)):
            epoch = Epoch(weights, order.copy())
            for look, (delta, change, after) in enumerate(
                self.learn(weights, self.examples(epoch, random, most))
            ):
                if mistakes := np.count_nonzero(delta):
                    epoch.weights, epoch.mistakes = after, epoch.mistakes + int(mistakes)
                    epoch.looks.append(look)
                    epoch.notes.append(self.note(delta, change))
                    if len(epoch.looks) > most:
                        break
            weights = epoch.weights
            yield epoch

    def examples(self, epoch: Epoch, random: np.random.RandomState, most_batches: int) -> Examples:
        picks = self.settings.order == "random-mistake"
        return self._mistakes(epoch, random) if picks else self._in_order(epoch.order, most_batches)

    def _in_order(self, order: Ints, most_batches: int) -> Examples:
        rows = order if self.settings.order == "shuffle" else slice(None)
        inputs, targets = self.inputs[rows], self.targets[rows]
        if self.batch_size == 1:
            return zip(inputs, targets, strict=True)
        batches = itertools.islice(pieces(len(order), self.batch_size), most_batches)
        return ((inputs[batch], targets[batch]) for batch in batches)

    def _mistakes(self, epoch: Epoch, random: np.random.RandomState) -> Examples:
        """Wrong rows, picked at random. An epoch has as many picks as there are rows."""
        for look in range(len(self.inputs)):
            if not len(wrong := np.flatnonzero(~self.correct(epoch.weights))):
                return
            epoch.order[look] = row = wrong[int(random.random_sample() * len(wrong))]
            yield self.inputs[row], self.targets[row]

    def note(self, delta: Numbers, change: Floats) -> Numbers:
        """What is stored of an update."""
        return change

    def replay(self, weights: Floats, rows: Ints, notes: Floats) -> Floats:
        """These weights, and those after each noted update. `rows` has each update's first row."""
        return np.cumsum([weights, *notes], axis=0)

    def rounding(self, weights: Floats) -> Floats:
        """The error that each weight may carry."""
        return ROUNDING * np.abs(weights)

    def tidy(self, weights: Floats) -> Floats:
        """Without their rounding dust, so that 0.1 + 0.2 shows as 0.3."""
        return tidy(weights, self.rounding(weights))

    def classify(self, gaps: Floats) -> Ints:
        """1 for the unit's own class, 0 for the rest, or UNDECIDED."""
        at_tie = {"negative": 0, "neither": UNDECIDED}.get(str(self.settings.tie), 1)
        return np.where(gaps == 0, at_tie, gaps > 0)

    def correct(self, weights: Floats) -> Bools:
        """Which training rows these weights get right."""
        return self.classify(self.gaps(weights, self.inputs)) == self.positive

    def accuracy(self, stack: Floats) -> Floats:
        """Of each set of weights."""
        return np.array([self.correct(weights).mean() for weights in stack])

    def best(self, stack: Floats) -> int:
        """Which set of weights gets the most rows right; of equals, the last."""
        return len(stack) - 1 - int(self.accuracy(stack)[::-1].argmax())


def starting_weights(settings: Settings, names: tuple[str, ...], unit: int) -> Floats:
    """Random starts have two decimals, so the numbers on the screen are the numbers in use."""
    count = len(names) + 1
    if isinstance(settings.weights, tuple):
        if len(settings.weights) != len(names):
            listed = ", ".join(names[:6]) + ", …" * (len(names) > 6)
            raise InputError(
                f"The starting weights need one number per feature: {len(names)} ({listed}), "
                f"not {len(settings.weights)}."
            )
        start = np.array([*settings.weights, 0.0])
    elif settings.weights == "zeros":
        start = np.zeros(count)
    else:
        random = random_stream(settings.seed, Stream.WEIGHTS, unit)
        if settings.weights == "normal":
            start = random.standard_normal(count).round(2) + 0.0
        else:
            start = random.randint(0 if settings.weights == "uniform" else -100, 100, count, np.int32) / 100
    if settings.bias is not None or settings.bias_mode == "none":
        start[-1:] = settings.bias or 0.0
    return read_only(start)


def held_out_rows(dataset: Dataset, settings: Settings) -> Bools:
    """A random share of each class. Every class keeps at least one row to train on."""
    held = np.zeros(len(dataset), dtype=bool)
    if settings.holdout:
        random = random_stream(settings.seed, Stream.HOLDOUT)
        _, firsts = np.unique(dataset.codes, return_index=True)
        for first in np.sort(firsts):  # in file order, so that the classes' names don't matter
            rows = np.flatnonzero(dataset.codes == dataset.codes[first])
            count = min(int(settings.holdout * len(rows) + 0.5), len(rows) - 1)
            held[random.permutation(rows)[:count]] = True
    return read_only(held)
