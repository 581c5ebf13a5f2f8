"""From a pull g to new weights: the penalties, momentum and Adam.

w holds every weight and bias in one list, and g the pull on each. `is_weight` is 0 for the biases.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from .arrays import Floats, Numbers
    from .settings import Settings


class State(NamedTuple):
    """All that one update hands on to the next."""

    w: Floats
    updates: int = 0
    step: Numbers = 0.0  # the last Δw, before L1
    mean: Numbers = 0.0  # Adam's m: a running mean of g
    square: Numbers = 0.0  # Adam's v: a running mean of g²


def descend(settings: Settings, state: State, g: Floats, rate: float, is_weight: Floats) -> State:
    """One update."""
    w, updates, step, mean, square = state
    if settings.l2:
        g = g - settings.l2 * w * is_weight
    if settings.optimizer == "adam":
        mean = 0.9 * mean + 0.1 * g
        square = 0.999 * square + 0.001 * g * g
        m, v = unbiased(mean, square, updates + 1)
        step = rate * m / (np.sqrt(v) + 1e-8)
    elif settings.momentum:
        step = rate * g + settings.momentum * step
    else:
        step = rate * g  # Δw = η·g
    w = w + step
    if settings.l1:
        w = w - np.sign(w) * np.minimum(np.abs(w), rate * settings.l1) * is_weight  # toward 0, not past it
    return State(w, updates + 1, step, mean, square)


def unbiased(mean: Floats, square: Floats, updates: int) -> tuple[Floats, Floats]:
    """Adam's m̂ and v̂: the running means start at 0, and this makes up for it."""
    return mean / (1 - 0.9**updates), square / (1 - 0.999**updates)
