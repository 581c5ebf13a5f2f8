"""A number that is typed into a cell or a box means what it would mean in its column."""

import math

import numpy as np

from ..core.dataset import MAX_VALUE, class_name
from ..core.errors import InputError
from .columns import Column
from .numerals import Notation, reads_two_ways, to_number
from .words import quoted, tidy


class AmbiguousNumber(InputError):
    """`readings` has each value that may be meant, after a way to type it that leaves no doubt."""

    def __init__(self, text: str, readings: tuple[tuple[str, float], ...]) -> None:
        ways = " or ".join(quoted(way) for way, _ in readings)
        super().__init__(f"{quoted(text)} can be read in two ways. Type {ways}.")
        self.readings = readings


def typed_number(text: str, column: Column | None = None) -> float:
    number = number_or_nan(text, column)
    if math.isnan(number):
        raise InputError(f"{quoted(text)} is not a number, such as 2.5 or −1, within ±{MAX_VALUE:g}.")
    return number


def number_or_nan(text: str, column: Column | None) -> float:
    notation = column.notation if column else Notation()
    text = tidy(text).removesuffix(notation.unit).strip()
    number = to_number(text, notation.mark)
    if reads_two_ways(text) and not notation.sure and (notation.mark not in text or _holds_thousands(column)):
        readings = sorted((to_number(text, mark) for mark in ".,"), key=abs, reverse=True)
        raise AmbiguousNumber(text, tuple((_beyond_doubt(each, notation), each) for each in readings))
    if notation.percent and "%" not in text and abs(number) > 1:
        raise AmbiguousNumber(text, tuple((f"{class_name(n)}%", n / 100) for n in (number, 100 * number)))
    return number if abs(number) <= MAX_VALUE else math.nan


def _holds_thousands(column: Column | None) -> bool:
    """Among salaries, 30.000 is hardly thirty."""
    numbers = column.numbers[~np.isnan(column.numbers)] if column else np.empty(0)
    return bool(len(numbers) and not (numbers % 1).any() and np.abs(numbers).max() >= 1000)


def _beyond_doubt(number: float, notation: Notation) -> str:
    text = class_name(number).replace(".", notation.mark)
    return f"{text}0" if reads_two_ways(text) else text
