"""The experiment file: versioned, lossless JSON. A link carries the same document, packed."""

import json
from dataclasses import asdict, fields
from typing import Any, NoReturn

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.dataset import (
    MAX_CELLS,
    MAX_CLASSES,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_VALUE,
    Dataset,
    check_size,
    words_in_names,
)
from ..core.errors import InputError
from ..core.settings import SPECS, Settings
from ..library.examples import Example
from ..library.experiment import MAX_NOTE, MAX_TITLE, Experiment, Moment
from ..tables import MAX_BYTES

FORMAT = "perceptron-lab"
VERSION = 1
MAX_NAME = 2_000
MAX_CAMERA = 12
MAX_WHOLE = 2**53  # a browser counts exactly up to here
NEWER = "was made by a newer version of Perceptron Lab. Update this one to open it."

Document = dict[str, Any]


def to_json(experiment: Experiment) -> str:
    text = _laid_out(to_dict(experiment)) + "\n"
    if len(text.encode()) > MAX_BYTES:
        raise InputError(
            f"This experiment would be larger than {MAX_BYTES >> 20} MB, so it could not be opened again. "
            "Pass on the data file itself."
        )
    return text


def from_json(content: bytes | str) -> Experiment:
    if len(content) > MAX_BYTES:
        raise InputError(f"This experiment is larger than {MAX_BYTES >> 20} MB, the most that can be opened.")
    try:
        text = content if isinstance(content, str) else content.decode(json.detect_encoding(content))
        # Counting punctuation bounds what the parser would build, before the memory is spent.
        if text.count(",") > MAX_CELLS + 4 * MAX_ROWS or sum(map(text.count, '[{"')) > 2 * MAX_ROWS:
            raise InputError("This experiment holds more data than can be opened.")
        document = json.loads(text.removeprefix("\ufeff"))
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError("This is not an experiment file, or it is cut off: it isn't valid JSON.") from None
    return from_dict(document)


def to_dict(experiment: Experiment) -> Document:
    """Plain lists, numbers and text. Refuses what `from_dict` would refuse to read back."""
    data, moment = experiment.data, experiment.moment
    return {
        "format": FORMAT,
        "version": VERSION,
        "title": _text(experiment.title, "title", MAX_TITLE),
        "note": _text(experiment.note, "note", MAX_NOTE),
        "hide_controls": bool(experiment.hide_controls),
        "settings": settings_to_dict(experiment.settings),
        "moment": {
            "unit": int(moment.unit),
            "step": int(moment.step),
            "look": int(moment.look),
            "picture": moment.picture,
            "camera": _camera([float(number) for number in moment.camera]),
        },
        **({"example": asdict(data)} if isinstance(data, Example) else {"data": _data_to_dict(data)}),
    }


def from_dict(document: object) -> Experiment:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("This is not a Perceptron Lab experiment.")
    if _whole(document.get("version"), "version", least=1) > VERSION:
        raise InputError(f"This experiment {NEWER}")
    source = "example" if "example" in document else "data"
    _record(
        document, "parts", "format", "version", "title", "note", "hide_controls", "settings", "moment", source
    )
    data = _example(document[source]) if source == "example" else _dataset(document[source])
    classes = len((data.dataset if isinstance(data, Example) else data).classes)
    return Experiment(
        data,
        settings_from_dict(document["settings"]),
        _moment(document["moment"], units=classes if classes > 2 else 1),
        _text(document["title"], "title", MAX_TITLE),
        _text(document["note"], "note", MAX_NOTE),
        _flag(document["hide_controls"], "hide_controls"),
    )


def settings_to_dict(settings: Settings) -> Document:
    """Every setting, so that a later change of the defaults can't change a saved experiment."""
    values = {name: getattr(settings, name) for name in SPECS} | {"at_zero": settings.tie}
    return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}


def settings_from_dict(values: object) -> Settings:
    """Settings left out take their defaults."""
    if not isinstance(values, dict):
        _refuse("settings", "a set of named values")
    for name, value in values.items():
        if name not in SPECS:
            raise InputError(f"There is no setting called {str(name)[:40]!r}.")
        parts = _list(value, name, MAX_COLUMNS) if isinstance(value, list) else [value]
        for part in parts:
            if not isinstance(part, int | float | None):
                _text(part, name, MAX_NAME)
    return Settings(**values)


def _data_to_dict(dataset: Dataset) -> Document:
    return {
        "features": [_text(name, "column names", MAX_NAME) for name in dataset.features],
        "label": _text(dataset.label, "column names", MAX_NAME),
        "classes": _classes(list(dataset.classes), len(dataset)),
        "drawn": bool(dataset.drawn),
        "row_numbers": _ranges(dataset.row_numbers),
        "codes": dataset.codes.tolist(),
        "columns": [_shortest(column) for column in dataset.inputs.T],
    }


def _shortest(column: Floats) -> list[float]:
    """A column of whole numbers is written without “.0”. −0.0 is not one of them."""
    whole = np.clip(column, -MAX_WHOLE, MAX_WHOLE).astype(np.int64)
    return (whole if whole.astype(float).tobytes() == column.tobytes() else column).tolist()


def _ranges(numbers: Ints) -> list[list[int]]:
    """2, 3, 4, 7 -> [[2, 4], [7, 7]]"""
    breaks = np.flatnonzero(np.diff(numbers) != 1)
    return np.column_stack([numbers[[0, *(breaks + 1)]], numbers[[*breaks, -1]]]).tolist()


def _laid_out(value: Any, name: str = "", indent: str = "") -> str:
    """JSON with a line for each named value and each column."""
    deeper = indent + "  "
    if isinstance(value, dict):
        lines = (f'{deeper}"{key}": {_laid_out(part, key, deeper)}' for key, part in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if name == "columns":
        return "[\n" + ",\n".join(deeper + compact(column) for column in value) + f"\n{indent}]"
    return compact(value)


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def _example(value: object) -> Example:
    record = _record(value, "example", *(field.name for field in fields(Example)))
    _text(record["name"], "example's name", MAX_NAME)
    return Example(**record)


def _dataset(value: object) -> Dataset:
    data = _record(value, "data", "features", "label", "classes", "drawn", "row_numbers", "codes", "columns")
    codes, columns = _list(data["codes"], "codes"), _list(data["columns"], "columns")
    check_size(len(codes), len(columns))
    for column in columns:
        if len(_list(column, "columns")) != len(codes) or not set(map(type, column)) <= {int, float}:
            _refuse("columns", "lists of numbers, one for each row")
    classes = _classes(data["classes"], len(codes))
    if set(map(type, codes)) != {int} or set(codes) != set(range(len(classes))):
        _refuse("codes", "places in its list of classes, with every class in use")
    dataset = Dataset(
        inputs := list(zip(*columns, strict=True)),
        np.array(classes)[codes],
        features=(
            names := [
                _text(name, "column names", MAX_NAME)
                for name in _list(data["features"], "features", MAX_COLUMNS)
            ]
        ),
        words=words_in_names(names, inputs),
        label=_text(data["label"], "column names", MAX_NAME),
        positive=classes[-1],
        row_numbers=_row_numbers(data["row_numbers"], len(codes)),
        drawn=_flag(data["drawn"], "drawn"),
    )
    if list(dataset.classes) != classes:
        _refuse("classes", "all different and in rising order, apart from the last")
    return dataset


def _classes(value: object, rows: int) -> list[Any]:
    classes = _list(value, "classes", MAX_CLASSES)
    kinds = set(map(type, classes))
    if kinds == {str}:
        # An array of labels gives every row the room of the longest name.
        return [_text(name, "class names", min(MAX_NAME, 2 * MAX_BYTES // max(rows, 1))) for name in classes]
    if kinds != {bool} and not all(map(_is_number, classes)):
        _refuse("classes", "all text or all numbers")
    return classes


def _row_numbers(value: object, rows: int) -> Ints:
    ranges = []
    for pair in _list(value, "row numbers", rows):
        if len(_list(pair, "row numbers")) != 2:
            _refuse("row numbers", "pairs of a first and a last row")
        first, last = (_whole(number, "row numbers", least=-MAX_WHOLE) for number in pair)
        ranges.append(range(first, last + 1))
    if sum(map(len, ranges)) != rows:
        _refuse("row numbers", "as many as its rows")
    return np.array([number for numbers in ranges for number in numbers], dtype=np.int64)


def _moment(value: object, units: int) -> Moment:
    moment = _record(value, "moment", "unit", "step", "look", "picture", "camera")
    return Moment(
        unit=min(_whole(moment["unit"], "unit"), units - 1),
        step=_whole(moment["step"], "step"),
        look=_whole(moment["look"], "look"),
        picture=_text(moment["picture"], "picture", 40),
        camera=tuple(_camera(moment["camera"])),
    )


def _camera(value: object) -> list[float]:
    numbers = _list(value, "camera", MAX_CAMERA)
    if not all(map(_is_number, numbers)):
        _refuse("camera", "finite numbers")
    return [float(number) for number in numbers]


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= MAX_VALUE


def _record(value: object, what: str, *names: str) -> Document:
    if not isinstance(value, dict) or value.keys() != {*names}:
        _refuse(what, f"exactly these: {', '.join(names)}")
    return value


def _list(value: object, what: str, most: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        _refuse(what, "a list")
    if most is not None and len(value) > most:
        _refuse(what, f"a list of at most {most:,}")
    return value


def _text(value: object, what: str, most: int) -> str:
    # JSON can spell half of a surrogate pair, which no file or page can hold.
    if not isinstance(value, str) or len(value) > most or value.encode(errors="replace").decode() != value:
        _refuse(what, f"text of at most {most:,} characters")
    return value


def _whole(value: object, what: str, least: int = 0) -> int:
    if type(value) is not int or not least <= value <= MAX_WHOLE:
        _refuse(what, "a whole number" + f" from {least} up" * (least >= 0))
    return value


def _flag(value: object, what: str) -> bool:
    if not isinstance(value, bool):
        _refuse(what, "true or false")
    return value


def _refuse(what: str, wanted: str) -> NoReturn:
    raise InputError(f"An experiment's {what} must be {wanted}.")
