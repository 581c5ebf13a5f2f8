"""A table: named columns, whose rows keep their numbers in the file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Real

import numpy as np

from ..core.arrays import Ints, read_only
from ..core.dataset import MAX_CLASSES, check_size
from ..core.errors import InputError
from .book import TEXT_SHEET, Book
from .choices import GUESS, Choices, pick
from .columns import Column
from .decimals import Numbers, read_numbers
from .extras import Body
from .grid import Cell
from .layout import Layout, Skipped, find_layout
from .words import quoted, tidy

_SHEETS_TRIED = 20  # each costs a pass over the file


@dataclass(frozen=True, eq=False)
class Table:
    sheet: str
    header: int  # its row number, or 0
    decimal: str
    row_numbers: Ints
    columns: tuple[Column, ...]
    skipped: tuple[Skipped, ...]  # rows of the file that are no part of the table, such as totals
    guesses: tuple[str, ...]  # how it was found, in a few words each

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def next_row(self) -> int:
        """The number for a row that is added."""
        return max([int(self.row_numbers.max()), *(each.row for each in self.skipped)]) + 1

    def column(self, name: str) -> Column:
        return self.columns[pick(name, self.names, "column")]

    def rows(self) -> list[list[float | str | None]]:
        return [list(row) for row in zip(*(column.values() for column in self.columns), strict=True)]

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __repr__(self) -> str:
        return f"Table({len(self)} rows, names={self.names})"


def read_table(book: Book, choices: Choices = GUESS) -> Table:
    """The chosen sheet's table, or else the first that looks like data to learn from."""
    if choices.sheet is not None:
        return _read_sheet(book, book.sheets[pick(choices.sheet, book.sheets, "sheet")], choices)
    tables, refusals = [], []
    for sheet in book.sheets[:_SHEETS_TRIED]:
        if len(book.grid(sheet).cells):
            try:
                tables.append(_read_sheet(book, sheet, choices))
            except InputError as refusal:
                if len(book.grid(sheet).cells) > 3:
                    raise  # passing over real data would hide the problem
                refusals.append(refusal)
            if tables and all(_promise(tables[-1])):
                break
    if refusals and not tables:
        raise refusals[0]
    if not tables:
        untried = len(book.sheets) > _SHEETS_TRIED
        raise InputError(f"The first {_SHEETS_TRIED} sheets are empty." if untried else "The file is empty.")
    return max(tables, key=_promise)


def table_from_rows(
    names: Sequence[str],
    rows: Iterable[Sequence[object]],
    row_numbers: Iterable[int | None] | None = None,
    *,
    decimal: str | None = None,
) -> Table:
    """The way back from `Table.rows`. Empty rows are dropped; a row without a number gets the next one."""
    cells = [list(map(_as_cell, row)) for row in rows]
    check_size(len(cells), len(names))
    given = [] if row_numbers is None else list(row_numbers)
    given += [None] * (len(cells) - len(given))
    fresh = iter(range(max(filter(None, given), default=0) + 1, 2**62))
    numbers = [number or next(fresh) for number in given]
    if any(len(row) != len(names) for row in cells) or len(numbers) != len(cells):
        raise InputError("Every row must have a row number, and one cell for each column.")
    kept = [index for index, row in enumerate(cells) if row.count("") < len(row)]
    if not kept:
        raise InputError("The table is empty.")
    header = 0 if list(names) == _default_names(len(names)) else 1
    layout = Layout(
        header,
        [tidy(str(name)) for name in names],
        np.array(cells, object)[kept],
        np.array(numbers)[kept],
        np.arange(len(names)) + 1,
    )
    return _build(TEXT_SHEET, layout, read_numbers(layout.cells, Choices(decimal=decimal).decimal, None), [])


def _as_cell(value: object) -> Cell:
    if isinstance(value, bool | np.bool_):
        return str(value).upper()
    if isinstance(value, float | np.floating):
        return "" if np.isnan(value) else float(value)
    if isinstance(value, Real) and -1e300 < float(str(value)) < 1e300:
        return float(value)
    return "" if value is None else str(value)


def _read_sheet(book: Book, sheet: str, choices: Choices) -> Table:
    grid = book.grid(sheet)
    if not len(grid.cells):
        raise InputError(f"Sheet {quoted(sheet)} is empty.")
    layout = find_layout(grid, choices.header)
    check_size(*layout.cells.shape)
    numbers = read_numbers(layout.cells, choices.decimal, grid.separator)
    body = Body(layout.cells, numbers.values, layout.row_numbers)
    if choices.header is None and (second := body.second_header()) in (1, 2, 3):  # too short to be the data
        return _read_sheet(book, sheet, replace(choices, header=int(layout.row_numbers[second])))
    if extras := body.extras():
        layout, numbers = (
            layout.without(extras),
            replace(numbers, values=np.delete(numbers.values, list(extras), axis=0)),
        )
    guesses = [f"sheet {quoted(sheet)}"] * (len(book.sheets) > 1)
    return _build(sheet, layout, numbers, [*guesses, *layout.guesses])


def _promise(table: Table) -> tuple[bool, bool, bool]:
    """What sets a sheet of data apart from a cover sheet."""
    return (
        len(table) > 1 and len(table.columns) > 1,
        any(column.numeric for column in table.columns),
        any(2 <= c.variety <= min(MAX_CLASSES, c.usable.sum() - 1) for c in reversed(table.columns)),
    )


def _build(sheet: str, layout: Layout, numbers: Numbers, guesses: Sequence[str]) -> Table:
    names = unique_names(layout.names) if layout.header else _default_names(len(layout.names))
    cells, values = read_only(layout.cells), read_only(np.asfortranarray(numbers.values))
    columns = tuple(
        Column(
            name, cells[:, j], values[:, j], int(layout.places[j]), numbers.notations[j], j in layout.asides
        )
        for j, name in enumerate(names)
    )
    mark = ["decimal comma"] if numbers.decimal == "," else ["decimal point"] * numbers.doubted
    rows = read_only(layout.row_numbers)
    return Table(sheet, layout.header, numbers.decimal, rows, columns, layout.skipped, (*guesses, *mark))


def _default_names(count: int) -> list[str]:
    return [f"x{j + 1}" for j in range(count)]


def unique_names(names: list[str]) -> list[str]:
    unique: dict[str, None] = {}
    for place, written in enumerate(names, 1):
        name = stem = written or f"column {place}"
        copy = 1
        while name in unique:
            copy += 1
            name = f"{stem} ({copy})"
        unique[name] = None
    return list(unique)
