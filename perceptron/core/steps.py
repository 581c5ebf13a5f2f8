"""The table of a run's steps, with the numbers that a student would write down."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from .arrays import Bools, Floats, Ints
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


@dataclass(frozen=True, eq=False)
class Steps:
    """Some looks of a run, as columns that are worked out when they are asked for.

    `owner`, `rows`, `values` and `by_row` have an entry for each row looked at; the others for each look.
    """

    run: Run
    looks: Ints  # counted from 0 through the whole run, in rising order

    @lazy
    def epochs(self) -> Ints:
        return self.looks // self.run.learner.looks_per_epoch + 1

    @lazy
    def updates(self) -> Ints:
        """How many there have been, this look's included."""
        return np.searchsorted(self.run.looks, self.looks, side="right")

    @lazy
    def updated(self) -> Bools:
        return self.updates > np.searchsorted(self.run.looks, self.looks)

    @lazy
    def before(self) -> Floats:
        return self.run.weights_after(self.updates - self.updated)

    @lazy
    def after(self) -> Floats:
        return self.run.weights_after(self.updates)

    @lazy
    def tidied(self) -> tuple[Floats, Floats, Floats]:
        """The weights before, their change, and the weights after, without rounding dust."""
        before, after = self.run.learner.rounding(self.before), self.run.learner.rounding(self.after)
        change = tidy(self.after - self.before, np.maximum(before, after) + 1e-14 * np.abs(self.after))
        return tidy(self.before, before), change, tidy(self.after, after)

    @lazy
    def _firsts(self) -> Ints:
        """The place of each look's first row in its epoch's order."""
        return self.looks % self.run.learner.looks_per_epoch * self.run.learner.batch_size

    @lazy
    def sizes(self) -> Ints:
        return np.minimum(self.run.learner.batch_size, len(self.run.learner.inputs) - self._firsts)

    @lazy
    def owner(self) -> Ints:
        """Each row's look, as a place in this table."""
        return np.repeat(np.arange(len(self.looks)), self.sizes)

    @lazy
    def rows(self) -> Ints:
        """Places among the training rows."""
        learner = self.run.learner
        rows = np.arange(len(self.owner)) + (self._firsts + self.sizes - np.cumsum(self.sizes))[self.owner]
        if learner.batch_size == 1:
            rows[self.updated] = self.run.rows[self.updates[self.updated] - 1]
        if learner.settings.order == "shuffle":
            (unknown,) = (~self.updated[self.owner] | (learner.batch_size > 1)).nonzero()
            epochs, starts = np.unique(self.epochs[self.owner[unknown]], return_index=True)
            for order, part in zip(
                learner.orders(epochs.tolist()), np.split(unknown, starts[1:]), strict=False
            ):
                rows[part] = order[rows[part]]
        return rows

    @lazy
    def values(self) -> dict[str, Floats]:
        return self.run.learner.values(self.before[self.owner], self.rows)

    @lazy
    def by_row(self) -> dict[str, Any]:
        """The `values`, beside what their looks did. A batch's update belongs to its last row."""
        before, change, after = (each[self.owner] for each in self.tidied)
        is_last = np.diff(self.owner, append=len(self.looks)) > 0
        return self.values | {
            "epoch": self.epochs[self.owner],
            "row": self.run.learner.row_numbers[self.rows],
            "inputs": self.run.learner.inputs[self.rows, :-1],
            "is_last": is_last,
            "updates": self.updates[self.owner] - (self.updated[self.owner] & ~is_last),
            "change": np.where(is_last[:, None], change, 0),
            "weights": np.where(is_last[:, None], after, before),
        }

    def __iter__(self) -> Iterator[Step]:
        learner, stages = self.run.learner, dict(zip(("_before", "_change", ""), self.tidied, strict=True))
        by_row = {name: self.by_row[name] for name in ("row", "inputs", *self.values)}
        for look, (end, size) in enumerate(zip(np.cumsum(self.sizes), self.sizes, strict=True)):
            rows = slice(end - size, end) if size > 1 else end - 1
            yield Step(
                unit=learner.name,
                epoch=int(self.epochs[look]),
                update=int(self.updates[look]) if self.updated[look] else None,
                **{name: _plain(column[rows].tolist()) for name, column in by_row.items()},
                **{
                    name + stage: _plain(weights[look][index].tolist())
                    for name, index in learner.parameters.items()
                    for stage, weights in stages.items()
                },
            )


def _plain(value: Any) -> Any:
    return tuple(map(_plain, value)) if isinstance(value, list) else value
