"""Numbers as people write them."""

import math
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..core.arrays import Floats
from .words import key, tidy

TRUTHS = {
    **dict.fromkeys(["true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "истина"], 1.0),
    **dict.fromkeys(["false", "falsch", "faux", "falso", "onwaar", "ложь"], 0.0),
}
_OTHER_MARK = {".": ",", ",": "."}
_SIGNS = str.maketrans("−–‐‑’，．％＋－", "----',.%+-")
_CURRENCY = re.compile(r" ?(?:(?:R|US|[ACS])?\$|[€£¥₹₽₩₺₪]|(?<![A-Za-z])(?:USD|EUR|GBP|CHF|zł|kr)) ?")
_WRAPPED = re.compile(r"""'(.+?)'?|="(.+)\"""")  # how spreadsheets force a number to be text
_NEGATIVE = re.compile(r"\(([\d.,' ]+%?)\)|([\d.,' ]+)-")  # in accounts: (5) and 5-
_PAIR = re.compile(r"\(\d+,\d+\)")  # a whole column of these holds points, not debts
_WORDY = re.compile(r"[^\W\d]{4}|\d[-/:]\d")  # words and dates, which are quick to tell
_NUMBER = {
    mark: re.compile(
        rf"([+-]?) ?(\d*|(?!0)\d{{1,3}}(?:(?:[{group}]\d{{3}})+|(?:[' ]\d{{3}})+)"
        rf"|\d\d?(?:[{group}]\d\d)+[{group}]\d{{3}})"
        rf"(?:[{mark}](\d*))?(?:[eE]([+-]?\d{{1,3}}))? ?(%?)"
    )
    for mark, group in _OTHER_MARK.items()
}
_TWO_WAYS = re.compile(r"[^\d.,]*[1-9]\d{0,2}[.,]\d{3}[^\d.,]*")  # 1,234 and 1.234
_DOLLARS = re.compile(r"[-−(]?(US)?[$£¥₹₩] ?-?\d+,\d+\)?")  # $1,234: these go with a decimal point
_UNIT = re.compile(
    r"[-+−]?\d[\d.,]*\s?([mck]?m|[mk]?g|lbs?|oz|in|ft|m?[lL]|m?s|min|h|hrs?|hours|days|yrs?|years"
    r"|[°º] ?[CF]?|km/h|m/s|mph|kcal|pts|points|/(?:10|20|50|100))"
)
_COMMON_GAPS = dict.fromkeys(["", "NA", "?"], "nan")


@dataclass(frozen=True)
class Notation:
    """How a column writes its numbers."""

    mark: str = "."
    sure: bool = False  # the file shows the mark, or the user chose it; otherwise it is only customary
    unit: str = ""
    percent: bool = False


def reads_two_ways(text: str) -> bool:
    return bool(_TWO_WAYS.fullmatch(text)) and not _DOLLARS.fullmatch(text) and is_number(text)


def proven_marks(text: str) -> list[str]:
    """The decimal marks that a number can have, if it doesn't read two ways."""
    if _TWO_WAYS.fullmatch(text):
        return ["."] if _DOLLARS.fullmatch(text) else []
    return [mark for mark in ".," if not math.isnan(with_mark(text, mark))]


def to_number(text: str, mark: str = ".") -> float:
    """NaN unless the text is a number. The decimal `mark` matters only where both would make sense."""
    if _WORDY.search(text):
        return TRUTHS.get(key(text), math.nan)
    number = with_mark(text, mark)
    return with_mark(text, _OTHER_MARK[mark]) if math.isnan(number) else number


def is_number(text: str) -> bool:
    return not math.isnan(to_number(text))


def to_numbers(texts: list[str], mark: str) -> Floats:
    """`to_number` for a column: in one go if it is plain, else once for each different text."""
    joined = "\0".join(texts)
    if _OTHER_MARK[mark] not in joined and "_" not in joined:
        plain = texts if mark == "." else joined.replace(",", ".").split("\0")
        for attempt in plain, map(_COMMON_GAPS.get, plain, plain):
            with suppress(ValueError):
                return np.fromiter(map(float, attempt), np.float64).reshape(len(texts))
    if all(_PAIR.fullmatch(text) for text in texts if text):
        return np.full(len(texts), math.nan)
    numbers = {text: to_number(text, mark) for text in set(texts)}
    if are_percentages(texts):  # 70 among percentages may be 70% or 7,000%
        numbers |= {text: math.nan for text in numbers if "%" not in text and abs(numbers[text]) > 1}
    return np.array([numbers[text] for text in texts], dtype=np.float64)


def are_percentages(texts: list[str]) -> bool:
    return 2 * "".join(texts).count("%") > len(texts)


def shared_unit(texts: list[str]) -> str:
    """The unit that most of a column has, as in 170 cm or 7/10."""
    first = list(islice(filter(None, texts), 20))
    units = Counter(match[1] for text in first if (match := _UNIT.fullmatch(text.strip())))
    return next((unit for unit, count in units.most_common(1) if 2 * count > len(first)), "")


def with_mark(text: str, mark: str) -> float:
    """NaN unless the text is a number with this decimal mark."""
    if _OTHER_MARK[mark] not in text and "_" not in text:
        try:
            return float(text.replace(mark, "."))
        except ValueError:
            pass
    text, priced = _CURRENCY.subn("", tidy(text).translate(_SIGNS), count=1)
    if priced and text == "-":  # zero, in accounts
        return 0.0
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1] or wrapped[2]
    if negative := _NEGATIVE.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    match = _NUMBER[mark].fullmatch(text)
    if not match or not (match[2] or match[3]):
        return math.nan
    sign, whole, fraction, exponent, percent = match.groups("")
    digits = "".join(filter(str.isdecimal, whole))
    return float(f"{sign}{digits}.{fraction}e{int(exponent or 0) - 2 * len(percent)}")
