"""One update of a network, with every number that a student would write down."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from . import backprop
from .arrays import Floats, Ints, Numbers
from .descent import State, unbiased
from .layers import Layer
from .lazy import lazy
from .network import Network
from .rounding import tidy
from .steps import Step, plain


@dataclass(frozen=True, eq=False)
class LayerUpdate:
    """The arrays have a row for each row of the batch, and a column for each neuron or input."""

    inputs: Floats
    nets: Floats
    outputs: Floats
    slopes: Floats | None  # f′(net); None where δ = t − y
    blame: Floats  # Σ w·δ over the next layer, or t − y
    deltas: Floats  # blame × slope
    before: Layer
    pull: Layer  # the batch's mean or sum of δ × input; 0 for a bias that isn't learned
    penalised: Layer  # less λ·w
    carried: Layer  # the previous step, of which momentum adds a share
    mean: Layer | None  # Adam's m̂
    square: Layer | None  # Adam's v̂
    step: Layer  # the optimizer's Δw
    change: Layer  # with L1's move
    after: Layer


@dataclass(frozen=True, eq=False, repr=False)
class Update:
    network: Network
    rows: Ints  # places among the training rows
    old: State
    new: State

    number = property(lambda self: self.new.updates)
    before = property(lambda self: self.old.w)
    after = property(lambda self: self.new.w)
    epoch = property(lambda self: -(-self.number // self.network.looks_per_epoch))
    rate = property(lambda self: self.network.rate_in(self.epoch))
    x = lazy(lambda self: self.network.x[self.rows])
    targets = lazy(lambda self: self.network.targets[self.rows])
    errors = property(lambda self: self.layers[-1].blame)
    loss_before = property(lambda self: self._loss(self.before))
    loss_after = property(lambda self: self._loss(self.after))

    @np.errstate(over="ignore", invalid="ignore")
    def _loss(self, weights: Floats) -> float:
        return self.network.loss_of(self.network.output_nets(weights, self.x), self.targets)

    @lazy
    @np.errstate(over="ignore", invalid="ignore")
    def layers(self) -> list[LayerUpdate]:
        network, layers = self.network, self.network.layers(self.before)
        nets, outputs = backprop.forward(network, layers, self.x)
        deltas = backprop.backward(network, layers, nets, outputs, self.targets)
        blame = [delta @ layer.weights for delta, layer in zip(deltas[1:], layers[1:], strict=True)]
        slopes: list[Floats | None] = [
            np.broadcast_to(slope(net, output), net.shape)
            for slope, net, output in zip(network.slope, nets, outputs, strict=True)
        ]
        if network.update != "gradient":
            slopes[-1] = None
        by_row = [self.x, *outputs[:-1]], nets, outputs, slopes, [*blame, self.targets - outputs[-1]], deltas
        return [
            LayerUpdate(*parts) for parts in zip(*by_row, *map(self._split, self._by_weight()), strict=True)
        ]

    def _by_weight(self) -> list[Numbers]:
        """From `LayerUpdate.before` on, as flat arrays."""
        network, old, new = self.network, self.old, self.new
        pull = network.pull(old.w, self.x, self.targets)
        penalised = pull - network.settings.l2 * old.w * network.is_weight
        is_adam = network.settings.optimizer == "adam" and new.updates
        means = unbiased(new.mean, new.square, new.updates) if is_adam else (None, None)
        change = new.w - old.w if network.settings.l1 else new.step
        return [old.w, pull, penalised, old.step, *means, new.step, change, new.w]

    def _split(self, flat: Numbers) -> list[Any]:
        if flat is None:
            return [None] * (len(self.network.sizes) - 1)
        return self.network.layers(flat + np.zeros(len(self.before)))

    def as_step(self) -> Step:
        """In Python's own numbers. As for one unit, a single row, output or neuron needs no list."""
        rows = slice(None) if len(self.rows) > 1 else 0
        last, outputs = self.layers[-1], slice(None) if self.network.sizes[-1] > 1 else 0
        layers = tuple(
            Step(
                net=plain(tidy(layer.nets)[rows]),
                output=plain(layer.outputs[rows]),
                delta=plain(layer.deltas[rows]),
                **_parameters(layer, slice(None)),
            )
            for layer in self.layers
        )
        values = {"net": tidy(last.nets), "output": last.outputs, "target": self.targets}
        values |= {"error": last.blame, "delta": last.deltas}
        return Step(
            unit=self.network.name,
            epoch=self.epoch,
            update=self.number,
            rate=self.rate,
            row=plain(self.network.row_numbers[self.rows][rows]),
            inputs=plain(self.x[rows]),
            **{name: plain(value[rows, outputs]) for name, value in values.items()},
            loss=self.loss_before,
            layers=layers,
            **_parameters(last, outputs) if len(layers) == 1 else {},
        )

    def __repr__(self) -> str:
        return f"Update({self.number}, in epoch {self.epoch})"


def _parameters(layer: LayerUpdate, neurons: slice | int) -> dict[str, Any]:
    stages = {"_before": layer.before, "_change": layer.change, "": layer.after}
    return {
        name + stage: plain(tidy(part)[neurons])
        for stage, parts in stages.items()
        for name, part in zip(Layer._fields, parts, strict=True)
    }
