"""Everything that is worked out from a dataset and its settings, once for all visitors."""

import json
from dataclasses import dataclass

from ..analysis.diagnosis import Diagnosis, diagnose
from ..analysis.separability import Verdict, judge
from ..analysis.sweep import Outcome, sweep
from ..core.dataset import Dataset
from ..core.settings import Settings
from ..core.trace import Trace
from ..core.training import Progress, train
from ..library.experiment import Ranges
from ..views.insight import has_insight, insight
from ..views.network import detail
from ..views.payload import payload
from ..views.sweep import sweep_payload
from .cache import cached
from .state import Sweep


@dataclass(frozen=True)
class Findings:
    verdict: Verdict | None  # a network has none, and no insight
    diagnosis: Diagnosis | None
    insight: str  # as JSON, for the player


@dataclass(frozen=True)
class Swept:
    outcomes: tuple[Outcome, ...]
    picture: str  # as JSON, for the browser


@cached(
    key=lambda dataset, settings, progress=None: (dataset.digest, settings), size=lambda trace: trace.nbytes
)
def trace_of(dataset: Dataset, settings: Settings, progress: Progress | None = None) -> Trace:
    return train(dataset, settings, progress)


@cached(key=lambda trace, ranges=(): (trace.dataset.digest, trace.settings, ranges), size=len)
def payload_of(trace: Trace, ranges: Ranges = ()) -> str:
    return json.dumps(payload(trace, ranges))


@cached(key=lambda trace, unit: (trace.dataset.digest, trace.settings, unit), size=lambda it: len(it.insight))
def findings_of(trace: Trace, unit: int) -> Findings:
    if not has_insight(trace):
        return Findings(None, diagnose(trace), "")
    verdict = judge(trace.units[unit].neuron)
    return Findings(verdict, diagnose(trace, unit, verdict), json.dumps(insight(trace, unit, verdict)))


@cached(key=lambda trace, update: (trace.dataset.digest, trace.settings, update), size=len)
def detail_of(trace: Trace, update: int) -> str:
    return json.dumps(detail(trace, update))


@cached(key=lambda dataset, asked, progress=None: asked, size=lambda swept: 4 * len(swept.picture))
def sweep_of(dataset: Dataset, asked: Sweep, progress: Progress | None = None) -> Swept:
    outcomes = sweep(dataset, asked.base, asked.setting, asked.count, asked.unit, progress)
    return Swept(outcomes, json.dumps(sweep_payload(trace_of(dataset, asked.base), asked.setting, outcomes)))
