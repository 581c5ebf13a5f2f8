"""Telling the row of column names from titles, notes, units and data."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from .columns import is_gap, shown
from .grid import TOP_ROWS, Grid
from .numerals import is_number, to_number
from .vocabulary import label_rank
from .words import key


class Top:
    """The first rows of a sheet, each judged against what its columns hold lower down."""

    def __init__(self, grid: Grid) -> None:
        self._cells, self._row_numbers = grid.cells, grid.row_numbers
        self.rows = [list(map(shown, row)) for row in grid.cells[: 2 * TOP_ROWS].tolist()]
        fills = [len(row) - row.count("") for row in self.rows]
        wide = [row for row, fill in zip(self.rows, fills, strict=True) if fill > 1] or self.rows
        lower = wide[len(wide) // 2 :][:30]
        columns = {j: list(filter(None, cells)) for j, cells in enumerate(zip(*lower, strict=True))}
        self._used = [j for j, cells in columns.items() if 3 * len(cells) > len(lower)]
        self._numeric = {j for j in self._used if _mostly_numbers(columns[j])}
        self._usual_fill = median(map(self._fill, lower))
        counted = [j for j in self._used if j not in self._numeric or j == self._used[-1]]
        self._counts = {j: Counter(key(row[j]) for row in self.rows) for j in counted}

    def header(self) -> int | None:
        """The index of the header, if there is one."""
        candidates: list[int] = []
        for index, row in enumerate(self.rows[:TOP_ROWS]):
            if not self._is_wide(row) or row[0].startswith("@"):  # as in @attribute
                continue
            if self._names_columns(row) and (self._numeric or not candidates or self._starts_block(index)):
                if self._starts_block(index) and all(self._fill(row) >= self._fit(c)[0] for c in candidates):
                    candidates.clear()  # what stood above the empty line was a title
                candidates.append(index)
            elif self._fill(row) >= self._usual_fill and not _is_remark(row):
                break
        best = max(candidates, key=self._fit, default=None)
        return None if best is not None and self._counts_the_rest(best) else best

    def first_data(self, header: int | None) -> int:
        """The index of the first row of data: past a row of units, or else past the titles."""
        if header is None:
            first = next((i for i, row in enumerate(self.rows) if not self._is_title(row)), 0)
            return first + self._counts_the_rest(first)
        units = header + 2 < len(self.rows) and self._is_units(self.rows[header + 1])
        return header + 1 + units

    def names(self, header: int, first_data: int) -> list[str]:
        """Under a name that spans several columns, a second row names each of them."""
        upper = list(map(shown, self._cells[header]))
        if first_data == header + 1:
            return upper
        lower = self.rows[header + 1]
        spanned = {j for j in range(1, len(upper)) if lower[j] and not upper[j] and any(upper[:j])}
        return [lower[j] or name if {j, j + 1} & spanned else name for j, name in enumerate(upper)]

    def _counts_the_rest(self, index: int) -> bool:
        """Whether a row starts with how many rows and inputs follow, as in "120,4" or "4 2 1"."""
        rows, inputs = len(self._cells) - index - 1, len(self._used) - 1
        row = self.rows[index]
        if (
            rows >= 4
            and row[0] == str(rows)
            and self._fill(row) < len(self._used)
            and not row[-1]
            and "".join(row).isdigit()
        ):
            return True  # it is shorter than the rest, too
        counts = row[:2]
        if rows < 4 or sorted(counts) not in (sorted([str(rows), str(n)]) for n in (inputs, inputs + 1)):
            return False
        below = self._cells[index + 1 :, counts.index(str(rows))]
        return all(abs(to_number(shown(cell))) < rows / 2 for cell in below)

    def _fill(self, row: list[str]) -> int:
        return sum(bool(row[j]) for j in self._used)

    def _fit(self, index: int) -> tuple[int, bool, int]:
        """A header names the columns in use, and little else."""
        row = self.rows[index]
        return self._fill(row), not _is_remark(row), row.count("")

    def _is_wide(self, row: list[str]) -> bool:
        return 2 * self._fill(row) > len(self._used) or self._fill(row) > 2

    def _starts_block(self, index: int) -> bool:
        return index > 0 and self._row_numbers[index] - self._row_numbers[index - 1] > 1

    def _recurring(self, row: list[str]) -> int:
        """How many of its words come again in their column, as classes do and names don't."""
        copies = self.rows.count(row) if len(self._used) > 1 else 1  # a header may be repeated
        words = (j for j in self._used if j not in self._numeric and row[j])
        return sum(self._counts[j][key(row[j])] > copies for j in words)

    def _over_numbers(self, row: list[str]) -> tuple[list[float], list[str]]:
        """The numbers and the words that it has in columns of numbers."""
        cells = [row[j] for j in sorted(self._numeric) if not is_gap(row[j])]
        return [to_number(c) for c in cells if is_number(c)], [c for c in cells if not is_number(c)]

    def _names_columns(self, row: list[str]) -> bool:
        numbers, words = self._over_numbers(row)
        recurring = self._recurring(row)
        if not self._numeric:
            return 2 * recurring < self._fill(row) if row is self.rows[0] else not recurring
        if len(words) > len(numbers) + recurring:
            return True
        if recurring or _is_remark(row):
            return False
        # Numbers can be names: years, wavelengths, or the 0, 1, 2 that pandas writes.
        last = self._used[-1]
        if self._counts[last][key(row[last])] > 1:
            return False
        named = any(label_rank(row[j]) for j in self._used) and all(map(float.is_integer, numbers))
        counts_up = len(numbers) > 1 and all(b - a == 1 for a, b in pairwise(numbers)) and len(self.rows) > 9
        return named or (counts_up and (numbers[0] > 1900 or (numbers[0] == 0 and len(numbers) > 2)))

    def _is_units(self, row: list[str]) -> bool:
        numbers, words = self._over_numbers(row)
        return bool(words) and not numbers and not self._recurring(row)

    def _is_title(self, row: list[str]) -> bool:
        numbers, _ = self._over_numbers(row)
        return _is_remark(row) or not (numbers or self._recurring(row) or self._is_wide(row))


def _mostly_numbers(texts: list[str]) -> bool:
    values = [text for text in texts if not is_gap(text)]
    return 2 * sum(map(is_number, values)) >= max(len(values), 1)


def _is_remark(row: list[str]) -> bool:
    """Such as "# made by hand" or "Date:"."""
    first = next(filter(None, row), "")
    return bool(re.match(r"(#|//|%) ?\w|@|.*:$", first)) and not is_gap(first) and not first[1:].isdigit()
