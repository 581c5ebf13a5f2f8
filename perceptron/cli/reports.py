"""What `train` and `inspect` print, as lines of text and as JSON."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..analysis.diagnosis import Diagnosis, diagnose
from ..analysis.separability import Verdict, judge
from ..core.trace import Trace
from ..export.document import settings_to_dict
from ..tables import Skipped, counted
from ..views import narration
from .options import option_name
from .source import Source

MOST_LISTED = 20


def reading_facts(source: Source) -> dict[str, Any]:
    dataset, reading = source.experiment.dataset, source.reading
    return {
        "summary": _summary(source),
        "rows": len(dataset),
        "label": dataset.label,
        "classes": dict(zip(dataset.class_names, np.bincount(dataset.codes).tolist(), strict=True)),
        "positive": dataset.class_names[1] if len(dataset.classes) == 2 else None,
        "features": [
            {
                "name": name,
                "min": float(column.min()),
                "mean": float(column.mean()),
                "max": float(column.max()),
            }
            for name, column in zip(dataset.features, dataset.inputs.T, strict=True)
        ],
        "skipped": skipped_facts(reading.skipped if reading else ()),
        "left_out": dict(reading.left_out) if reading else {},
        **{
            name: getattr(reading.table, name) if reading else None
            for name in ("sheet", "header", "decimal", "encoding")
        },
    }


def reading_lines(source: Source) -> Iterator[str]:
    facts = reading_facts(source)
    yield from (facts["summary"], "")
    features = (
        (feature["name"], *(f"{feature[key]:.6g}" for key in ("min", "mean", "max")))
        for feature in facts["features"]
    )
    yield from _aligned([("feature", "min", "mean", "max"), *features])
    yield ""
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
    units = []
    for unit, (run, kept) in enumerate(zip(trace.units, trace.model.in_user_units.tolist(), strict=True)):
        verdict, diagnosis = _examine(trace, unit)
        units.append(
            {
                "positive": run.name,
                "weights": list(run.weights),
                "bias": run.bias,
                "epochs": run.epochs,
                "updates": run.updates,
                "updates_per_epoch": run.updates_per_epoch,
                "stopped": run.stopped,
                "kept": {"weights": [_finite(weight) for weight in kept[:-1]], "bias": _finite(kept[-1])},
                "pocket_sample": run.pocket_sample,
                "separable": verdict.separable,
                **{name: _finite(getattr(verdict, name)) for name in ("margin", "radius", "bound")},
                "conflict": sorted(run.learner.row_numbers[verdict.conflict].tolist()),
                "diagnosis": diagnosis
                and {"kind": diagnosis.kind, "sentence": diagnosis.sentence, "cure": dict(diagnosis.cure)},
            }
        )
    return {
        "accuracy": trace.accuracy,
        "holdout_accuracy": trace.holdout_accuracy,
        "features": list(trace.features.names),
        "classes": list(trace.dataset.class_names),
        "scaling": trace.features.scaling,
        "settings": settings_to_dict(trace.settings),
        "reading": _summary(source),
        "units": units,
    }


def training_lines(source: Source, trace: Trace) -> Iterator[str]:
    yield _summary(source)
    scaled = narration.SCALED.get(trace.features.scaling)
    for unit, run in enumerate(trace.units):
        yield from ("", narration.result(trace, unit))
        yield f"Boundary: {narration.equation(trace, unit)}"
        weights = ", ".join(f"{weight:.10g}" for weight in run.weights)
        yield f"Last weights{f' (columns {scaled})' if scaled else ''}: {weights}; bias {run.bias:.10g}"
        if run.pocket_sample:
            yield f"The pocket scored an even sample of {run.pocket_sample:,} updates."
        verdict, diagnosis = _examine(trace, unit)
        yield from narration.proof(verdict, run)
        if diagnosis:
            yield diagnosis.sentence
            if cure := " ".join(_as_typed(*each) for each in diagnosis.cure.items()):
                yield f"Try: {cure}"


def _examine(trace: Trace, unit: int) -> tuple[Verdict, Diagnosis | None]:
    verdict = judge(trace.units[unit].neuron)
    return verdict, diagnose(trace, unit, verdict)


def _summary(source: Source) -> str:
    if source.reading:
        return source.reading.summary
    dataset = source.experiment.dataset
    counts = (counted(len(dataset), "row"), counted(len(dataset.features), "feature"))
    return " · ".join([*counts, f"label “{dataset.label}” ({len(dataset.classes)} classes)"])


def _as_typed(setting: str, value: object) -> str:
    typed = (",".join(map(str, value)) or "none") if isinstance(value, tuple | list) else value
    return f"{option_name(setting)} {typed}"


def _finite(number: float | None) -> float | None:
    return number if number is not None and math.isfinite(number) else None


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *numbers in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])])
