"""Keeps each epoch compactly while a unit trains, and watches for overflow and cycles."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, read_only
from .epochs import Epoch
from .learner import Task
from .run import Run, walk

OVERFLOW = 1e150  # past this, the square of a net overflows


class Recorder:
    def __init__(self, task: Task, most_updates: int) -> None:
        self.task, self.most_updates = task, most_updates
        self.weights = [task.start]
        self.updates, self.mistakes = [0], [0]
        self.positions: list[NDArray[Any]] = [np.empty(0, np.int32)]
        self.rows: list[NDArray[Any]] = [np.empty(0, np.int32)]
        self.factors: list[Floats] = [np.empty(0)]
        self.batch_changes: list[Floats] = [np.empty((0, len(task.start)))]
        self.overflowed = self.cut_short = False
        self.reach = np.maximum(task.largest, 1)

        # The way travelled is measured in steps, so that neither the units nor the start matter.
        self.can_cycle = task.settings.order == "file" and not task.settings.smooth
        self.in_steps = task.neuron.learns / np.where(task.largest > 0, task.largest, 1)
        self.travelled = np.zeros(len(task.start))
        self.seen = {self.travelled.tobytes(): 0}
        self.cycle_length = 0

    @property
    def epochs(self) -> int:
        return len(self.weights) - 1

    def add(self, epoch: Epoch) -> None:
        count, in_file_order = len(epoch.factors), self.task.settings.order == "file"
        positions, factors = (
            np.fromiter(epoch.positions, np.int32, count),
            np.fromiter(epoch.factors, float, count),
        )
        rows = positions if in_file_order else epoch.order[positions].astype(np.int32)
        changes = np.array(epoch.batch_changes) if epoch.batch_changes else self.batch_changes[0]
        weights, mistakes = epoch.weights, epoch.mistakes

        if not epoch.finished or not np.abs(weights).dot(self.reach) < OVERFLOW:
            # Keep the updates that were made within the work limit, and before any overflow.
            directions = changes if len(changes) else self.task.inputs[rows] * self.task.neuron.learns
            path = walk(self.weights[-1], factors, directions)[: self.most_updates + 1]
            finite = np.abs(path[1:]) @ self.reach < OVERFLOW
            self.overflowed, self.cut_short = not finite.all(), True
            count = int(finite.argmin()) if self.overflowed else len(finite)
            weights, mistakes = path[count].copy(), mistakes if len(changes) else count
        elif self.can_cycle and count:
            change = factors.dot(changes if len(changes) else self.task.inputs.take(rows, axis=0))
            self._look_for_cycle(change)

        self.weights.append(weights)
        self.updates.append(count)
        self.mistakes.append(mistakes)
        if count:
            self.positions.append(positions[:count])
            self.rows.append(rows[:count])
            self.factors.append(factors[:count])
        if len(changes):
            self.batch_changes.append(changes[:count])

    def _look_for_cycle(self, change: Floats) -> None:
        self.travelled += change / self.task.settings.rate * self.in_steps
        place, epoch = (np.rint(self.travelled * 1e10) + 0.0).tobytes(), self.epochs + 1
        self.cycle_length = epoch - self.seen.setdefault(place, epoch)

    def run(self, stopped: str, work: int) -> Run:
        positions = read_only(np.concatenate(self.positions))
        return Run(
            task=self.task,
            stopped=stopped,
            cut_short=self.cut_short,
            cycle_length=self.cycle_length,
            work=work,
            epoch_weights=read_only(np.array(self.weights)),
            epoch_ends=read_only(np.cumsum(self.updates)),
            wrong_visits=read_only(np.array(self.mistakes[1:], dtype=np.int64)),
            positions=positions,
            rows=positions if self.task.settings.order == "file" else read_only(np.concatenate(self.rows)),
            factors=read_only(np.concatenate(self.factors)),
            batch_changes=read_only(np.concatenate(self.batch_changes)),
        )
