"""Going back and forth in the history."""

from dataclasses import replace

from .. import history
from ..action import action
from ..parcels import Parcels
from ..state import Work


@action()
def undo(work: Work, parcels: Parcels) -> Work:
    return history.back(work, parcels)


@action()
def redo(work: Work, parcels: Parcels) -> Work:
    return history.forward(work, parcels)


@action("bring back earlier data")
def bring_back(work: Work, parcels: Parcels, data_id: str) -> Work:
    """One table or drawing from the history, without undoing all that came after it."""
    snapshot = history.replaced_data(work).get(data_id)
    return (
        replace(work, bench=work.bench.taking(history.bench_of(snapshot, parcels), data_id))
        if snapshot
        else work
    )


@action()
def dismiss(work: Work) -> Work:
    """Only so that the messages go."""
    return work
