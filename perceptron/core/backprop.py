"""How a network learns: backpropagation. The app and the exported script both run this code.

x has a row for each example in the batch, and so have every net, output and δ, with a column per neuron.
A layer is its weights w, a row per neuron, and its biases b. The network holds the settings,
such as each layer's activation f and its slope f′.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .arrays import Floats
    from .layers import Layers
    from .network import Network


def backpropagate(network: Network, layers: Layers, x: Floats, target: Floats) -> Layers:
    """The pull g on every weight and bias: the way in which the loss falls fastest."""
    nets, outputs = forward(network, layers, x)
    deltas = backward(network, layers, nets, outputs, target)
    return [pull(delta, inputs) for delta, inputs in zip(deltas, [x, *outputs[:-1]], strict=True)]


def forward(network: Network, layers: Layers, x: Floats) -> tuple[list[Floats], list[Floats]]:
    """Each layer's outputs are the next one's inputs."""
    nets, outputs = [], []
    for (w, b), f in zip(layers, network.f, strict=True):
        net = x @ w.T + b  # w₁x₁ + w₂x₂ + … + b
        x = f(net)
        nets.append(net)
        outputs.append(x)
    return nets, outputs


def backward(
    network: Network, layers: Layers, nets: list[Floats], outputs: list[Floats], target: Floats
) -> list[Floats]:
    """δ for every neuron, from the output layer back to the first."""
    delta = target - outputs[-1]  # δ = t − y
    if network.update == "gradient":
        delta = delta * network.slope[-1](nets[-1], outputs[-1])  # δ = (t − y)·f′(net)
    deltas = [delta]
    for k in reversed(range(len(layers) - 1)):
        w, _ = layers[k + 1]
        blame = delta @ w  # Σ w·δ over the next layer
        delta = network.slope[k](nets[k], outputs[k]) * blame  # δ = f′(net)·Σ w·δ
        deltas.insert(0, delta)
    return deltas


def pull(delta: Floats, inputs: Floats) -> tuple[Floats, Floats]:
    """g = δ × input, summed over the batch. A bias's input is 1."""
    return delta.T @ inputs, delta.sum(axis=0)
