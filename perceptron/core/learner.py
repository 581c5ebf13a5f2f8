"""What one unit has to learn, and where it starts."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, Ints, Stream, largest_sizes, random_stream, random_streams, read_only
from .dataset import Dataset
from .errors import InputError
from .features import Features, fit_features
from .lazy import lazy
from .neuron import ROUNDING, Neuron
from .scores import count_right, mean_loss, most_right
from .settings import Settings


@dataclass(frozen=True, eq=False)
class Task:
    """Tell the `positive` rows from the others."""

    name: str  # of the positive class
    settings: Settings
    inputs: Floats  # the training rows as the neuron sees them, each ending with the constant 1
    positive: Bools
    row_numbers: Ints
    start: Floats  # the starting weights, ending with the bias
    largest: Floats  # each column's largest size
    units: int  # how many tasks share the work limit

    @lazy
    def neuron(self) -> Neuron:
        step = self.settings.rate * self.largest * (self.settings.epochs > 0)
        step[-1] *= self.settings.bias_mode == "learned"
        return Neuron(self.settings, self.start, read_only(ROUNDING * np.maximum(np.abs(self.start), step)))

    @lazy
    def targets(self) -> Floats:
        low = self.neuron.activation.low
        return read_only(low + (1 - low) * self.positive)

    @lazy
    def sides(self) -> Floats:
        """+1 for each positive row, −1 for the others."""
        return read_only(2.0 * self.positive - 1)

    @lazy
    def doubt(self) -> float:
        return self.neuron.doubt(self.largest)

    @property
    def batch_size(self) -> int:
        size = self.settings.batch
        return min(size, len(self.inputs)) if isinstance(size, int) else len(self.inputs)

    def order(self, epoch: int) -> Ints:
        """The rows in the order in which an epoch (counted from 1) visits them."""
        if self.settings.order == "shuffle":
            return random_stream(self.settings.seed, Stream.ORDER, epoch).permutation(len(self.inputs))
        return np.arange(len(self.inputs))

    def orders(self) -> Iterator[Ints]:
        """The `order` of every epoch in turn."""
        if self.settings.order != "shuffle":
            return itertools.repeat(read_only(self.order(1)))
        streams = random_streams(self.settings.seed, Stream.ORDER, first_part=1)
        return (random.permutation(len(self.inputs)) for random in streams)

    def correct(self, weights: Floats) -> Bools:
        """Which rows these weights (or each of a stack of them) get right."""
        return self.neuron.correct(self.neuron.gaps(self.inputs, weights, self.doubt), self.positive)

    @np.errstate(over="ignore", invalid="ignore")
    def accuracy(self, stack: Floats) -> Floats:
        return count_right(self.neuron, self.inputs, self.positive, stack, self.doubt) / len(self.inputs)

    @np.errstate(over="ignore", invalid="ignore")
    def best(self, stack: Floats) -> int:
        return most_right(self.neuron, self.inputs, self.positive, stack, self.doubt)

    @np.errstate(over="ignore", invalid="ignore")
    def loss(self, stack: Floats) -> Floats:
        return mean_loss(self.neuron, self.inputs, self.targets, stack)


def set_tasks(dataset: Dataset, settings: Settings) -> tuple[Features, Bools, list[Task]]:
    """The feature mapping, the held-out rows, and a task for each unit."""
    held_out = held_out_rows(dataset, settings)
    rows = np.flatnonzero(~held_out)
    chosen = rows if held_out.any() else slice(None)
    features = fit_features(dataset, rows, settings)
    inputs = read_only(features(dataset.inputs[chosen]))
    codes, row_numbers = dataset.codes[chosen], dataset.row_numbers[chosen]
    taught = range(len(dataset.classes)) if len(dataset.classes) > 2 else [1]
    largest = read_only(largest_sizes(inputs))
    tasks = [
        Task(
            name=dataset.class_names[code],
            settings=settings,
            inputs=inputs,
            positive=read_only(codes == code),
            row_numbers=row_numbers,
            start=_start(settings, features, unit),
            largest=largest,
            units=len(taught),
        )
        for unit, code in enumerate(taught)
    ]
    return features, held_out, tasks


def _start(settings: Settings, features: Features, unit: int) -> Floats:
    """A column that scaling takes away draws no random weight, so the run is the one without it."""
    drawn = np.append(~features.ignored | (features.centre == 0) | isinstance(settings.weights, tuple), True)
    start = np.zeros(len(drawn))
    start[drawn] = starting_weights(settings, tuple(itertools.compress(features.names, drawn)), unit)
    return read_only(start)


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
        start[-1] = settings.bias or 0.0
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
