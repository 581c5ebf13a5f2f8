"""One column's cells as numbers, words and gaps."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from ..core.arrays import Bools, Floats, Ints, read_only
from ..core.dataset import MAX_VALUE, class_name
from ..core.lazy import lazy
from .grid import NO_SAVED_VALUE, Cell, Cells
from .numerals import TRUTHS, Notation, to_number
from .vocabulary import names_a_date
from .words import key, quoted, tidy

_GAP = re.compile(
    r"|[-–—?.*_]+|n\.?/?a\.?|<na>|nan|null|\\n|missing|#n/?[avd]|#[\w/ ¡¿]+[!?]|#{2,}|err:\d+", re.IGNORECASE
)
_DATE = re.compile(
    r"\d{1,4}([-/.])\w{1,3}\1\d{1,4}\b.*|\d{4}-\d\d-\d\dT.*|\d\d?:\d\d.*"
    r"|\d\d? \w{3,9}\.? \d{4}|\w{3,9}\.? \d\d?, \d{4}"
)


def is_gap(text: str) -> bool:
    return bool(_GAP.fullmatch(text))


def shown(cell: Cell) -> str:
    return tidy(cell) if isinstance(cell, str) else class_name(cell)


def category_key(text: str) -> str:
    """Equal for one class written in several ways: Yes, yes and yes., or 1, +1 and 1.0."""
    number = to_number(text)
    return key(text).removesuffix(".") if np.isnan(number) else repr(number + 0.0)


@dataclass(frozen=True)
class Categories:
    names: tuple[str, ...]  # in order: by number, or else by alphabet
    codes: Ints  # each row's place in `names`; −1 at a gap


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Cells
    numbers: Floats  # NaN wherever a cell is not a number
    place: int  # in the file, counted from 1, whichever row is the header
    notation: Notation
    aside: bool = False  # it belongs to another table, beside this one
    given_as_label: bool = False  # it came from a file or sheet of labels, or tells the sheets apart

    def texts(self, start: int = 0, stop: int | None = None) -> list[str]:
        """The cells as a grid shows them. Typed again, each means the same."""
        return [
            tidy(cell) if isinstance(cell, str) else class_name(cell).replace(".", self.notation.mark)
            for cell in self.cells[start:stop].tolist()
        ]

    def at(self, rows: Ints) -> "Column":
        return replace(self, cells=read_only(self.cells[rows]), numbers=read_only(self.numbers[rows]))

    @lazy
    def written(self) -> tuple[str, ...]:
        cells = self.cells.tolist()
        return tuple(map({cell: shown(cell) for cell in set(cells)}.__getitem__, cells))

    @lazy
    def numeric(self) -> bool:
        """Whether any words among the numbers are few enough to be slips, or all the same remark."""
        missing = np.isnan(self.numbers)
        numbers = int((~missing).sum())
        if not numbers:
            return False
        others = Counter(map(shown, self.cells[missing]))
        words = [count for text, count in others.items() if not is_gap(text) and key(text) != "none"]
        remarks = 0 < len(words) <= 2 and len(np.unique(self.numbers[~missing])) > 10
        return sum(words) < numbers and (sum(words) <= max(2, numbers / 9) or remarks)

    @lazy
    def usable(self) -> Bools:
        return ~np.isnan(self.numbers) if self.numeric else self.categories.codes >= 0

    @lazy
    def whole(self) -> bool:
        return self.numeric and not (self.numbers[self.usable] % 1).any()

    @lazy
    def is_truth(self) -> bool:
        """Whether it holds TRUE and FALSE, which count as 1 and 0 but keep their names as classes."""
        return self.numeric and all(key(str(cell)) in TRUTHS for cell in self.cells[self.usable])

    @lazy
    def is_dates(self) -> bool:
        if self.numeric:  # a spreadsheet's count of days, or 20240301
            return names_a_date(self.name) and bool(np.nanmin(self.numbers) > 20_000)
        return self.mostly(_DATE)

    def mostly(self, pattern: re.Pattern[str]) -> bool:
        """Whether most of its first values are written so."""
        texts = [shown(cell) for cell in self.cells[self.usable][:20]]
        return 2 * sum(bool(pattern.fullmatch(text)) for text in texts) > len(texts)

    @property
    def has_unsaved_formulas(self) -> bool:
        return bool((self.cells == NO_SAVED_VALUE).any())

    @lazy
    def variety(self) -> int:
        """How many different values it holds."""
        return len(np.unique(self.numbers[self.usable]) if self.numeric else self.categories.names)

    @lazy
    def categories(self) -> Categories:
        if self.numeric and not self.is_truth:
            values = np.unique(self.numbers[self.usable]) + 0.0
            codes = np.where(self.usable, np.searchsorted(values, self.numbers), -1)
            return Categories(tuple(map(class_name, values.tolist())), codes)
        counts = Counter(np.array(self.written, object)[self.usable] if self.numeric else self.written)
        keys = {text: category_key(text) for text, _ in counts.most_common() if _is_word(text, counts)}
        spellings = {same: text for text, same in reversed(keys.items())}  # the commonest wins
        names = sorted(spellings.values(), key=str.casefold)
        places = {keys[name]: place for place, name in enumerate(names)}
        code_of = {text: places[same] for text, same in keys.items()}
        return Categories(tuple(names), np.array([code_of.get(text, -1) for text in self.written], np.int64))

    def fault(self, row: int) -> str:
        """Why this row's cell can't be used."""
        name, text = quoted(self.name), shown(self.cells[row])
        if text == NO_SAVED_VALUE:
            return f"{name} is a formula with no saved value (open the file in a spreadsheet and save it)"
        if is_gap(text):
            return f"{name} has no value ({quoted(text)})" if text else f"{name} is empty"
        size = abs(to_number(text))
        if np.isnan(size) or text.startswith("("):
            return f"{name} is {quoted(text)}, which is not a number"
        return f"{name} is {quoted(text)}, which {'is too large' if size > MAX_VALUE else 'has no % sign'}"

    def values(self) -> list[float | str | None]:
        """Numbers as floats and gaps as None. Anything else stays as written."""
        plain = self.numeric and not self.is_truth
        values = self.numbers.astype(object) if plain else np.array(self.written, object)
        for row in np.flatnonzero(~self.usable).tolist():
            text = shown(self.cells[row])
            values[row] = None if is_gap(text) and text != NO_SAVED_VALUE else text
        return values.tolist()


def _is_word(text: str, column: Counter[str]) -> bool:
    """Two signs of a gap are classes in the right company: − beside +, and NA beside EU."""
    if text == "-":
        return "+" in column
    if text in ("NA", "Na"):
        return all(re.fullmatch("[A-Z]{2}|" if text == "NA" else "[A-Z][a-z]?|", other) for other in column)
    return not is_gap(text)
