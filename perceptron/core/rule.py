"""How a perceptron learns. The app, the marking of exercises and the exported script all run this code.

    w ← w + η · (target − output) · x

x is a row of inputs that ends with a constant 1, so the last of the weights w is the bias.
The neuron holds the settings, such as the activation f and the learning rate η.
In a batch, x is several rows, and target, net, output, error and delta have a number for each.
training.py repeats `learn`, epoch after epoch, until there is a reason to stop.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from .arrays import Floats, Numbers
    from .learner import Examples, Looks
    from .neuron import Neuron


def learn(neuron: Neuron, w: Floats, examples: Examples) -> Looks:
    """One epoch: correct the weights after each example."""
    for x, target in examples:
        net = neuron.dot(w, x)  # w₁x₁ + w₂x₂ + … + b
        output = neuron.f(net)  # the activation
        error = target - output  # 0 if the answer is right
        delta = correction(neuron, error, net, output)  # usually the error
        change = weight_change(neuron, delta, x)  # η · δ · x
        w = w + change * neuron.learns  # learns is 1, or 0 for a fixed bias
        yield delta, change, w  # for the record


def correction(neuron: Neuron, error: Numbers, net: Numbers, output: Numbers) -> Numbers:
    """δ: which way the net should move, and how strongly."""
    if neuron.update == "target":
        return np.sign(error)  # every mistake counts the same
    if neuron.update == "gradient":
        return error * neuron.slope(net, output)  # downhill on ½ error²
    return error  # the classic rule


def weight_change(neuron: Neuron, delta: Numbers, x: Floats) -> Floats:
    """Δw = η·δ·x: each weight moves in proportion to its input."""
    if neuron.combine == "mean":
        return neuron.rate / len(x) * (delta @ x)  # the mean over a batch
    if neuron.combine == "sum":
        return neuron.rate * (delta @ x)  # δ·x, summed over a batch
    return neuron.rate * delta * x  # the classic rule: one row at a time
