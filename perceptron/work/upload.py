"""A visitor's own table: the file, their choices about how to read it, and their edits."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypeVar

import msgspec
import numpy as np

from .. import tables
from ..core.dataset import Dataset
from ..core.errors import InputError
from ..export.document import from_json, to_json
from ..library.experiment import Experiment
from .cache import cached
from .parcels import Parcel

_NEW_TABLE = b"x,y,z,output\n1,1,1,1\n-1,-1,-1,0\n"
ABOUT_COLUMNS = (
    "label",
    "label_columns",
    "features",
    "classes",
    "positive",
    "task",
)  # choices within one table

Value = TypeVar("Value")


@dataclass(frozen=True)
class File:
    name: str
    parcel: Parcel
    language: str = ""  # of the browser that sent it, such as fr-FR

    @property
    def book(self) -> tables.Book:
        return tables.open_book(self.name, self.parcel.content, self.language)


@dataclass(frozen=True)
class Upload:
    origin: int  # when it came, by the work's clock
    kind: Literal["file", "typed", "experiment", "new rows"]
    file: File
    labels: File | None = None
    choices: tables.Choices = field(default_factory=tables.Choices)
    edits: tuple[tables.Edit, ...] = ()

    @classmethod
    def of_dataset(cls, origin: int, name: str, dataset: Dataset) -> Self:
        return cls(origin, "experiment", File(name, _as_parcel(dataset)))

    @classmethod
    def to_type_in(cls, origin: int) -> Self:
        return cls(origin, "typed", File("Typed table", Parcel(_NEW_TABLE)))

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def digest(self) -> str:
        return self.file.parcel.digest

    @property
    def data_id(self) -> str:
        return f"table {self.origin}"

    @property
    def caption(self) -> str:
        return f"“{self.name[:40]}”" + f" with {tables.counted(len(self.edits), 'edit')}" * bool(self.edits)

    @property
    def sheets(self) -> tuple[str, ...]:
        return _sheets(self) if self.kind in ("file", "new rows") else ()

    @property
    def table(self) -> tables.Table:
        return _edited(self) if self.edits else _table(self)

    @property
    def table_if_any(self) -> tables.Table | None:
        with suppress(InputError):
            return self.table
        return None

    @property
    def reading(self) -> tables.Reading:
        return _reading(self)

    @property
    def dataset(self) -> Dataset:
        """Data from a link is used exactly as it came, until the visitor changes something about it."""
        untouched = self.kind == "experiment" and self.choices == tables.Choices() and not self.edits
        return _shared(self) if untouched else self.reading.dataset

    @property
    def problem(self) -> InputError | None:
        """Why it can't be trained on."""
        try:
            _ = self.dataset
        except InputError as error:
            return error
        return None

    def settled(self) -> Self:
        """With the label and the features on the screen as choices, so that they aren't guessed anew."""
        if self.problem:
            return self
        guessed = self.reading.choices
        columns = {name: getattr(guessed, name) for name in ("label", "label_columns", "features", "task")}
        return replace(self, choices=replace(self.choices, **columns))

    def read_with(self, changes: dict[str, Any]) -> Self:
        choices = msgspec.to_builtins(self.choices) | changes
        return replace(self, choices=msgspec.convert(choices, tables.Choices))


def _remembered(
    key: Callable[[Upload], Hashable], size: Callable[[Any], int]
) -> Callable[[Callable[[Upload], Value]], Callable[[Upload], Value]]:
    """Like `cached`, but a refusal is remembered too: a large file takes as long to refuse as to read."""

    def decorate(read: Callable[[Upload], Value]) -> Callable[[Upload], Value]:
        @cached(key, lambda found: 0 if isinstance(found, InputError) else size(found))
        def attempt(upload: Upload) -> Value | InputError:
            try:
                return read(upload)
            except InputError as error:
                error.__context__ = error.__cause__ = None
                return error.with_traceback(None)

        def recall(upload: Upload) -> Value:
            if isinstance(found := attempt(upload), InputError):
                raise found.with_traceback(None)
            return found

        return recall

    return decorate


def _cells(table: tables.Table) -> int:
    return 50 * len(table) * len(table.columns)


def _table_id(upload: Upload) -> Hashable:
    choices = tuple(value for name, value in vars(upload.choices).items() if name not in ABOUT_COLUMNS)
    labels = upload.labels and (upload.labels.name, upload.labels.parcel.digest)
    return upload.kind, upload.digest, upload.file.language, labels, choices


@cached(key=lambda dataset: dataset.digest, size=lambda parcel: len(parcel.content))
def _as_parcel(dataset: Dataset) -> Parcel:
    return Parcel(to_json(Experiment(dataset)).encode())


@_remembered(lambda upload: upload.digest, lambda names: 100 * len(names))
def _sheets(upload: Upload) -> tuple[str, ...]:
    return upload.file.book.sheets


@_remembered(lambda upload: upload.digest, lambda dataset: 2 * dataset.inputs.nbytes)
def _shared(upload: Upload) -> Dataset:
    return from_json(upload.file.parcel.content).dataset


@_remembered(_table_id, _cells)
def _table(upload: Upload) -> tables.Table:
    if upload.kind == "new rows":
        return tables.read_new_rows(upload.file.book, upload.choices)
    if upload.kind != "experiment":
        return tables.read_table(
            upload.file.book, upload.choices, upload.labels.book if upload.labels else None
        )
    dataset = _shared(upload)
    columns = _in_words(dataset)
    names = np.array(dataset.class_names, object)
    labels = [names[dataset.codes]] if dataset.targets is None else dataset.targets.T.tolist()
    rows = zip(*columns.values(), *labels, strict=True)
    return tables.table_from_rows([*columns, *dataset.outputs], rows, dataset.row_numbers.tolist())


def _in_words(dataset: Dataset) -> dict[str, list[Any]]:
    """The inputs by column, with each text column as its words again."""
    inputs = dict(zip(dataset.features, dataset.inputs.T, strict=True))
    columns = {}
    for name in dataset.columns:
        if words := dataset.words.get(name):
            codes = np.argmax([inputs[name + tables.ONE_HOT + word] for word in words], axis=0)
            columns[name] = [words[code] for code in codes]
        else:
            columns[name] = inputs[name].tolist()
    return columns


@_remembered(lambda upload: (_table_id(upload), upload.edits), _cells)
def _edited(upload: Upload) -> tables.Table:
    return tables.edited(_table(upload), upload.edits)


@_remembered(lambda it: (_table_id(it), it.choices, it.edits), lambda reading: _cells(reading.table))
def _reading(upload: Upload) -> tables.Reading:
    choices, table = upload.choices, upload.table
    if upload.kind != "file" and choices.label is None and not choices.label_columns:
        known = _shared(upload) if upload.kind == "experiment" else None
        label, task = table.names[-len(known.outputs) if known else -1 :], known.task if known else None
        features = choices.features or table.names[: -len(label)]
        choices = replace(choices, features=features, task=choices.task or task)
        choices = replace(choices, label_columns=label) if label[1:] else replace(choices, label=label[0])
    if upload.kind == "experiment" and choices.label == table.names[-1] and choices.positive is None:
        was, reading = _shared(upload).class_names, tables.interpret(table, choices)
        if len(was) != 2 or {*was} != {*reading.dataset.class_names}:
            return reading
        choices = replace(choices, positive=was[1])
    return tables.interpret(table, choices)
