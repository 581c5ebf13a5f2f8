"""The updates of a run that the player holds."""

import numpy as np

from ..core.arrays import Ints, spread
from ..core.run import Run
from ..core.steps import Steps
from .packing import Json, pack

ONE_BY_ONE = 20_000
LISTED_BATCH = 8  # the rows of a batch up to this size are shown one by one
WEIGHTS_IN_TABLE = 12


class Frames:
    """The first updates one by one, then epoch ends and an even sample. Wide data holds fewer."""

    def __init__(self, run: Run) -> None:
        size, cost = run.learner.batch_size, len(run.last) * max(1, run.learner.units // 3)
        unbroken, sample = min(run.updates, ONE_BY_ONE, 1_250_000 // cost), max(20, min(1000, 50_000 // cost))
        ends = run.epoch_ends[run.epoch_ends > unbroken]
        even = unbroken + 1 + spread(run.updates - unbroken, sample)
        best = [run.best_update] if run.learner.settings.keep == "best" and run.best_update > unbroken else []
        later = np.unique(np.concatenate([ends[spread(len(ends), sample)], even, best])).astype(np.int64)
        self.run, self.updates = run, np.concatenate([np.arange(1, unbroken + 1), later])  # counted from 1
        self.unbroken = run.updates if len(self.updates) == run.updates else unbroken
        self.steps = Steps(run, run.looks[self.updates - 1])
        self.listed = np.arange(size if size <= LISTED_BATCH else 0) < self.steps.sizes[:, None]
        self.rows = np.full(self.listed.shape, -1)  # each update's training rows, padded
        if self.listed.size:
            self.rows[self.listed] = self.steps.rows

    def payload(self, place: Ints) -> Json:
        """`place` gives each training row's place among the rows that are sent."""
        run, neuron, notes = self.run, self.run.neuron, self.run.notes[self.updates - 1]
        # The browser evaluates the net, and a threshold's output, as it must for its pictures anyway.
        wanted = ["output"] * neuron.settings.smooth + ["slope"] * (neuron.update == "gradient")
        place_in_table = np.cumsum(self.listed) - 1
        values = {name: self.steps.values[name][place_in_table] for name in wanted if self.listed.size}
        has_changes = notes.ndim > 1  # a note is otherwise the row's δ
        values |= {} if has_changes else {"delta": notes}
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
            "pulls": pack(notes / neuron.rate) if has_changes else None,
        }


def epoch_table(run: Run) -> Json:
    """The start and each epoch's end; an even sample of them where scoring all would be slow."""
    learner = run.learner
    epochs = spread(run.epochs + 1, int(np.clip(5_000_000 // len(learner.inputs), 30, 1001)))
    weights = run.epoch_weights[epochs]
    columns = [*range(min(len(run.last) - 1, WEIGHTS_IN_TABLE)), len(run.last) - 1]
    smooth = learner.settings.smooth
    values = learner.loss(weights) if smooth else np.append(np.nan, run.mistakes_per_epoch)[epochs]
    return {
        "numbers": pack(epochs, "i4"),
        "ends": pack(run.epoch_ends[epochs], "i4"),
        "columns": columns,
        "weights": pack(weights[:, columns]),
        "accuracy": pack(learner.accuracy(weights)),
        "measure": "Loss" if smooth else "Mistakes",
        "values": pack(values),
    }
