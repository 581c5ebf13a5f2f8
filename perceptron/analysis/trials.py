"""Trying other settings on one unit, within a bounded count of work."""

from collections.abc import Callable

from ..core.budget import WORK_LIMIT, costs
from ..core.errors import InputError
from ..core.neuron import Neuron
from ..core.run import Run
from ..core.trace import Trace
from ..core.training import prepare, train_unit
from .advice import Changes
from .separability import judge

Test = Callable[[Run], bool]

SPARE_WORK = WORK_LIMIT // 2
GLANCE_EPOCHS = 30
GLANCE_WORK = WORK_LIMIT // 100


class Trials:
    def __init__(self, trace: Trace, unit: int) -> None:
        self.trace, self.unit = trace, unit
        self.limit = WORK_LIMIT // len(trace.units)  # what `train` gives each unit
        self.left = SPARE_WORK + 3 * trace.units[unit].work // 2  # enough for a run like this one

    def neuron(self, changes: Changes) -> Neuron | None:
        """The unit's neuron under the changed settings; None if they are refused or the work is used up."""
        if self.left <= 0:
            return None
        try:
            neuron = prepare(self.trace.dataset, self.trace.settings.changed(**changes))[0][self.unit]
            _ = neuron.start  # typed weights may not fit
        except InputError:
            return None
        self.left -= 40 * neuron.inputs.size
        return neuron if isinstance(neuron, Neuron) else None

    def separable(self, changes: Changes) -> bool:
        if (neuron := self.neuron(changes)) is None:
            return False
        rows, width = neuron.inputs.shape
        self.left -= 100 * neuron.inputs.size + 10 * min(rows, 2000) * width * min(rows, width)
        return self.left > 0 and bool(judge(neuron).separable)

    def run(self, changes: Changes, share: float = 1.0) -> Run | None:
        """The very run that `train` would make; None if it takes more than this share of the work left."""
        if (neuron := self.neuron(changes)) is None:
            return None
        limit = min(self.limit, max(1, int(share * self.left)))
        to_the_end = neuron.settings.epochs * costs(neuron).of_epoch(len(neuron.inputs))
        if neuron.settings.smooth and limit < min(self.limit, to_the_end):
            return None
        run = self._learn(neuron, limit)
        return None if run.stopped == "work-limit" and limit < self.limit else run

    def glance(self, changes: Changes) -> Run | None:
        """The first few epochs of that run: enough to pass over a hopeless idea."""
        neuron = self.neuron(changes | {"epochs": min(self.trace.settings.epochs, GLANCE_EPOCHS)})
        return None if neuron is None else self._learn(neuron, GLANCE_WORK)

    def works(self, changes: Changes, test: Test, promising: Test | None = None) -> bool:
        """Whether the whole run passes `test`. It is made only if a glance looks `promising`."""
        if promising and not ((start := self.glance(changes)) and promising(start)):
            return False
        run = self.run(changes)
        return run is not None and test(run)

    def _learn(self, neuron: Neuron, limit: int) -> Run:
        run = train_unit(neuron, limit)
        self.left -= run.work + run.pocket_work
        return run
