"""The accelerator: the results of `rule.py`, sooner. Nothing here is needed to understand a perceptron.

Each trick must make some job three times as quick. `benchmarks/training.py` times them.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from itertools import repeat
from typing import TYPE_CHECKING

import numpy as np

from . import rule
from .arrays import Floats, Ints, pieces
from .lazy import lazy
from .learner import Epoch

if TYPE_CHECKING:
    from .neuron import Neuron

FEW_FEATURES = 4  # up to this many, plain floats beat numpy
SHORT_FILE = 256  # up to this many rows, skipping costs more than it saves
LONGEST = 16_384  # rows in a stretch
_FLOAT_CURVES = {"sigmoid": lambda net: 0.5 + 0.5 * math.tanh(0.5 * net), "tanh": math.tanh}


def epochs(neuron: Neuron, weights: Floats, orders: Iterator[Ints], most: int) -> Iterator[Epoch]:
    """Row by row, a stretch at a time.

    Right rows teach a threshold nothing. So where mistakes are rare, one pass of numpy finds the rows that
    could be wrong while the weights stay on a leash, and only those are looked at, until the weights stray.
    """
    loop, total = _Loop(neuron), len(neuron.inputs)
    can_skip = total > SHORT_FILE and not neuron.settings.smooth
    for order in orders:
        if neuron.settings.order == "shuffle":
            loop.arrange(order)
        epoch, first, ahead, plain = Epoch(weights, order), 0, LONGEST, loop.worth if can_skip else LONGEST
        while first < total and len(epoch.looks) <= most:
            if can_skip:
                strayed = loop.run(epoch, loop.at_risk(epoch.weights, first, first + ahead), loop.leash)
                passed = epoch.looks[-1] + 1 - first if strayed else ahead
                first, ahead = first + passed, min(max(2 * passed, SHORT_FILE), LONGEST)
                plain = 0 if passed > loop.worth else min(2 * plain + loop.worth // 4, LONGEST)
            if plain:  # mistakes come too thick and fast for skipping to pay
                loop.run(epoch, np.arange(first, min(first + plain, total)), math.inf)
                first += plain
        epoch.mistakes, weights = len(epoch.looks), epoch.weights
        yield epoch


class _Loop:
    """`rule.learn` without numpy's cost per call. Only a net near a tie goes back to `Neuron.dot`."""

    def __init__(self, neuron: Neuron) -> None:
        self.neuron, self.delta, smooth = neuron, _delta_in_floats(neuron), neuron.settings.smooth
        self.surely_right = math.inf if smooth else neuron.tolerance
        self.near_tie = -1.0 if smooth else neuron.tolerance - neuron.band
        self.run, self.worth, self.leash = self.in_arrays, 8, 0.0  # worth: what a pass costs, in looks
        if len(neuron.start) - 1 <= FEW_FEATURES:
            step = neuron.rate * np.linalg.norm(neuron.inputs[:64], axis=1).mean()
            self.run, self.worth, self.leash = self.in_floats, 100, 2 * float(step)
        self.inputs, self.sides = neuron.inputs, neuron.sides

    def arrange(self, order: Ints) -> None:
        self.inputs, self.sides = self.neuron.inputs.take(order, axis=0), self.neuron.sides[order]
        vars(self).pop("normals", None)

    @lazy
    def normals(self) -> Floats:
        """A column of length 1 for each row. The weights times it is their distance from erring on it."""
        columns = self.inputs.T.copy()
        columns *= self.sides / np.sqrt(np.einsum("ij,ij->j", columns, columns))
        return columns

    def at_risk(self, weights: Floats, first: int, last: int) -> Ints:
        distances = weights @ self.normals[:, first:last]
        return first + (distances <= 1.001 * self.leash + self.surely_right).nonzero()[0]

    def in_arrays(self, epoch: Epoch, looks: Ints, leash: float) -> bool:
        """Tells whether it stopped because the weights strayed. Here any update counts as straying."""
        neuron, inputs, rate, band = self.neuron, self.inputs, self.neuron.rate, self.neuron.band
        w = epoch.weights = epoch.weights.copy()
        bias, learns_bias = w[-1], bool(neuron.learns[-1])
        for look, side in zip(looks.data, self.sides[looks].data, strict=True):
            net = float(w.dot(x := inputs[look]))
            if side * net > self.surely_right:
                continue
            if abs(abs(net) - band) <= self.near_tie:
                net = float(neuron.dot(w, x))
            if delta := self.delta(net, side):
                w += rate * delta * x
                if not learns_bias:
                    w[-1] = bias
                epoch.looks.append(look)
                epoch.notes.append(delta)
                if leash < math.inf:
                    return True
        return False

    def in_floats(self, epoch: Epoch, looks: Ints, leash: float) -> bool:
        """The same loop, written out for four features. Those that the data lacks are 0."""
        neuron, delta_of, surely_right, near_tie = self.neuron, self.delta, self.surely_right, self.near_tie
        rate, band, bias_input = neuron.rate, neuron.band, float(neuron.learns[-1])
        *w, b = epoch.weights.tolist()
        w1, w2, w3, w4 = w + [0.0] * (FEW_FEATURES - len(w))
        start, leashed, strayed = (w1, w2, w3, w4, b), leash < math.inf, False
        columns = [column.data for column in self.inputs.take(looks, axis=0).T[:-1]]  # views of plain floats
        zeros = [repeat(0.0)] * (FEW_FEATURES - len(w))
        for look, side, x1, x2, x3, x4 in zip(
            looks.data, self.sides[looks].data, *columns, *zeros, strict=False
        ):
            net = w1 * x1 + w2 * x2 + w3 * x3 + w4 * x4 + b
            if side * net > surely_right:
                continue
            if -near_tie <= abs(net) - band <= near_tie:
                net = float(neuron.dot(np.array([*(w1, w2, w3, w4)[: len(w)], b]), self.inputs[look]))
            if delta := delta_of(net, side):
                size = rate * delta
                w1 += size * x1
                w2 += size * x2
                w3 += size * x3
                w4 += size * x4
                b += size * bias_input
                epoch.looks.append(look)
                epoch.notes.append(delta)
                if leashed and (strayed := math.dist(start, (w1, w2, w3, w4, b)) > leash):
                    break
        epoch.weights = np.array([*(w1, w2, w3, w4)[: len(w)], b])
        return strayed


def _delta_in_floats(neuron: Neuron) -> Callable[[float, float], float]:
    """(net, side) -> δ. A threshold has only six answers, which the rule gives beforehand."""
    f, low, band = _FLOAT_CURVES.get(neuron.settings.activation, neuron.f), neuron.activation.low, neuron.band

    def delta(net: float, side: float) -> float:
        output = f(net)
        return rule.correction(neuron, (1.0 if side > 0 else low) - output, net, output)

    if neuron.settings.smooth:
        return delta
    below, tie, above = (
        {side: float(delta(net, side)) for side in (1.0, -1.0)} for net in (-math.inf, 0, math.inf)
    )
    return lambda net, side: (above if net > band else below if net < -band else tie)[side]


@np.errstate(over="ignore", invalid="ignore")
def count_right(neuron: Neuron, stack: Floats, rows: slice) -> Ints:
    """How many of these rows each set of weights gets right, in pieces that fit the processor's cache."""
    inputs, sides = neuron.inputs[rows], neuron.sides[rows]
    counts, shifted = np.zeros(len(stack), dtype=np.int64), neuron.from_cut(stack)
    for some in pieces(len(inputs), 4096):
        signed = np.multiply(inputs[some].T, sides[some], order="C")
        for part in pieces(len(stack), max(8, 40_000 // signed.shape[1])):
            margins = shifted[part] @ signed
            right = margins > neuron.tolerance
            if np.count_nonzero(right) != np.count_nonzero(margins >= -neuron.tolerance):
                unsure = (np.abs(margins) <= neuron.tolerance).any(axis=1)
                right[unsure] = neuron.classify(neuron.gaps(stack[part][unsure], inputs[some])) == (
                    sides[some] > 0
                )
            counts[part] += np.bitwise_count(np.packbits(right, axis=1)).sum(axis=1, dtype=np.int64)
    return counts


def most_right(neuron: Neuron, stack: Floats) -> int:
    """`Learner.best` as a race through the rows. One drops out with more mistakes than another has in all."""
    total = len(neuron.inputs)
    racing, wrong, fewest = np.arange(len(stack)), np.zeros(len(stack), dtype=np.int64), total
    for rows in pieces(total, max(total // min(len(stack) // 100 + 1, 16) + 1, 256)):
        if rows.start:
            fewest = min(fewest, int((~neuron.correct(stack[racing[wrong.argmin()]])).sum()))
            stays = wrong <= max(fewest, wrong.min())
            racing, wrong = racing[stays], wrong[stays]
        wrong += len(neuron.inputs[rows]) - count_right(neuron, stack[racing], rows)
    return int(racing[wrong == wrong.min()][-1])
