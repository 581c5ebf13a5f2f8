"""The activation functions, each with all that the product needs to know about it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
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


def bipolar_sigmoid(net: Numbers) -> Numbers:
    return np.tanh(net / 2)


def bipolar_sigmoid_slope(net: Numbers, output: Numbers) -> Numbers:
    return (1 - output * output) / 2


def linear(net: Numbers) -> Numbers:
    return net


def linear_slope(net: Numbers, output: Numbers) -> Numbers:
    return 1.0


def relu(net: Numbers) -> Numbers:
    return net * (net > 0) + 0.0


def relu_slope(net: Numbers, output: Numbers) -> Numbers:
    return 1.0 * (net >= 0)  # 1 at the corner, so that zero weights can move


def hidden_relu_slope(net: Numbers, output: Numbers) -> Numbers:
    return 1.0 * (net > 0)  # 0 at the corner, as in the libraries for networks


def softmax(net: Numbers) -> Numbers:
    net = np.asfortranarray(net)  # numpy is slow along short rows
    powers = np.exp(net - net.max(axis=-1, keepdims=True))  # the shift cancels, and prevents overflow
    return powers / powers.sum(axis=-1, keepdims=True)


def _cross_entropy(net: Floats, chance: Floats) -> Floats:
    """−t·ln y − (1 − t)·ln(1 − y) for y = sigmoid(net), without overflow."""
    return np.maximum(net, 0) - chance * net + np.log1p(np.exp(-np.minimum(np.abs(net), 700)))


def _softmax_cross_entropy(net: Floats, target: Floats) -> Floats:
    """−t·ln y for each output."""
    net = np.asfortranarray(net)
    shifted = net - net.max(axis=-1, keepdims=True)
    return target * (np.log(np.exp(shifted).sum(axis=-1, keepdims=True)) - shifted)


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

    def nearest(self, targets: Floats) -> Floats:
        """The closest that the output can come to each target."""
        if self.curve and self.curve.code is linear:
            return targets
        return targets.clip(self.low, np.inf if self.unbounded else 1)

    def at_tie(self, rule: str | None) -> float:
        """A threshold's output for a net of 0, under this rule at zero."""
        return {"negative": self.low, "neither": (self.low + 1) / 2}.get(str(rule), 1.0)

    def function(self, tie: float = 1.0, band: float = 0.0) -> Callable[[Numbers], Numbers]:
        return self.curve.code if self.curve else partial(threshold, low=self.low, tie=tie, band=band)


ACTIVATIONS = {
    "step": Activation(0.0, lambda net, t: np.maximum((1 - 2 * t) * net, 0)),
    "sign": Activation(-1.0, lambda net, t: np.maximum(-t * net, 0)),
    "sigmoid": Activation(
        0.0,
        _cross_entropy,
        Formula(sigmoid, "1 / (1 + e⁻ⁿᵉᵗ)", "(1+TANH({net}/2))/2"),
        Formula(sigmoid_slope, "y(1 − y)", "{output}*(1-{output})"),
    ),
    "tanh": Activation(
        -1.0,
        lambda net, t: _cross_entropy(2 * net, (1 + t) / 2),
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
    "bipolar-sigmoid": Activation(
        -1.0,
        lambda net, t: 2 * _cross_entropy(net, (1 + t) / 2),
        Formula(bipolar_sigmoid, "tanh(net / 2)", "TANH({net}/2)"),
        Formula(bipolar_sigmoid_slope, "(1 − y²) / 2", "(1-{output}^2)/2"),
    ),
}

OUTPUT_ACTIVATIONS = ACTIVATIONS | {
    "softmax": Activation(
        0.0,
        _softmax_cross_entropy,
        Formula(softmax, "eⁿᵉᵗ / Σ eⁿᵉᵗ", "EXP({net}-MAX({nets}))/SUMPRODUCT(EXP({nets}-MAX({nets})))"),
    )
}

HIDDEN_ACTIVATIONS = {
    name: ACTIVATIONS[name]
    for name in ("tanh", "sigmoid", "relu", "linear", "bipolar-sigmoid", "step", "sign")
} | {
    "relu": replace(
        ACTIVATIONS["relu"], slope=Formula(hidden_relu_slope, "1 if net > 0, else 0", "IF({net}>0,1,0)")
    )
}
