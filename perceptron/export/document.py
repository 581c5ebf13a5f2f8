"""The experiment file: versioned, lossless JSON. A link carries the same document, packed."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import msgspec
import numpy as np

from ..core.arrays import Floats, Ints
from ..core.dataset import MAX_CELLS, MAX_ROWS, MAX_VALUE, Dataset, check_size
from ..core.defaults import resolve
from ..core.errors import InputError
from ..core.settings import NETWORK_SETTINGS, SPECS, Settings
from ..library.examples import Example
from ..library.experiment import Experiment, Moment
from ..tables import MAX_BYTES
from . import schema

NEWER = "was made by a newer version of Perceptron Lab. Update this one to open it."


def to_json(experiment: Experiment) -> str:
    text = _laid_out(to_dict(experiment)) + "\n"
    if len(text.encode()) > MAX_BYTES:
        raise InputError(
            f"This experiment would be larger than {MAX_BYTES >> 20} MB, so it could not be opened again. "
            "Pass on the data file itself."
        )
    return text


def to_dict(experiment: Experiment) -> dict[str, Any]:
    """Plain lists, numbers and text. Refuses what `from_json` would refuse to read back."""
    data = experiment.data
    document = {
        "format": schema.FORMAT,
        "version": schema.VERSION,
        "title": experiment.title,
        "note": experiment.note,
        "hide_controls": experiment.hide_controls,
        "settings": settings_to_dict(resolve(experiment.dataset, experiment.settings)),
        "moment": asdict(experiment.moment),
        "board": experiment.board or None,
        **({"example": asdict(data)} if isinstance(data, Example) else {"data": _data_to_dict(data)}),
    }
    with _refusing("saved"):
        written = msgspec.json.encode(document, enc_hook=lambda number: number.item())  # numpy's own
        return msgspec.to_builtins(msgspec.json.decode(written, type=schema.Document))


def settings_to_dict(settings: Settings) -> dict[str, Any]:
    """Every setting, so that a later change of the defaults can't change a saved experiment.

    Those that came with networks are left out of a plain perceptron's, where their absence means “off”.
    """
    unused = () if settings.network else {*NETWORK_SETTINGS} - settings.differences().keys()
    return {name: getattr(settings, name) for name in SPECS if name not in unused} | {"at_zero": settings.tie}


def from_json(content: bytes | str) -> Experiment:
    if len(content) > MAX_BYTES:
        raise InputError(f"This experiment is larger than {MAX_BYTES >> 20} MB, the most that can be opened.")
    with _refusing("opened"):
        text = content if isinstance(content, str) else content.decode(json.detect_encoding(content))
        # Counting punctuation bounds what the parser would build, before the memory is spent.
        if text.count(",") > MAX_CELLS + 4 * MAX_ROWS or sum(map(text.count, '[{"')) > 2 * MAX_ROWS:
            raise InputError("This experiment holds more data than can be opened.")
        text = text.removeprefix("\ufeff")
        header = msgspec.json.decode(text, type=schema.Header | list[Any])
        if isinstance(header, list) or header.format != schema.FORMAT:
            raise InputError("This is not a Perceptron Lab experiment.")
        if header.version > schema.VERSION:
            raise InputError(f"This experiment {NEWER}")
        return _experiment(schema.upgraded(msgspec.json.decode(text, type=schema.Document)))


@contextmanager
def _refusing(verb: str) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise InputError(f"This experiment can't be {verb}. {str(error)[:150]}.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise InputError("This is not an experiment file, or it is cut off: it isn't valid JSON.") from None


def _require(holds: object, what: str) -> None:
    """For what the schema can't say, because it is about several values."""
    if not holds:
        raise msgspec.ValidationError(f"It needs {what}")


def _experiment(document: schema.Document) -> Experiment:
    if unknown := document.settings.keys() - SPECS.keys():
        raise InputError(f"There is no setting called “{min(unknown)[:40]}”. Perhaps this experiment {NEWER}")
    _require(bool(document.example) != bool(document.data), "either an example or data")
    _require(all(low < high for low, high in document.board or ()), "a board whose ranges rise")
    stored = document.example
    data = Example(**msgspec.structs.asdict(stored)) if stored else _dataset(document.data)  # type: ignore[arg-type]
    dataset = Experiment(data).dataset
    classes = len(dataset.classes)
    values: dict[str, Any] = document.settings
    settings = resolve(dataset, Settings(**values))
    unit = min(document.moment.unit, classes - 1 if classes > 2 and not settings.network else 0)
    return Experiment(
        data,
        settings,
        replace(Moment(**msgspec.structs.asdict(document.moment)), unit=unit),
        document.title,
        document.note,
        document.hide_controls,
        document.board or (),
    )


def _dataset(data: schema.Data) -> Dataset:
    rows, classes = len(data.targets[0] if data.targets else data.codes), data.classes
    check_size(rows, len(data.columns) + len(data.targets[1:]))
    columns = (*data.columns, *data.targets)
    _require(all(len(column) == rows for column in columns), "one number for each row in each column")
    ranges = [range(first, last + 1) for first, last in data.row_numbers]
    _require(sum(map(len, ranges)) == rows, "as many row numbers as rows")
    make = partial(
        Dataset,
        list(zip(*data.columns, strict=True)),
        features=data.features,
        words=data.words,
        row_numbers=[number for numbers in ranges for number in numbers],
        drawn=data.drawn,
    )
    if data.targets:
        _require(not (classes or data.codes), "either classes or targets")
        return make(list(zip(*data.targets, strict=True)), label=data.outputs, task="regress")
    _check_classes(classes, rows)
    used, every = {*data.codes}, {*range(len(classes))}
    is_exam = len(every) == 2 and len(used) == 1 and used < every
    _require(rows and (used == every or is_exam), "codes for every class, and for no others")
    dataset = make(
        np.array(classes)[data.codes], label=data.label, classes=classes * is_exam, positive=classes[-1]
    )
    _require(list(dataset.classes) == classes, "different classes in rising order, apart from the last")
    return dataset


def _check_classes(classes: list[Any], rows: int) -> None:
    kinds = set(map(type, classes))
    if kinds == {str}:  # an array of labels gives every row the room of the longest name
        _require(max(map(len, classes)) * rows <= 2 * MAX_BYTES, "shorter class names")
    elif kinds != {bool}:
        numbers = kinds <= {int, float} and all(abs(label) <= MAX_VALUE for label in classes)
        _require(numbers, "classes that are all text or all numbers")


def _data_to_dict(dataset: Dataset) -> dict[str, Any]:
    with _refusing("saved"):
        _check_classes(list(dataset.classes), len(dataset))
    return {
        "features": dataset.features,
        "words": dataset.words,
        "label": dataset.label,
        "classes": dataset.classes,
        "drawn": dataset.drawn,
        "row_numbers": _ranges(dataset.row_numbers),
        "codes": dataset.codes.tolist() if dataset.classes else [],
        "outputs": () if dataset.classes else dataset.outputs,
        "targets": [] if dataset.targets is None else [_shortest(column) for column in dataset.targets.T],
        "columns": [_shortest(column) for column in dataset.inputs.T],
    }


def _shortest(column: Floats) -> list[float]:
    """A column of whole numbers is written without “.0”. −0.0 is not one of them."""
    whole = np.clip(column, -schema.MAX_WHOLE, schema.MAX_WHOLE).astype(np.int64)
    return (whole if whole.astype(float).tobytes() == column.tobytes() else column).tolist()


def _ranges(numbers: Ints) -> list[list[int]]:
    """2, 3, 4, 7 -> [[2, 4], [7, 7]]"""
    breaks = np.flatnonzero(np.diff(numbers) != 1)
    return np.column_stack([numbers[[0, *(breaks + 1)]], numbers[[*breaks, -1]]]).tolist()


def _laid_out(value: Any, name: str = "", indent: str = "") -> str:
    """JSON with a line for each named value and each column."""
    deeper = indent + "  "
    if isinstance(value, dict):
        lines = (f"{deeper}{compact(key)}: {_laid_out(part, key, deeper)}" for key, part in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if name in ("columns", "targets") and len(indent) == 4:
        return "[\n" + ",\n".join(deeper + compact(column) for column in value) + f"\n{indent}]"
    return compact(value)


def compact(value: object) -> str:
    return msgspec.json.encode(value).decode()
