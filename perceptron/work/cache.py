"""One cache for all visitors, keyed by content and bounded in bytes."""

import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import cachetools

MOST_BYTES = 320 * 2**20
_OVERHEAD = 250_000  # more than an entry's small objects take, so that small runs can't pile up

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

_entries: "cachetools.LRUCache[Hashable, tuple[Any, int]]" = cachetools.LRUCache(
    MOST_BYTES, getsizeof=lambda entry: entry[1]
)
_condition = threading.Condition()  # visitors who want the same thing wait for the first one's result


def cached(
    key: Callable[..., Hashable], size: Callable[[Any], int]
) -> Callable[[Callable[Arguments, Value]], Callable[Arguments, Value]]:
    """`key` takes the function's arguments; `size` estimates the bytes of its result."""

    def decorate(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
        @cachetools.cached(_entries, lambda *a, **k: (function, key(*a, **k)), condition=_condition)
        def entry(*args: Any, **kwargs: Any) -> tuple[Value, int]:
            value = function(*args, **kwargs)
            return value, min(size(value) + _OVERHEAD, MOST_BYTES // 3)

        @wraps(function)
        def lookup(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
            return entry(*args, **kwargs)[0]

        return lookup

    return decorate
