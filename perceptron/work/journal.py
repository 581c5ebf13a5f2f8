"""The tab sends its kept work and the actions since. Replaying them gives the work that it keeps next.

The server holds nothing that the tab can't send again, so it can stop at any moment.
"""

import json
import logging
from dataclasses import dataclass, replace
from typing import Annotated, Any

import msgspec

from ..core.errors import InputError
from ..core.settings import SPECS
from . import actions as actions  # importing them fills ACTIONS
from . import history
from .action import ACTIONS, Effect, Notice
from .bench import Bench
from .parcels import Missing, Parcels
from .state import Work


class Entry(msgspec.Struct):
    number: int
    action: str  # from `call`; it also names the control, where a refusal is shown
    values: list[Any]


class Message(msgspec.Struct, kw_only=True):
    number: int
    key: Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]  # random, and made by the tab
    work: str | None = None
    entries: list[Entry] = []
    holds: set[str] = set()  # the names of the tab's parcels
    sealed: dict[str, bytes] = {}  # parcels that the server has asked for
    files: dict[str, bytes] = {}  # by ticket
    lost: set[str] = set()  # asked for, but the tab hasn't got them
    delivered: int = 0  # the last action whose download has arrived


@dataclass(frozen=True)
class Outcome:
    work: Work
    effects: tuple[tuple[Entry, Effect | None], ...]
    written: str  # the work, for the tab to keep
    parcels: tuple[str, ...]  # the names of all that it refers to


class Unreadable(Exception):
    """The tab's work is damaged, or from a later release."""


def replay(message: Message, parcels: Parcels) -> Outcome:
    """Raises Missing if the tab must send a parcel first."""
    try:
        work = parcels.read(message.work, Work) if message.work else Work()
    except msgspec.DecodeError as error:
        raise Unreadable from error
    work, effects = replace(work, bench=work.bench.usable()), []
    for entry in message.entries:
        if entry.number > work.clock:
            work, effect = _take(replace(work, clock=entry.number), entry, parcels)
            effects.append((entry, effect))
    written, files = parcels.write(work)
    earlier = (name for snapshot in (*work.past, *work.future, *work.shelved) for name in snapshot.parcels)
    return Outcome(work, tuple(effects), written.decode(), tuple(dict.fromkeys([*files, *earlier])))


def _take(work: Work, entry: Entry, parcels: Parcels) -> tuple[Work, Effect | None]:
    """An action that fails changes nothing."""
    try:
        return _apply(work, entry, parcels)
    except InputError as error:
        return work, Notice(str(error), is_refusal=True)
    except Missing:
        raise
    except Exception as error:  # or the tab would send this action for ever
        # Without the error's own words, which may quote a visitor's rows.
        logging.exception(
            "An action failed.", exc_info=(Exception, Exception(type(error)), error.__traceback__)
        )
        return work, Notice("That didn't work, through a fault in the app. Nothing was changed.", True)


def _apply(work: Work, entry: Entry, parcels: Parcels) -> tuple[Work, Effect | None]:
    name, *arguments = json.loads(entry.action)
    action, old = ACTIONS[name], work.bench
    new, effect = action(work, [*arguments, *entry.values], parcels)
    if new.bench == old:
        return new, effect
    new = replace(new, bench=new.bench.usable(), detail=None)
    if new.bench.data_id != old.data_id:
        new = replace(new, unit=new.bench.moment[1].unit if new.bench.moment else 0, plotted=None)
    if not action.words:
        return new, effect
    continues = action.gradual and work.past and work.past[-1].action == action.words and not work.future
    if not continues:
        new = history.recorded(new, old, action.words, parcels)
    return new, effect or _what_was_left(old, new.bench)


def _what_was_left(old: Bench, new: Bench) -> Notice | None:
    if replaced := [caption for name, caption in old.own_data.items() if name not in new.own_data]:
        return Notice(f"Undo brings back {' and '.join(replaced)}. So does Bring back, later on.")
    left = {
        name for name in old.tuning.displaced if getattr(old.settings, name) != getattr(new.settings, name)
    }
    left.discard("task")  # which only follows the data
    if left and new.columns_id != old.columns_id and not new.moment:
        titles = ", ".join(SPECS[name].title.lower() for name in SPECS if name in left)
        return Notice(f"Made for the other data, and so reset: {titles}.")
    return None
