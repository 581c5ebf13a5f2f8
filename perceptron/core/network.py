"""A network with the rows that it has to learn: everything that `backprop.py` asks of its `network`."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from . import backprop
from .activations import HIDDEN_ACTIVATIONS, Activation
from .arithmetic import Line
from .arrays import Bools, Floats, Ints, Numbers, pieces, read_only
from .dataset import Dataset
from .defaults import layer_sizes
from .descent import State, descend
from .features import Features, TargetScale, fit_target_scale
from .layers import Layer, join, places_of, split, starting_layers
from .lazy import lazy
from .learner import Examples, Learner, Looks
from .rounding import tidy
from .settings import Settings

PAPER_DECIMALS = 10  # a threshold sees its net rounded, so that 0.1 + 0.2 − 0.3 is a tie
NETS_AT_ONCE = 16_000  # of one layer; more would leave the processor's cache


@dataclass(frozen=True, eq=False)
class Rows:
    """Rows to score, in the units trained on."""

    x: Floats
    targets: Floats
    codes: Ints


@dataclass(frozen=True, eq=False)
class Network(Learner):
    """Any number of layers, trained as one. With no hidden layer it is softmax or LMS regression."""

    parameters: ClassVar[dict[str, Any]] = {}  # see `layers`

    sizes: tuple[int, ...]  # the inputs, then each layer's neurons
    output_names: tuple[str, ...]
    target_scale: TargetScale
    training: Rows
    held_out: Rows | None

    @classmethod
    def of(cls, dataset: Dataset, settings: Settings, features: Features, held: Bools, *rows: Any) -> Self:
        """`rows` are a `Learner`'s inputs, largest, codes and row numbers."""
        sizes = layer_sizes(dataset, settings, len(features.names))
        names, targets = dataset.outputs, dataset.targets
        if targets is None:
            low, outputs = settings.output.low, np.arange(len(dataset.classes))[-sizes[-1] :]
            names = dataset.class_names[-sizes[-1] :]
            targets = np.where(dataset.codes[:, None] == outputs, 1.0, low)
        scale = fit_target_scale(targets[~held], features, settings)
        targets = (targets - scale.centre) / scale.scale

        def some(inputs: Floats, chosen: Bools) -> Rows:
            return Rows(read_only(inputs[:, :-1].copy()), read_only(targets[chosen]), dataset.codes[chosen])

        parts = some(rows[0], ~held), some(features(dataset.inputs[held]), held) if held.any() else None
        inputs, largest, codes, numbers = rows
        name = names[0] if len(names) == 1 else dataset.label
        network = cls(
            settings, features, inputs, largest, codes, numbers, 1, 1, name, sizes, names, scale, *parts
        )
        _ = network.start  # so that typed weights that don't fit are refused now
        return network

    x = property(lambda self: self.training.x)
    places = lazy(lambda self: places_of(self.sizes))
    update = lazy(lambda self: self.settings.update)
    f = lazy(lambda self: [self._function(activation) for activation in self.activations])
    slope = lazy(lambda self: [each.slope.code if each.slope else _no_slope for each in self.activations])

    @lazy
    def targets(self) -> Floats:
        return self.training.targets

    @lazy
    def start(self) -> Floats:
        return starting_layers(self.settings, self.sizes)

    @property
    def activation_names(self) -> list[str]:
        return [self.settings.hidden_activation] * len(self.settings.hidden) + [self.settings.activation]

    @lazy
    def activations(self) -> list[Activation]:
        return [*(HIDDEN_ACTIVATIONS[name] for name in self.activation_names[:-1]), self.activation]

    def _function(self, activation: Activation) -> Callable[[Floats], Floats]:
        f = activation.function(activation.at_tie(self.settings.tie), self.settings.dead_band)
        return f if activation.smooth else lambda net: f(net.round(PAPER_DECIMALS))

    @property
    def neuron_names(self) -> list[list[str]]:
        """Those of the inputs, then of each layer. h2.1 is the first neuron of the second hidden layer."""
        hidden = self.settings.hidden
        layers = [
            [f"h{layer}.{k + 1}" if len(hidden) > 1 else f"h{k + 1}" for k in range(width)]
            for layer, width in enumerate(hidden, 1)
        ]
        outputs = [f"y{k + 1}" for k in range(self.sizes[-1])] if self.sizes[-1] > 1 else ["y"]
        return [list(self.features.names), *layers, outputs]

    @property
    def weight_names(self) -> list[str]:
        if self.sizes[1:] == (1,):
            return super().weight_names
        names = []
        for inputs, neurons in itertools.pairwise(self.neuron_names):
            names += [f"w[{source}→{neuron}]" for neuron in neurons for source in inputs]
            names += [f"b[{neuron}]" for neuron in neurons]
        return names

    def layers(self, weights: Floats) -> list[Layer]:
        return split(weights, self.places)

    @lazy
    def is_weight(self) -> Floats:
        """1 for each weight, and 0 for each bias."""
        return join([(np.ones_like(w), np.zeros_like(b)) for w, b in self.layers(self.start)])

    def rate_in(self, epoch: int) -> float:
        return self.settings.rate_in(epoch)

    def forward(self, weights: Floats, x: Floats) -> tuple[list[Floats], list[Floats]]:
        """Each layer's nets, and its outputs."""
        return backprop.forward(self, self.layers(weights), x)

    def pull(self, weights: Floats, x: Floats, targets: Floats) -> Floats:
        """g for a batch, on every weight and bias."""
        layers = [
            (weights[w].reshape(shape), weights[b]) for w, shape, b in self.places
        ]  # `layers`, but quick
        g = join(backprop.backpropagate(self, layers, x, targets))
        if self.settings.reduce == "mean" and len(x) > 1:
            g /= len(x)
        return g if self.settings.bias_mode == "learned" else g * self.is_weight

    def walk(self, state: State) -> Iterator[tuple[Ints, State]]:
        """Each batch's rows and the state after it, on from any state. Training and replay both run this."""
        epochs_done, batches_done = divmod(state.updates, self.looks_per_epoch)
        settings, size, x, targets = self.settings, self.batch_size, self.x, self.targets
        for epoch, order in enumerate(self.orders(itertools.count(epochs_done + 1)), epochs_done + 1):
            rate = self.rate_in(epoch)
            for first in range(batches_done * size, len(order), size):
                rows = order[first : first + size]
                g = self.pull(state.w, x.take(rows, axis=0), targets.take(rows, axis=0))
                state = descend(settings, state, g, rate, self.is_weight)
                yield rows, state
            batches_done = 0

    def learn(self, weights: Floats, examples: Examples, /) -> Looks:
        raise TypeError("A network's optimizer has a state, so it learns by `walk`.")

    def values(self, weights: Floats, rows: Ints) -> dict[str, Floats]:
        """The output layer's. With several outputs, each has a column for each."""
        nets = np.empty((len(rows), self.sizes[-1]))
        starts = np.flatnonzero(np.append(True, (weights[1:] != weights[:-1]).any(axis=1))[: len(rows)])
        for first, end in itertools.pairwise([*starts, len(rows)]):
            nets[first:end] = self.output_nets(weights[first], self.x[rows[first:end]])
        output, target = self.f[-1](nets), self.targets[rows]
        slope = np.broadcast_to(self.slope[-1](nets, output), nets.shape)
        error = target - output
        delta = error * slope if self.update == "gradient" else error
        found = {"net": tidy(nets), "output": output, "target": target, "error": error}
        found |= {"slope": slope, "delta": delta}
        return found if self.sizes[-1] > 1 else {name: column[:, 0] for name, column in found.items()}

    def arithmetic(self) -> list[Line]:
        return []  # a network's sums are per neuron: see `Update`

    @np.errstate(over="ignore", invalid="ignore")
    def output_nets(self, weights: Floats, x: Floats) -> Floats:
        if len(x) <= (most := NETS_AT_ONCE // max(self.sizes[1:])):
            return self.forward(weights, x)[0][-1]
        return np.vstack([self.output_nets(weights, x[part]) for part in pieces(len(x), most)])

    def gaps(self, weights: Floats, inputs: Floats) -> Floats:
        return self._past_cut(self.output_nets(weights, inputs[:, :-1])).T

    def _past_cut(self, nets: Floats) -> Floats:
        if self.activation.smooth:
            return nets - self.activation.cut if self.activation.cut else nets
        nets = nets.round(PAPER_DECIMALS)
        return np.where(np.abs(nets) > self.settings.dead_band, nets, 0)

    def classes_of(self, nets: Floats) -> Ints:
        """Each row's class, or UNDECIDED, given the output layer's nets."""
        return self.choose(self._past_cut(nets))

    def choose(self, gaps: Floats) -> Ints:
        """Of several outputs the largest net wins, and of equals the first."""
        return gaps.argmax(axis=1) if self.sizes[-1] > 1 else self.classify(gaps[:, 0])

    @lazy
    def squared_loss(self) -> bool:
        """Whether the loss is ½(t − y)². An output's own loss has no floor for a target beyond its range."""
        targets = np.vstack([rows.targets for rows in (self.training, self.held_out) if rows])
        is_beyond = (targets != self.activation.nearest(targets)).any()
        return self.update == "gradient" or self.settings.activation == "linear" or bool(is_beyond)

    @property
    def loss_name(self) -> str:
        if self.squared_loss:
            return "½ squared error"
        usual = "cross-entropy" if self.activation.smooth else "perceptron loss"
        return {"relu": "relu loss", "bipolar-sigmoid": "2 × cross-entropy"}.get(
            self.settings.activation, usual
        )

    def loss_of(self, nets: Floats, targets: Floats) -> float:
        """Summed over the outputs, and the mean over the rows."""
        if self.squared_loss:
            losses = (targets - self.f[-1](nets)) ** 2 / 2
        else:
            losses = self.activation.loss(nets, targets)
        loss = float(losses.sum()) / len(nets)
        return loss if loss == loss else np.inf

    @np.errstate(over="ignore", invalid="ignore")
    def score(self, weights: Floats, rows: Rows) -> tuple[float, float]:
        """The loss and the accuracy, which is NaN in regression."""
        nets = self.output_nets(weights, rows.x)
        if self.settings.task == "regress":
            return self.loss_of(nets, rows.targets), np.nan
        right = np.count_nonzero(self.classes_of(nets) == rows.codes)
        return self.loss_of(nets, rows.targets), float(right / len(nets))

    def scores(self, weights: Floats) -> list[tuple[float, float]]:
        """On the training rows, and on any held-out ones."""
        return [self.score(weights, rows) for rows in (self.training, self.held_out) if rows]

    def loss(self, stack: Floats) -> Floats:
        return np.array([self.score(weights, self.training)[0] for weights in stack])

    def correct(self, weights: Floats) -> Bools:
        return self.classes_of(self.output_nets(weights, self.x)) == self.codes


def _no_slope(net: Numbers, output: Numbers) -> float:
    return 0.0
