"""Perceptron Lab: train a perceptron and look at every update. Importing this loads numpy alone."""

from .core.dataset import Dataset
from .core.errors import InputError
from .core.model import Model
from .core.run import Run
from .core.settings import Settings
from .core.steps import Step
from .library.presets import preset
from .notebook import Trace, train

__all__ = ["Dataset", "InputError", "Model", "Run", "Settings", "Step", "Trace", "preset", "train"]
