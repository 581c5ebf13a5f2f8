"""A sweep as web/compare/sweep.js draws it."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..analysis.sweep import Outcome
from ..core.arrays import spread
from ..core.features import lift
from ..core.trace import Trace
from ..tables import counted
from . import narration
from .packing import Json, pack
from .pictures import Layout

BINS = 30
GRID = 33
MOST_POINTS = 1000


def sweep_payload(trace: Trace, setting: str, outcomes: Sequence[Outcome]) -> Json:
    """`trace` is any run on the same data with the same extra features."""
    converged = [outcome for outcome in outcomes if outcome.stopped == "converged"]
    # Smooth units never converge. With them, or with no converged run, the histogram is of accuracy.
    if any(outcome.settings.smooth for outcome in outcomes):
        converged = []
    bricks, histogram = _bars(outcomes) if setting == "activation" else _bricks(outcomes, converged)
    runs = [
        {
            **brick,
            "converged": outcome.stopped == "converged" or not converged,
            "weights": pack(outcome.weights),
            "text": describe(setting, outcome),
        }
        for outcome, brick in zip(outcomes, bricks, strict=True)
    ]
    summary = _summary(setting, outcomes, converged)
    return {"runs": runs, "summary": summary, "histogram": histogram, "fan": _fan(trace)}


def _bars(outcomes: Sequence[Outcome]) -> tuple[list[Json], Json]:
    """A named bar for each run, the first on top."""
    bars = [
        {
            "brick": [[0, 100 * outcome.accuracy], [-place - 0.9, -place - 0.1]],
            "name": f"{outcome.value}: {narration.percent(outcome.accuracy)}",
        }
        for place, outcome in enumerate(outcomes)
    ]
    axes = [{"name": "accuracy (%)", "range": [0, 103]}, {"name": "", "range": [-len(outcomes), 0]}]
    return bars, {"title": "Each bar is one run: click to open it", "axes": axes}


def _bricks(outcomes: Sequence[Outcome], converged: Sequence[Outcome]) -> tuple[list[Json], Json]:
    if converged:
        counts = [outcome.updates for outcome in converged]
        low, width = min(counts) - 0.5, math.ceil((max(counts) - min(counts) + 1) / BINS)
        unfinished = int((max(counts) - low) // width) + 2
        places = [(o.updates - low) // width if o.stopped == "converged" else unfinished for o in outcomes]
        name = "updates to convergence" + " (red, apart: never converged)" * (len(converged) < len(outcomes))
    else:
        low, width, name = -0.5, 1, "accuracy (%)"
        places = [round(100 * outcome.accuracy) for outcome in outcomes]

    heights: Counter[float] = Counter()
    bricks = []
    for place in places:
        heights[place] += 1
        sides = [low + width * place, low + width * (place + 1)]
        bricks.append({"brick": [sides, [heights[place] - 1, heights[place]]]})
    across = [low + width * (min(places) - 1), low + width * (max(places) + 2)]
    axes = [
        {"name": name, "range": across},
        {"name": "runs", "range": [0, max(5, 1.05 * max(heights.values()))]},
    ]
    return bricks, {"title": "Each brick is one run: click to open it", "axes": axes}


def describe(setting: str, outcome: Outcome) -> str:
    value, ending = narration.setting_text(setting, outcome.value), outcome.stopped.replace("-", " ")
    updates, accuracy = counted(outcome.updates, "update"), narration.percent(outcome.accuracy)
    return f"{value.capitalize()}. {ending.capitalize()} after {updates}, {accuracy} accuracy."


def _summary(setting: str, outcomes: Sequence[Outcome], converged: Sequence[Outcome]) -> str:
    ends = [outcome.value for outcome in (outcomes[0], outcomes[-1])]
    tried = narration.setting_text(
        setting, " to ".join(str(end).removesuffix(".0") for end in ends)
    ).capitalize()
    runs, accuracies = counted(len(outcomes), "run"), [outcome.accuracy for outcome in outcomes]
    head = (
        f"{runs}, with {narration.percent(min(accuracies))} to {narration.percent(max(accuracies))} accuracy"
    )
    if counts := [outcome.updates for outcome in converged]:
        mean, median = narration.number(float(np.mean(counts))), narration.number(float(np.median(counts)))
        head = f"{len(counts):,} of {runs} converged, in {min(counts):,} to {max(counts):,} updates"
        head += f" (mean {mean}, median {median})"
    return f"{tried}. {head}."


def _fan(trace: Trace) -> Json:
    dataset = trace.dataset
    layout = Layout(trace, trace.features(dataset.inputs))
    columns, rows = layout.own[:2], spread(len(dataset), MOST_POINTS)
    size = GRID if trace.features.extras else 2
    ranges, mesh = layout.mesh(size)
    points = np.zeros((len(rows), 2))
    points[:, : len(columns)] = dataset.inputs[rows][:, columns]
    inputs = np.column_stack([lift(mesh, trace.features.extras), np.ones(len(mesh))])
    return {
        "title": "Each run's last boundary"
        + ", in a slice where the other features are at their means" * (len(layout.own) > 2),
        "axes": [layout.axis(column) for column in columns],
        "points": pack(points),
        "codes": pack(dataset.codes[rows], "u1"),
        "grid": {"size": size, "range": ranges, "inputs": pack(inputs)},
    }
