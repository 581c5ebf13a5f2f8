"""Which models each export can hold."""

from ..core.errors import InputError
from ..core.settings import Settings

# These train again, or replay, by a model's own rule. The others only read the trace, so they hold any model.
MODELS = {".html": ("perceptron",), ".py": ("perceptron",), ".xlsx": ("perceptron",)}


def supports(ending: str, settings: Settings) -> bool:
    return ending not in MODELS or settings.model in MODELS[ending]


def require_support(ending: str, settings: Settings) -> None:
    if not supports(ending, settings):
        raise InputError(f"A {ending} file can't hold the {settings.model} model. Export the run as .csv.")
