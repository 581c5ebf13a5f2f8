"""Training a network: update after update, until there is a reason to stop."""

from collections.abc import Callable
from itertools import islice, takewhile

import numpy as np

from .budget import NETWORK_WORK_LIMIT, network_costs, setup_cost
from .descent import State
from .network import Network
from .network_run import History, NetworkRun

MOST_CHECKPOINTS = 1024
CHECKPOINT_NUMBERS = 1_000_000  # in all of them together


class Checkpoints:
    """Evenly spaced states. When they become too many, every second one goes."""

    def __init__(self, start: State) -> None:
        self.states, self.spacing = [start], 1
        self.most = int(np.clip(CHECKPOINT_NUMBERS // (4 * len(start.w)), 16, MOST_CHECKPOINTS))

    def offer(self, state: State) -> None:
        if state.updates % self.spacing == 0:
            self.states.append(state)
            if len(self.states) > self.most:
                self.states, self.spacing = self.states[::2], 2 * self.spacing

    def ending_with(self, last: State) -> tuple[State, ...]:
        return (*(state for state in self.states if state.updates < last.updates), last)


@np.errstate(over="ignore", invalid="ignore")
def train_network(
    network: Network, work_limit: int | None = None, progress: Callable[[float], None] | None = None
) -> NetworkRun:
    settings, per_epoch = network.settings, network.looks_per_epoch
    rows = len(network.x) + (len(network.held_out.x) if network.held_out else 0)
    cost = network_costs(network.sizes, rows, network.batch_size, settings)
    limit = NETWORK_WORK_LIMIT if work_limit is None else min(work_limit, NETWORK_WORK_LIMIT)
    affordable = max(1, limit * per_epoch // cost.of_epoch(per_epoch))
    limits = {
        "update-limit": settings.updates or np.inf,
        "epoch-limit": settings.epochs * per_epoch,
        "work-limit": affordable - affordable % per_epoch or affordable,
    }
    stopped = min(limits, key=limits.__getitem__)
    most, state = int(limits[stopped]), State(network.start)
    walk, checkpoints = islice(network.walk(state), most), Checkpoints(state)
    history = History(network)
    largest = max(1e100 ** (1 / (len(network.sizes) - 1)), 2 * np.abs(state.w).max())  # beyond, nets overflow

    def is_finite(state: State) -> bool:
        return bool(np.abs(state.w).max() < largest)

    while state.updates < most:
        begun = state
        for _, state in islice(walk, per_epoch):
            checkpoints.offer(state)
        if not is_finite(state):  # go back to the last update before the overflow
            state, stopped, most = begun, "diverged", 0
            for state in takewhile(is_finite, (after for _, after in network.walk(begun))):  # noqa: B007
                pass
        if state is not begun:
            history.add(state.w)
        if progress and most:
            progress(state.updates / most)
        whole = most and state.updates % per_epoch == 0
        if whole and settings.goal_loss is not None and history.last_loss() <= settings.goal_loss:
            stopped, most = "goal", 0

    work = setup_cost(network) + len(history) * cost.epoch + state.updates * cost.update
    return NetworkRun(network, stopped, work, checkpoints.ending_with(state), history)
