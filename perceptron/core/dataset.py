"""Rows of numbers, each with a class, or with numbers to predict."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import methodcaller
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, Ints, read_only
from .errors import InputError
from .lazy import lazy

Label = str | int | float | bool

ONE_HOT = " = "  # joins a text column's name to one of its words: "island = Dream"
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000
MAX_CLASSES = 30
MAX_OUTPUTS = 30
MAX_VALUE = 1e60  # squares and products of inputs stay far from overflow


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Dataset:
    """The rows to learn from. Of two classes, the second in `classes` is the positive one.

    Under `task="regress"` the labels are numbers, in one column or several, and there are no classes.
    `classes` names both classes of an exam question that shows only one.
    """

    inputs: Floats
    codes: Ints  # each row's place in `classes`
    classes: tuple[Label, ...]
    targets: Floats | None  # in regression, a column for each output
    outputs: tuple[str, ...]  # the names of those columns
    features: tuple[str, ...]
    words: Mapping[str, tuple[str, ...]]  # each text column's words; every word is a feature of 0 or 1
    label: str
    row_numbers: Ints  # as the user sees them in their file
    drawn: bool

    def __init__(
        self,
        inputs: ArrayLike,
        labels: ArrayLike,
        *,
        features: Sequence[str] | None = None,
        words: Mapping[str, Sequence[str]] | None = None,
        label: str | Sequence[str] = "output",
        task: str = "classify",
        classes: Sequence[Label] = (),
        positive: Label | None = None,
        row_numbers: ArrayLike | None = None,
        drawn: bool = False,
    ) -> None:
        values = as_inputs(inputs)
        rows, columns = values.shape
        check_size(rows, columns)
        targets, outputs = None, (label,) if isinstance(label, str) else tuple(map(str, label))
        if task == "regress":
            targets = _as_targets(labels)
            classes, codes = (), np.zeros(len(targets), np.int64)
            outputs = _output_names(outputs, labels, targets.shape[1])
        elif task == "classify":
            classes, codes = _encode(labels, positive, classes)
        else:
            raise InputError(f"The task must be classify or regress, not “{str(task)[:40]}”.")
        default_names = getattr(inputs, "columns", [f"x{j + 1}" for j in range(columns)])
        names = tuple(map(str, default_names if features is None else features))
        numbers = np.arange(1, rows + 1) if row_numbers is None else np.array(row_numbers, dtype=np.int64)
        for what, count, wanted in (
            ("labels", len(codes), rows),
            ("row numbers", numbers.size, rows),
            ("feature names", len(names), columns),
        ):
            if count != wanted:
                raise InputError(f"The inputs need {wanted} {what}, but there are {count}.")
        spelled = {column: tuple(its_words) for column, its_words in (words or {}).items()}
        for missing in _word_features(spelled).keys() - set(names):
            raise InputError(f"Each word needs a feature of its own, but there is no “{missing}”.")
        vars(self).update(
            inputs=read_only(values),
            codes=read_only(codes),
            classes=classes,
            targets=targets,
            outputs=outputs,
            features=names,
            words=spelled,
            label=", ".join(outputs),
            row_numbers=read_only(numbers.ravel()),
            drawn=drawn,
        )

    @property
    def task(self) -> str:
        return "classify" if self.targets is None else "regress"

    def as_numbers(self) -> "Dataset":
        """For regression: the same rows, with their labels as numbers to predict."""
        if self.targets is not None:
            return self
        kept = {name: getattr(self, name) for name in ("features", "words", "label", "row_numbers", "drawn")}
        return Dataset(self.inputs, self.labels, task="regress", **kept)

    @property
    def labels(self) -> NDArray[Any]:
        if self.targets is not None:
            return self.targets if len(self.outputs) > 1 else self.targets[:, 0]
        return np.array(self.classes)[self.codes]

    @property
    def class_names(self) -> tuple[str, ...]:
        return tuple(map(class_name, self.classes))

    @property
    def columns(self) -> tuple[str, ...]:
        """The user's own columns, in which a text column stands once."""
        return tuple(dict.fromkeys(column for column, _ in sources_of(self.features, self.words)))

    @lazy
    def digest(self) -> str:
        """Equal for equal content."""
        content = hashlib.sha256(repr((self.class_names, self.features, self.label, self.drawn)).encode())
        for array in (self.inputs, self.codes if self.targets is None else self.targets, self.row_numbers):
            content.update(array.tobytes())
        return content.hexdigest()

    def __len__(self) -> int:
        return len(self.inputs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dataset) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        labels = f"classes={self.classes}" if self.classes else f"outputs={self.outputs}"
        return f"Dataset({len(self)} rows, features={self.features}, {labels})"


def class_name(label: Label) -> str:
    return str(label).removesuffix(".0") if isinstance(label, float) else str(label)


def sources_of(features: Sequence[str], words: Mapping[str, Sequence[str]]) -> list[tuple[str, str | None]]:
    """Each feature's column, and its word if it has one."""
    known = _word_features(words)
    return [known.get(feature, (feature, None)) for feature in features]


def words_in_names(features: Sequence[str], inputs: ArrayLike) -> dict[str, tuple[str, ...]]:
    """`words` for data from version 1 links and files, which kept only the features' names.

    A text column is a run of features "column = word", of which exactly one is 1 in each row.
    """
    if not any(ONE_HOT in name for name in features):
        return {}
    values, words, start = as_inputs(inputs), {}, 0
    while start < len(features) == values.shape[1]:
        name, stop = features[start], start + 1
        for cut in reversed(list(re.finditer(ONE_HOT, name))):  # the column or the word may hold " = " too
            run = list(takewhile(methodcaller("startswith", name[: cut.end()]), features[start:]))
            block, column = values[:, start : start + len(run)], name[: cut.start()]
            if np.isin(block, (0, 1)).all() and (block.sum(axis=1) == 1).all() and column not in features:
                words[column], stop = tuple(each[cut.end() :] for each in run), start + len(run)
                break
        start = stop
    return words


def _word_features(words: Mapping[str, Sequence[str]]) -> dict[str, tuple[str, str]]:
    return {column + ONE_HOT + word: (column, word) for column in words for word in words[column]}


def as_inputs(inputs: ArrayLike) -> Floats:
    """A fresh table of finite numbers. A flat list is one feature."""
    try:
        values = np.array(inputs, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError("The inputs must be numbers, with the same count in every row.") from None
    if values.ndim == 1:
        values = values[:, None]
    if values.ndim != 2 or values.size == 0:
        raise InputError("The inputs must be a table with at least one row and one column.")
    if not -MAX_VALUE <= values.min() <= values.max() <= MAX_VALUE:
        row, column = np.argwhere(~(np.abs(values) <= MAX_VALUE))[0]
        raise InputError(
            f"Row {row + 1} holds {values[row, column]:g}. Inputs must be numbers within ±{MAX_VALUE:g}."
        )
    return values


def check_size(rows: int, columns: int) -> None:
    for count, most, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > most:
            raise InputError(f"The data has {count:,} {what}. The most is {most:,}.")


def exam_classes(label: Label) -> tuple[int, ...]:
    """Both classes of an exam question whose rows all have this label; none unless it is 0, 1 or −1."""
    return {"0": (0, 1), "1": (0, 1), "-1": (-1, 1)}.get(class_name(label), ())


def _as_targets(labels: ArrayLike) -> Floats:
    try:
        targets = as_inputs(labels)
    except InputError:
        raise InputError(f"In regression, each row's label must be a number within ±{MAX_VALUE:g}.") from None
    if targets.shape[1] > MAX_OUTPUTS:
        raise InputError(f"There are {targets.shape[1]:,} numbers to predict. The most is {MAX_OUTPUTS}.")
    return read_only(targets)


def _output_names(given: tuple[str, ...], labels: ArrayLike, count: int) -> tuple[str, ...]:
    if given == ("output",) and count > 1:
        return tuple(map(str, getattr(labels, "columns", [f"output {k + 1}" for k in range(count)])))
    if len(given) != count:
        raise InputError(f"The labels need a name for each column: {count}, not {len(given)}.")
    return given


def _encode(
    labels: ArrayLike, positive: Label | None, known: Sequence[Label]
) -> tuple[tuple[Label, ...], Ints]:
    """The classes in order (the larger number or later name last), and each row's place among them."""
    given = np.asarray(labels).ravel()
    if given.dtype == object:
        given = np.array([np.nan if label is None or label != label else label for label in given], object)
    if (given != given).any():
        raise InputError(f"Row {np.argmax(given != given) + 1} has no label.")
    if given.dtype == object:
        given = np.array(given.tolist())
    found, codes = np.unique(given, return_inverse=True)
    seen: list[Label] = found.tolist()
    every = [*seen, *(label for label in dict.fromkeys(known) if label not in seen)]
    if len(every) < 2:
        only = f": every row is “{class_name(seen[0])}”" if seen else ""
        raise InputError(f"There is only one class{only}. A perceptron needs rows of two classes.")
    if len(every) > MAX_CLASSES:
        raise InputError(
            f"The label has {len(every):,} different values. The most is {MAX_CLASSES} classes. "
            "Numbers can be predicted by regression."
        )
    classes = sorted(every, key=_rank)
    if positive is not None:
        names = [class_name(label) for label in classes]
        if class_name(positive) not in names:
            raise InputError(f"There is no class “{positive}”. The classes are {', '.join(names)}.")
        classes.append(classes.pop(names.index(class_name(positive))))
    return tuple(classes), np.array([classes.index(label) for label in seen], dtype=np.int64)[codes]


def _rank(label: Label) -> tuple[bool, float, str]:
    """Numbers by size, also when they are written as text; then names by the alphabet."""
    if not isinstance(label, str):
        return False, label, ""
    is_number = re.fullmatch(r"\s*[-+]?(\d+\.?\d*|\.\d+)\s*", label)
    return not is_number, float(label) if is_number else 0, label.casefold()
