"""The values of the settings that a network's user left out, chosen to suit the model and the data.

A run stores what was chosen, so these rules can be improved without changing any link.
"""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from .arrays import Floats
from .budget import WORK_LIMIT, network_costs
from .conflicts import THRESHOLDS
from .dataset import Dataset
from .errors import InputError
from .features import BY_HAND_ROWS, Features, by_hand, fit_features, fit_target_scale
from .settings import LARGEST, LEFT_OUT, MOST_EPOCHS, SUITED, Settings

MANY_ROWS = 1000
MOST_WEIGHTS = 250_000
MOST_BATCH_NUMBERS = 5_000_000  # the nets of all neurons for all rows of a batch


def suited_data(dataset: Dataset, settings: Settings) -> Dataset:
    return dataset.as_numbers() if settings.task == "regress" else dataset


def with_task(dataset: Dataset, settings: Settings) -> Settings:
    """Rows with numbers to predict make the task regression."""
    return settings.changed(task="regress") if dataset.task == "regress" != settings.task else settings


def resolve(dataset: Dataset, settings: Settings) -> Settings:
    """The settings with nothing left open."""
    settings = with_task(dataset, settings)
    if all(getattr(settings, name) is not None for name in SUITED):
        return settings
    dataset = suited_data(dataset, settings)
    left_out = {name for name in SUITED if getattr(settings, name) is None}
    rows = max(1, round(len(dataset) * (1 - settings.holdout)))
    hand, lms = by_hand(dataset, settings), settings.task == "regress" and not settings.hidden
    row_by_row = hand or (lms and rows <= MANY_ROWS)

    def choose(**values: Any) -> Settings:
        return replace(settings, **{name: value for name, value in values.items() if name in left_out})

    settings = choose(
        activation=_activation(dataset, settings),
        optimizer="sgd" if hand or lms or settings.momentum else "adam",
        batch=1 if row_by_row else 32 if rows <= 10 * MANY_ROWS else 128,
        order="file" if row_by_row else "shuffle",
        keep="last",
    )
    features = fit_features(dataset, np.arange(len(dataset)), settings)
    sizes = layer_sizes(dataset, settings, len(features.names))
    batch = rows if settings.batch == "all" else min(int(settings.batch), rows)
    if "rate" in left_out:
        settings = choose(rate=_rate(settings, sizes, features(dataset.inputs), batch))
    if "epochs" not in left_out:
        return settings
    settings = choose(epochs=_epochs(settings, sizes, len(dataset), -(-rows // batch), batch))
    if settings.updates is not None:
        return settings
    if settings.goal_loss is None:
        settings = replace(settings, goal_loss=_goal(dataset, settings, features))
    if settings.final_rate is None and "rate" in left_out and (not hand or settings.task == "regress"):
        settings = replace(settings, final_rate=_round_down(settings.rate / 100))  # so that it settles
    return settings


def loosen(dataset: Dataset, settings: Settings) -> Settings:
    """The way back from `resolve`: leaves out whatever it would choose anyway."""
    if not settings.network:
        return settings
    loose = resolved = resolve(dataset, settings)
    ending = ("epochs", "goal_loss", "final_rate")
    for names in ((*ending, "rate"), ending[:2], *zip(SUITED)):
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


def _rate(settings: Settings, sizes: tuple[int, ...], inputs: Floats, batch: int) -> float:
    widest = max(sizes[:-1])
    if settings.optimizer == "adam":  # every weight moves by about η, so many of them need a smaller one
        return _round_down(min(0.05, 0.7 / widest / max(len(settings.hidden) - 1, 1)))
    rate = 0.2 if settings.hidden else 0.1
    lengths = (inputs**2).sum(axis=1)
    steepness = lengths.mean() + (lengths.max() - lengths.mean()) / batch
    if settings.output.unbounded:  # a step that is too long overshoots, and the next one more
        rate = min(rate, (0.5 if settings.hidden else 1) / (steepness + sum(settings.hidden)))
    elif settings.hidden_activation in ("relu", "linear"):
        rate = min(rate, 2 / steepness, 0.1 / len(settings.hidden))
    elif settings.hidden:
        rate = min(rate, 4 / sum(settings.hidden))
    if settings.hidden_activation == "sigmoid" and not settings.output.unbounded:
        rate *= 2.5  # its slope is a quarter of tanh's
    return _round_down(rate * (1 - settings.momentum) ** 0.5 / (batch if settings.reduce == "sum" else 1))


def _epochs(settings: Settings, sizes: tuple[int, ...], rows: int, batches: int, batch: int) -> int:
    """Enough to learn, if that fits in about a second; and enough for the updates that were asked for."""
    affordable = WORK_LIMIT / 2 / network_costs(sizes, rows, batch, settings).of_epoch(batches)
    updates = 20_000 if settings.hidden or rows <= BY_HAND_ROWS else 5000
    wanted = np.clip(updates / batches, 1000 if settings.hidden else 100, 2000)
    epochs = _round_down(max(min(wanted, affordable), 1))
    return min(max(int(epochs), -(-(settings.updates or 0) // batches)), MOST_EPOCHS)


def _goal(dataset: Dataset, settings: Settings, features: Features) -> float | None:
    """A loss that counts as solved: a small share of that of a model that ignores the inputs."""
    squares = settings.update == "gradient" or settings.output.unbounded
    if dataset.targets is not None:
        scaled = dataset.targets / fit_target_scale(dataset.targets, features, settings).scale
        goal = (5e-4 if settings.hidden else 1e-10) * scaled.var(axis=0).min() / 2 * squares
    else:
        rarest = np.bincount(dataset.codes, minlength=2).min() / len(dataset)
        goal = min(0.1 * rarest, 0.01) / (5 if squares else 1)
    return _round_down(min(goal, LARGEST)) if goal > 1e-300 else None


def _round_down(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = int(np.floor(np.log10(value * (1 + 1e-9))))
    return max(each for digit in (1, 2, 5) if (each := float(f"{digit}e{power}")) <= value * (1 + 2e-9))
