"""Undo and Redo. Each earlier bench is a parcel, so a long history costs a message nothing."""

from collections.abc import Iterable
from dataclasses import replace

from ..core.errors import InputError
from .bench import Bench
from .parcels import Parcel, Parcels
from .state import Snapshot, Work

MOST_STEPS = 60
MOST_REPLACED = 20  # tables and drawings that are kept beyond those steps


def recorded(work: Work, old: Bench, action: str, parcels: Parcels) -> Work:
    """`work` has a new bench in place of `old`. Data that only Redo could reach is shelved."""
    past = (*work.past, _snapshot(old, action, parcels))
    shelved = (*_last_holders(work.future, old).values(), *work.shelved)
    holders = _last_holders((*shelved, *reversed(past)), work.bench).values()
    shelved = tuple(each for each in (*past[:-MOST_STEPS], *shelved) if each in holders)[:MOST_REPLACED]
    return replace(work, past=past[-MOST_STEPS:], future=(), shelved=shelved)


def back(work: Work, parcels: Parcels) -> Work:
    bench = bench_of(work.past[-1], parcels)
    left = _snapshot(work.bench, work.past[-1].action, parcels)
    return replace(work, bench=bench, past=work.past[:-1], future=(*work.future, left))


def forward(work: Work, parcels: Parcels) -> Work:
    return _mirrored(back(_mirrored(work), parcels))


def replaced_data(work: Work) -> dict[str, Snapshot]:
    """The tables and drawings that only the history has, by id, each with its last snapshot."""
    return _last_holders((*work.future, *work.shelved, *reversed(work.past)), work.bench)


def _last_holders(latest_first: Iterable[Snapshot], bench: Bench) -> dict[str, Snapshot]:
    holders: dict[str, Snapshot] = {}
    in_use = bench.own_data
    for snapshot in latest_first:
        holders |= {name: snapshot for name in snapshot.own_data if name not in (*in_use, *holders)}
    return holders


def bench_of(snapshot: Snapshot, parcels: Parcels) -> Bench:
    try:
        return parcels.read(parcels.get(snapshot.parcels[0]).content, Bench)
    except InputError as error:
        raise InputError(f"That step can't be brought back. {error}") from None


def _mirrored(work: Work) -> Work:
    return replace(work, past=work.future, future=work.past)


def _snapshot(bench: Bench, action: str, parcels: Parcels) -> Snapshot:
    written, files = parcels.write(bench)
    return Snapshot(action, (parcels.put(Parcel(written)), *files), bench.own_data)
