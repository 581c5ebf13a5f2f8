"""Rows among and below the data that are not data: totals, notes and a second table."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..core.arrays import Floats, Ints
from .columns import is_gap, shown
from .grid import Cells
from .vocabulary import may_name_an_example, names_a_statistic, names_a_total
from .words import quoted

Statistic = Callable[[Floats], Any]

_BARE: tuple[Statistic, ...] = (np.sum, np.mean)  # these need no telling name
_NAMED: tuple[Statistic, ...] = (np.sum, np.mean, np.min, np.max, np.median)
_MOST_GROUPED = 10_000  # subtotals are looked for in tables of up to this many rows
_FOOT_ROWS = 20  # totals and notes are looked for this far up
_SUMMARY = "it sums up the rows above"


class Body:
    """The rows below the header."""

    def __init__(self, cells: Cells, numbers: Floats, row_numbers: Ints) -> None:
        self._cells, self._numbers, self._row_numbers = cells, numbers, row_numbers
        self._is_number = ~np.isnan(numbers)
        self._has_numbers = self._is_number.sum(axis=1) > 0

    def second_header(self) -> int | None:
        """The index of a row of new names over numbers, below an empty row and perhaps a title."""
        numeric = 2 * self._is_number.sum(axis=0) > len(self._cells)
        starts = np.flatnonzero(np.diff(self._row_numbers) > 1) + 1
        for start in starts[~self._has_numbers[starts]][:_FOOT_ROWS].tolist():
            for row in range(start, min(start + 2, len(self._cells) - 1)):
                words = self._words(row)
                names = {text for j, text in words.items() if numeric[j]}
                over_numbers = self._has_numbers[row + 1] and not self._has_numbers[row]
                if over_numbers and len(names) > 1 and self._are_lone(row, words, row + 1):
                    return row
        return None

    def extras(self) -> dict[int, str]:
        """Why each such row is skipped, by its index."""
        faults, end = {}, len(self._cells)
        if (header := self.second_header()) is not None:
            reason = f"it belongs to another table, whose header is row {self._row_numbers[header]}"
            faults, end = dict.fromkeys(range(header, end), reason), header
        if end <= _MOST_GROUPED:
            faults |= dict.fromkeys(self._subtotals(end), _SUMMARY)
        return faults | self._foot(np.delete(np.arange(len(self._cells)), list(faults)))

    def _subtotals(self, end: int) -> Iterator[int]:
        """Rows with a word such as "Total" that, wherever it stands, closes a group with its figures."""
        rows_of: dict[str, list[int]] = defaultdict(list)
        for row, column in np.argwhere(~self._is_number[:end, :3]).tolist():
            rows_of[str(self._cells[row, column])].append(row)
        totals = {text: rows for text, rows in rows_of.items() if names_a_total(text)}
        ends = sorted({row for rows in totals.values() for row in rows})
        groups = {row: np.arange(before + 1, row) for before, row in pairwise([-1, *ends])}
        for text, rows in totals.items():
            figures = _BARE if may_name_an_example(text) else _NAMED
            if all(len(groups[row]) > 1 and self._matches(row, groups[row], figures) for row in rows):
                yield from rows

    def _foot(self, rows: Ints) -> dict[int, str]:
        """Totals and notes among the last of these rows."""
        faults: dict[int, str] = {}
        first = max(2, len(rows) - _FOOT_ROWS)
        data = rows[:first]
        wide = len(data) and np.count_nonzero(self._cells[data[-1]] != "") > 1
        last: dict[int, str] = {}  # these count only if no data follows
        for row in rows[first:].tolist():
            words = self._words(row)
            if self._is_named_summary(row, data, words):
                faults[row] = _SUMMARY
            elif self._is_bare_summary(row, data) and self._are_lone(row, words):
                last[row] = _SUMMARY
            elif wide and len(words) == 1 and not self._has_numbers[row] and self._are_lone(row, words):
                last[row] = f"it is a note: {quoted(*words.values())}"
            else:
                data, last = np.append(data, row), {}
        return faults | last

    def _is_named_summary(self, row: int, data: Ints, words: dict[int, str]) -> bool:
        """Max may be a pupil and Average a class, so a name alone counts only at the start of its row."""
        named = [j for j, text in words.items() if names_a_statistic(text) and self._are_lone(row, [j])]
        if not named:
            return False
        leads = names_a_total(words[named[0]]) and not any(map(shown, self._cells[row, : named[0]]))
        if leads and may_name_an_example(words[named[0]]):
            unlike = self._is_unlike(row, data) and self._are_lone(row, words)
            return unlike or self._matches(row, data, _BARE)
        return (leads and self._are_lone(row, words)) or self._matches(row, data, _NAMED)

    def _is_unlike(self, row: int, data: Ints) -> bool:
        """Whether it has a gap where the data has none, a fraction among whole numbers, or a sum or mean."""
        gaps = (self._cells[row] == "") & (self._cells[data] != "").all(axis=0)
        for column in np.flatnonzero(self._is_number[row]).tolist():
            figure, values = self._numbers[row, column], self._numbers[data, column]
            values = values[~np.isnan(values)]
            if len(values) > 2 and figure not in values:
                finer = figure % 1 and not (values % 1).any()
                if finer or np.isclose(figure, [values.sum(), values.mean()]).any():
                    return True
        return bool(gaps.any())

    def _is_bare_summary(self, row: int, data: Ints) -> bool:
        """Sums or means with no word beside them, which can't pass for one more row of data."""
        if len(data) < 5 or not self._matches(row, data, _BARE, exact_wholes=True):
            return False
        unseen = (np.abs(self._numbers[row]) > 0) & ~(self._numbers[data] == self._numbers[row]).any(axis=0)
        return bool(unseen.sum() > 1)

    def _matches(
        self, row: int, group: Ints, statistics: Sequence[Statistic], *, exact_wholes: bool = False
    ) -> bool:
        """Whether its numbers are all one statistic of the group's columns, to the digits shown."""

        def agrees(statistic: Statistic, column: int) -> bool:
            figure, values = float(self._numbers[row, column]), self._numbers[group, column]
            values = values[~np.isnan(values)]
            slack = 1e-9 * abs(figure) + (0 if exact_wholes and figure.is_integer() else _rounding(figure))
            return bool(len(values) and abs(statistic(values) - figure) <= slack)

        columns = np.flatnonzero(self._is_number[row]).tolist()
        return bool(columns) and any(all(agrees(each, j) for j in columns) for each in statistics)

    def _words(self, row: int) -> dict[int, str]:
        texts = {j: shown(self._cells[row, j]) for j in np.flatnonzero(~self._is_number[row]).tolist()}
        return {j: text for j, text in texts.items() if not is_gap(text)}

    def _are_lone(self, row: int, columns: Iterable[int], end: int | None = None) -> bool:
        """Whether no other row up to `end` has the same in any of these columns, as it would with a class."""
        return all((self._cells[:end, j] == self._cells[row, j]).sum() == 1 for j in columns)


def _rounding(figure: float) -> float:
    """Half a unit of its last digit."""
    return 0.5 * 10.0 ** -len(np.format_float_positional(figure).partition(".")[2])
