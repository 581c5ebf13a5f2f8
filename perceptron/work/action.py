"""An action is a function from work to work. The browser calls it by name, with plain JSON arguments."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar, get_type_hints

import msgspec

from ..core.errors import InputError
from ..core.settings import parse_number
from ..core.training import Progress
from ..tables import MAX_BYTES
from .parcels import Parcels
from .state import Work
from .upload import File


@dataclass(frozen=True)
class Notice:
    text: str
    is_refusal: bool = False


@dataclass(frozen=True)
class GoTo:
    page: str


@dataclass(frozen=True)
class Download:
    name: str
    mime: str
    build: Callable[[Progress], bytes]


Effect = Notice | GoTo | Download
Result = Work | tuple[Work, Effect]
Function = TypeVar("Function", bound=Callable[..., Result])


class _Sent(msgspec.Struct):
    name: str
    size: int
    language: str
    ticket: str  # the name under which the tab sends the content


@dataclass(frozen=True)
class Action:
    function: Callable[..., Result]
    words: str  # as they follow “Undo:”
    gradual: bool  # a run of these is one step in the history
    kinds: tuple[Any, ...]  # of the arguments after the work

    def __call__(self, work: Work, arguments: list[Any], parcels: Parcels) -> tuple[Work, Effect | None]:
        given = iter(arguments)
        values = [parcels if kind is Parcels else _read(next(given), kind, parcels) for kind in self.kinds]
        result = self.function(work, *values)
        return result if isinstance(result, tuple) else (result, None)


ACTIONS: dict[str, Action] = {}


def action(words: str = "", *, gradual: bool = False) -> Callable[[Function], Function]:
    """One that changes the bench needs `words`, and can then be undone."""

    def register(function: Function) -> Function:
        _, *kinds, _ = get_type_hints(function).values()
        assert function.__name__ not in ACTIONS
        ACTIONS[function.__name__] = Action(function, words, gradual, tuple(kinds))
        return function

    return register


def call(function: Callable[..., Result], *arguments: object) -> str:
    """What a control hands to the browser, which adds the control's value as the last argument."""
    return json.dumps([function.__name__, *arguments], separators=(",", ":"))


def on_bench(work: Work, **changes: Any) -> Work:
    return replace(work, bench=replace(work.bench, **changes))


def whole_number(typed: str, what: str, least: int, most: int) -> int:
    try:
        number = parse_number(typed)
    except ValueError:
        number = least - 1
    if number % 1 or not least <= number <= most:
        raise InputError(f"{what} must be a whole number from {least:,} to {most:,}.")
    return int(number)


def _read(value: object, kind: Any, parcels: Parcels) -> Any:
    if kind is not File:
        return msgspec.convert(value, kind)
    sent = msgspec.convert(value, _Sent)
    if sent.size > MAX_BYTES:
        raise InputError(f"{sent.name}: The file is larger than {MAX_BYTES >> 20} MB, which is the most.")
    try:
        return File(sent.name, parcels.get(sent.ticket), sent.language)
    except InputError:
        raise InputError(f"{sent.name}: The upload was cut off. Choose the file again.") from None
