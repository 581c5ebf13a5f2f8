"""Telling a table that has one example in each column."""

from statistics import median

from .columns import is_gap, shown
from .grid import TOP_ROWS, Grid
from .numerals import is_number, to_number
from .vocabulary import label_rank, label_symbols
from .words import key

_ENOUGH = 2_000  # columns to judge by


def runs_across(grid: Grid) -> bool:
    height, width = grid.cells.shape
    if height >= min(width, 2 * TOP_ROWS) or grid.names:
        return False
    turned = grid.turned().cells[:_ENOUGH]
    rows = [list(map(shown, row)) for row in turned[(turned != "").any(axis=1)].T.tolist()]
    if not 1 < len(rows) < len(rows[0]):
        return False
    names = [row[0] for row in rows]
    if len(set(names)) == len(names) and not any(map(is_number, names)):
        symbols = label_symbols(names)
        if any(_holds_classes(row[1:]) for row in rows if label_rank(row[0]) > 1 or key(row[0]) in symbols):
            return True
        rows = [row[1:] for row in rows]
    return (
        _is_truth_table(rows) or _labels_the_rest(rows[-1], rows[:-1]) or _labels_the_rest(rows[0], rows[1:])
    )


def _holds_classes(row: list[str]) -> bool:
    return not any(map(is_gap, row)) and 2 <= len(set(row)) <= len(row) / 2


def _labels_the_rest(row: list[str], rest: list[list[str]]) -> bool:
    """Whether a row has a few words or whole numbers, and the rest have numbers of far more values."""
    if not _holds_classes(row) or not all(is_number(cell) for other in rest[-2:] for cell in other):
        return False
    if not any(map(is_number, row)):
        return True
    whole = all(to_number(cell).is_integer() for cell in row)
    return whole and 2 * len(set(row)) <= median(len(set(other)) for other in rest)


def _is_truth_table(rows: list[list[str]]) -> bool:
    """Whether the columns list every combination of two values."""
    inputs = rows[:-1]
    two_valued = len(inputs) > 1 and len({cell for row in inputs for cell in row}) == 2
    return two_valued and len(set(zip(*inputs, strict=True))) == len(rows[0]) == 2 ** len(inputs)
