"""Guessing which columns are features, and why the others are not."""

import re
from collections.abc import Sequence

import numpy as np

from ..core.dataset import MAX_CLASSES
from .columns import Column
from .outputs import one_hot_at, siblings
from .table import Table
from .vocabulary import (
    label_rank,
    names_a_comment,
    names_a_counter,
    names_a_measure,
    names_a_person,
    names_an_id,
    stem,
)
from .words import key

_LONG_COUNT = 15  # a column that counts up for this many rows is a row number
_SHORT_COUNT = 6  # enough where it starts at 100 or more
_HAS_FIGURES = re.compile(r"\W*\d.*")


def giveaways(table: Table, label: Column, parts: Sequence[Column]) -> dict[Column, str]:
    """Columns that would put the answer among the inputs, each with the reason. `parts` make up `label`."""
    others = [column for column in table.columns if column not in parts]
    found = dict.fromkeys(siblings(label, table), "another column of the label")
    found |= {column: "it came with the labels" for column in others if column.given_as_label}
    if label.usable.sum() < 2 * label.variety:
        return found
    many = label.variety > 2 and label.usable.sum() >= 4 * label.variety
    # Among switches, one may well decide the class. A lone one that does so in every row is a copy.
    lone_switch = (
        label.usable.sum() >= _LONG_COUNT and len(others) > 2 and sum(c.variety == 2 for c in others) == 1
    )
    copied = (many and not label.numeric) or (label.variety == 2 and lone_switch)
    for j, column in enumerate(others):
        named = label_rank(column.name) > 1 or (len(label.name) > 2 and key(label.name) in key(column.name))
        if (named or copied) and same_classes(column, label):
            found[column] = "it repeats the label"
        block = others[j : j + label.variety]
        if (named or many) and column.variety == 2 and _spell_out(block, label):
            found |= dict.fromkeys(block, "it repeats the label")
    return found


def same_classes(one: Column, other: Column) -> bool:
    """Whether one is the other under other names."""
    if one.variety != other.variety:
        return False
    both = one.usable & other.usable
    pairs = one.categories.codes[both] * other.variety + other.categories.codes[both]
    return len(np.unique(pairs)) == one.variety


def _spell_out(block: Sequence[Column], label: Column) -> bool:
    """Whether these columns are the label as one-hot."""
    group = one_hot_at(block) if len(block) == label.variety else None
    if not group or not group.exact or len(group.columns) < len(block):
        return False
    return all(len(np.unique(label.categories.codes[column.numbers > 0.5])) == 1 for column in block)


def guess_features(table: Table, others: Sequence[Column]) -> list[Column]:
    usable = [column for column in others if not objection(column, table)]
    numeric = [column for column in usable if column.numeric]
    if len(numeric) >= 2:
        return numeric
    # A lone feature that happens to read 1, 2, 3, 4 is not an id.
    return usable or [c for c in others if c.numeric and is_id(c, table) and not names_an_id(c.name)][-1:]


def objection(column: Column, table: Table) -> str | None:
    """Why a column is not a feature unless the user asks for it."""
    filled = int(column.usable.sum())
    if not filled:
        return "formulas with no saved value" if column.has_unsaved_formulas else "empty"
    if is_id(column, table):
        return "an id"
    if column.aside:
        return "beside the table"
    if 2 * filled < len(table):
        return "mostly empty"
    if column.is_dates:
        return "dates or times"
    if column.numeric:
        return None
    if is_comments(column):
        return "comments"
    stray = np.flatnonzero(column.usable & np.isnan(column.numbers))
    figures = 3 * len(stray) <= 2 * filled or column.mostly(_HAS_FIGURES)
    if len(stray) and figures and 2 * column.variety > filled:  # measurements, not categories
        return f"in row {table.row_numbers[stray[0]]}, {column.fault(stray[0])}"
    if column.variety == 1:
        return "the same word in every row"
    if column.variety > MAX_CLASSES or column.variety == filled > 2:
        return "too many different words"
    return None


def is_id(column: Column, table: Table) -> bool:
    filled = column.usable.sum()
    if names_an_id(column.name):  # of a few values, it is the id of a class
        return (column.whole or not column.numeric) and (
            2 * column.variety > filled or column.variety > MAX_CLASSES
        )
    if not column.whole or 2 * column.variety <= filled:
        return False
    numbers = column.numbers[column.usable]
    distinct, rises = column.variety == len(numbers) > 2, bool((np.diff(numbers) > 0).all())
    counts_up = distinct and np.ptp(numbers) + 1 <= 1.1 * len(numbers)
    first = column is next(other for other in table.columns if other.numeric)
    long_codes = np.median(numbers) >= 1e5 and np.mean(numbers % 10 == 0) < 0.3
    if names_a_person(column.name) and distinct and first:
        return True
    if names_a_counter(column.name):
        return bool(
            counts_up or (first and distinct and (long_codes or (rises and len(numbers) >= _LONG_COUNT)))
        )
    in_family = (
        table.header and sum(stem(name) == stem(column.name) for name in table.names) > 1 if counts_up else 0
    )
    if names_a_measure(column.name) or in_family:
        return False
    if counts_up and numbers.min() >= 100:
        return len(numbers) >= (_SHORT_COUNT if rises else _LONG_COUNT)
    unnamed_codes = column.name == "x1" and long_codes and column.variety >= 0.9 * len(numbers)
    return len(numbers) >= _LONG_COUNT and bool(
        (first and counts_up and rises and numbers[0] >= 0) or unnamed_codes
    )


def is_comments(column: Column) -> bool:
    """Remarks that are all filled in with a few words, such as Passed and Failed, are classes."""
    if column.numeric or not names_a_comment(column.name):
        return False
    return column.variety > 6 or bool(column.usable.mean() < 0.9)
