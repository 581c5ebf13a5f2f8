"""The classic rule: look at one row, and correct the weights at once."""

import math

import numpy as np

from .arrays import Floats
from .epochs import Epoch
from .learner import Task
from .lookahead import Lookahead
from .neuron import settle
from .rows import PLAIN_FEATURES, Chosen, Rows


class RowByRow:
    def __init__(self, task: Task, most_updates: int) -> None:
        settings, neuron = task.settings, task.neuron
        self.neuron, self.most_updates, self.shuffles = neuron, most_updates, settings.order == "shuffle"
        self.rate, self.rule, self.smooth = settings.rate, neuron.rule(), settings.smooth
        self.low = neuron.activation.low  # the negative class's target
        self.bias_input = float(neuron.learns[-1])  # 1, or 0 for a bias that stays as it is
        # To step and sign, every mistake further than `doubt` from the boundary is worth one full step.
        self.doubt = math.inf if self.smooth else task.doubt
        self.full_step = self.rate * self.rule(-1.0, 1.0)
        self.orders, self.file = task.orders(), Rows(task.inputs, task.sides, reused=not self.shuffles)
        self.lookahead = Lookahead(task)

    def __call__(self, weights: Floats) -> Epoch:
        epoch = Epoch(weights, next(self.orders))
        rows = self.file.in_order(epoch.order) if self.shuffles else self.file
        visit = self.visit_plainly if len(weights) - 1 <= PLAIN_FEATURES else self.visit
        first = 0
        while first < len(epoch.order) and epoch.finished:
            chosen, leash, last = self.lookahead.pick(rows, epoch.weights, first)
            if visit(epoch, rows, chosen, leash):
                last = epoch.positions[-1] + 1
            self.lookahead.adapt(last - first, len(epoch.factors) - epoch.mistakes)
            first, epoch.mistakes = last, len(epoch.factors)
            epoch.finished = epoch.mistakes <= self.most_updates
        return epoch

    def visit(self, epoch: Epoch, rows: Rows, chosen: Chosen, leash: float) -> bool:
        """The training loop. It stops early, and says so, if the weights stray further than `leash`."""
        start, strayed = epoch.weights.tolist(), False
        w, b = epoch.weights[:-1], float(epoch.weights[-1])
        for position, x, side in rows.as_arrays(chosen):
            weighted = float(w.dot(x))
            net = weighted + b
            if side * net > self.doubt:  # clearly right
                continue
            if not self.smooth and abs(net) <= self.doubt:
                net = self.on_paper(weighted, [*w, b], rows.inputs[position])
            target = 1.0 if side > 0 else self.low
            if factor := self.rate * self.rule(net, target):
                w = w + factor * x
                b += factor * self.bias_input
                epoch.positions.append(position)
                epoch.factors.append(factor)
                if leash < math.inf and (strayed := math.dist(start, [*w.tolist(), b]) > leash):
                    break
        epoch.weights = np.concatenate((w, (b,)))
        return strayed

    def visit_plainly(self, epoch: Epoch, rows: Rows, chosen: Chosen, leash: float) -> bool:
        """The same loop, written out for up to four features, where plain floats beat numpy many times."""
        rate, rule, smooth, bias_input = self.rate, self.rule, self.smooth, self.bias_input
        right, wrong, full_step, low = self.doubt, -self.doubt, self.full_step, self.low
        positions, factors = epoch.positions, epoch.factors
        *w, b = epoch.weights.tolist()
        w1, w2, w3, w4 = w + [0.0] * (PLAIN_FEATURES - len(w))
        start, leashed, strayed = (w1, w2, w3, w4, b), leash < math.inf, False
        for position, x1, x2, x3, x4, side in rows.as_floats(chosen):
            weighted = w1 * x1 + w2 * x2 + w3 * x3 + w4 * x4
            margin = side * (weighted + b)
            if margin > right:
                continue
            if margin < wrong:
                factor = side * full_step
            else:
                net = (
                    weighted + b
                    if smooth
                    else self.on_paper(weighted, [*(w1, w2, w3, w4)[: len(w)], b], rows.inputs[position])
                )
                if not (factor := rate * rule(net, 1.0 if side > 0 else low)):
                    continue
            w1 += factor * x1
            w2 += factor * x2
            w3 += factor * x3
            w4 += factor * x4
            b += factor * bias_input
            positions.append(position)
            factors.append(factor)
            if leashed and (strayed := math.dist(start, (w1, w2, w3, w4, b)) > leash):
                break
        epoch.weights = np.array([*(w1, w2, w3, w4)[: len(w)], b])
        return strayed

    def on_paper(self, weighted: float, weights: list[float], inputs: Floats) -> float:
        noise, bias_noise = map(float, self.neuron.noises(inputs, np.array(weights)))
        return settle(weighted, weights[-1], noise, bias_noise, self.neuron.settings.dead_band)
