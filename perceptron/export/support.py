"""Which models each export can hold."""

from ..core.dataset import Dataset
from ..core.errors import InputError
from ..core.settings import Settings
from ..core.trace import Trace
from ..core.training import prepare

# These train again, or replay, by a model's own rule. The others only read the trace, so they hold any model.
MODELS = dict.fromkeys((".html", ".py", ".xlsx"), ("perceptron", "tuned", "network"))
MOST_WORKBOOK_WEIGHTS = 110  # of a network, biases included
MOST_WORKBOOK_ROWS = 200  # that it trains on


def supports(ending: str, settings: Settings) -> bool:
    """Whether this kind of file has a place for this kind of model. `refusal` also looks at its size."""
    return ending not in MODELS or settings.model in MODELS[ending]


def refusal(ending: str, dataset: Dataset, settings: Settings) -> str | None:
    """Why this kind of file can't hold the run, if it can't. Nothing is trained."""
    if not supports(ending, settings):
        return f"A {ending} file can't hold the {settings.model} model. Export the run as .csv."
    if ending != ".xlsx" or not (settings.network or dataset.task == "regress"):
        return None
    (network,), _ = prepare(dataset, settings)
    for count, most, what in (
        (len(network.start), MOST_WORKBOOK_WEIGHTS, "weights and biases"),
        (len(network.inputs), MOST_WORKBOOK_ROWS, "training rows"),
    ):
        if count > most:
            return (
                f"A workbook has formulas for a network of up to {most} {what}, but this one has {count:,}. "
                "Export it as .py or .csv instead."
            )
    return None


def require_support(ending: str, trace: Trace) -> None:
    if reason := refusal(ending, trace.dataset, trace.settings):
        raise InputError(reason)
