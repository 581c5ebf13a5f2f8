"""Many runs on the same data that differ in one setting."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.activations import ACTIVATIONS
from ..core.arrays import Floats, read_only
from ..core.budget import WORK_LIMIT
from ..core.dataset import Dataset
from ..core.errors import InputError
from ..core.settings import LARGEST, Settings
from ..core.training import Progress, train

SWEEPABLE = ("rate", "activation", "seed")
MAX_RUNS = 1000
SWEEP_LIMIT = 12 * WORK_LIMIT
DECADES = 2  # the rates reach this many powers of ten to each side


@dataclass(frozen=True, eq=False)
class Outcome:
    value: Any
    settings: Settings
    stopped: str
    epochs: int
    updates: int
    accuracy: float  # the kept model's, over all classes
    weights: Floats  # the last ones, in the user's units, ending with the bias; the boundary is at 0


def sweep(
    dataset: Dataset,
    settings: Settings,
    setting: str,
    count: int,
    unit: int = 0,
    progress: Progress | None = None,
) -> tuple[Outcome, ...]:
    """Up to `count` runs, in the setting's order. Past the work limit, the furthest values are left out."""
    if setting not in SWEEPABLE:
        raise InputError(f"A sweep varies the rate, the activation or the seed, not “{setting[:40]}”.")
    if not 1 <= count <= MAX_RUNS:
        raise InputError(f"A sweep makes from 1 to {MAX_RUNS:,} runs, not {count:,}.")
    values = _values(settings, setting, count)
    outcomes, work = [], 0
    for value in values:
        trace = train(dataset, settings.changed(**{setting: value}))
        run = trace.units[unit]
        weights = trace.features.in_user_units(run.neuron.from_cut(run.last))
        facts = run.stopped, run.epochs, run.updates, trace.accuracy, read_only(weights)
        outcomes.append(Outcome(value, trace.settings, *facts))
        work += sum(each.work + each.pocket_work for each in trace.units)
        if progress:
            progress(min(1.0, max(len(outcomes) / len(values), work / SWEEP_LIMIT)))
        if work >= SWEEP_LIMIT:
            break
    place = list(ACTIVATIONS).index if setting == "activation" else float
    return tuple(sorted(outcomes, key=lambda outcome: place(outcome.value)))


def _values(settings: Settings, setting: str, count: int) -> list[Any]:
    """The current value first, then the others by their distance from it."""
    if setting == "seed":
        return [(settings.seed + offset) % 2**32 for offset in range(count)]
    if setting == "activation":
        return sorted(ACTIVATIONS, key=lambda name: name != settings.activation)[:count]
    steps = np.array(sorted(range(-(count // 2), count - count // 2), key=abs))[1:]
    exact = settings.rate * 10.0 ** (steps * min(1, DECADES / max(count // 2, 1)))
    for digits in range(1, 6):  # as few as keep the rates apart
        rates = dict.fromkeys([settings.rate, *(float(f"{rate:.{digits}g}") for rate in exact)])
        if len(rates) == count:
            break
    return [rate for rate in rates if 0 < rate <= LARGEST]
