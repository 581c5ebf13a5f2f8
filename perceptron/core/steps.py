"""One moment of training, with the numbers that a student would write down."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .arrays import Floats
from .learner import Task
from .neuron import without_dust


class Look(NamedTuple):
    """The bare facts of a `Step`."""

    epoch: int
    update: int | None
    rows: Any  # places in the task's inputs
    before: Floats
    after: Floats


@dataclass(frozen=True)
class Visit:
    """One row, as the neuron saw it."""

    row: int  # its number in the user's file
    inputs: tuple[float, ...]
    net: float
    output: float
    target: float
    error: float


@dataclass(frozen=True)
class Step:
    """One look at a row, or at a batch. `row`, `net` and the like are tuples for a batch."""

    unit: str
    epoch: int
    update: int | None  # counted from 1; None where nothing changed
    visits: tuple[Visit, ...]
    weights_before: tuple[float, ...]
    bias_before: float
    change: tuple[float, ...]
    bias_change: float
    weights: tuple[float, ...]
    bias: float

    def _each(self, name: str) -> Any:
        values = tuple(getattr(visit, name) for visit in self.visits)
        return values[0] if len(values) == 1 else values

    row = property(lambda self: self._each("row"))
    inputs = property(lambda self: self._each("inputs"))
    net = property(lambda self: self._each("net"))
    output = property(lambda self: self._each("output"))
    target = property(lambda self: self._each("target"))
    error = property(lambda self: self._each("error"))


def describe(task: Task, look: Look) -> Step:
    neuron, inputs, targets = task.neuron, task.inputs[look.rows], task.targets[look.rows]
    outputs = neuron.output(neuron.nets(inputs, look.before, task.doubt))
    visits = map(
        Visit,
        task.row_numbers[look.rows].tolist(),
        map(tuple, inputs[:, :-1].tolist()),
        neuron.tidy_nets(inputs, look.before),
        outputs.tolist(),
        targets.tolist(),
        (targets - outputs).tolist(),
    )
    *old, old_bias = neuron.tidy(look.before)
    *new, bias = neuron.tidy(look.after)
    *change, bias_change = without_dust(look.after - look.before, neuron.noise + 1e-14 * np.abs(look.after))
    return Step(
        unit=task.name,
        epoch=look.epoch,
        update=look.update,
        visits=tuple(visits),
        weights_before=tuple(old),
        bias_before=old_bias,
        change=tuple(change),
        bias_change=bias_change,
        weights=tuple(new),
        bias=bias,
    )
