"""From FILE and the options beside it to an experiment."""

import csv
import re
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .. import tables
from ..core.dataset import Dataset, words_in_names
from ..core.errors import InputError
from ..core.settings import SPECS
from ..export.document import from_json
from ..export.link import read_link
from ..library.examples import EXAMPLES, Example
from ..library.experiment import Experiment, Moment
from ..library.presets import preset
from ..tables.choices import find
from .options import TABLE_OPTIONS, TABLE_SWITCHES, option_name
from .questions import with_options
from .terminal import system_language, working

_MARKS = {"point": ".", "comma": ","}
_NARROWING = ("label", "features", "classes", "positive")  # these apply to data that is read already


@dataclass(frozen=True)
class Source:
    experiment: Experiment
    reading: tables.Reading | None = None  # where the data came from a table


def load(options: Namespace) -> Source:
    with working("Reading"), with_options():
        source = _open(options)
    given = {name: value for name in SPECS if (value := getattr(options, name)) is not None}
    base = source.experiment.settings if options.preset is None else preset(options.preset)
    if source.experiment.dataset.task == "regress":
        given.setdefault("task", "regress")
    return replace(source, experiment=replace(source.experiment, settings=base.changed(**given)))


def new_rows(options: Namespace) -> tables.Table:
    with working("Reading"), with_options(of_new_rows=True):
        book = _book(options.new_rows, _content(options.new_rows))
        choices = tables.Choices(
            sheet=_name(options.new_sheet, book.sheets),
            header=options.new_header,
            decimal=_MARKS.get(options.decimal, options.decimal),
            turn=options.new_turn,
            encoding=options.new_encoding,
            include_hidden=bool(options.include_hidden),
        )
        return tables.read_new_rows(book, choices)


def _open(options: Namespace) -> Source:
    name = options.file
    if re.match("https?://", name, re.IGNORECASE):
        return _with_choices(read_link(name), options)
    if name.startswith("example:"):
        if (example := name.removeprefix("example:")) not in EXAMPLES:
            raise InputError(f"There is no example “{example[:40]}”. Choose from {', '.join(EXAMPLES)}.")
        return _with_choices(Experiment(Example(example)), options)
    content = _content(name)
    if name.lower().endswith(".json"):
        return _with_choices(from_json(content), options)
    if re.fullmatch(rb"https?://\S+\s*", content):  # a link may be too long for a command line
        return _with_choices(read_link(content.decode(errors="replace")), options)
    table = _table(_book(name, content), options)
    reading = tables.interpret(table, _choices(table, options))
    return Source(Experiment(reading.dataset), reading)


def _content(path: str) -> bytes:
    """One byte past the limit is enough for the readers to refuse it."""
    try:
        with Path(path).open("rb") as file:
            return file.read(tables.MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Can't read “{path[:200]}”: {error.strerror}.") from None


def _book(path: str, content: bytes) -> tables.Book:
    return tables.open_book(Path(path).name, content, system_language())


def _table(book: tables.Book, options: Namespace) -> tables.Table:
    labels = None if options.labels is None else _book(options.labels, _content(options.labels))
    choices = tables.Choices(
        sheet=_name(options.sheet, book.sheets),
        header=options.header,
        decimal=_MARKS.get(options.decimal, options.decimal),
        label_sheet=_name(options.label_sheet, (labels or book).sheets),
        class_per_sheet=options.class_per_sheet,
        turn=options.turn,
        encoding=options.encoding,
        include_hidden=bool(options.include_hidden),
    )
    return tables.read_table(book, choices, labels)


def _choices(table: tables.Table, options: Namespace) -> tables.Choices:
    label = _columns(options.label, table) or (options.label,)
    return tables.Choices(
        label=None if label[1:] else label[0],
        label_columns=tuple(map(str, label)) if label[1:] else None,
        features=_columns(options.features, table),
        classes=_listed(options.classes),
        positive=options.positive,
        task=options.task and SPECS["task"].read(options.task),
        exam=options.weights is not None and isinstance(SPECS["weights"].read(options.weights), tuple),
    )


def _columns(typed: str | None, table: tables.Table) -> tuple[str, ...] | None:
    names = _listed(typed, table.names)
    return names and tuple(str(_name(name, table.names)) for name in names)


def _name(typed: str | None, names: Sequence[str]) -> str | None:
    """A number stands for the name in that place, unless it is a name itself."""
    return (
        typed
        if typed in names
        else {str(place): name for place, name in enumerate(names, 1)}.get(str(typed), typed)
    )


def _listed(typed: str | None, names: Sequence[str] = ()) -> tuple[str, ...] | None:
    """a,b or "a, with a comma",b"""
    if typed is None:
        return None
    if find(typed, names) is not None:
        return (typed,)
    return tuple(
        part.strip() for row in csv.reader(typed.splitlines(), skipinitialspace=True) for part in row
    )


def _with_choices(experiment: Experiment, options: Namespace) -> Source:
    """Data that is already read can still be narrowed to some of its columns and classes."""
    given = [name for name in (*TABLE_OPTIONS, *TABLE_SWITCHES) if getattr(options, name) is not None]
    if options.command == "predict":
        given = [name for name in given if name not in ("decimal", "include_hidden")]  # they are for NEW_ROWS
    for name in sorted(set(given).difference(_NARROWING)):
        raise InputError(f"{option_name(name)} is for table files. This data has been read already.")
    old, task = experiment.dataset, options.task and SPECS["task"].read(options.task)
    if not given and task in (None, old.task):
        return Source(experiment)
    labels = old.labels.reshape(len(old), -1).tolist()
    rows = ([*inputs, *label] for inputs, label in zip(old.inputs.tolist(), labels, strict=True))
    table = tables.table_from_rows([*old.features, *old.outputs], rows, old.row_numbers.tolist())
    choices, count = replace(_choices(table, options), task=task or old.task), len(old.features)
    if choices.label is None and choices.label_columns is None:
        same_classes = (
            choices.classes is None and choices.positive is None and choices.task == old.task == "classify"
        )
        choices = replace(
            choices,
            label_columns=table.names[count:],
            features=table.names[:count] if choices.features is None else choices.features,
            positive=old.class_names[-1] if same_classes else choices.positive,
        )
    new = tables.interpret(table, choices).dataset
    data = Dataset(
        new.inputs,
        new.labels,
        features=new.features,
        words=words_in_names(new.features, new.inputs),
        label=new.outputs,
        task=new.task,
        classes=new.classes,
        positive=new.classes[-1] if new.classes else None,
        row_numbers=new.row_numbers,
        drawn=old.drawn,
    )
    return Source(replace(experiment, data=data, moment=Moment()))
