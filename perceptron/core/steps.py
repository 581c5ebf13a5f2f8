"""The table of a run's steps, with the numbers that a student would write down."""

from __future__ import annotations

from collections.abc import Iterator
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from .arrays import Floats, Ints
from .lazy import lazy
from .rounding import tidy

if TYPE_CHECKING:
    from .run import Run


class Step(SimpleNamespace):
    """One look at a row, or at a batch, for which `row`, `net` and the like are tuples.

    It has `unit`, `epoch`, `update` (None where nothing changed), `row` as numbered in the user's file,
    `inputs`, the learner's values, and each parameter as in `bias_before`, `bias_change` and `bias`.
    """

    change = property(lambda self: self.weights_change)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A step can't be changed.")


class Steps:
    """Some looks of a run, as columns. The costly ones are worked out when they are asked for.

    `owner`, `rows`, `values` and `by_row` have an entry for each row looked at; the others for each look.
    """

    def __init__(self, run: Run, looks: Ints) -> None:
        """`looks` count from 0 through the whole run, in rising order."""
        self.run, self.learner, self.looks = run, run.learner, looks
        epochs_before, looks_before = np.divmod(looks, run.learner.looks_per_epoch)
        self.epochs = epochs_before + 1
        self.firsts = looks_before * run.learner.batch_size  # places in the epoch's order
        self.sizes = np.minimum(run.learner.batch_size, len(run.learner.inputs) - self.firsts)
        self.updates = np.searchsorted(run.looks, looks, side="right")  # so far, with this look's
        self.updated = self.updates > np.searchsorted(run.looks, looks)

    @lazy
    def before(self) -> Floats:
        return self.run.weights_after(self.updates - self.updated)

    @lazy
    def after(self) -> Floats:
        return self.run.weights_after(self.updates)

    @lazy
    def tidied(self) -> tuple[Floats, Floats, Floats]:
        """The weights before, their change, and the weights after, without rounding dust."""
        before, after = self.learner.rounding(self.before), self.learner.rounding(self.after)
        change = tidy(self.after - self.before, np.maximum(before, after) + 1e-14 * np.abs(self.after))
        return tidy(self.before, before), change, tidy(self.after, after)

    @lazy
    def owner(self) -> Ints:
        """Each row's look, as a place in this table."""
        return np.repeat(np.arange(len(self.looks)), self.sizes)

    @lazy
    def rows(self) -> Ints:
        """Places among the training rows."""
        rows = np.arange(len(self.owner)) + (self.firsts + self.sizes - np.cumsum(self.sizes))[self.owner]
        if self.learner.batch_size == 1:
            rows[self.updated] = self.run.rows[self.updates[self.updated] - 1]
        if self.learner.settings.order == "shuffle":
            (unknown,) = (~self.updated[self.owner] | (self.learner.batch_size > 1)).nonzero()
            epochs, starts = np.unique(self.epochs[self.owner[unknown]], return_index=True)
            for part, order in zip(np.split(unknown, starts)[1:], self.learner.orders(epochs), strict=True):
                rows[part] = order[rows[part]]
        return rows

    @lazy
    def values(self) -> dict[str, Floats]:
        return self.learner.values(self.before[self.owner], self.rows)

    @lazy
    def by_row(self) -> dict[str, Any]:
        """The `values`, beside what their looks did. A batch's update belongs to its last row."""
        before, change, after = (each[self.owner] for each in self.tidied)
        is_last = np.diff(self.owner, append=len(self.looks)) > 0
        return self.values | {
            "epoch": self.epochs[self.owner],
            "row": self.learner.row_numbers[self.rows],
            "inputs": self.learner.inputs[self.rows, :-1],
            "is_last": is_last,
            "updates": self.updates[self.owner] - (self.updated[self.owner] & ~is_last),
            "change": np.where(is_last[:, None], change, 0),
            "weights": np.where(is_last[:, None], after, before),
        }

    def __iter__(self) -> Iterator[Step]:
        by_row = {name: self.by_row[name] for name in ("row", "inputs", *self.values)}
        by_look = {"epoch": self.epochs, "update": np.where(self.updated, self.updates, np.array(None))}
        for name, index in self.learner.parameters.items():
            stages = zip(("_before", "_change", ""), self.tidied, strict=True)
            by_look |= {name + stage: weights[:, index] for stage, weights in stages}
        for look, (end, size) in enumerate(zip(np.cumsum(self.sizes), self.sizes, strict=True)):
            rows = slice(end - size, end) if size > 1 else end - 1
            facts = {name: column[look] for name, column in by_look.items()}
            facts |= {name: column[rows] for name, column in by_row.items()}
            yield Step(unit=self.learner.name, **{name: plain(value) for name, value in facts.items()})


def plain(value: Any) -> Any:
    """As Python's own numbers, in tuples."""
    array = np.asarray(value)
    return tuple(map(plain, array) if array.ndim > 1 else array.tolist()) if array.ndim else array.item()
