"""The single perceptron: everything that `rule.py` asks of its `neuron`, and how its runs are stored."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import ClassVar

import numpy as np

from . import fast, rule
from .arithmetic import Line, forward_pass, weight_updates
from .arrays import Floats, Ints, Numbers, largest_sizes, pieces, read_only
from .features import BY_HAND_ROWS
from .lazy import lazy
from .learner import Epoch, Learner
from .rounding import ROUNDING, on_paper, tidy

BY_HAND_LOOKS = 1000


class Neuron(Learner):
    parameters: ClassVar = {"weights": slice(-1), "bias": -1}

    learn = rule.learn
    rate = lazy(lambda self: self.settings.rate)
    update = lazy(lambda self: self.settings.update)
    combine = lazy(lambda self: self.settings.reduce if self.batch_size > 1 else None)
    band = lazy(lambda self: self.settings.dead_band)
    f = lazy(lambda self: self.activation.function(self.settings.output_at_tie, self.band))

    @lazy
    def slope(self) -> Callable[[Numbers, Numbers], Numbers]:
        return self.activation.slope.code if self.activation.slope else lambda net, output: 0.0

    @lazy
    def learns(self) -> Floats:
        """1 for each weight that training moves, else 0."""
        return np.append(np.ones(len(self.start) - 1), self.settings.bias_mode == "learned")

    def dot(self, w: Floats, x: Floats) -> Numbers:
        """The net of a row, or of several. A threshold gets it as on paper, because it matters at a tie."""
        net = x @ w if w.ndim == 1 else np.vecdot(x, w)
        if self.activation.curve or not np.count_nonzero(near := abs(net) <= self.tolerance):
            return net
        if x.ndim == 1:
            return on_paper(w, x, self.rounding(w), self.band)[0]
        w = w if w.ndim == 1 else w[near]
        net[near] = on_paper(w, x[near], self.rounding(w), self.band)[0]
        return net

    def values(self, weights: Floats, rows: Ints) -> dict[str, Floats]:
        x, target = self.inputs[rows], self.targets[rows]
        net = self.dot(weights, x)
        output = self.f(net)
        return {
            "net": tidy(*on_paper(weights, x, self.rounding(weights), self.band)),
            "output": output,
            "target": target,
            "error": target - output,
            "slope": np.broadcast_to(self.slope(net, output), net.shape),
            "delta": rule.correction(self, target - output, net, output),
        }

    def arithmetic(self) -> list[Line]:
        features = len(self.features.names)
        forward = [] if self.combine else forward_pass(self.settings, features)  # a batch's is a table
        return forward + weight_updates(self.settings, features, self.combine)

    def epochs(self, most: int) -> Iterator[Epoch]:
        """By the rule itself, until the accelerator takes over a run that is too long to follow by hand."""
        rows, weights = len(self.inputs), self.start
        by_hand = BY_HAND_LOOKS // (rows * self.units) if rows <= BY_HAND_ROWS else 0
        by_rule = count() if self.combine or self.settings.order == "random-mistake" else range(by_hand)
        for _, epoch in zip(by_rule, super().epochs(most), strict=False):
            yield epoch
            weights = epoch.weights
        yield from fast.epochs(self, weights, self.orders(count(by_hand + 1)), most)

    def note(self, delta: Numbers, change: Floats) -> Numbers:
        """A row's change follows from its δ, which takes far less room."""
        return change if self.combine else delta

    def replay(self, weights: Floats, rows: Ints, notes: Floats) -> Floats:
        path = np.empty((len(rows) + 1, len(weights)))
        path[0] = weights
        if len(rows):
            x = self.inputs.take(rows, axis=0)
            path[1:] = notes if self.combine else rule.weight_change(self, notes[:, None], x)
            path[1:, -1] *= self.learns[-1]
        return np.cumsum(path, axis=0, out=path)

    @lazy
    def most_rounding(self) -> Floats:
        """Each weight's rounding error once it has moved, from its start and the size of its steps."""
        steps = self.rate * self.largest * self.learns * (self.settings.epochs > 0)
        return read_only(ROUNDING * np.maximum(np.abs(self.start), steps))

    def rounding(self, weights: Floats) -> Floats:
        return np.where(weights == self.start, ROUNDING * np.abs(weights), self.most_rounding)

    @lazy
    def tolerance(self) -> float:
        """A training row whose net is further than this from the cut is surely no tie."""
        return 2 * float(self.largest @ self.most_rounding) + self.band

    @property
    def edge(self) -> float:
        """The net at which the class changes. A dead band belongs to the class that wins ties."""
        side = {"positive": -1, "negative": 1}.get(str(self.settings.tie), 0)
        return self.activation.cut + side * self.band

    def from_cut(self, weights: Floats) -> Floats:
        """The weights whose net is 0 at the activation's cut."""
        cut = self.activation.cut
        return weights - cut * (np.arange(len(self.start)) == len(self.start) - 1) if cut else weights

    def gaps(self, weights: Floats, inputs: Floats) -> Floats:
        """A stack of weights gives a line of gaps for each."""
        largest = self.largest if inputs is self.inputs else largest_sizes(inputs)
        gaps = self.from_cut(weights) @ inputs.T
        near = np.abs(gaps) <= 2 * largest @ self.most_rounding + self.band
        if np.count_nonzero(near):
            *stack, rows = np.nonzero(near)
            used = weights[tuple(stack)]
            nets, _ = on_paper(self.from_cut(used), inputs[rows], self.rounding(used), self.band)
            gaps[near] = np.where(np.abs(nets) > self.band, nets, 0)
        return gaps

    def losses(self, nets: Floats, targets: Floats) -> Floats:
        """Each row's loss: the one that the update in force descends."""
        if self.update == "gradient":
            return (targets - self.f(nets)) ** 2 / 2
        return self.activation.loss(nets, targets)

    @np.errstate(over="ignore", invalid="ignore")
    def loss(self, stack: Floats) -> Floats:
        loss = np.empty(len(stack))
        for part in pieces(len(stack), 15_000 // len(self.inputs) + 1):
            loss[part] = self.losses(stack[part] @ self.inputs.T, self.targets).mean(axis=1)
        return np.where(np.isnan(loss), np.inf, loss)

    def accuracy(self, stack: Floats) -> Floats:
        return fast.count_right(self, stack, slice(None)) / len(self.inputs)

    def best(self, stack: Floats) -> int:
        return fast.most_right(self, stack)
