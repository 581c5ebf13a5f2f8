"""Choosing the sheet, and making one table of several: a class on each sheet, or the labels kept apart."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ..core.dataset import MAX_CLASSES
from ..core.errors import InputError
from .book import Book
from .choices import GUESS, Choices, answer, pick
from .columns import shown
from .grid import TOP_ROWS, Grid
from .joining import class_column, read_labels, stacked, with_labels
from .labels import holds_classes, is_named, marked_label
from .numerals import is_number
from .outputs import one_hot_at
from .roles import is_id
from .table import Table, read_sheet
from .vocabulary import names_a_part, names_labels
from .words import quoted

_SHEETS_TRIED = 20  # each costs a pass over the file
_FEW_SHEETS = 3


def read_table(book: Book, choices: Choices = GUESS, labels: Book | None = None) -> Table:
    """The chosen sheet's table, or else the first that looks like data. `labels` is a second file."""
    if choices.class_per_sheet:
        return stacked(list(_tables(book, _visible(book), choices)))
    table = _one_sheet(book, choices)
    if labels:
        sheet = _sheet_named(labels, choices.label_sheet) if choices.label_sheet else labels.sheets[0]
        source = f"labels from {quoted(labels.name)}"
        return with_labels(table, read_labels(labels, sheet, table, choices), source)
    if choices.label_sheet:
        sheet = _sheet_named(book, choices.label_sheet)
        return _with_sheet(table, read_labels(book, sheet, table, choices))
    label = marked_label(table) if len(_visible(book)) > 1 else None
    if label is None or (label and is_named(label[0], table)):
        return table
    if choices.label_sheet is None and (found := _label_sheet(book, table, choices, has_label=bool(label))):
        return _with_sheet(table, found)
    if choices.class_per_sheet is None and (not label or table.columns[-1].variety == 1):
        return _with_other_classes(book, table, choices)
    return table


def read_new_rows(book: Book, choices: Choices = GUESS) -> Table:
    """Rows to predict. They need no label, so none is looked for on other sheets."""
    return _one_sheet(book, choices)


def _sheet_named(book: Book, name: str) -> str:
    return book.sheets[pick(name, book.sheets, "sheet")]


def _visible(book: Book) -> list[str]:
    return [sheet for sheet in book.sheets if sheet not in book.hidden_sheets]


def _tables(book: Book, sheets: Sequence[str], choices: Choices) -> Iterator[Table]:
    if len(sheets) > MAX_CLASSES:
        raise InputError(f"The workbook has {len(sheets):,} sheets. The most is {MAX_CLASSES} classes.")
    filled = [sheet for sheet in sheets if len(book.grid(sheet).cells)]
    with_numbers = [sheet for sheet in filled if _has_numbers(book.grid(sheet))]  # the others are notes
    return (read_sheet(book, sheet, choices) for sheet in with_numbers or filled)


def _has_numbers(grid: Grid) -> bool:
    return any(is_number(shown(cell)) for cell in grid.cells[:TOP_ROWS].ravel().tolist())


def _one_sheet(book: Book, choices: Choices) -> Table:
    if choices.sheet is not None:
        return read_sheet(book, _sheet_named(book, choices.sheet), choices)
    tables: list[Table] = []
    refusals = []
    for sheet in book.sheets[:_SHEETS_TRIED]:
        if sheet in book.hidden_sheets and any(all(_promise(table)[:2]) for table in tables):
            break
        if height := len(book.grid(sheet, choices.encoding).cells):
            try:
                tables.append(read_sheet(book, sheet, choices))
            except InputError as refusal:
                if height > 3 or len(book.sheets) == 1:
                    raise  # passing over real data would hide the problem
                refusals.append(refusal)
            if len(book.sheets) == 1:
                return tables[0]
            if tables and all(_promise(tables[-1])):
                break
    if refusals and not any(all(_promise(table)[:2]) for table in tables):
        raise refusals[0]
    if not tables:
        untried = len(book.sheets) > _SHEETS_TRIED
        raise InputError(f"The first {_SHEETS_TRIED} sheets are empty." if untried else "The file is empty.")
    return max(tables, key=_promise)


def _promise(table: Table) -> tuple[bool, bool, bool]:
    """What sets a sheet of data apart from a cover sheet, or from a sheet of labels."""
    return (
        len(table) > 1 and len(table.columns) > 1 and not _is_only_labels(table),
        any(column.numeric for column in table.columns),
        any(holds_classes(c) and c.variety < c.usable.sum() for c in reversed(table.columns)),
    )


def _is_only_labels(table: Table) -> bool:
    columns = [column for column in table.columns if not is_id(column, table)]
    if len(columns) == 1:
        return holds_classes(columns[0]) and (len(table.columns) == 1 or names_labels(table.sheet))
    group = one_hot_at(columns)
    return bool(group and group.exact and len(group.columns) == len(columns))


def _label_sheet(book: Book, table: Table, choices: Choices, *, has_label: bool) -> Table | None:
    """A sheet with nothing but a class for each row. It needs a telling name to beat the table's own."""
    others = [sheet for sheet in _visible(book)[:_SHEETS_TRIED] if sheet != table.sheet]
    if has_label and len(others) >= _FEW_SHEETS:
        others = list(filter(names_labels, others))
    for sheet in sorted(others, key=names_labels, reverse=True):
        try:
            labels = read_labels(book, sheet, table, choices)
        except InputError:
            if names_labels(sheet, surely=True) and not has_label and len(book.grid(sheet).cells):
                raise
            continue
        named = names_labels(sheet) or is_named(labels.columns[-1], labels)
        if _is_only_labels(labels) and (named or not has_label):
            return labels
    return None


def _with_sheet(table: Table, labels: Table) -> Table:
    joined = with_labels(table, labels, f"labels from sheet {quoted(labels.sheet)}")
    return replace(joined, label_sheet=labels.sheet)


def _with_other_classes(book: Book, table: Table, choices: Choices) -> Table:
    """Sheets of one shape are classes if a column or their names say so. Otherwise that is only offered."""
    with suppress(InputError):
        tables = list(_tables(book, _visible(book), choices))
        whole = stacked(tables)
        by_name = not any(names_a_part(each.sheet) or marked_label(each) for each in tables)
        if choices.sheet is None and (class_column(tables) is not None or by_name):
            return whole
        offer = answer("Each sheet is one class", class_per_sheet=True, sheet=None)
        return replace(table, alternatives=(offer, *table.alternatives))
    return table
