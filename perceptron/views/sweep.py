"""A sweep as web/compare/sweep.js draws it."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..analysis.sweep import Outcome, choices
from ..core.trace import Trace
from ..tables import counted
from . import narration
from .packing import Json
from .sweep_fan import fan

BINS = 30
ENDINGS = {"goal": "reached the goal"}


def sweep_payload(trace: Trace, setting: str, outcomes: Sequence[Outcome]) -> Json:
    """`trace` is any run of the same model on the same data, with the same extra features."""
    converged = [outcome for outcome in outcomes if outcome.stopped == "converged"]
    # Smooth units never converge. With them, or with no converged run, the histogram is of accuracy.
    if any(outcome.settings.smooth or outcome.settings.network for outcome in outcomes):
        converged = []
    are_few = choices(trace.settings, setting)
    bricks, histogram = _bars(outcomes) if are_few else _bricks(outcomes, converged)
    lines, picture = fan(trace, outcomes)
    runs = [
        {
            **brick,
            **line,
            "converged": outcome.stopped == "converged" or not converged,
            "text": describe(setting, outcome),
        }
        for outcome, brick, line in zip(outcomes, bricks, lines, strict=True)
    ]
    summary = _summary(setting, outcomes, converged)
    return {"runs": runs, "summary": summary, "histogram": histogram, "fan": picture}


def _bars(outcomes: Sequence[Outcome]) -> tuple[list[Json], Json]:
    """A named bar for each run, the first on top."""
    full, name = _scale(outcomes[0])
    bars = [
        {
            "brick": [
                [0, full * max(outcome.score, 0.005)],
                [-place - 0.9, -place - 0.1],
            ],
            "name": f"{_value_text(outcome.value)}: {_score_text(outcome, outcome.score)}"
            + _held_out(outcome),
        }
        for place, outcome in enumerate(outcomes)
    ]
    axes = [{"name": name, "range": [0, 1.03 * full]}, {"name": "", "range": [-len(outcomes), 0]}]
    return bars, {"title": "Each bar is one run: click to open it", "axes": axes}


def _bricks(outcomes: Sequence[Outcome], converged: Sequence[Outcome]) -> tuple[list[Json], Json]:
    width: float
    if converged:
        counts = [outcome.updates for outcome in converged]
        low, width = min(counts) - 0.5, math.ceil((max(counts) - min(counts) + 1) / BINS)
        unfinished = int((max(counts) - low) // width) + 2
        places = [(o.updates - low) // width if o.stopped == "converged" else unfinished for o in outcomes]
        name = "updates to convergence" + " (red, apart: never converged)" * (len(converged) < len(outcomes))
    else:
        full, name = _scale(outcomes[0])
        low, width = -full / 200, full / 100
        places = [round(100 * max(outcome.score, 0)) for outcome in outcomes]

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
    value = _titled(setting, outcome.value)
    ending = ENDINGS.get(outcome.stopped, outcome.stopped.replace("-", " ")).capitalize()
    return f"{value}. {ending} after {counted(outcome.updates, 'update')}, {_scores(outcome)}."


def _summary(setting: str, outcomes: Sequence[Outcome], converged: Sequence[Outcome]) -> str:
    first, scores = outcomes[0], [outcome.score for outcome in outcomes]
    ends = (_bare(outcome.value) for outcome in (first, outcomes[-1]))
    tried, runs = (
        _titled(setting, " to ".join(ends)),
        counted(len(outcomes), "run"),
    )
    span = f"{_score_text(first, min(scores))} to {_score_text(first, max(scores))}"
    head = f"{runs}, with R² from {span}" if _regresses(first) else f"{runs}, with {span} accuracy"
    if solved := sum(outcome.stopped == "goal" for outcome in outcomes):
        head += f"; {solved:,} reached the goal"
    if counts := [outcome.updates for outcome in converged]:
        mean, median = narration.number(float(np.mean(counts))), narration.number(float(np.median(counts)))
        head = f"{len(counts):,} of {runs} converged, in {min(counts):,} to {max(counts):,} updates"
        head += f" (mean {mean}, median {median})"
    return f"{tried}. {head}."


def _score_text(outcome: Outcome, score: float) -> str:
    return narration.number(round(score, 3), 3) if _regresses(outcome) else narration.percent(score)


def _scores(outcome: Outcome) -> str:
    """Such as “97% accuracy”. A network's also has that on any held-out rows, which shows overfitting."""
    own = _score_text(outcome, outcome.score)
    return (f"R² {own}" if _regresses(outcome) else f"{own} accuracy") + _held_out(outcome)


def _held_out(outcome: Outcome) -> str:
    if outcome.held_out_score is None or not outcome.settings.network:
        return ""
    return f" ({_score_text(outcome, outcome.held_out_score)} held out)"


def _regresses(outcome: Outcome) -> bool:
    return outcome.settings.task == "regress"


def _scale(outcome: Outcome) -> tuple[int, str]:
    """Where a perfect score stands on its axis, and that axis's name."""
    return (1, "R² (at 0: no better than the mean)") if _regresses(outcome) else (100, "accuracy (%)")


def _bare(value: object) -> str:
    return " + ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _value_text(value: object) -> str:
    return _bare(value) + (" neuron" if value == (1,) else " neurons") * isinstance(value, tuple)


def _titled(setting: str, value: object) -> str:
    return narration.setting_text(setting, _bare(value) if setting == "hidden" else value).capitalize()
