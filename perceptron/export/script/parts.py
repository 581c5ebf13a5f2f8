"""What the scripts of all models share: the core's own source, constants, and the rows."""

import ast
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from ...core import descent
from ...core.dataset import class_name
from ...core.settings import Settings
from ...core.trace import Trace

IMPORTS = """\
from __future__ import annotations

{more}
import numpy as np
from numpy import inf

"""
DESCENT_IMPORTS = "from types import SimpleNamespace\nfrom typing import NamedTuple\n"
DESCENT_SETTINGS = ("optimizer", "momentum", "l1", "l2", "final_rate", "epochs")
_SCHEDULE = '''\
SETTINGS = SimpleNamespace(optimizer=OPTIMIZER, momentum=MOMENTUM, l1=L1, l2=L2)


def rate_in(epoch):
    """η falls in equal steps to any final rate."""
    if FINAL_RATE is None or EPOCHS < 2:
        return RATE
    return RATE + (FINAL_RATE - RATE) * ((epoch - 1) / (EPOCHS - 1))
'''
COUNTED = """\
def counted(number, thing):
    return f"{number} {thing}" + "s" * (number != 1)
"""
FEATURES = """\
X = np.column_stack([X, *(extra_feature(lift, X[:, columns]) for lift, columns in EXTRAS)])
"""


def descent_source() -> list[str]:
    """From a pull to new weights. It needs DESCENT_SETTINGS and DESCENT_IMPORTS."""
    return [*sources(descent.State, descent.descend, descent.unbiased), _SCHEDULE]


def sources(*definitions: Any) -> list[str]:
    return [inspect.getsource(each) for each in dict.fromkeys(definitions)]


def loss_source(settings: Settings, *, squared: bool = False) -> list[str]:
    """Defines LOSS(net, target): the loss in force. It needs the output's F."""
    if squared or settings.update == "gradient":
        return ["LOSS = lambda net, t: (t - F(net)) ** 2 / 2\n"]
    loss = settings.output.loss
    if loss.__name__ != "<lambda>":
        return [*sources(loss), f"LOSS = {loss.__name__}\n"]
    helpers = (loss.__globals__.get(name) for name in loss.__code__.co_names)
    return [*sources(*filter(inspect.isfunction, helpers)), f"LOSS = {_lambda_source(loss)}\n"]


def _lambda_source(function: Callable[..., object]) -> str:
    nodes = ast.walk(ast.parse("".join(inspect.findsource(function)[0])))
    line = function.__code__.co_firstlineno
    return next(ast.unparse(node) for node in nodes if isinstance(node, ast.Lambda) and node.lineno == line)


def constants(settings: Settings, *names: str) -> dict[str, object]:
    return {name.upper(): getattr(settings, name) for name in names}


def columns(trace: Trace) -> dict[str, object]:
    """The user's columns, and how they become the inputs."""
    features = trace.features
    return {
        "FEATURES": list(trace.dataset.features),
        "CLASSES": list(trace.dataset.class_names),
        "EXTRAS": list(map(tuple, features.extras)),
        "SCALED": features.scaling != "none",
        "CENTRE": features.centre.tolist(),
        "SCALE": np.where(features.ignored, np.inf, features.scale).tolist(),
    }


def training_rows(trace: Trace) -> str:
    """Defines DATA."""
    dataset = trace.dataset
    labels = dataset.codes if dataset.targets is None else dataset.targets
    what = "the place of its class in CLASSES" if dataset.targets is None else "the numbers to predict"
    rows = np.column_stack([dataset.inputs, labels])[~trace.held_out]
    lines = "".join(" ".join(map(class_name, row)) + "\n" for row in rows.tolist())
    return f'# A line for each training row: its features, then {what}.\nDATA = """\n{lines}"""\n'


def assigned(values: dict[str, object]) -> str:
    return "".join(f"{name} = {value!r}\n" for name, value in values.items())
