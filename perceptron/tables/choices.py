"""What the user can decide about a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..core.errors import InputError
from .words import key, listing, quoted


@dataclass(frozen=True)
class Choices:
    """A field left at None is guessed."""

    sheet: str | None = None
    header: int | None = None  # its row number in the file; 0 for no header
    decimal: str | None = None  # "." or ","; settles numbers such as 1,234
    label: str | None = None
    features: tuple[str, ...] | None = None  # column names
    classes: tuple[str, ...] | None = None
    positive: str | None = None
    label_columns: tuple[str, ...] | None = None  # several that are one label; `label` wins over it
    label_sheet: str | None = None  # the sheet that holds the labels; "" for none
    class_per_sheet: bool | None = None
    turn: bool | None = None  # one example in each column
    encoding: str | None = None
    include_hidden: bool = False
    task: str | None = None  # "regress" reads the label's columns as numbers to predict; it is never guessed
    exam: bool = False  # whether one class will do, if it is 0, 1 or −1

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError(f"The decimal mark must be “.” or “,”, not {quoted(str(self.decimal))}.")
        if self.task not in (None, "classify", "regress"):
            raise InputError(f"The task must be classify or regress, not {quoted(str(self.task))}.")
        for field in ("features", "classes", "label_columns"):  # JSON brings lists
            if (names := getattr(self, field)) is not None:
                object.__setattr__(self, field, tuple(names))


GUESS = Choices()


class Answer(NamedTuple):
    text: str  # for a button
    changes: dict[str, Any]  # for `dataclasses.replace` on the choices


class Question(InputError):
    """The file can be read in several ways. There may be no likely answer to offer."""

    def __init__(self, message: str, answers: Sequence[Answer] = ()) -> None:
        super().__init__(message)
        self.answers = tuple(answers)


def answer(text: str, **changes: Any) -> Answer:
    """An answer that changes the label or the table, so that what depended on them is guessed anew."""
    return Answer(
        text, dict.fromkeys(("label", "label_columns", "features", "classes", "positive", "task")) | changes
    )


def find(name: str, names: Sequence[str]) -> int | None:
    """The place of a name: spelled exactly, or else in another case or spacing."""
    if name in names:
        return names.index(name)
    wanted = key(name)
    return next((place for place, other in enumerate(names) if key(other) == wanted), None)


def pick(name: str, names: Sequence[str], what: str) -> int:
    place = find(name, names)
    if place is None:
        raise InputError(f"There is no {what} {quoted(name)}. Choose from {listing(names, most=30)}.")
    return place
