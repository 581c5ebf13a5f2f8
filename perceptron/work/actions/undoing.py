"""Going back and forth in the history."""

from dataclasses import replace

from .. import history
from ..action import Notice, Result, action
from ..parcels import Parcels
from ..state import Work


@action()
def undo(work: Work, parcels: Parcels) -> Result:
    """It says what it did, which may be on another page."""
    return (history.back(work, parcels), Notice(f"Undone: {work.past[-1].action}.")) if work.past else work


@action()
def redo(work: Work, parcels: Parcels) -> Result:
    return (
        (history.forward(work, parcels), Notice(f"Redone: {work.future[-1].action}."))
        if work.future
        else work
    )


@action("bring back earlier data")
def bring_back(work: Work, parcels: Parcels, data_id: str) -> Work:
    """One table or drawing from the history, without undoing all that came after it."""
    snapshot = history.replaced_data(work).get(data_id)
    return (
        replace(work, bench=work.bench.taking(history.bench_of(snapshot, parcels), data_id))
        if snapshot
        else work
    )
