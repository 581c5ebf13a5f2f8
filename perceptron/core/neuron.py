"""One neuron's arithmetic: the net, the output, and how much a row should change the weights."""

import math
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

from .activations import ACTIVATIONS, Activation, Formula
from .arrays import Bools, Floats, largest_sizes
from .lazy import lazy
from .settings import Settings

ROUNDING = 1e-12  # the share of a weight's usual size that is put down to rounding


def settle(weighted: Any, bias: Any, weighted_noise: Any, bias_noise: Any, dead_band: float) -> Any:
    """weighted + bias as it comes out on paper: a result within rounding error of 0 is exactly 0.

    Each part is cleared of rounding error on its own first, so that neither drowns the other
    when the data is in tiny or huge units. Takes floats or arrays.
    """
    has_weighted, has_bias = abs(weighted) > weighted_noise, abs(bias) > bias_noise
    net = weighted * has_weighted + bias * has_bias
    return net * (abs(net) > dead_band + weighted_noise * has_weighted + bias_noise * has_bias) + 0.0


def without_dust(values: Floats, noises: Floats) -> list[float]:
    """Each value to 13 digits at most, and to no more than its rounding error leaves meaningful."""

    def clean(value: float, noise: float) -> float:
        if not noise < abs(value) < math.inf:
            return value if abs(value) > noise else 0.0
        digits = math.floor(math.log10(abs(value))) - math.floor(math.log10(noise)) + 2 if noise else 13
        return float(f"{value:.{min(digits, 13)}g}")

    return list(map(clean, values.tolist(), noises.tolist()))


@dataclass(frozen=True, eq=False)
class Neuron:
    """Throughout, `inputs` end with the constant 1 and `weights` end with the bias."""

    settings: Settings
    start: Floats
    noise: Floats  # the rounding error that each weight may carry, once it has moved

    @property
    def activation(self) -> Activation:
        return ACTIVATIONS[self.settings.activation]

    @property
    def edge(self) -> float:
        """The net at which the class changes. A dead band belongs to the class that wins ties."""
        side = {"positive": -1, "negative": 1}.get(str(self.settings.tie), 0)
        return self.activation.cut + side * self.settings.dead_band

    @lazy
    def learns(self) -> Floats:
        """1 for each weight that training moves, else 0."""
        return np.append(np.ones(len(self.noise) - 1), self.settings.bias_mode == "learned")

    @lazy
    def output(self) -> Formula:
        return self.activation.function(self.settings.tie, np)

    def rule(self, maths: ModuleType = math) -> Formula:
        """(net, target) -> the signal s in Δw = η·s·x."""
        f, slope = self.activation.function(self.settings.tie, maths), self.activation.slope
        if self.settings.update == "target":
            return lambda net, target: (f(net) != target) * (2.0 * (target > 0) - 1)
        if self.settings.update == "gradient" and slope:
            return lambda net, target: (target - (y := f(net))) * slope(net, y)
        return lambda net, target: target - f(net)

    def noise_of(self, weights: Floats) -> Floats:
        """A weight that is still at its start carries none of the updates' rounding error."""
        return np.where(weights == self.start, ROUNDING * np.abs(self.start), self.noise)

    def noises(self, inputs: Floats, weights: Floats) -> tuple[Any, Any]:
        """The rounding error that w·x may carry for each row, and the bias's."""
        noise = self.noise_of(weights)
        return (np.abs(inputs[..., :-1]) * noise[..., :-1]).sum(axis=-1), noise[..., -1]

    def doubt(self, largest: Floats) -> float:
        """For inputs of at most these sizes, a net that is further than this from the cut is not a tie."""
        return 2 * float(largest @ self.noise) + self.settings.dead_band

    def from_cut(self, weights: Floats) -> Floats:
        """The weights whose net is 0 where the class changes."""
        cut = self.activation.cut
        return weights - cut * (np.arange(len(self.noise)) == len(self.noise) - 1) if cut else weights

    def gaps(self, inputs: Floats, weights: Floats, doubt: float | None = None) -> Floats:
        """How far each row's net is past the cut, exactly 0 on a tie.

        `weights` may be a stack of weight vectors, which gives a row of gaps for each.
        """
        shifted = self.from_cut(weights)
        gaps = shifted @ inputs.T
        close = np.abs(gaps) <= (self.doubt(largest_sizes(inputs)) if doubt is None else doubt)
        if np.count_nonzero(close):
            *stack, rows = np.nonzero(close)
            near, used = inputs[rows], shifted[tuple(stack)]
            weighted = (near[:, :-1] * used[..., :-1]).sum(axis=1)
            noises = self.noises(near, weights[tuple(stack)])
            gaps[close] = settle(weighted, used[..., -1], *noises, self.settings.dead_band)
        return gaps

    def nets(self, inputs: Floats, weights: Floats, doubt: float | None = None) -> Floats:
        """The nets that the activation is given."""
        return weights @ inputs.T if self.activation.smooth else self.gaps(inputs, weights, doubt)

    def says_positive(self, gaps: Floats) -> Bools:
        return gaps > 0 if self.settings.tie in ("negative", "neither") else gaps >= 0

    def correct(self, gaps: Floats, positive: Bools) -> Bools:
        agrees = self.says_positive(gaps) == positive
        return agrees & (gaps != 0) if self.settings.tie == "neither" else agrees

    def losses(self, nets: Floats, targets: Floats) -> Floats:
        """Each row's loss: the one that the update rule in force descends."""
        if self.activation.matching_loss is None:
            return np.maximum(nets * np.where(targets > 0, -1.0, 1.0), 0)
        if self.settings.update == "gradient":
            return (targets - self.output(nets)) ** 2 / 2
        return self.activation.matching_loss(nets, targets)

    def tidy(self, weights: Floats) -> list[float]:
        """The weights without their rounding dust, so that 0.1 + 0.2 shows as 0.3."""
        return without_dust(weights, self.noise_of(weights))

    def tidy_nets(self, inputs: Floats, weights: Floats) -> list[float]:
        """The nets likewise. Within a dead band each is itself, not the 0 that it counts as."""
        weighted, (noise, bias_noise) = inputs[:, :-1] @ weights[:-1], self.noises(inputs, weights)
        nets = settle(weighted, weights[-1], noise, bias_noise, 0)
        noise = noise * (np.abs(weighted) > noise) + bias_noise * (abs(weights[-1]) > bias_noise)
        return without_dust(nets, noise)
