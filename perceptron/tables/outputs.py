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
            values = column.numbers[column.usable]
            if not column.numeric or not np.isin(values, (on, off)).all():
                break
            count += np.where(column.usable, column.numbers == on, np.nan)
            whole = count[~np.isnan(count)]
            lit += bool((values == on).any())
            if not len(whole) or np.mean(whole > 1) > 0.05:
                break
            if lit > 1 and (share := float(np.mean(whole == 1))) > best_share:
                best, best_share = size, share
        if best_share == 1 or (best and len(count) >= 12 and _are_spread(columns[:best], on)):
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
    switches = all(column.numeric and column.variety <= 2 for column in columns)
    numbered = all(re.fullmatch(r"(x|label )\d+", column.name) for column in columns) and not table.header
    if switches and np.mean(on[usable].sum(axis=1) == 1 if usable.any() else 0) >= 0.9:
        names = [str(j + 1) if numbered else column.name for j, column in enumerate(columns)]
        cells = np.array(names, object)[on.argmax(axis=1)]
        usable &= on.sum(axis=1) == 1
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
