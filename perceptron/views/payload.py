"""A trace as the browser replays it. One payload serves the app, the HTML export and the notebook."""

import hashlib
import inspect
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ..core.arrays import Ints, Stream, random_stream
from ..core.dataset import Dataset
from ..core.learner import Learner
from ..core.settings import Settings
from ..core.trace import Trace
from . import narration
from .frames import Frames, epoch_table
from .packing import Json, pack
from .pictures import Layout

MOST_POINTS = 5000
CURVE_REACH = 20  # past ± this, every smooth activation is a straight line


def run_id(dataset: Dataset, settings: Settings) -> str:
    return hashlib.sha256(f"{dataset.digest}{settings!r}".encode()).hexdigest()[:20]


def payload(trace: Trace, ranges: Sequence[Sequence[float]] = ()) -> Json:
    """`ranges` fixes the first axes, as the drawing board needs."""
    dataset = trace.dataset
    layout = Layout(trace, trace.features(dataset.inputs), ranges)
    training = np.flatnonzero(~trace.held_out)
    held = [Frames(run) for run in trace.units]

    # The plotted rows come first, then the others that some update is made on.
    shown = _sample(trace, min(MOST_POINTS, 600_000 // layout.inputs.shape[1]))
    used = training[np.concatenate([frames.rows.ravel() for frames in held])]
    sent = np.concatenate([shown, np.setdiff1d(used, shown)])
    place = np.full(len(dataset), -1)
    place[sent] = np.arange(len(sent))

    return {
        "id": run_id(dataset, trace.settings),
        "dataId": dataset.digest[:20],
        "classes": dataset.class_names,
        "names": trace.features.names,
        "scaled": trace.features.scaling != "none",
        "rule": _rule(trace),
        "rows": {
            "total": len(dataset),
            "shown": len(shown),
            "inputs": pack(layout.inputs[sent]),
            "codes": pack(dataset.codes[sent], "u1"),
            "numbers": pack(dataset.row_numbers[sent]),
            "heldOut": pack(trace.held_out[sent], "u1"),
            "training": len(training),
            "orders": pack(training[_orders(trace)], "i4") if len(shown) == len(dataset) else None,
        },
        "terms": layout.terms(),
        "pictures": layout.pictures(),
        "combined": layout.classes(shown) if len(trace.units) > 1 else None,
        "units": [_unit(layout, unit, frames, place[training], shown) for unit, frames in enumerate(held)],
    }


def _unit(layout: Layout, unit: int, frames: Frames, place: Ints, shown: Ints) -> Json:
    run, trace = frames.run, layout.trace
    notes = []
    if scaled := narration.SCALED.get(trace.features.scaling):
        notes.append(f"The columns are {scaled} for training.")
    fixed = [f"“{name}”" for column, name in enumerate(trace.dataset.features) if column not in layout.own]
    if fixed and len(layout.own) <= 3:
        notes.append(
            f"The same in every row, so not plotted: {', '.join(fixed[:5])}{', …' * len(fixed[5:6])}."
        )
    if len(shown) < len(trace.dataset):
        notes.append(f"The plot shows {len(shown):,} of the {len(trace.dataset):,} rows; training uses all.")
    if frames.unbroken < run.updates:
        notes.append(f"After update {frames.unbroken:,} the player is thinned to a sample of the updates.")
    if run.pocket_sample:
        notes.append(f"The best weights are the best of {run.pocket_sample:,} evenly spaced updates.")
    return {
        "code": run.learner.code,
        "start": pack(run.neuron.start),
        "kept": pack(run.kept) if (run.kept != run.last).any() else None,
        "rounding": pack(run.neuron.most_rounding),
        "updates": run.updates,
        "epochs": run.epochs,
        "stopped": run.stopped,
        "result": narration.result(trace, unit),
        "notes": notes,
        "frames": frames.payload(place),
        "table": epoch_table(run),
        "weightAxes": layout.weight_axes(run),
        "along": pack(layout.remaining_direction(run, shown)) if len(layout.own) > 2 else None,
    }


def _rule(trace: Trace) -> Json:
    settings, neuron = trace.settings, trace.units[0].neuron
    nets = np.linspace(-CURVE_REACH, CURVE_REACH, 401) if settings.smooth else np.array([-1.0, 0.0, 1.0])
    return {
        "activation": settings.activation,
        "smooth": settings.smooth,
        "low": neuron.activation.low,
        "cut": neuron.activation.cut,
        "edge": neuron.edge,
        "tie": settings.tie,
        "deadBand": settings.dead_band,
        "rate": settings.rate,
        "batch": neuron.batch_size,
        "order": settings.order,
        "biasMode": settings.bias_mode,
        "keep": settings.keep,
        "reach": CURVE_REACH,
        "curve": pack(neuron.f(nets)),
        "formula": narration.update_formula(settings),
        "lines": [vars(line) for line in neuron.arithmetic()],
        "code": _code(type(neuron)),
    }


@cache
def _code(learner: type[Learner]) -> list[str]:
    """The functions in the file of a learner's rule, without their type annotations."""
    source = Path(inspect.getfile(learner.learn)).read_text("utf-8")
    functions = source[source.index("\ndef ") :].strip().replace("\n\n\n", "\n\n").splitlines()
    return [re.sub(r"(:| ->) \w+", "", line) if line.startswith("def ") else line for line in functions]


def _sample(trace: Trace, most: int) -> Ints:
    """The rows to plot: a random sample in which even a rare class appears."""
    dataset = trace.dataset
    if len(dataset) <= most:
        return np.arange(len(dataset))
    shuffled = random_stream(0, Stream.SAMPLE).permutation(len(dataset))
    codes = dataset.codes[shuffled]
    promised = np.zeros(len(dataset), dtype=bool)
    for code in range(len(dataset.classes)):
        promised[np.flatnonzero(codes == code)[:10]] = True
    return np.sort(shuffled[np.argsort(~promised, kind="stable")[:most]])


def _orders(trace: Trace) -> Ints:
    """The row order of the first epochs, for stepping row by row. File order needs only one."""
    neuron = trace.units[0].neuron
    longest = max(run.epochs for run in trace.units)
    epochs = min(longest, 200, 100_000 // len(neuron.inputs)) if trace.settings.order == "shuffle" else 1
    return np.concatenate(list(neuron.orders(range(1, max(epochs, 1) + 1))))
