"""Right rows change nothing, so step and sign may pass over them. The updates are the same either way."""

import math

import numpy as np

from .arrays import Floats
from .learner import Task
from .rows import PLAIN_FEATURES, Chosen, Rows

SHORTEST, LONGEST = 512, 16384  # rows in a stretch
CROWDED = 4  # with a mistake in this many rows, not even a look that serves many of them pays
BURST = 20  # so many mistakes too many, and the rows are visited one by one


class Lookahead:
    """Picks the rows to visit, a stretch at a time.

    While the weights are short, one update can turn them far, so a look only finds the next mistake.
    Once they are long, it finds every row that is at risk as long as they stay on a leash of two steps.
    """

    def __init__(self, task: Task) -> None:
        self.cost = 60 if len(task.start) - 1 <= PLAIN_FEATURES else 20  # of a look, in visits
        self.helps = not task.settings.smooth and len(task.inputs) > 4 * self.cost
        self.doubt = task.doubt
        self.leash = 2 * task.settings.rate * float(np.linalg.norm(task.inputs[:64], axis=1).mean())
        self.stretch, self.leashed, self.crowding = SHORTEST if self.helps else LONGEST, False, float(BURST)

    def pick(self, rows: Rows, weights: Floats, first: int) -> tuple[Chosen, float, int]:
        """The rows to visit, how far the weights may move meanwhile, and where the stretch ends."""
        last = min(first + self.stretch, len(rows.inputs))
        self.leashed = self.helps and math.hypot(*weights.tolist()) > 4 * self.leash
        if self.crowding >= BURST:
            return slice(first, last), math.inf, last
        if self.leashed:
            return rows.at_risk(weights, 1.001 * self.leash + self.doubt, first, last), self.leash, last
        for row in rows.at_risk(weights, self.doubt, first, last)[:1].tolist():
            last = min(row + self.cost // 4, last)  # one mistake often brings on the next
            return slice(row, last), math.inf, last
        return slice(0), math.inf, last

    def adapt(self, passed: int, mistakes: int) -> None:
        """Learns from a stretch. Where mistakes come thick and fast, looks cost more than they save."""
        if self.helps:
            affordable = passed / (CROWDED if self.leashed else self.cost)
            self.crowding = min(max(self.crowding + mistakes - affordable, 0), 2 * BURST)
            self.stretch = min(max(2 * passed, SHORTEST), LONGEST)
