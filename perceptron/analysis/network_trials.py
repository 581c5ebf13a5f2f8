"""Trying a network with other settings, within a bounded count of work."""

from collections.abc import Callable, Iterator
from typing import cast

from ..core.budget import WORK_LIMIT, setup_cost
from ..core.errors import InputError
from ..core.network import Network
from ..core.network_run import NetworkRun
from ..core.network_training import train_network
from ..core.trace import Trace
from ..core.training import prepare
from .advice import Changes

Test = Callable[[NetworkRun], bool]

SPARE_WORK = WORK_LIMIT * 3 // 4
GLANCE_WORK = WORK_LIMIT // 20


class NetworkTrials:
    def __init__(self, trace: Trace) -> None:
        own = min(trace.unit.work, WORK_LIMIT) if trace.settings.network else 0
        self.trace, self.left = trace, SPARE_WORK + own  # enough for a run like this one
        self.glance = max(GLANCE_WORK, own // 8)

    def works(self, changes: Changes, test: Test, promising: Test | None = None) -> bool:
        """Whether the very run that `train` would make passes `test`.

        It is made in full only if its beginning looks `promising`, and there is the work left for it.
        """
        if not changes or self.left <= 0:
            return False
        try:
            network = cast(Network, prepare(self.trace.dataset, self.trace.settings.changed(**changes))[0][0])
        except InputError:
            return False
        if promising:
            start = self._learn(network, min(self.glance, self.left))
            if start.stopped != "work-limit":
                return test(start)
            settings = network.settings
            may_end_early = settings.goal_loss is not None or settings.updates is not None
            least = start.work * (1 if may_end_early else settings.epochs / max(start.epochs, 1))
            if not promising(start) or self.left <= least:
                return False
        run = self._learn(network, self.left)
        return run.stopped != "work-limit" and test(run)

    def _learn(self, network: Network, limit: int) -> NetworkRun:
        run = train_network(network, limit)
        self.left -= run.work + 4 * setup_cost(network)
        return run


def larger(hidden: tuple[int, ...], inputs: int) -> Iterator[tuple[int, ...]]:
    """Hidden layers that can do more than these, the smallest first."""
    least = 4 if inputs <= 4 else 8 if inputs <= 16 else 32
    if not hidden:
        yield from ((least,), (2 * least,), (2 * least, 2 * least))
        return
    width = min(max(least, 2 * min(hidden)), 128)
    wider = tuple(max(each, width) for each in hidden)
    widest = tuple(max(each, 2 * least, min(2 * width, 16)) for each in hidden)
    deeper = (max(width, 2 * least),) * 2 if len(hidden) == 1 else widest
    yield from (each for each in dict.fromkeys([wider, deeper]) if each != hidden)
