"""Everything that is worked out from a dataset and its settings, once for all visitors."""

import json
from dataclasses import dataclass

from ..analysis.diagnosis import Diagnosis, diagnose
from ..analysis.separability import Verdict, judge
from ..core.dataset import Dataset
from ..core.settings import Settings
from ..core.trace import Trace
from ..core.training import train
from ..views.insight import insight
from ..views.payload import payload
from .memory import cached
from .widgets import progress_bar

Ranges = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Findings:
    verdict: Verdict
    diagnosis: Diagnosis | None
    insight: str  # as JSON, for the player


@cached(key=lambda *arguments: arguments, size=lambda trace: trace.nbytes)
def trace_of(dataset: Dataset, settings: Settings) -> Trace:
    with progress_bar("Training") as progress:
        return train(dataset, settings, progress)


@cached(key=lambda dataset, settings, ranges=(): (dataset.digest, settings, ranges), size=len)
def payload_of(dataset: Dataset, settings: Settings, ranges: Ranges = ()) -> str:
    return json.dumps(payload(trace_of(dataset, settings), ranges))


@cached(key=lambda dataset, *rest: (dataset.digest, *rest), size=lambda findings: len(findings.insight))
def findings_of(dataset: Dataset, settings: Settings, unit: int) -> Findings:
    trace = trace_of(dataset, settings)
    verdict = judge(trace.units[unit].neuron)
    return Findings(verdict, diagnose(trace, unit, verdict), json.dumps(insight(trace, unit, verdict)))
