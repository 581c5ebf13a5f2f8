"""A table: named columns, whose rows keep their numbers in the file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Real

import numpy as np

from ..core.arrays import Ints, read_only
from ..core.dataset import check_size
from ..core.errors import InputError
from .across import runs_across
from .book import TEXT_SHEET, Book
from .choices import Answer, Choices, Question, answer, pick
from .columns import Column, shown
from .decimals import Numbers, read_numbers
from .extras import Body
from .grid import Cell, Grid
from .layout import Layout, Skipped, find_layout
from .words import quoted, tidy

JOINED = 1_000_000  # columns that come from elsewhere have places from here on

_TURNED = answer("Turn it: each column is one example", turn=True, header=None)
_WITH_HIDDEN = answer("Include the hidden rows and columns", include_hidden=True)


@dataclass(frozen=True, eq=False)
class Table:
    sheet: str
    header: int  # its row number, or 0
    decimal: str
    row_numbers: Ints
    columns: tuple[Column, ...]
    skipped: tuple[Skipped, ...]  # rows of the file that are no part of the table, such as totals
    guesses: tuple[str, ...]  # how it was found, in a few words each
    encoding: str | None = None  # None unless it came from a text file
    separator: str | None = None  # likewise
    turned: bool = False
    label_sheet: str | None = None
    class_sheets: tuple[str, ...] = ()  # with one class on each; `sheet` then names them all
    hidden_rows: tuple[int, ...] = ()  # left out, and among `skipped` too
    hidden_columns: tuple[str, ...] = ()  # left out
    units: Skipped | None = None  # a row of words between the header and the numbers
    alternatives: tuple[Answer, ...] = ()  # other ways to read the file, should this one show no label

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def next_row(self) -> int:
        """The number for a row that is added."""
        return max([int(self.row_numbers.max()), *(each.row for each in self.skipped)]) + 1

    @property
    def named(self) -> bool:
        """Whether the names are the file's own."""
        return bool(self.header) or list(self.names) != _default_names(len(self.columns))

    def column(self, name: str) -> Column:
        return self.columns[pick(name, self.names, "column")]

    def rows(self) -> list[list[float | str | None]]:
        return [list(row) for row in zip(*(column.values() for column in self.columns), strict=True)]

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __repr__(self) -> str:
        return f"Table({len(self)} rows, names={self.names})"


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


def read_sheet(book: Book, sheet: str, choices: Choices) -> Table:
    whole = book.grid(sheet, choices.encoding)
    if choices.include_hidden:
        whole = replace(whole, hidden_rows=(), hidden_columns=())
    if not len(whole.cells):
        raise InputError(f"Sheet {quoted(sheet)} is empty." if len(book.sheets) > 1 else "The file is empty.")
    if choices.turn:
        whole = whole.turned()
    grid = whole.visible()
    if not len(grid.cells):
        raise Question(f"Everything on sheet {quoted(sheet)} is hidden.", [_WITH_HIDDEN])
    if choices.turn is None and choices.header is None and runs_across(grid):
        raise Question(
            "This table seems to run across the page, with one example in each column. Turn it?",
            [_TURNED, Answer("Each row is one example", {"turn": False})],
        )
    layout = find_layout(grid, choices.header)
    check_size(*layout.cells.shape)
    numbers = read_numbers(layout.cells, choices.decimal, grid.separator)
    body = Body(layout.cells, numbers.values, layout.row_numbers)
    if choices.header is None and (second := body.second_header()) in (1, 2, 3):  # too short to be the data
        return read_sheet(book, sheet, replace(choices, header=int(layout.row_numbers[second])))
    if extras := body.extras():
        layout, numbers = (
            layout.without(extras),
            replace(numbers, values=np.delete(numbers.values, list(extras), axis=0)),
        )
    hidden_rows = tuple(row for row in whole.hidden_rows if row > layout.header)
    hidden = (Skipped(row, "it is hidden", example=True) for row in hidden_rows)
    guesses = [f"{'hidden ' * (sheet in book.hidden_sheets)}sheet {quoted(sheet)}"] * (len(book.sheets) > 1)
    if grid.encoding and not grid.encoding.lower().startswith("utf"):
        guesses.append(f"encoding {grid.encoding}")
    guesses += ["turned"] * bool(choices.turn)
    may_turn = not choices.turn and not grid.names and len(layout.names) > len(layout.cells) > 1
    return replace(
        _build(sheet, layout, numbers, [*guesses, *layout.guesses]),
        skipped=tuple(sorted([*layout.skipped, *hidden])),
        encoding=grid.encoding,
        separator=grid.separator,
        turned=bool(choices.turn),
        hidden_rows=hidden_rows,
        hidden_columns=_hidden_names(whole, layout),
        units=layout.units,
        alternatives=(*[_TURNED] * may_turn, *[_WITH_HIDDEN] * bool(hidden_rows or whole.hidden_columns)),
    )


def _hidden_names(whole: Grid, layout: Layout) -> tuple[str, ...]:
    header = whole.cells[whole.row_numbers == layout.header]
    names = [
        "".join(map(shown, header[:, whole.places == place].ravel())) or f"column {abs(place)}"
        for place in whole.hidden_columns
    ]
    return tuple(unique_names([*layout.names, *names])[len(layout.names) :])


def _build(sheet: str, layout: Layout, numbers: Numbers, guesses: Sequence[str]) -> Table:
    names = (
        unique_names(layout.names)
        if layout.header or any(layout.names)
        else _default_names(len(layout.names))
    )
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
