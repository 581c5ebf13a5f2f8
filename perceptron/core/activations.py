"""The activation functions, each with all that the product needs to know about it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from .arrays import Floats, Numbers


def threshold(net: Numbers, low: float, tie: float, band: float) -> Numbers:
    """Step and sign: 1 above the dead band, `low` below it, and `tie` within it."""
    return 1.0 * (net > band) + low * (net < -band) + tie * (abs(net) <= band)


def sigmoid(net: Numbers) -> Numbers:
    return 0.5 + 0.5 * np.tanh(0.5 * net)  # 1 / (1 + exp(-net)), without overflow


def sigmoid_slope(net: Numbers, output: Numbers) -> Numbers:
    return output * (1 - output)


def tanh(net: Numbers) -> Numbers:
    return np.tanh(net)


def tanh_slope(net: Numbers, output: Numbers) -> Numbers:
    return 1 - output * output


def linear(net: Numbers) -> Numbers:
    return net


def linear_slope(net: Numbers, output: Numbers) -> Numbers:
    return 1.0


def relu(net: Numbers) -> Numbers:
    return net * (net > 0) + 0.0


def relu_slope(net: Numbers, output: Numbers) -> Numbers:
    return 1.0 * (net >= 0)  # 1 at the corner, so that zero weights can move


def _softplus(values: Floats) -> Floats:
    """log(1 + eˣ), without overflow."""
    return np.maximum(values, 0) + np.log1p(np.exp(-np.minimum(np.abs(values), 700)))


@dataclass(frozen=True)
class Formula:
    """One function in three notations."""

    code: Callable[..., Numbers]
    written: str
    cell: str  # for a spreadsheet


@dataclass(frozen=True)
class Activation:
    low: float  # the negative class's target; the positive one's is always 1
    loss: Callable[[Floats, Floats], Floats]  # (net, target) -> the loss that Δw = η(t − y)x descends
    curve: Formula | None = None  # f(net); None for a threshold
    slope: Formula | None = None  # f′(net, output)
    cut: float = 0.0  # the net at which the class changes
    unbounded: bool = False  # the output grows with the net, so the weights can blow up

    @property
    def smooth(self) -> bool:
        return self.curve is not None

    def function(self, tie: float = 1.0, band: float = 0.0) -> Callable[[Numbers], Numbers]:
        return self.curve.code if self.curve else partial(threshold, low=self.low, tie=tie, band=band)


ACTIVATIONS = {
    "step": Activation(0.0, lambda net, t: np.maximum((1 - 2 * t) * net, 0)),
    "sign": Activation(-1.0, lambda net, t: np.maximum(-t * net, 0)),
    "sigmoid": Activation(
        0.0,
        lambda net, t: _softplus((1 - 2 * t) * net),
        Formula(sigmoid, "1 / (1 + e⁻ⁿᵉᵗ)", "(1+TANH({net}/2))/2"),
        Formula(sigmoid_slope, "y(1 − y)", "{output}*(1-{output})"),
    ),
    "tanh": Activation(
        -1.0,
        lambda net, t: _softplus(-2 * t * net),
        Formula(tanh, "tanh(net)", "TANH({net})"),
        Formula(tanh_slope, "1 − y²", "(1-{output}^2)"),
    ),
    "linear": Activation(
        -1.0,
        lambda net, t: (t - net) ** 2 / 2,
        Formula(linear, "net", "{net}"),
        Formula(linear_slope, "1", "1"),
        unbounded=True,
    ),
    "relu": Activation(
        0.0,
        lambda net, t: (np.maximum(net, 0) ** 2 + t * t) / 2 - t * net,
        Formula(relu, "max(0, net)", "MAX({net},0)"),
        Formula(relu_slope, "1 if net ≥ 0, else 0", "IF({net}>=0,1,0)"),
        cut=0.5,
        unbounded=True,
    ),
}
