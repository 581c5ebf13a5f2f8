"""What `train` and `inspect` print, as lines of text and as JSON."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..analysis.diagnosis import Diagnosis, diagnose
from ..analysis.separability import Verdict, judge
from ..core.arrays import Floats
from ..core.network_run import NetworkRun
from ..core.run import Run
from ..core.settings import SUITED
from ..core.trace import Trace
from ..export.document import settings_to_dict
from ..tables import Skipped, counted
from ..views import narration
from .options import option_name
from .source import Source

MOST_LISTED = 20
MOST_WEIGHTS = 60


def reading_facts(source: Source) -> dict[str, Any]:
    dataset, reading = source.experiment.dataset, source.reading
    return {
        "summary": _summary(source),
        "rows": len(dataset),
        "label": dataset.label,
        "task": dataset.task,
        "classes": {
            name: int(np.sum(dataset.codes == code)) for code, name in enumerate(dataset.class_names)
        },
        "positive": dataset.class_names[1] if len(dataset.classes) == 2 else None,
        "features": _ranges(dataset.features, dataset.inputs),
        "outputs": [] if dataset.targets is None else _ranges(dataset.outputs, dataset.targets),
        "skipped": skipped_facts(reading.skipped if reading else ()),
        "left_out": dict(reading.left_out) if reading else {},
        **{
            name: getattr(reading.table, name) if reading else None
            for name in ("sheet", "header", "decimal", "encoding")
        },
    }


def _ranges(names: Sequence[str], columns: Floats) -> list[dict[str, Any]]:
    return [
        {"name": name, "min": float(column.min()), "mean": float(column.mean()), "max": float(column.max())}
        for name, column in zip(names, columns.T, strict=True)
    ]


def _range_lines(title: str, ranges: list[dict[str, Any]]) -> Iterator[str]:
    keys = ("min", "mean", "max")
    return _aligned(
        [(title, *keys), *((each["name"], *(f"{each[key]:.6g}" for key in keys)) for each in ranges)]
    )


def reading_lines(source: Source) -> Iterator[str]:
    facts = reading_facts(source)
    yield from (facts["summary"], "", *_range_lines("feature", facts["features"]), "")
    if facts["outputs"]:
        yield from _range_lines("to predict", facts["outputs"])
    else:
        yield from _aligned(
            [("class", "rows"), *((name, f"{rows:,}") for name, rows in facts["classes"].items())]
        )
    if facts["left_out"] or facts["skipped"]:
        yield ""
    yield from (f"Left out “{name}”: {reason}." for name, reason in facts["left_out"].items())
    yield from skipped_lines(source.reading.skipped if source.reading else ())


def skipped_facts(skipped: Sequence[Skipped]) -> list[dict[str, Any]]:
    return [{"row": each.row, "reason": each.reason} for each in skipped]


def skipped_lines(skipped: Sequence[Skipped]) -> Iterator[str]:
    yield from (f"Skipped row {each.row}: {each.reason}." for each in skipped[:MOST_LISTED])
    if len(skipped) > MOST_LISTED:
        yield f"Skipped {len(skipped) - MOST_LISTED:,} more. --json lists them all."


def training_facts(source: Source, trace: Trace) -> dict[str, Any]:
    classifies, layers = bool(trace.dataset.classes), [run.layers for run in trace.units]
    facts = {
        "accuracy": trace.accuracy if classifies else None,
        "holdout_accuracy": trace.holdout_accuracy if classifies else None,
        "features": list(trace.features.names),
        "classes": list(trace.dataset.class_names),
        "scaling": trace.features.scaling,
        "settings": vars(trace.settings) | settings_to_dict(trace.settings),
        "chosen": trace.chosen,
        "reading": _summary(source),
        "units": [_unit_facts(trace, unit) for unit in range(len(trace.units))],
        "layers": [  # units that each tell one class from the rest are one layer
            {
                "weights": [row for each in same for row in each.weights],
                "bias": [b for each in same for b in each.bias],
            }
            for same in zip(*layers, strict=True)
        ],
    }
    if len(trace.units) == 1:
        facts |= {name: getattr(trace, name) for name in ("epochs", "updates", "stopped", "loss")}
    if not classifies:
        facts |= {name: getattr(trace, name) for name in ("rmse", "r2", "holdout_rmse", "holdout_r2")}
        fits = zip(trace.dataset.outputs, *trace.fit() or (), strict=True)
        facts["outputs"] = [{"name": name, "rmse": rmse, "r2": r2} for name, rmse, r2 in fits]
    return _strict(facts)


def _unit_facts(trace: Trace, unit: int) -> dict[str, Any]:
    """A network is one unit. What only one neuron has is null for it."""
    run, (verdict, diagnosis) = trace.units[unit], _examine(trace, unit)
    is_one = [len(layer.bias) for layer in run.layers] == [1]
    kept = trace.model.in_user_units[unit] if is_one else None
    facts = {
        "positive": run.name if trace.dataset.classes and len(run.layers[-1].bias) == 1 else None,
        "weights": run.weights if is_one else None,
        "bias": run.bias if is_one else None,
        "epochs": run.epochs,
        "updates": run.updates,
        "updates_per_epoch": run.updates_per_epoch,
        "stopped": run.stopped,
        "kept": None if kept is None else {"weights": kept[:-1], "bias": kept[-1]},
        "pocket_sample": run.pocket_sample,
        **{name: verdict and getattr(verdict, name) for name in ("separable", "margin", "radius", "bound")},
        "conflict": sorted(run.learner.row_numbers[verdict.conflict].tolist()) if verdict else [],
        "diagnosis": diagnosis
        and {"kind": diagnosis.kind, "sentence": diagnosis.sentence, "cure": dict(diagnosis.cure)},
    }
    if isinstance(run, NetworkRun):
        facts |= {"losses": run.losses, "holdout_losses": run.held_out_losses}
    return facts


def training_lines(source: Source, trace: Trace) -> Iterator[str]:
    yield _summary(source)
    for unit, run in enumerate(trace.units):
        yield from ("", narration.result(trace, unit))
        if not trace.dataset.classes:
            yield from (f"{fit}." for fit in narration.output_fits(trace)[narration.MOST_OUTPUTS :])
        if trace.settings.network:
            yield from (narration.equation(trace), *narration.network_notes(trace))
        else:
            yield f"Boundary: {narration.equation(trace, unit)}"
        yield from _weight_lines(trace, run)
        if isinstance(run, NetworkRun):
            first, last = run.losses[[0, -1]]
            yield f"Loss ({run.learner.loss_name}): {first:.10g} at the start, {last:.10g} at the end."
        if run.pocket_sample:
            yield f"The pocket scored an even sample of {run.pocket_sample:,} updates."
        verdict, diagnosis = _examine(trace, unit)
        yield from narration.proof(verdict, run) if verdict else ()
        if diagnosis:
            yield diagnosis.sentence
            for place, (_, cure) in enumerate(diagnosis.cures):
                yield f"{'Or' if place else 'Try'}: {' '.join(_as_typed(*each) for each in cure.items())}"


def _weight_lines(trace: Trace, run: Run) -> Iterator[str]:
    scaled = narration.SCALED.get(trace.features.scaling)
    title = f"Last weights{f' (columns {scaled})' if scaled else ''}:"
    neurons = [neuron for layer in run.layers for neuron in zip(*layer, strict=True)]
    lines = (f"{', '.join(f'{w:.10g}' for w in weights)}; bias {bias:.10g}" for weights, bias in neurons)
    if not isinstance(run, NetworkRun) or len(neurons) == 1:
        yield f"{title} {next(lines)}"
    elif len(run.last) > MOST_WEIGHTS:
        yield f"It has {len(run.last):,} weights and biases. --json lists them."
    else:
        names = [name for layer in run.learner.neuron_names[1:] for name in layer]
        yield from (title, *(f"  {name}: {line}" for name, line in zip(names, lines, strict=True)))


def _examine(trace: Trace, unit: int) -> tuple[Verdict | None, Diagnosis | None]:
    verdict = None if trace.settings.network else judge(trace.units[unit].neuron)
    return verdict, diagnose(trace, unit, verdict)


def _summary(source: Source) -> str:
    if source.reading:
        return source.reading.summary
    dataset = source.experiment.dataset
    counts = (counted(len(dataset), "row"), counted(len(dataset.features), "feature"))
    kind = f"{len(dataset.classes)} classes" if dataset.classes else "regression"
    return " · ".join([*counts, f"label “{dataset.label}” ({kind})"])


def _as_typed(setting: str, value: object) -> str:
    if value is None:
        value = "auto" if setting in (*SUITED, "bias") else "none"
    typed = (",".join(map(str, value)) or "none") if isinstance(value, tuple | list) else value
    return f"{option_name(setting)} {typed}"


def _strict(facts: Any) -> Any:
    """As JSON can hold it: in lists, and with null for what isn't finite."""
    if isinstance(facts, np.ndarray | np.generic):
        facts = facts.tolist()
    if isinstance(facts, dict):
        return {name: _strict(value) for name, value in facts.items()}
    if isinstance(facts, list | tuple):
        return [_strict(each) for each in facts]
    return None if isinstance(facts, float) and not math.isfinite(facts) else facts


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *numbers in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])])
