"""From a table to a Dataset, with an account of every guess and every row left behind."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..core.arrays import Bools, Floats
from ..core.dataset import ONE_HOT, Dataset, check_size, exam_classes
from ..core.errors import InputError
from .book import Book, open_book
from .choices import GUESS, Choices, Question, pick
from .columns import Column, category_key
from .labels import Label, check_label, guess_label, is_exam_label
from .layout import Skipped
from .outputs import as_one_label
from .roles import giveaways, guess_features, objection
from .sheets import read_table
from .table import Table
from .targets import check_target, other_targets
from .words import counted, key, listing, quoted

_POSITIVE_WORDS = {"+", "ja", "да"}  # the alphabet would put these first


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    dataset: Dataset
    choices: Choices  # with every guess filled in
    all_classes: tuple[str, ...]
    skipped: tuple[Skipped, ...]
    left_out: Mapping[str, str]  # column name → why

    @property
    def summary(self) -> str:
        """One line of plain text."""
        dataset, features = self.dataset, self.choices.features or ()
        classes = f"{len(dataset.classes)} classes" if dataset.classes else "regression"
        if len(dataset.classes) == 2:
            classes = f"{quoted(dataset.class_names[1])} is positive"
        parts = [
            counted(len(dataset), "row") + (f" ({len(self.skipped):,} skipped)" if self.skipped else ""),
            *self.table.guesses,
            f"label {listing(self.choices.label_columns or [dataset.label], most=3)} ({classes})",
            f"features {listing(features)}" if len(features) <= 3 else counted(len(features), "feature"),
        ]
        if unused := [name for name in self.left_out if name not in self.table.hidden_columns]:
            parts.append(f"left out {listing(unused, most=3)}")
        hidden = [counted(len(self.table.hidden_rows), "row")] * bool(self.table.hidden_rows)
        if hidden := hidden + [listing(self.table.hidden_columns, most=3)] * bool(self.table.hidden_columns):
            parts.append(f"hidden, so left out: {' and '.join(hidden)}")
        return " · ".join(parts)


def read(
    name: str, content: bytes, choices: Choices = GUESS, *, labels: Book | None = None, language: str = ""
) -> Reading:
    return interpret(read_table(open_book(name, content, language), choices, labels), choices)


def interpret(table: Table, choices: Choices = GUESS) -> Reading:
    if len(table.columns) < 2:
        raise Question(
            "The table has only one column. It needs at least one feature and a label.", table.alternatives
        )
    parts = _label(table, choices)
    return (_with_numbers if choices.task == "regress" else _with_classes)(table, parts, choices)


def _with_classes(table: Table, parts: Label, choices: Choices) -> Reading:
    label = parts[0] if len(parts) == 1 else as_one_label(parts, table)
    check_label(label, table)
    barred = giveaways(table, label, parts)
    features = _features(table, parts, barred, choices)
    names, codes = label.categories.names, label.categories.codes

    complete = _complete(table, (label, *features))
    all_classes = tuple(names[code] for code in np.unique(codes[complete]))
    classes = all_classes if choices.classes is None else _pick_classes(choices.classes, all_classes)
    unwanted = np.isin(codes, [names.index(name) for name in all_classes if name not in classes])
    skipped = sorted([*table.skipped, *_faults(table, (label, *features), ~complete & ~unwanted)])
    exam = exam_classes(names[0]) if choices.exam and is_exam_label(label) else ()
    if len(classes) < 2 and not exam:
        raise Question(_one_class(label, all_classes, skipped), () if all_classes[1:] else table.alternatives)

    rows = complete & ~unwanted
    positive = _positive(tuple(map(str, exam)) or classes, choices)
    known = tuple(map(float, exam))
    dataset = _dataset(
        table, features, rows, _labels(label, rows), label=label.name, positive=positive, classes=known
    )
    if len(dataset.classes) == 2:
        positive = dataset.class_names[1]
    filled_in = replace(_filled_in(table, parts, features, choices), classes=classes, positive=positive)
    return Reading(
        table, dataset, filled_in, all_classes, tuple(skipped), _left_out(table, [*parts, *features], barred)
    )


def _with_numbers(table: Table, targets: Label, choices: Choices) -> Reading:
    if choices.classes is not None or choices.positive is not None:
        raise InputError("Regression has no classes to choose from.")
    for target in targets:
        check_target(target)
    barred = other_targets(table, targets)
    features = _features(table, targets, barred, choices)
    rows = _complete(table, (*targets, *features))
    skipped = sorted([*table.skipped, *_faults(table, (*targets, *features), ~rows)])
    numbers = np.column_stack([target.numbers[rows] for target in targets]) + 0.0
    dataset = _dataset(table, features, rows, numbers, label=[each.name for each in targets], task="regress")
    filled_in = _filled_in(table, targets, features, choices)
    return Reading(
        table, dataset, filled_in, (), tuple(skipped), _left_out(table, [*targets, *features], barred)
    )


def _complete(table: Table, columns: Sequence[Column]) -> Bools:
    complete = np.logical_and.reduce([column.usable for column in columns])
    if not complete.any():
        first = _faults(table, columns, ~complete & (np.arange(len(table)) == 0))[0]
        raise InputError(f"No row is complete. In row {first.row}, for example, {first.reason}.")
    return complete


def _dataset(
    table: Table, features: Sequence[Column], rows: Bools, labels: np.ndarray, **about: Any
) -> Dataset:
    names, words, inputs = _encode(features, rows)
    return Dataset(inputs, labels, features=names, words=words, row_numbers=table.row_numbers[rows], **about)


def _left_out(table: Table, used: Sequence[Column], barred: Mapping[Column, str]) -> dict[str, str]:
    taken = set(used)
    return {
        column.name: barred.get(column)
        or objection(column, table)
        or ("not chosen" if column.numeric else "text")
        for column in table.columns
        if column not in taken
    } | dict.fromkeys(table.hidden_columns, "hidden")


def _filled_in(table: Table, label: Label, features: Sequence[Column], choices: Choices) -> Choices:
    return replace(
        choices,
        sheet=None if table.class_sheets else table.sheet,
        header=choices.header if table.class_sheets else table.header,
        decimal=table.decimal,
        label=label[0].name if len(label) == 1 else None,
        features=tuple(column.name for column in features),
        label_columns=tuple(part.name for part in label) if len(label) > 1 else None,
        label_sheet=table.label_sheet or choices.label_sheet,
        class_per_sheet=bool(table.class_sheets),
        turn=table.turned,
        encoding=table.encoding,
    )


def _faults(table: Table, columns: Sequence[Column], rows: Bools) -> list[Skipped]:
    """For each of these rows, the first of its cells that can't be used."""
    culprits = np.argmin([column.usable[rows] for column in columns], axis=0)
    return [
        Skipped(int(table.row_numbers[row]), columns[culprit].fault(row))
        for row, culprit in zip(np.flatnonzero(rows).tolist(), culprits.tolist(), strict=True)
    ]


def _label(table: Table, choices: Choices) -> Label:
    if names := (choices.label_columns if choices.label is None else [choices.label]):
        return tuple(dict.fromkeys(map(table.column, names)))
    return guess_label(table, taken=[table.column(name) for name in choices.features or ()], choices=choices)


def _features(table: Table, label: Label, barred: Mapping[Column, str], choices: Choices) -> list[Column]:
    if choices.features is None:
        others = [column for column in table.columns if column not in label]
        if features := guess_features(table, [column for column in others if column not in barred]):
            return features
        message = (
            f"There is no column to learn from beside the label {listing([part.name for part in label])}."
        )
        for other in others[:1]:
            message += f" {quoted(other.name)} is left out: {barred.get(other) or objection(other, table)}."
        raise InputError(message)
    features = list(dict.fromkeys(map(table.column, choices.features)))
    for part in set(label).intersection(features):
        raise InputError(f"{quoted(part.name)} is the label, so it can't be a feature too.")
    if not features:
        raise InputError("Choose at least one feature.")
    return features


def _pick_classes(wanted: Iterable[str], classes: Sequence[str]) -> tuple[str, ...]:
    spelling = {category_key(name): name for name in classes}
    places = {pick(spelling.get(category_key(name), name), classes, "class") for name in wanted}
    return tuple(classes[place] for place in sorted(places))


def _one_class(label: Column, all_classes: Sequence[str], skipped: Sequence[Skipped]) -> str:
    if len(all_classes) > 1:
        return f"Choose at least two classes from {listing(all_classes, most=30)}."
    message = (
        f"There is only one class: {quoted(label.name)} is {quoted(all_classes[0])} in every usable row. "
        "A perceptron needs rows of two classes."
    )
    if is_exam_label(label):
        message += " An exam question can do without, if its starting weights are typed."
    if (label.cells == "").any():
        return f"{message} If its empty cells stand for the other class, fill them in."
    return f"{message} Row {skipped[0].row} is skipped: {skipped[0].reason}." if skipped else message


def _positive(classes: Sequence[str], choices: Choices) -> str | None:
    """None leaves it to Dataset: the larger number or the later name."""
    if choices.positive is not None:
        return _pick_classes([choices.positive], classes)[0]
    return next((name for name in classes if key(name) in _POSITIVE_WORDS and len(classes) == 2), None)


def _labels(label: Column, rows: Bools) -> np.ndarray:
    if label.numeric and not label.is_truth:
        return label.numbers[rows] + 0.0  # −0 is 0
    return np.array(label.categories.names)[label.categories.codes[rows]]


def _encode(features: Sequence[Column], rows: Bools) -> tuple[list[str], dict[str, list[str]], Floats]:
    """A column of numbers is one input. A column of text is a 0 or 1 for each of its words."""
    words = {c: np.unique(c.categories.codes[rows]) for c in features if not c.numeric}
    check_size(int(rows.sum()), len(features) + sum(len(codes) - 1 for codes in words.values()))
    names, inputs = [], []
    for column in features:
        if column.numeric:
            names.append(column.name)
            inputs.append(column.numbers[rows])
        else:
            names += [column.name + ONE_HOT + column.categories.names[code] for code in words[column]]
            inputs.append(column.categories.codes[rows, None] == words[column])
    spelled = {c.name: [c.categories.names[code] for code in codes] for c, codes in words.items()}
    return names, spelled, np.column_stack(inputs).astype(np.float64, copy=False)
