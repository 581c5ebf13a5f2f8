"""Settings' values as people type them. What can't be read raises ValueError or TypeError."""

import json
import math
import numbers
import re
from collections.abc import Callable, Iterable
from typing import Any

WEIGHT_STARTS = ("symmetric", "zeros", "uniform", "normal")
LIFTS = ("squares", "products", "radius", "sines")
LARGEST = 1e60
MOST_LAYERS = 6
MOST_NEURONS = 128

Nested = tuple[Any, ...]  # numbers, or lists of them, or lists of those


def parse_number(typed: object) -> float:
    """A number as people type it: 0.5, 0,5, 1/2, 50% and −3 all work. Anything else raises ValueError."""
    if isinstance(typed, str):
        top, slash, bottom = typed.replace("−", "-").replace(",", ".").partition("/")
        top, percent, rest = top.partition("%")
        if rest.strip():
            raise ValueError(typed)
        divisor = (float(bottom) if slash else 1.0) * (100 if percent else 1)
        value = float(top) / divisor if divisor else math.nan
    elif isinstance(typed, numbers.Real) and not isinstance(typed, bool):
        value = float(typed)
    else:
        value = math.nan
    if not abs(value) <= LARGEST:
        raise ValueError(typed)
    return value + 0.0


def word(typed: object) -> str:
    """A setting's word, whatever its case and blanks: “ Random mistake” is random-mistake."""
    return "-".join(re.split(r"[\s_-]+", typed.strip().lower())) if isinstance(typed, str) else ""


def number(allowed: Callable[[float], bool], kind: type = float) -> Callable[[object], Any]:
    def parse(typed: object) -> Any:
        if kind is int and isinstance(typed, str) and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", typed.strip()):
            typed = typed.replace(",", "")  # in a whole number, 1,000 is a thousand
        value = parse_number(typed)
        if not allowed(value) or kind(value) != value:
            raise ValueError(typed)
        return kind(value)

    return parse


def batch(value: object) -> int | str:
    return "all" if word(value) == "all" else number(lambda size: size >= 1, int)(value)


def weights(value: str | float | Iterable[object]) -> str | Nested:
    if isinstance(value, str):
        if word(value) in WEIGHT_STARTS:
            return word(value)
        if re.match(r"\s*[\[(]\s*[\[(]", value):
            return _nested(_lists(value), 3)
        typed = value.strip("()[] ")
        # With semicolons or blanks between the numbers and no point in them, a comma is a decimal comma.
        decimal_commas = "." not in typed and (" " in typed or ";" in typed)
        value = re.split(r"\s*;\s*|\s*,\s+|\s+,?" if decimal_commas else r"\s*[,;]\s*|\s+", typed)
    return _nested(value if isinstance(value, Iterable) else [value], 3)


def lifts(value: str | Iterable[str] | None) -> tuple[str, ...]:
    names = {*map(word, re.findall(r"[^,;\s]+", value) if isinstance(value, str) else value or ())} - {"none"}
    return tuple(sorted(names, key=LIFTS.index))


def biases(value: object) -> float | Nested:
    if isinstance(value, str) and value.lstrip().startswith(("[", "(")):
        value = _lists(value)
    return _nested(value, 2)


def widths(value: str | int | Iterable[object]) -> tuple[int, ...]:
    """8,8 or [8, 8]. None of them is “none”, 0 or nothing."""
    if isinstance(value, str):
        value = [] if word(value) in ("none", "0") else re.findall(r"[^,;\s()\[\]]+", value)
    listed = list(value) if isinstance(value, Iterable) else [value] * (value != 0)
    if len(listed) > MOST_LAYERS:
        raise ValueError(value)
    return tuple(map(number(lambda width: 1 <= width <= MOST_NEURONS, int), listed))


def depth(value: object) -> int:
    """How many lists deep the numbers lie."""
    return 1 + depth(value[0]) if isinstance(value, tuple) and value else int(value == ())


def _lists(text: str) -> list[Any]:
    """The lists that the brackets show, with each number still as text."""
    if re.search(r"([\[(]\s*){4}", text):
        raise ValueError(text)
    quoted = re.sub(r"[^\[\](),;\s]+", lambda found: json.dumps(found[0]), text)
    return json.loads(re.sub(r'(?<=["\]])\s+(?=["\[])', ",", quoted.translate(str.maketrans("();", "[],"))))


def _nested(value: Any, deepest: int) -> Any:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return parse_number(value)
    parts = tuple(_nested(part, deepest - 1) for part in value) if deepest else ()
    if not deepest or len({*map(depth, parts)}) > 1:
        raise ValueError(value)
    return parts
