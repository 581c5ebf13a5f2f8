"""Changed cells, laid over a table. The file stays as it is, so it can still be read another way."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ..core.arrays import Ints, read_only
from ..core.dataset import check_size
from ..core.errors import InputError
from .columns import Column, shown
from .numerals import to_number
from .table import JOINED, Table, unique_names
from .typed import AmbiguousNumber, number_or_nan
from .words import quoted, tidy


@dataclass(frozen=True)
class Edit:
    sheet: str  # as in `Table.sheet`
    row: int  # as in `Table.row_numbers`; past the end it adds a row, and in the header it renames a column
    column: int  # as in `Column.place`
    text: str


def edited(table: Table, edits: Iterable[Edit]) -> Table:
    """Of two edits to one cell, the later wins. Edits to cells outside this table have no effect."""
    changes = _by_column(table, edits)
    header = 0 if table.header in table.row_numbers else table.header  # typed rows may be numbered from 1
    names = [changes[column.place].pop(header, column.name) for column in table.columns]
    touched = sorted({row for texts in changes.values() for row in texts})
    last = table.row_numbers.max()
    added = [row for row in touched if row > last]
    check_size(len(table) + len(added), len(table.columns))
    row_numbers = np.append(table.row_numbers, added).astype(np.int64)
    found = np.flatnonzero(np.isin(row_numbers, touched))
    index_of = dict(zip(row_numbers[found].tolist(), found.tolist(), strict=True))
    columns = [_with_texts(column, changes[column.place], index_of, len(added)) for column in table.columns]
    if emptied := [i for i in index_of.values() if not any(shown(column.cells[i]) for column in columns)]:
        kept: Ints = np.delete(np.arange(len(row_numbers)), emptied)
        if not len(kept):
            raise InputError("The table is empty.")
        row_numbers, columns = row_numbers[kept], [column.at(kept) for column in columns]
    named = zip(columns, unique_names(names), strict=True)
    renamed = tuple(column if column.name == name else replace(column, name=name) for column, name in named)
    return replace(table, row_numbers=read_only(row_numbers), columns=renamed)


def _by_column(table: Table, edits: Iterable[Edit]) -> dict[int, dict[int, str]]:
    """A turned table's places are negative, so an edit finds its cell whichever way the table stands."""
    changes: dict[int, dict[int, str]] = defaultdict(dict)
    places = {column.place for column in table.columns}
    for edit in edits:
        row, place = edit.row, edit.column
        if place not in places and abs(place) < JOINED:
            row, place = abs(place), (row if place < 0 else -row)
        if edit.sheet == table.sheet and place in places and row > 0:
            changes[place][row] = tidy(edit.text)
    return changes


def _with_texts(column: Column, texts: dict[int, str], index_of: dict[int, int], added: int) -> Column:
    if not texts and not added:
        return column  # with all that is already known about it
    cells = np.append(column.cells, np.full(added, "", object))
    numbers = np.append(column.numbers, np.full(added, np.nan))
    for row, text in texts.items():
        index = index_of.get(row)
        if index is None or [text] == column.texts(index, index + 1):
            continue
        cells[index] = text
        try:
            numbers[index] = number_or_nan(text, column)
        except AmbiguousNumber as doubt:
            if column.numeric or not column.usable.any():
                raise InputError(f"In row {row} of {quoted(column.name)}, {doubt}") from doubt
            numbers[index] = to_number(text)  # among words, it is a word
    return replace(column, cells=read_only(cells), numbers=read_only(numbers))
