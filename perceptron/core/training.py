"""Training: epoch after epoch, until there is a reason to stop."""

from collections.abc import Callable

import numpy as np

from .arrays import Floats
from .budget import WORK_LIMIT, costs, setup_cost
from .dataset import Dataset
from .epochs import Epoch, InBatches, RandomMistakes
from .learner import Task, set_tasks
from .recorder import OVERFLOW, Recorder
from .row_by_row import RowByRow
from .run import Run
from .settings import Settings
from .trace import Trace

__all__ = ["OVERFLOW", "WORK_LIMIT", "Progress", "learn", "train"]

Progress = Callable[[float], None]


def train(dataset: Dataset, settings: Settings | None = None, progress: Progress | None = None) -> Trace:
    """Train one unit for two classes, or one per class for more.

    `progress` is called after each epoch with the share of the most work that has been done.
    """
    settings = settings or Settings()
    features, held_out, tasks = set_tasks(dataset, settings)
    runs: list[Run] = []

    def report(share: float) -> None:
        if progress:
            progress((len(runs) + min(share, 1)) / len(tasks))

    for task in tasks:
        runs.append(learn(task, progress=report))
    return Trace(dataset, settings, features, held_out, tuple(runs))


@np.errstate(over="ignore", invalid="ignore")
def learn(task: Task, work_limit: int = WORK_LIMIT, progress: Progress | None = None) -> Run:
    """One unit's run. A lower `work_limit` gives the beginning of the same run."""
    settings, cost, limit = task.settings, costs(task), min(work_limit, WORK_LIMIT // task.units)
    most = max(1, limit // (cost.batch or cost.update))  # updates or batches, even within one epoch
    run_epoch, record = _method(task, most), Recorder(task, most)
    work, stopped = setup_cost(task), None

    while not stopped and record.epochs < settings.epochs:
        epoch = run_epoch(record.weights[-1])
        record.add(epoch)
        epoch_work = min(limit, cost.of_epoch(record.updates[-1]))
        work += epoch_work
        if progress:
            progress(max(record.epochs / settings.epochs, work / limit))

        if record.overflowed:
            stopped = "diverged"
        elif not epoch.finished:
            stopped = "work-limit"
        elif not epoch.mistakes and not settings.smooth:
            stopped = "converged"
        elif record.cycle_length:
            stopped = "cycle"
        elif work + epoch_work > limit and record.epochs < settings.epochs:
            stopped = "work-limit"
    return record.run(stopped or "epoch-limit", work)


def _method(task: Task, most: int) -> Callable[[Floats], Epoch]:
    if task.settings.order == "random-mistake":
        return RandomMistakes(task, most)
    return InBatches(task, most) if task.batch_size > 1 else RowByRow(task, most)
