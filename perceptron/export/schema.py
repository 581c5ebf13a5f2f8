"""The stored form of an experiment, and the way up from each released version.

A later model needs no new version: it adds settings and keys whose defaults mean what is meant today.
"""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from ..core.dataset import MAX_CLASSES, MAX_COLUMNS, MAX_OUTPUTS, MAX_VALUE, words_in_names
from ..library.experiment import MAX_NOTE, MAX_TITLE

FORMAT = "perceptron-lab"
VERSION = 2
MAX_NAME = 2_000
MAX_WHOLE = 2**53  # a browser counts exactly up to here

Name = Annotated[str, Meta(max_length=MAX_NAME)]
Count = Annotated[int, Meta(ge=0, le=MAX_WHOLE)]
RowNumber = Annotated[int, Meta(ge=-MAX_WHOLE, le=MAX_WHOLE)]
Number = Annotated[float, Meta(ge=-10 * MAX_VALUE, le=10 * MAX_VALUE)]  # a view reaches past the data
Setting = Name | int | float | Annotated[list[Any], Meta(max_length=MAX_COLUMNS)] | None  # lists may nest


class Header(Struct):
    format: Any = None
    version: Annotated[int, Meta(ge=1)] = 1


class Record(Struct, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    pass


class Moment(Record):
    unit: Count
    step: Count
    look: Count
    picture: Annotated[str, Meta(max_length=40)]
    camera: Annotated[tuple[Number, ...], Meta(max_length=12)]
    overlay: bool = False


class Example(Record):
    name: Name
    size: int
    noise: int | float
    seed: int


class Data(Record, kw_only=True):
    features: Annotated[list[Name], Meta(max_length=MAX_COLUMNS)]
    words: dict[Name, Annotated[list[Name], Meta(max_length=MAX_COLUMNS)]] = msgspec.field(
        default_factory=dict
    )
    label: Name
    classes: Annotated[list[bool | int | float | Name], Meta(max_length=MAX_CLASSES)]
    drawn: bool
    row_numbers: list[tuple[RowNumber, RowNumber]]
    codes: list[int]
    outputs: Annotated[list[Name], Meta(max_length=MAX_OUTPUTS)] = []  # in regression, in place of classes
    targets: list[list[int | float]] = []
    columns: list[list[int | float]]


class Document(Record, kw_only=True):
    format: Literal["perceptron-lab"]
    version: Literal[1, 2]
    title: Annotated[str, Meta(max_length=MAX_TITLE)]
    note: Annotated[str, Meta(max_length=MAX_NOTE)]
    hide_controls: bool
    settings: dict[Name, Setting]
    moment: Moment
    board: tuple[tuple[Number, Number], tuple[Number, Number]] | None = None
    example: Example | None = None
    data: Data | None = None


def upgraded(document: Document) -> Document:
    """Version 1 has no board and no overlay, and tells its text columns only by the features' names."""
    if document.version == 1 and (data := document.data):
        words = words_in_names(data.features, list(zip(*data.columns, strict=False)))
        data.words = {column: list(its_words) for column, its_words in words.items()}
    return msgspec.structs.replace(document, version=2)
