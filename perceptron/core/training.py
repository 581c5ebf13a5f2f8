"""Training: epoch after epoch, until there is a reason to stop."""

from collections.abc import Callable
from itertools import islice

import numpy as np

from .arrays import Bools, Floats, Ints, largest_sizes, read_only
from .budget import WORK_LIMIT, costs, setup_cost
from .dataset import Dataset
from .defaults import resolve, suited_data
from .errors import InputError
from .features import fit_features
from .learner import Learner, held_out_rows
from .network import Network
from .network_training import train_network
from .neuron import Neuron
from .run import Run
from .settings import Settings
from .trace import Trace
from .tuned import TunedNeuron

LEARNERS: dict[str, type[Learner]] = {"perceptron": Neuron, "tuned": TunedNeuron, "network": Network}
OVERFLOW = 1e150  # past this, the square of a net overflows

Progress = Callable[[float], None]


def train(dataset: Dataset, settings: Settings | None = None, progress: Progress | None = None) -> Trace:
    """Train a network, or one unit for two classes, or one per class for more.

    `progress` is called after each epoch with the share of the most work that has been done.
    """
    settings = settings or Settings()
    learners, held_out = prepare(dataset, settings)
    resolved = learners[0].settings
    chosen = {name: value for name, value in resolved.differences(settings).items() if value is not None}
    runs: list[Run] = []

    def report(share: float) -> None:
        if progress:
            progress((len(runs) + min(share, 1)) / len(learners))

    for learner in learners:
        runs.append(train_unit(learner, progress=report))
    return Trace(
        suited_data(dataset, resolved), resolved, learners[0].features, held_out, tuple(runs), chosen
    )


def prepare(dataset: Dataset, settings: Settings) -> tuple[list[Learner], Bools]:
    """A learner for each unit, and the rows that are held out from them."""
    dataset, settings = suited_data(dataset, settings), resolve(dataset, settings)
    if dataset.classes and not np.ptp(dataset.codes) and isinstance(settings.weights, str):
        raise InputError(
            f"There is only one class: every row is “{dataset.class_names[dataset.codes[0]]}”. "
            "Add rows of a second class, or type the starting weights to work through an exam question."
        )
    kind, held_out = LEARNERS[settings.model], held_out_rows(dataset, settings)
    features = fit_features(dataset, np.flatnonzero(~held_out), settings)
    chosen = ~held_out if held_out.any() else slice(None)
    inputs, taught = read_only(features(dataset.inputs[chosen])), kind.taught(len(dataset.classes))
    rows = inputs, read_only(largest_sizes(inputs)), dataset.codes[chosen], dataset.row_numbers[chosen]
    if kind is Network:
        return [Network.of(dataset, settings, features, held_out, *rows)], held_out
    names = dataset.class_names
    return [kind(settings, features, *rows, len(taught), code, names[code]) for code in taught], held_out


@np.errstate(over="ignore", invalid="ignore")
def train_unit(learner: Learner, work_limit: int | None = None, progress: Progress | None = None) -> Run:
    """A lower `work_limit` gives the beginning of the same run."""
    if isinstance(learner, Network):
        return train_network(learner, work_limit, progress)
    settings, cost, limit = learner.settings, costs(learner), WORK_LIMIT // learner.units
    limit = limit if work_limit is None else min(work_limit, limit)
    most = max(1, limit // (cost.batch or cost.update))  # updates or batches, even within one epoch
    weights, ends, mistakes, log = [learner.start], [0], [], []
    work, stopped, cut_short = setup_cost(learner), "", False
    reach, repeats = np.maximum(learner.largest, 1), _cycle_watch(learner)
    can_cycle = settings.order == "file" and not settings.smooth and settings.final_rate is None

    for number, epoch in enumerate(islice(learner.epochs(most), settings.epochs), 1):
        looks, notes = np.array(epoch.looks, np.int64), np.array(epoch.notes)
        rows, count = epoch.order[looks * learner.batch_size], len(looks)
        too_long = count > most or (cost.batch and learner.looks_per_epoch > most)
        left = count + 1 if settings.updates is None else settings.updates - ends[-1]
        if cut_short := bool(too_long or count >= left or not np.abs(epoch.weights) @ reach < OVERFLOW):
            # Keep the updates that were made within the limits, and before any overflow.
            path = learner.replay(weights[-1], rows, notes)[: min(most, left) + 1]
            count = int(np.cumprod(np.abs(path[1:]) @ reach < OVERFLOW).sum())
            stopped = (
                "diverged" if count < len(path) - 1 else "update-limit" if count == left else "work-limit"
            )
            epoch.weights = path[count].copy()
        elif not count and not settings.smooth:
            stopped = "converged"
        elif settings.goal_loss is not None and learner.loss(epoch.weights[None])[0] <= settings.goal_loss:
            stopped = "goal"
        elif can_cycle and repeats(rows, notes):
            stopped = "cycle"

        weights.append(epoch.weights)
        ends.append(ends[-1] + count)
        mistakes.append(epoch.mistakes if learner.batch_size > 1 else count)
        if count:
            log.append((looks[:count] + (number - 1) * learner.looks_per_epoch, rows[:count], notes[:count]))
        epoch_work = min(limit, cost.of_epoch(count))
        work += epoch_work
        if progress:
            progress(max(number / settings.epochs, work / limit))
        if not stopped and work + epoch_work > limit and number < settings.epochs:
            stopped = "work-limit"
        if stopped:
            break

    by_epoch = np.array(weights), np.array(ends), np.array(mistakes, np.int64)
    by_update = map(np.concatenate, zip(*log, strict=True)) if log else np.empty((3, 0), np.int64)
    return Run(learner, stopped or "epoch-limit", cut_short, work, *map(read_only, (*by_epoch, *by_update)))


def _cycle_watch(learner: Learner) -> Callable[[Ints, Floats], bool]:
    """Takes each epoch's updates, and tells whether they lead back to where an earlier epoch began.

    The way is measured in steps, so that neither the units nor the size of the starting weights matter.
    """
    step = learner.settings.rate * np.where(learner.largest > 0, learner.largest, 1)
    zero, travelled = np.zeros((2, len(learner.start)))
    seen = {zero.tobytes()}

    def repeats(rows: Ints, notes: Floats) -> bool:
        travelled[:] += learner.replay(zero, rows, notes)[-1] / step
        known = len(seen)
        seen.add((np.rint(travelled * 1e10) + 0.0).tobytes())
        return len(seen) == known

    return repeats
