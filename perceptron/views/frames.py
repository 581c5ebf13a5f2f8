"""The updates of a run that the player holds."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.arrays import Ints, spread
from ..core.lazy import lazy
from ..core.run import Run
from ..core.steps import Steps
from .packing import Json, pack

ONE_BY_ONE = 20_000
LISTED_BATCH = 8  # the rows of a batch up to this size are shown one by one
WEIGHTS_IN_TABLE = 12


@dataclass(frozen=True)
class Frames:
    run: Run
    updates: Ints  # counted from 1
    unbroken: int  # this many are held one by one; the rest are a sample
    steps: Steps

    @lazy
    def rows(self) -> Ints:
        """Each update's training rows, padded with −1; none for a large batch."""
        size = self.run.learner.batch_size
        return (
            self._by_update(self.steps.rows, -1)
            if size <= LISTED_BATCH
            else np.empty((len(self.updates), 0), int)
        )

    def _by_update(self, column: NDArray[Any], padding: int = 0) -> NDArray[Any]:
        table = np.full((len(self.updates), self.run.learner.batch_size), padding, column.dtype)
        table[np.arange(table.shape[1]) < self.steps.sizes[:, None]] = column
        return table

    def payload(self, place: Ints) -> Json:
        """`place` gives each training row's place among the rows that are sent."""
        run, neuron, notes = self.run, self.run.neuron, self.run.notes[self.updates - 1]
        # The browser evaluates the net, and a threshold's output, as it must for its pictures anyway.
        wanted = ["output"] * neuron.settings.smooth + ["slope"] * (neuron.update == "gradient")
        values = {name: self._by_update(self.steps.values[name]) for name in wanted if self.rows.size}
        values |= {} if neuron.combine else {"delta": notes}
        return {
            "count": len(self.updates),
            "unbroken": self.unbroken,
            "sampled": pack(self.updates[self.unbroken :], "i4"),
            "sampledStarts": pack(run.weights_after(self.updates[self.unbroken :] - 1)),
            "looksPerEpoch": neuron.looks_per_epoch,
            "looks": pack(self.steps.looks, "i4"),
            "rowsEach": self.rows.shape[1],
            "rows": pack(np.where(self.rows < 0, -1, place[self.rows]), "i4"),
            "values": {name: pack(column) for name, column in values.items()},
            "pulls": pack(notes / neuron.rate) if neuron.combine else None,
        }


def hold(run: Run, units: int) -> Frames:
    """The first updates one by one, then epoch ends and an even sample. Wide data holds fewer."""
    width, share = len(run.last), max(1, units // 3)
    unbroken = min(run.updates, ONE_BY_ONE, 1_250_000 // (width * share))
    sample = max(20, min(1000, 50_000 // (width * share)))
    ends = run.epoch_ends[run.epoch_ends > unbroken]
    even = unbroken + 1 + spread(run.updates - unbroken, sample)
    best = [run.best_update] if run.neuron.settings.keep == "best" and run.best_update > unbroken else []
    later = np.unique(np.concatenate([ends[spread(len(ends), sample)], even, best])).astype(np.int64)
    updates = np.concatenate([np.arange(1, unbroken + 1), later])
    if len(updates) == run.updates:
        unbroken = run.updates
    return Frames(run, updates, unbroken, Steps(run, run.looks[updates - 1]))


def epoch_table(run: Run) -> Json:
    """The start and each epoch's end; an even sample of them where scoring all would be slow."""
    learner = run.learner
    epochs = spread(run.epochs + 1, int(np.clip(5_000_000 // len(learner.inputs), 30, 1001)))
    weights = run.epoch_weights[epochs]
    accuracy = learner.accuracy(weights)
    columns = [*range(min(len(run.last) - 1, WEIGHTS_IN_TABLE)), len(run.last) - 1]
    smooth = learner.settings.smooth
    return {
        "numbers": pack(epochs, "i4"),
        "ends": pack(run.epoch_ends[epochs], "i4"),
        "columns": columns,
        "weights": pack(weights[:, columns]),
        "accuracy": pack(accuracy),
        "measure": "Loss" if smooth else "Mistakes",
        "values": pack(
            learner.loss(weights) if smooth else np.append(np.nan, run.mistakes_per_epoch)[epochs]
        ),
    }
