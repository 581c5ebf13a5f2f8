"""The values of the settings that a network's user left out, chosen to suit the model and the data.

A run stores what was chosen, so these rules can be improved without changing any link.
"""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from .budget import WORK_LIMIT, network_costs
from .conflicts import THRESHOLDS
from .dataset import Dataset
from .errors import InputError
from .features import by_hand, fit_features
from .settings import LEFT_OUT, SUITED, Settings

MOST_WEIGHTS = 250_000
MOST_BATCH_NUMBERS = 30_000_000  # the nets of all neurons for all rows of a batch


def suited_data(dataset: Dataset, settings: Settings) -> Dataset:
    return dataset.as_numbers() if settings.task == "regress" else dataset


def resolve(dataset: Dataset, settings: Settings) -> Settings:
    """The settings with nothing left open. Rows with numbers to predict make the task regression."""
    if dataset.task == "regress" and settings.task != "regress":
        settings = settings.changed(task="regress")
    if all(getattr(settings, name) is not None for name in SUITED):
        return settings
    dataset = suited_data(dataset, settings)
    plain = by_hand(dataset, settings)
    rows = max(1, round(len(dataset) * (1 - settings.holdout)))
    left_out = {name for name in SUITED if getattr(settings, name) is None}

    def choose(**values: Any) -> Settings:
        return replace(settings, **{name: value for name, value in values.items() if name in left_out})

    settings = choose(
        activation=_activation(dataset, settings),
        optimizer="sgd" if plain or settings.momentum else "adam",
        batch=1 if plain else _batch(rows),
        order="file" if plain else "shuffle",
        keep="last",
    )
    features = fit_features(dataset, np.arange(len(dataset)), settings)
    sizes = layer_sizes(dataset, settings, len(features.names))
    size = rows if settings.batch == "all" else min(int(settings.batch), rows)
    if "rate" in left_out:
        settings = choose(rate=_rate(settings, sizes, features(dataset.inputs), size))
    if "epochs" in left_out:
        batches = -(-rows // size)
        epoch = network_costs(sizes, len(dataset), size, settings).of_epoch(batches)
        epochs = max(1, int(_round_down(min(WORK_LIMIT // 2 / epoch, 1000 if settings.hidden else 200))))
        settings = choose(epochs=max(epochs, min(-(-(settings.updates or 0) // batches), 1_000_000)))
        if settings.goal_loss is None and settings.updates is None:
            settings = replace(settings, goal_loss=_goal(dataset, settings))
        if settings.final_rate is None and not plain and {"rate", "optimizer"} <= left_out:
            settings = replace(settings, final_rate=float(f"{settings.rate / 100:.1g}"))
    return settings


def loosen(dataset: Dataset, settings: Settings) -> Settings:
    """The way back from `resolve`: leaves out whatever it would choose anyway."""
    if not settings.network:
        return settings
    loose = resolved = resolve(dataset, settings)
    ending = ("epochs", "goal_loss", "final_rate")
    for names in ((*ending, "rate", "optimizer"), ending[:2], *zip(SUITED)):
        try:
            tried = Settings(**vars(loose) | {name: LEFT_OUT[name] for name in names})
        except InputError:
            continue
        loose = tried if resolve(dataset, tried) == resolved else loose
    return loose


def layer_sizes(dataset: Dataset, settings: Settings, inputs: int) -> tuple[int, ...]:
    """The inputs, then each layer's neurons. A network that is too large is refused."""
    classes = len(dataset.classes)
    outputs = 1 if classes == 2 and settings.activation != "softmax" else classes or len(dataset.outputs)
    sizes = (inputs, *settings.hidden, outputs)
    weights = sum((before + 1) * neurons for before, neurons in pairwise(sizes))
    if weights > MOST_WEIGHTS:
        raise InputError(f"This network has {weights:,} weights. The most is {MOST_WEIGHTS:,}.")
    most = MOST_BATCH_NUMBERS // sum(sizes[1:])
    if min(len(dataset), settings.batch if isinstance(settings.batch, int) else len(dataset)) > most:
        raise InputError(f"A network of this size can take at most {most:,} rows per update.")
    return sizes


def _activation(dataset: Dataset, settings: Settings) -> str:
    if not dataset.classes:
        return "linear"
    if settings.hidden_activation in THRESHOLDS:
        return settings.hidden_activation
    return "softmax" if len(dataset.classes) > 2 and settings.update == "error" else "sigmoid"


def _batch(rows: int) -> int:
    return 32 if rows <= 5000 else 128


def _rate(settings: Settings, sizes: tuple[int, ...], inputs: Any, batch: int) -> float:
    return 0.03 if settings.optimizer == "adam" else 0.1


def _goal(dataset: Dataset, settings: Settings) -> float | None:
    return 0.01 if dataset.classes else None


def _round_down(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = int(np.floor(np.log10(value * (1 + 1e-9))))
    return max(each for digit in (1, 2, 5) if (each := float(f"{digit}e{power}")) <= value * (1 + 2e-9))
