"""A label that is spread over several columns, as one-hot or as a code."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ..core.arrays import Bools
from .columns import Column
from .numerals import Notation
from .table import Table
from .vocabulary import names_outputs, stem

_ON_AND_OFF = ((1, 0), (1, -1), (0.9, 0.1))
_FORGIVING = 12  # with this many rows, a faulty one doesn't hide the pattern


@dataclass(frozen=True)
class Group:
    """Neighbouring columns of which, as a rule, one is on in each row."""

    columns: tuple[Column, ...]
    exact: bool  # in every row


def one_hot_at(columns: Sequence[Column]) -> Group | None:
    """The group that starts at the first of these columns."""
    for on, off in _ON_AND_OFF:
        count = np.zeros(len(columns[0].cells) if columns else 0)
        best, best_share, lit = 0, 0.6, 0
        for size, column in enumerate(columns, 1):
            if not column.numeric:
                break
            slip = np.where(column.usable, 2, np.nan)  # any other value spoils its row, and a gap excuses it
            count += np.where(np.isin(column.numbers, (on, off)), column.numbers == on, slip)
            whole = count[~np.isnan(count)]
            lit += bool((column.numbers == on).any())
            if not len(whole) or np.sum(whole > 1) > max(0.05 * len(whole), len(whole) >= _FORGIVING):
                break
            if lit > 1 and (share := float(np.mean(whole == 1))) > best_share:
                best, best_share = size, share
        if best_share == 1 or (best and len(count) >= _FORGIVING and _are_spread(columns[:best], on)):
            return Group(tuple(columns[:best]), best_share == 1)
    return None


def one_hot_at_end(columns: Sequence[Column]) -> Group | None:
    group = one_hot_at(columns[::-1])
    return group and Group(group.columns[::-1], group.exact)


def named_outputs(table: Table) -> list[Column]:
    """Neighbours such as y1, y2, y3 or class_cat, class_dog, each of two values at most."""
    for _, alike in groupby(table.columns, lambda column: stem(column.name)):
        family = list(alike)
        named = len(family) > 1 and names_outputs(family[0].name, table.names)
        if named and all(column.numeric and column.variety <= 2 for column in family):
            return family
    return []


def siblings(label: Column, table: Table) -> list[Column]:
    """The other columns of the same label."""
    groups = [named_outputs(table)]
    for group in one_hot_at_end(table.columns), one_hot_at(table.columns):
        if group and group.exact and 2 < len(group.columns) < len(table.columns):
            groups.append(list(group.columns))
    return [column for group in groups if label in group for column in group if column is not label]


def as_one_label(columns: Sequence[Column], table: Table) -> Column:
    """One-hot columns give their names to the classes. Of other columns, each combination is a class."""
    usable: Bools = np.logical_and.reduce([column.usable for column in columns])
    on = np.column_stack([column.numbers > 0.5 for column in columns])
    switched = np.logical_and.reduce([np.isin(column.numbers, _ON_AND_OFF) for column in columns])
    one_hot = switched & (on.sum(axis=1) == 1)
    numbered = all(re.fullmatch(r"(x|label )\d+", column.name) for column in columns) and not table.header
    if one_hot.sum() >= 0.9 * usable.sum():
        names = [str(j + 1) if numbered else column.name for j, column in enumerate(columns)]
        cells = np.array(names, object)[on.argmax(axis=1)]
        usable &= one_hot
    else:
        parts = (np.array([*c.categories.names, ""], object)[c.categories.codes] for c in columns)
        cells = np.array([f"[{' '.join(row)}]" for row in zip(*parts, strict=True)], object)
    cells[~usable] = ""
    name = next(
        name
        for name in ("class", "label", f"class of {columns[0].name}")
        if name not in table.names or " " in name
    )
    return Column(name, cells, np.full(len(cells), np.nan), 0, Notation())


def _are_spread(columns: Sequence[Column], on: float) -> bool:
    """Two lopsided columns are seldom on together, by mere chance."""
    shares = sorted(float(np.mean(column.numbers == on)) for column in columns)
    return 1 - shares[-1] >= 0.3 and sum(shares[:-1]) >= 0.2
