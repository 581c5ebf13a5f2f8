"""A trace as the browser replays it. One payload serves the app, the HTML export and the notebook."""

from collections.abc import Sequence

import numpy as np

from ..core.arrays import Ints
from ..core.trace import Trace
from . import narration
from .common import code_beside, data_notes, heading, sample
from .common import run_id as run_id
from .frames import Frames, epoch_table
from .network import network_payload
from .packing import Json, pack
from .pictures import Layout

CURVE_REACH = 20  # past ± this, every smooth activation is a straight line


def payload(trace: Trace, ranges: Sequence[Sequence[float]] = ()) -> Json:
    """`ranges` fixes the first axes, as the drawing board needs."""
    if trace.settings.network:
        return network_payload(trace, ranges)
    dataset = trace.dataset
    layout = Layout(trace, trace.features(dataset.inputs), ranges)
    training = np.flatnonzero(~trace.held_out)
    held = [Frames(run) for run in trace.units]

    # The plotted rows come first, then the others that some update is made on.
    shown = sample(dataset, 600_000 // layout.inputs.shape[1])
    used = training[np.concatenate([frames.rows.ravel() for frames in held])]
    sent = np.concatenate([shown, np.setdiff1d(used, shown)])
    place = np.full(len(dataset), -1)
    place[sent] = np.arange(len(sent))

    return heading(trace) | {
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
    notes = data_notes(layout, len(shown))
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
        "code": code_beside(type(neuron).learn),
    }


def _orders(trace: Trace) -> Ints:
    """The row order of the first epochs, for stepping row by row. File order needs only one."""
    neuron = trace.units[0].neuron
    longest = max(run.epochs for run in trace.units)
    epochs = min(longest, 200, 100_000 // len(neuron.inputs)) if trace.settings.order == "shuffle" else 1
    return np.concatenate(list(neuron.orders(range(1, max(epochs, 1) + 1))))
