"""Generated data, from a random stream and a noise from 0 to 1.

A shape places rows of given classes (0 or 1). A surface makes so many rows, and a number to predict for each.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState

from ..core.arrays import Floats, Ints


def blobs(random: RandomState, classes: Ints, noise: float) -> Floats:
    """Always separable, but not by a line through the origin."""
    across = (2 * classes - 1) * (0.35 + np.abs(random.normal(1.3, 0.3 + 1.6 * noise, len(classes))))
    along = random.normal(0, 1.1 + 1.5 * noise, len(classes))
    return np.column_stack([-1 - 0.8 * across - 0.6 * along, 1.5 + 0.6 * across - 0.8 * along])


def overlap(random: RandomState, classes: Ints, noise: float) -> Floats:
    centres = np.outer(2 * classes - 1, [1.0, 0.7])
    return centres + random.normal(0, 0.7 + 1.5 * noise, centres.shape)


def circle(random: RandomState, classes: Ints, noise: float) -> Floats:
    angle, depth = random.uniform(0, 2 * np.pi, len(classes)), random.uniform(0, 1, len(classes))
    radius = np.where(classes == 1, 1.7 * np.sqrt(depth), 3 + depth)
    points = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return points + random.normal(0, 0.8 * noise, points.shape)


def moons(random: RandomState, classes: Ints, noise: float) -> Floats:
    angle, side = random.uniform(0, np.pi, len(classes)), 2 * classes - 1
    points = side[:, None] * np.column_stack([2.6 * np.cos(angle) - 1.3, 2.6 * np.sin(angle) - 0.65])
    return points + random.normal(0, 0.8 * noise, points.shape)


def cloud(random: RandomState, classes: Ints, noise: float) -> Floats:
    """Separable by a tilted plane until the noise passes about a third."""
    normal = np.array([2, -1, 2]) / 3
    points = random.uniform(-3, 3, (len(classes), 3))
    height = (points * normal).sum(axis=1)
    wanted = (2 * classes - 1) * (0.5 + np.abs(height)) + random.normal(0, noise, len(classes))
    return points + np.outer(wanted - height + 0.5, normal)


def spirals(random: RandomState, classes: Ints, noise: float) -> Floats:
    """Two arms of one and three quarter turns, with their points evenly along them."""
    along = np.empty(len(classes))
    for arm in (0, 1):
        along[classes == arm] = random.permutation(np.linspace(0.06, 1, np.count_nonzero(classes == arm)))
    angle = 3.5 * np.pi * along + np.pi * classes
    points = 5 * along[:, None] * np.column_stack([np.sin(angle), np.cos(angle)])
    return points + random.normal(0, 0.4 * noise, points.shape)


def quadrants(random: RandomState, classes: Ints, noise: float) -> Floats:
    """XOR with many points: class 1 is where x₁ and x₂ have the same sign."""
    side = np.where(random.uniform(0, 1, len(classes)) < 0.5, -1, 1)
    points = random.uniform(0.4, 5, (len(classes), 2)) * np.column_stack([side, side * (2 * classes - 1)])
    return points + random.normal(0, 0.8 * noise, points.shape)


def slope(random: RandomState, size: int, noise: float) -> tuple[Floats, Floats]:
    points = random.uniform(-5, 5, (size, 2))
    return points, 1 + 0.6 * points[:, 0] + 0.3 * points[:, 1] + random.normal(0, 2 * noise, size)


def hills(random: RandomState, size: int, noise: float) -> tuple[Floats, Floats]:
    """Three hills and three hollows, laid out like a chessboard."""
    points, height = random.uniform(-5, 5, (size, 2)), np.zeros(size)
    for across, sign in ((-3.3, 1), (0, -1), (3.3, 1)):
        for up in (2.3, -2.3):
            height += 4 * sign * np.sign(up) * np.exp(-((points - [across, up]) ** 2).sum(axis=1) / 3)
    return points, height + random.normal(0, noise, size)


def wave(random: RandomState, size: int, noise: float) -> tuple[Floats, Floats]:
    x = random.uniform(-4, 4, size)
    return x[:, None], 2 * np.sin(1.2 * x) + 0.4 * x + random.normal(0, 1.6 * noise, size)


SHAPES: dict[str, Callable[[RandomState, Ints, float], Floats]] = {
    shape.__name__: shape for shape in (blobs, overlap, circle, moons, cloud, spirals, quadrants)
}
SURFACES: dict[str, Callable[[RandomState, int, float], tuple[Floats, Floats]]] = {
    surface.__name__: surface for surface in (slope, hills, wave)
}
