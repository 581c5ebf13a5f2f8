"""Many runs on the same data that differ in one setting."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.activations import ACTIVATIONS, HIDDEN_ACTIVATIONS
from ..core.arrays import Floats, read_only
from ..core.budget import WORK_LIMIT
from ..core.dataset import Dataset
from ..core.defaults import resolve
from ..core.errors import InputError
from ..core.settings import LARGEST, SPECS, Settings
from ..core.trace import Trace
from ..core.training import Progress, train

SWEEPABLE = ("rate", "activation", "hidden", "hidden_activation", "seed")  # for one model or another
WIDTHS = (1, 2, 3, 4, 6, 8, 16, 32)
MAX_RUNS = 1000
SWEEP_LIMIT = 12 * WORK_LIMIT
DECADES = 2  # the rates reach this many powers of ten to each side


@dataclass(frozen=True, eq=False)
class Outcome:
    value: Any
    settings: Settings  # the sweep's own with this value: what was left out of those is left out here
    stopped: str
    epochs: int
    updates: int
    score: float  # the kept model's accuracy over all classes, or its R²
    held_out_score: float | None
    # One unit's last weights in the user's units, ending with the bias, for a boundary at 0.
    # A network's kept weights, as it was trained.
    weights: Floats


def sweepable(settings: Settings) -> tuple[str, ...]:
    """The settings that can be swept beside these."""
    if not settings.network:
        return "rate", "activation", "seed"
    return ("rate", "hidden", "hidden_activation", "seed") if settings.hidden else ("rate", "seed")


def fixed_runs(settings: Settings, setting: str) -> int | None:
    """How many runs a sweep of this setting has; None where that is the user's choice."""
    return len(choices(settings, setting)) or None


def choices(settings: Settings, setting: str) -> list[Any]:
    """Every value to try, in order, for a setting that has only a few. Else none."""
    if setting == "hidden":
        return sorted({settings.hidden, *((width,) * len(settings.hidden) for width in WIDTHS)}, key=_by_size)
    if setting == "hidden_activation":
        current = settings.hidden_activation
        return [name for name, each in HIDDEN_ACTIVATIONS.items() if each.smooth or name == current]
    return list(ACTIVATIONS) if setting == "activation" else []


def _by_size(widths: tuple[int, ...]) -> tuple[int, ...]:
    return sum(widths), *widths


def sweep(
    dataset: Dataset,
    settings: Settings,
    setting: str,
    count: int,
    unit: int = 0,
    progress: Progress | None = None,
) -> tuple[Outcome, ...]:
    """Up to `count` runs, in the setting's order. Past the work limit, the furthest values are left out."""
    resolved = resolve(dataset, settings)
    if setting not in sweepable(resolved):
        *others, last = (f"the {SPECS[name].title.lower()}" for name in sweepable(resolved))
        raise InputError(f"A sweep of this model varies {', '.join(others)} or {last}, not “{setting[:40]}”.")
    if not 1 <= count <= MAX_RUNS:
        raise InputError(f"A sweep makes from 1 to {MAX_RUNS:,} runs, not {count:,}.")
    settings, values = settings.changed(task=resolved.task), _values(resolved, setting, count)
    outcomes, work = [], 0
    for value in values:
        changed = settings.changed(**{setting: value})
        trace = train(dataset, changed)
        outcomes.append(_outcome(value, changed, trace, unit))
        work += sum(each.work + each.pocket_work for each in trace.units)
        if progress:
            progress(min(1.0, max(len(outcomes) / len(values), work / SWEEP_LIMIT)))
        if work >= SWEEP_LIMIT:
            break
    order = choices(resolved, setting) or sorted(values)
    return tuple(sorted(outcomes, key=lambda outcome: order.index(outcome.value)))


def _outcome(value: Any, settings: Settings, trace: Trace, unit: int) -> Outcome:
    run = trace.unit if settings.network else trace.units[unit]
    weights = run.kept if settings.network else trace.features.in_user_units(run.neuron.from_cut(run.last))
    if settings.task == "classify":
        score, held_out = trace.accuracy, trace.holdout_accuracy
    elif (score := trace.r2) is None:
        raise InputError(
            "A sweep compares runs by R², and that needs numbers to predict that aren't all alike."
        )
    else:
        held_out = trace.holdout_r2
    return Outcome(value, settings, run.stopped, run.epochs, run.updates, score, held_out, read_only(weights))


def _values(settings: Settings, setting: str, count: int) -> list[Any]:
    """The current value first, then the others by their distance from it."""
    if setting == "seed":
        return [(settings.seed + offset) % 2**32 for offset in range(count)]
    if listed := choices(settings, setting):
        return sorted(listed, key=lambda value: value != getattr(settings, setting))[:count]
    steps = np.array(sorted(range(-(count // 2), count - count // 2), key=abs))[1:]
    exact = settings.rate * 10.0 ** (steps * min(1, DECADES / max(count // 2, 1)))
    for digits in range(1, 6):  # as few as keep the rates apart
        rates = dict.fromkeys([settings.rate, *(float(f"{rate:.{digits}g}") for rate in exact)])
        if len(rates) == count:
            break
    return [rate for rate in rates if 0 < rate <= LARGEST]
