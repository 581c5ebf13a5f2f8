"""A network's layers: how they lie in one flat array, and how they start."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from .arrays import Floats, Stream, random_stream, read_only
from .errors import InputError
from .settings import Settings
from .typed import Nested, depth


class Layer(NamedTuple):
    weights: Floats  # a row per neuron, a column per input
    bias: Floats


Layers = Sequence[tuple[Floats, Floats]]
Places = list[tuple[slice, tuple[int, int], slice]]  # each layer's weights, their shape, and its biases


def places_of(sizes: Sequence[int]) -> Places:
    """`sizes` counts the inputs, then each layer's neurons."""
    places, end = [], 0
    for inputs, neurons in pairwise(sizes):
        start, middle, end = end, end + neurons * inputs, end + neurons * (inputs + 1)
        places.append((slice(start, middle), (neurons, inputs), slice(middle, end)))
    return places


def split(flat: Floats, places: Places) -> list[Layer]:
    """Views of a flat array, or of a stack of them."""
    stack = flat.shape[:-1]
    return [Layer(flat[..., w].reshape(stack + shape), flat[..., b]) for w, shape, b in places]


def join(layers: Layers) -> Floats:
    """Layer after layer: its weights, neuron by neuron, and then its biases."""
    return np.concatenate([part for layer in layers for part in layer], axis=None)


def starting_layers(settings: Settings, sizes: Sequence[int]) -> Floats:
    places = places_of(sizes)
    layers = split(start := np.zeros(places[-1][-1].stop), places)
    if isinstance(settings.weights, tuple):
        _fill([layer.weights for layer in layers], settings.weights, "weights", sizes)
    elif settings.weights != "zeros":
        for place, layer in enumerate(layers):
            _draw(layer, settings, place)
    if isinstance(settings.bias, tuple):
        _fill([layer.bias for layer in layers], settings.bias, "biases", sizes)
    elif settings.bias is not None or settings.bias_mode == "none":
        for layer in layers:
            layer.bias[:] = settings.bias or 0.0
    return read_only(start)


def _draw(layer: Layer, settings: Settings, place: int) -> None:
    """LeCun's sizes, or He's for a relu, so that nets neither fade nor swell layer by layer.

    They have few decimals, so the numbers on the screen are the numbers in use.
    """
    neurons, inputs = layer.weights.shape
    is_relu = place < len(settings.hidden) and settings.hidden_activation == "relu"
    limit = np.sqrt((6 if is_relu else 3) / inputs)
    random = random_stream(settings.seed, Stream.WEIGHTS, place)
    if settings.weights == "normal":
        drawn = random.normal(0, limit / np.sqrt(3), (neurons, inputs + 1))
    else:
        drawn = random.uniform(0 if settings.weights == "uniform" else -limit, limit, (neurons, inputs + 1))
    drawn = drawn.round(2 if limit > 0.2 else 3) + 0.0
    layer.weights[:], layer.bias[:] = drawn[:, :-1], drawn[:, -1]


def _fill(parts: list[Floats], typed: Nested, what: str, sizes: Sequence[int]) -> None:
    """Copies typed numbers into each layer's weights or biases, or says where they don't fit."""
    while depth(typed) <= parts[0].ndim:
        typed = (typed,)
    shape = f"This network is {'–'.join(map(str, sizes))}, so its starting {what} need"
    if len(typed) != len(parts):
        raise InputError(f"{shape} {_count(len(parts), 'layer')}, not {len(typed)}: {_outline(parts)}.")
    for place, (part, layer) in enumerate(zip(parts, typed, strict=True), 1):
        if len(layer) != len(part):
            raise InputError(f"{shape} {_count(len(part), 'neuron')} in layer {place}, not {len(layer)}.")
        for neuron, weights in enumerate(layer if part.ndim > 1 else (), 1):
            if len(weights) != part.shape[1]:
                wanted = _count(part.shape[1], "number")
                raise InputError(
                    f"{shape} {wanted} for neuron {neuron} of layer {place}, not {len(weights)}."
                )
        part[:] = layer


def _count(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def _outline(lists: Any) -> str:
    """Such as [[[0,0],[0,0]],[[0,0]]], cut off where it is long."""
    text = str([part.astype(int).tolist() for part in map(np.zeros_like, lists)]).replace(" ", "")
    return text if len(text) <= 80 else f"{text[:80]}…"
