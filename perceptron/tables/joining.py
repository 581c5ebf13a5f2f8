"""Tables put together: one below another, or labels beside their rows."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ..core.arrays import Ints, read_only
from ..core.dataset import check_size
from ..core.errors import InputError
from .book import Book
from .choices import Choices
from .columns import Column
from .numerals import Notation
from .roles import is_id
from .table import JOINED, Table, read_sheet, unique_names
from .vocabulary import label_rank
from .words import counted, key, quoted


def read_labels(book: Book, sheet: str, table: Table, choices: Choices) -> Table:
    """A table of labels that fits `table`, whether it runs down or across."""
    given = Choices(decimal=choices.decimal, encoding=choices.encoding, include_hidden=choices.include_hidden)
    height, width = book.grid(sheet, choices.encoding).cells.shape
    ways = [replace(given, turn=False), replace(given, turn=True)][:: 1 if height >= width else -1]
    if table.names[:2] == ("0", "1"):  # pandas numbers the columns of both files
        ways.append(replace(given, turn=False, header=1))
    for way in ways:
        with suppress(InputError):
            if _partners(table, labels := read_sheet(book, sheet, way)) is not None:
                return labels
    source = f"Sheet {quoted(sheet)}" if len(book.sheets) > 1 else quoted(book.name)
    count = counted(len(read_sheet(book, sheet, ways[0])), "label")
    raise InputError(
        f"{source} has {count}, but the table has {counted(len(table), 'row')}. Give one for each row."
    )


def with_labels(table: Table, labels: Table, source: str) -> Table:
    rows = _partners(table, labels)
    assert rows is not None
    columns = [column for column in labels.columns if not is_id(column, labels)] or labels.columns[-1:]
    numbered = [f"label {j + 1}" for j in range(len(columns))] if len(columns) > 1 else ["label"]
    named = labels.header and not columns[0].name.isdigit()
    names = unique_names([*table.names, *([column.name for column in columns] if named else numbered)])
    added = (
        replace(
            column,
            name=name,
            cells=read_only(np.append(column.cells, np.array([""], object))[rows]),
            numbers=read_only(np.append(column.numbers, np.nan)[rows]),
            place=(JOINED + j) * (-1 if table.turned else 1),
            given_as_label=True,
        )
        for j, (column, name) in enumerate(zip(columns, names[len(table.names) :], strict=True))
    )
    return replace(table, columns=(*table.columns, *added), guesses=(*table.guesses, source))


def _partners(table: Table, labels: Table) -> Ints | None:
    """The index of each row's label, or −1: by an id that both have, or else row by row."""
    ids = {key(column.name): column for column in labels.columns if labels.header and is_id(column, labels)}
    for column in table.columns:
        if (theirs := ids.get(key(column.name))) and len(set(theirs.written)) == len(labels):
            index_of = {text: index for index, text in enumerate(theirs.written)}
            found = np.array([index_of.get(text, -1) for text in column.written])
            if np.mean(found >= 0) > 0.5:
                return found
    own, other = _with_skipped(table), _with_skipped(labels)
    if len(own) != len(other):
        return None
    index_of_row = {row: index for index, row in enumerate(labels.row_numbers.tolist())}
    partner = dict(zip(own, other, strict=True))
    return np.array([index_of_row.get(partner[row], -1) for row in table.row_numbers.tolist()])


def _with_skipped(table: Table) -> list[int]:
    """A hidden or broken row still has its label, so it keeps its turn."""
    return sorted([*table.row_numbers.tolist(), *(each.row for each in table.skipped if each.example)])


def class_column(tables: Sequence[Table]) -> int | None:
    """The index of a column that has one value on each sheet, and not the same on all."""
    width = len(tables[0].columns)
    named = [j for j in range(width) if label_rank(tables[0].names[j])]
    for j in (*named, width - 1, 0):
        values = [table.columns[j].categories.names for table in tables]
        if all(len(names) == 1 for names in values) and len(set(values)) > 1:
            return j
    return None


def stacked(tables: Sequence[Table]) -> Table:
    """Each sheet's rows are numbered on from the last row of the sheet before."""
    if len(tables) < 2:
        raise InputError("One class on each sheet needs at least two sheets.")
    first = next((table for table in tables if table.header), tables[0])
    tables = [_in_order_of(first, table) for table in tables]
    check_size(sum(map(len, tables)), len(first.columns))
    offsets = np.cumsum([0, *(table.next_row - 1 for table in tables[:-1])]).tolist()
    label = class_column(tables)
    columns = [
        replace(
            column,
            cells=read_only(np.concatenate([table.columns[j].cells for table in tables])),
            numbers=read_only(np.concatenate([table.columns[j].numbers for table in tables])),
            given_as_label=j == label,
        )
        for j, column in enumerate(first.columns)
    ]
    sheets = tuple(table.sheet for table in tables)
    if label is None:
        cells = np.repeat(np.array(sheets, object), list(map(len, tables)))
        name = unique_names([*first.names, "sheet"])[-1]
        columns.append(
            Column(name, cells, np.full(len(cells), np.nan), JOINED, Notation(), given_as_label=True)
        )
    placed = list(zip(tables, offsets, strict=True))
    return replace(
        first,
        sheet=" + ".join(sheets),
        class_sheets=sheets,
        row_numbers=read_only(np.concatenate([table.row_numbers + offset for table, offset in placed])),
        columns=tuple(columns),
        skipped=tuple(
            replace(each, row=each.row + offset) for table, offset in placed for each in table.skipped
        ),
        hidden_rows=tuple(row + offset for table, offset in placed for row in table.hidden_rows),
        hidden_columns=tuple(dict.fromkeys(name for table in tables for name in table.hidden_columns)),
        guesses=(f"one class on each of {len(tables)} sheets", *first.guesses[1:]),
        alternatives=(),
    )


def _in_order_of(first: Table, table: Table) -> Table:
    ours, theirs = list(map(key, first.names)), list(map(key, table.names))
    if len(ours) != len(theirs) or (table.header and sorted(ours) != sorted(theirs)):
        raise InputError(
            f"Sheets {quoted(first.sheet)} and {quoted(table.sheet)} have different columns, "
            "so they can't be classes of one table."
        )
    return replace(table, columns=tuple(map(table.column, first.names))) if table.header else table
