"""Array types, and the few things that every module does with arrays."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Numbers = Any  # one number, or an array of them
Array = TypeVar("Array", bound=NDArray[Any])


def read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


def spread(count: int, most: int) -> Ints:
    """At most `most` evenly spaced indices below `count`, with the first and the last."""
    if count <= most:
        return np.arange(count)
    return np.linspace(0, count - 1, most).round().astype(np.int64)


def pieces(count: int, size: int) -> Iterator[slice]:
    return (slice(first, first + size) for first in range(0, count, size))


def largest_sizes(table: Floats) -> Floats:
    """Each column's largest size."""
    if table.shape[1] > 8:
        return np.maximum(table.max(axis=0), -table.min(axis=0))
    return np.array([np.abs(column).max() for column in table.T])  # numpy is slow down a narrow table


class Stream(IntEnum):
    """Each kind of random choice has its own stream, so that one never shifts another."""

    WEIGHTS = 0
    ORDER = 1
    HOLDOUT = 2
    SHAPE = 3
    SAMPLE = 4
    EXERCISE = 5


def random_stream(seed: int, stream: Stream, part: int = 0) -> np.random.RandomState:
    """RandomState, because numpy freezes its output: a seed means the same in every version."""
    return np.random.RandomState([seed, stream, part])


def random_streams(seed: int, stream: Stream, parts: Iterable[int]) -> Iterator[np.random.RandomState]:
    """`random_stream` for one part after another. Seeding one again is much quicker than making one."""
    random = random_stream(seed, stream)
    for part in parts:
        random.seed([seed, stream, part])
        yield random
