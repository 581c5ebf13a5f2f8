"""The accelerator: the results of `rule.py`, sooner. Nothing here is needed to understand a perceptron.

Each trick saves at least two thirds of some wait; `benchmarks/training.py` times them.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from itertools import count, repeat
from typing import TYPE_CHECKING

import numpy as np

from . import rule
from .arrays import Floats, Ints, pieces
from .learner import Epoch

if TYPE_CHECKING:
    from .neuron import Neuron

FEW_FEATURES = 4  # up to this many, plain floats beat numpy
SHORT_FILE = 256  # up to this many rows, a scan costs more than it saves
_FLOAT_CURVES = {"sigmoid": lambda net: 0.5 + 0.5 * math.tanh(0.5 * net), "tanh": math.tanh}


def epochs(neuron: Neuron, weights: Floats, orders: Iterator[Ints], most: int) -> Iterator[Epoch]:
    """Row by row. Right rows teach a threshold nothing, so where mistakes are rare it scans for the next."""
    loop, rows = _Loop(neuron), len(neuron.inputs)
    visit, worth = (loop.in_floats, 100) if len(weights) - 1 <= FEW_FEATURES else (loop.in_arrays, 8)
    scans = rows > SHORT_FILE and not neuron.settings.smooth
    for order in orders:
        if neuron.settings.order == "shuffle":
            loop.arrange(order)
        epoch, first, stretch = Epoch(weights, order), 0, worth // 4 if scans else 4096
        while first < rows and len(epoch.looks) <= most:
            if scans:
                skipped = loop.right_rows_from(first, epoch.weights)
                first, stretch = first + skipped, worth // 4 if skipped > worth else min(2 * stretch, 4096)
            visit(epoch, slice(first, first + stretch))
            first += stretch
        epoch.mistakes, weights = len(epoch.looks), epoch.weights
        yield epoch


class _Loop:
    """`rule.learn` without numpy's cost per call. Only a net near a tie goes back to `Neuron.dot`."""

    def __init__(self, neuron: Neuron) -> None:
        self.neuron, self.delta, smooth = neuron, _delta_in_floats(neuron), neuron.settings.smooth
        self.surely_right = math.inf if smooth else neuron.tolerance
        self.near_tie = -1.0 if smooth else neuron.tolerance - neuron.band
        self.arrange(np.arange(len(neuron.inputs)))

    def arrange(self, order: Ints) -> None:
        self.inputs, self.sides = self.neuron.inputs.take(order, axis=0), self.neuron.sides[order]
        self.columns = self.inputs.T.copy()

    def right_rows_from(self, first: int, weights: Floats) -> int:
        at, size = first, 512
        while at < len(self.sides):
            ahead = slice(at, at + size)
            right = weights @ self.columns[:, ahead] * self.sides[ahead] > self.surely_right
            if not right[place := right.argmin()]:
                return at + int(place) - first
            at, size = at + size, min(2 * size, 16384)
        return at - first

    def in_arrays(self, epoch: Epoch, rows: slice) -> None:
        neuron, w, rate, band = self.neuron, epoch.weights.copy(), self.neuron.rate, self.neuron.band
        fixed_bias = None if neuron.learns[-1] else w[-1]
        for look, x, side in zip(count(rows.start), self.inputs[rows], self.sides[rows].data):
            net = float(w.dot(x))
            if side * net > self.surely_right:
                continue
            if abs(abs(net) - band) <= self.near_tie:
                net = float(neuron.dot(w, x))
            if delta := self.delta(net, side):
                w += rate * delta * x
                if fixed_bias is not None:
                    w[-1] = fixed_bias
                epoch.looks.append(look)
                epoch.notes.append(delta)
        epoch.weights = w

    def in_floats(self, epoch: Epoch, rows: slice) -> None:
        """The same loop, written out for four features. Those that the data lacks are 0."""
        neuron, delta_of, surely_right, near_tie = self.neuron, self.delta, self.surely_right, self.near_tie
        rate, band, bias_input = neuron.rate, neuron.band, float(neuron.learns[-1])
        *w, b = epoch.weights.tolist()
        w1, w2, w3, w4 = w + [0.0] * (FEW_FEATURES - len(w))
        columns = [column.data for column in self.columns[:-1, rows]]  # a memoryview gives plain floats
        zeros, looks, notes = [repeat(0.0)] * (FEW_FEATURES - len(w)), epoch.looks, epoch.notes
        for look, side, x1, x2, x3, x4 in zip(count(rows.start), self.sides[rows].data, *columns, *zeros):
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
                looks.append(look)
                notes.append(delta)
        epoch.weights = np.array([*(w1, w2, w3, w4)[: len(w)], b])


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
    total = len(neuron.inputs)
    racing, wrong, fewest = np.arange(len(stack)), np.zeros(len(stack), dtype=np.int64), total
    for rows in pieces(total, max(total // min(len(stack) // 100 + 1, 16) + 1, 256)):
        if rows.start:
            fewest = min(fewest, int((~neuron.correct(stack[racing[wrong.argmin()]])).sum()))
            stays = wrong <= max(fewest, wrong.min())
            racing, wrong = racing[stays], wrong[stays]
        wrong += len(neuron.inputs[rows]) - count_right(neuron, stack[racing], rows)
    return int(racing[wrong == wrong.min()][-1])
