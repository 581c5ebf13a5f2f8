"""Finding the label: by its name, its form or its place. Where nothing marks one, the user is asked."""

import re
from collections import Counter
from collections.abc import Sequence
from math import isqrt
from statistics import median

import numpy as np

from ..core.dataset import MAX_CLASSES, exam_classes
from ..core.errors import InputError
from .choices import GUESS, Answer, Choices, Question, answer
from .columns import Column
from .outputs import Group, named_outputs, one_hot_at, one_hot_at_end
from .roles import is_comments, is_id, same_classes
from .table import Table
from .targets import guess_targets, predicting
from .vocabulary import label_rank, label_symbols, names_a_trait, stem
from .words import key, quoted

Label = tuple[Column, ...]  # one column, or several that are one label

_CROWD = 16  # among this many like columns, such as pixels, being last marks nothing
_MOST_OFFERED = 4
_SCHOOL_CLASS = re.compile(r"\d\d? ?[A-Za-z]")


def guess_label(table: Table, taken: Sequence[Column] = (), choices: Choices = GUESS) -> Label:
    """It may yet fail `check_label`."""
    columns = _candidates(table, taken)
    if choices.task == "regress":
        return guess_targets(table, columns)
    if choices.exam and is_exam_label(columns[-1]) and not any(is_named(c, table) for c in columns[:-1]):
        return (columns[-1],)
    return _marked(table, columns) or _ask(table, columns, "Nothing marks one column as the label.")


def marked_label(table: Table) -> Label:
    """Empty unless the table has a sound label that needs no question."""
    label = _marked(table, _candidates(table)) if len(table.columns) > 1 else ()
    return label if len(label) > 1 or (label and holds_classes(label[0])) else ()


def is_exam_label(column: Column) -> bool:
    return column.numeric and column.variety == 1 and bool(exam_classes(column.categories.names[0]))


def is_named(column: Column, table: Table) -> bool:
    return label_rank(column.name) > 1 or key(column.name) in label_symbols(table.names)


def check_label(label: Column, table: Table) -> None:
    name = quoted(label.name)
    if not label.usable.any():
        raise InputError(f"No row has a class: {label.fault(0)}.")
    if _is_measurement(label):
        kind = "looks like a measurement" if label.numeric else "can't be the label"
        others = [column for column in _candidates(table) if column is not label]
        _ask(table, others, f"{name} {kind}: it has {label.variety:,} different values.", label)


def holds_classes(column: Column) -> bool:
    most = min(MAX_CLASSES, max(2, 0.75 * column.usable.sum()))
    if not 2 <= column.variety <= most or column.is_dates:
        return False
    filled = 2 * column.usable.sum() >= len(column.cells) or label_rank(column.name) > 1
    return bool(filled) and (not column.numeric or column.variety == 2 or column.whole)


def _candidates(table: Table, taken: Sequence[Column] = ()) -> list[Column]:
    free = [column for column in table.columns if column not in taken] or list(table.columns)
    given = [column for column in free if column.given_as_label]
    return given or [c for c in free if not (c.aside or is_id(c, table) or is_comments(c))] or free


def _marked(table: Table, columns: list[Column]) -> Label:
    """The first kind of mark that the table has decides, also where it leaves a doubt."""
    if len(columns) == 1 and columns[0].given_as_label:
        return (columns[0],)
    filled = [column for column in columns if column.usable.any()] or columns
    outputs = [column for column in named_outputs(table) if column in columns]
    if named := _by_name(table, [column for column in columns if column not in outputs], filled[-1]):
        agreed = all(same_classes(named[-1], other) for other in named[:-1])
        return (named[-1],) if agreed and not _last_may_be_meant(named[-1], filled) else ()
    if any(label_rank(name) > 1 for name in table.hidden_columns):
        return ()
    if len(outputs) > 1:
        group = one_hot_at(outputs)
        return tuple(outputs) if group and group.exact else ()
    if group := one_hot_at_end(filled):
        rest = filled[: -len(group.columns)]
        if filled[0].given_as_label or any(column.variety > 1 for column in rest):
            return group.columns if _is_unrivalled(group, rest, table) else ()
    if (group := one_hot_at(filled)) and len(group.columns) < len(filled) and not _is_plain(filled[-1]):
        rest = filled[len(group.columns) :]
        if _is_unrivalled(group, rest, table) and not table.header:
            return group.columns
        return ()
    hinted = _by_hint(filled)
    if hinted and _last_may_be_meant(hinted, filled):
        return ()
    found = hinted or _odd_name_out(table, filled) or _by_place(filled)
    return (found,) if found and not _is_mere_trait(found, filled) else ()


def _last_may_be_meant(named: Column, columns: list[Column]) -> bool:
    """A "blood type" or a travel "class" may be a feature, before a label with no telling name."""
    last, rank = columns[-1], label_rank(named.name)
    if last is named or not _is_plain(last) or names_a_trait(last.name) or same_classes(named, last):
        return False
    if rank == 1:
        return not _is_alike(last, columns)
    return rank == 2 and named is not columns[0] and not last.numeric and last.variety == 2


def _is_mere_trait(column: Column, columns: list[Column]) -> bool:
    """Sex is the label beside heights and weights, which tell it, but not beside incomes or other classes."""
    if not names_a_trait(column.name):
        return False
    others = [other for other in columns if other is not column]
    return any(map(_is_plain, others)) or not any(_tells(other, column) for other in others if other.numeric)


def _tells(feature: Column, label: Column) -> bool:
    """Whether the classes account for a fair share of the feature's variance."""
    both = feature.usable & label.usable
    values, codes = feature.numbers[both], label.categories.codes[both]
    if not both.any():
        return False
    means = np.bincount(codes, values) / np.maximum(np.bincount(codes), 1)
    return bool(means[codes].var() > 0.2 * values.var())


def _by_name(table: Table, columns: list[Column], last: Column) -> list[Column]:
    """The columns with the surest name. One with a fault is refused for it, and not passed over."""
    symbols = label_symbols(table.names)
    outcomes = [column for column in columns if label_rank(column.name) == 3]
    if outcomes:
        return [column for column in outcomes if holds_classes(column)] or outcomes[-1:]
    # A "class" may be a school class or a travel class, so the later one wins.
    columns = [column for column in columns if column is last or not column.mostly(_SCHOOL_CLASS)]
    kinds = [c for c in columns if label_rank(c.name) == 2 and (holds_classes(c) or c is last)]
    letters = [c for c in columns if key(c.name) in symbols and (holds_classes(c) or c is last)]
    sound = [column for column in (*letters, *kinds) if holds_classes(column)]
    return (sound or ([] if _by_hint(columns) else kinds or letters))[-1:]


def _by_hint(columns: list[Column]) -> Column | None:
    """A name such as "type" is as often a feature's, so it gives way to a last column of two values."""
    hinted = [column for column in columns if label_rank(column.name) == 1 and holds_classes(column)]
    if not hinted or (holds_classes(columns[-1]) and columns[-1].variety == 2 and columns[-1] not in hinted):
        return None
    return max(reversed(hinted), key=_is_plain)


def _is_unrivalled(group: Group, rest: list[Column], table: Table) -> bool:
    """One-hot columns can as well be features, beside a label that has no telling name."""
    family = Counter(stem(column.name) for column in rest)
    rivals = [
        column
        for column in rest
        if _is_plain(column) and (not column.numeric or (table.header and family[stem(column.name)] == 1))
    ]
    not_gate = len(group.columns) == 2 and len(rest) == 1 and rest[0].variety == 2
    return group.exact and not rivals and not not_gate and not names_a_trait(group.columns[0].name)


def _odd_name_out(table: Table, columns: list[Column]) -> Column | None:
    """As "digit" beside p0 to p63."""
    stems = Counter(stem(column.name) for column in columns)
    odd = [column for column in columns if stems[stem(column.name)] == 1 and column.variety > 1]
    if not table.header or len(odd) != 1 or len(columns) < 3:
        return None
    (column,) = odd
    if column is columns[-1] or (len(columns) >= _CROWD and _is_alike(columns[-1], columns)):
        coded = not column.numeric or column.variety == 2 or _is_coded(column)
        return column if coded and not _is_measurement(column) and not column.is_dates else None
    return column if _is_plain(column) and not _is_plain(columns[-1]) else None


def _by_place(columns: list[Column]) -> Column | None:
    first, last = columns[0], columns[-1]
    if not last.numeric and last.variety == 1 and not any(_is_words(column) for column in columns):
        return last  # more likely a label with one class, and so refused, than a column to pass over
    crowd = len(columns) >= _CROWD
    beside_a_square = crowd and isqrt(len(columns) - 1) ** 2 == len(columns) - 1
    digits = beside_a_square and holds_classes(first) and first.numeric and _is_coded(first)
    first_stands_out = (_is_plain(first) or digits) and not _is_alike(first, columns)
    if _is_plain(last) and not _is_alike(last, columns):
        # It may be a count, or one more of many features in words.
        doubtful = (
            last.variety > 10
            if last.numeric
            else crowd and not first.numeric and first.variety == 2 < last.variety
        )
        return None if first_stands_out and doubtful else last
    if _is_plain(last):
        if first_stands_out and len(columns) > 3:
            return first if last.variety > 2 else None
        if crowd:
            return last if beside_a_square or _is_in_blocks(last) else None
        return last if last.variety == 2 or not last.numeric or _is_in_blocks(last) else None
    beside_switches = len(columns) > 4 and columns[-2].variety == 2 and _is_alike(columns[-2], columns)
    if beside_switches and 2 < last.variety <= MAX_CLASSES and (not last.numeric or _is_coded(last)):
        return last  # such as one picture of each letter
    if first_stands_out:
        return first
    plain = [column for column in columns if _is_plain(column)]
    words = [column for column in plain if not column.numeric]
    if len(words) == 1:
        return words[0]
    repeated = holds_classes(last) and last.variety <= min(5, len(last.cells) / 3)  # such as 10, 20, 30
    return last if repeated and not plain and not _is_alike(last, columns) else None


def _is_words(column: Column) -> bool:
    return not column.numeric and holds_classes(column)


def _is_plain(column: Column) -> bool:
    """Whether its values are such as classes have: a few words, two numbers, or 0, 1, 2 and so on."""
    if not holds_classes(column) or not column.numeric:
        return holds_classes(column)
    counts = np.bincount(column.categories.codes[column.usable])
    if column.variety == 2:  # a pixel that is seldom lit has two values too
        return _is_coded(column) or bool(counts.min() >= 0.1 * counts.sum())
    even = counts.min() >= max(2, counts.max() / 3)
    return _is_coded(column) and bool(column.variety <= 5 or even or _is_in_blocks(column))


def _is_coded(column: Column) -> bool:
    """Whether it counts from −1, 0 or 1, with hardly a number missing."""
    low, high = np.nanmin(column.numbers), np.nanmax(column.numbers)
    return column.whole and bool(-1 <= low <= 1 and high - low <= column.variety)


def _is_in_blocks(column: Column) -> bool:
    """Whether the rows are sorted by it."""
    codes = column.categories.codes[column.usable]
    return bool(np.count_nonzero(np.diff(codes)) < column.variety and np.bincount(codes).min() >= 2)


def _is_alike(column: Column, columns: list[Column]) -> bool:
    """Whether most other columns hold much the same values, as pixels, votes and coordinates do."""
    others = [other for other in columns if other is not column and other.variety > 1]
    sample = others[:: len(others) // 50 + 1]
    if not sample or column.variety > MAX_CLASSES:
        return False
    own = set(column.categories.names)

    def resembles(other: Column) -> bool:
        if column.variety > 5 and len(columns) < _CROWD and column.whole and other.whole:
            return other.variety <= 2 * column.variety and 2 * len(own & set(other.categories.names)) > len(
                own
            )
        slack = column.variety // 3
        return other.variety <= column.variety + slack and len(own ^ set(other.categories.names)) <= slack

    if 2 * sum(map(resembles, sample)) > len(sample):
        return True
    # In a crowd of pixels that are mostly 0, one at the edge has few values, and is even more often 0.
    if len(columns) < _CROWD or not column.numeric or not all(o.numeric and o.whole for o in sample):
        return False
    return _blank_share(column) > 0.9 and median(map(_blank_share, sample)) > 0.2


def _blank_share(column: Column) -> float:
    return float(np.mean(column.numbers == 0))


def _is_measurement(column: Column) -> bool:
    if column.variety > MAX_CLASSES:
        return True
    if not column.numeric or column.variety <= max(2, column.usable.sum() / 2):
        return False
    return not (column.whole and np.nanmin(column.numbers) >= -1 and np.nanmax(column.numbers) <= MAX_CLASSES)


def _ask(table: Table, columns: list[Column], why: str, refused: Column | None = None) -> Label:
    groups = [tuple(named_outputs(table))]
    groups += [group.columns for group in (one_hot_at_end(columns), one_hot_at(columns)) if group]
    answers = [_together(group) for group in dict.fromkeys(groups) if 1 < len(group) < len(table.columns)]
    edges = (*columns[-1:], *columns[:1])
    likely = [
        c for c in columns if (holds_classes(c) or (c in edges and c.variety > 1)) and not _is_measurement(c)
    ]
    likely.sort(
        key=lambda c: (
            not is_named(c, table) and c not in groups[0],
            not _is_plain(c),
            names_a_trait(c.name),
            c not in edges,
            c.numeric,
            c.variety,
            -abs(c.place),
        )
    )
    if len(columns) >= _CROWD:
        likely = [column for column in likely if column in edges or not _is_alike(column, columns)]
    answers += [answer(f"{quoted(c.name)} is the label", label=c.name) for c in likely[:_MOST_OFFERED]]
    numbers = [c for c in ([refused] if refused else columns[-1:]) if c.numeric and c.variety > 2]
    offers = [predicting(column) for column in numbers if not column.is_dates]
    if answers:
        answers = [*offers, *answers] if refused else [*answers, *offers]
        raise Question(f"{why} Which column holds the classes?", [*answers, *table.alternatives])
    if columns and _is_measurement(columns[-1]) and columns[-1].numeric and "measurement" not in why:
        why += f" {quoted(columns[-1].name)} looks like a measurement."
    elif columns and columns[-1].variety > MAX_CLASSES and not columns[-1].numeric:
        why += f" {quoted(columns[-1].name)} has {columns[-1].variety:,} different values."
    label = f"a label of 2 to {MAX_CLASSES} classes, such as yes and no"
    ways = (
        f"You can predict a number. To classify instead, add {label}, as a column or in a second file."
        if offers
        else f"A perceptron needs {label}. Add such a column, or give the labels in a second file."
    )
    raise Question(f"{why} {ways}", [*offers, *table.alternatives])


def _together(group: Label) -> Answer:
    ends = f"{quoted(group[0].name)} {'and' if len(group) == 2 else 'to'} {quoted(group[-1].name)}"
    return answer(f"{ends} are one label", label_columns=[column.name for column in group])
