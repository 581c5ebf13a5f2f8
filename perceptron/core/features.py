"""From the user's columns to the inputs that the neuron sees: extra features, then scaling."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from .arrays import Bools, Floats, Ints, read_only
from .dataset import MAX_CELLS, MAX_COLUMNS, Dataset
from .errors import InputError
from .settings import Settings

BY_HAND_ROWS = 30
BY_HAND_VALUE = 20
BY_HAND_SPAN = 0.1  # a column that spans less needs scaling, unless it has two decimals at most
TEXTBOOK_ROWS, TEXTBOOK_VALUE = 16, 2  # past these, random hidden neurons saturate or learn too slowly
MOST_LOPSIDED = 200
FEWEST_PIXELS = 25


def extra_feature(lift: str, columns: Floats) -> Floats:
    if lift == "products":
        return columns.prod(axis=1)
    return np.sin(columns[:, 0]) if lift == "sines" else (columns**2).sum(axis=1)


class Extra(NamedTuple):
    """One added feature: a lift applied to some of the user's columns."""

    lift: str
    columns: tuple[int, ...]

    def name(self, features: Sequence[str]) -> str:
        used = [features[column] for column in self.columns]
        if self.lift == "products":
            return "·".join(used)
        return {"sines": f"sin({used[0]})", "squares": f"{used[0]}²", "radius": "radius²"}[self.lift]


@dataclass(frozen=True, eq=False)
class Features:
    """The mapping, fitted on the training rows. Its arrays have one entry per lifted column."""

    names: tuple[str, ...]
    extras: tuple[Extra, ...]
    scaling: str  # none, standard or minmax
    centred: bool  # whether scaling subtracts a centre, even one that happens to be 0
    centre: Floats
    scale: Floats
    varies: Bools
    ignored: Bools  # constant columns that the neuron sees as 0, whatever a new row holds

    def __call__(self, inputs: Floats) -> Floats:
        """The neuron's inputs, with the bias's constant 1 as the last column."""
        mapped = np.ones((len(inputs), len(self.names) + 1))
        lifted = lift(inputs, self.extras)
        mapped[:, :-1] = lifted if self.scaling == "none" else (lifted - self.centre) / self.scale
        mapped[:, np.flatnonzero(self.ignored)] = 0
        return mapped

    def in_user_units(self, weights: Floats) -> Floats:
        """The weights (bias last) that give the same net on unscaled columns."""
        slopes = np.where(self.ignored, 0, weights[..., :-1] / self.scale)
        return np.concatenate([slopes, (weights[..., -1] - slopes @ self.centre)[..., None]], axis=-1)


class TargetScale(NamedTuple):
    """A target in the user's units is centre + scale × the one trained on. One entry per output."""

    centre: Floats
    scale: Floats


def fit_target_scale(targets: Floats, features: Features, settings: Settings) -> TargetScale:
    """A linear output's numbers are scaled as the features are."""
    centre, scale = np.zeros(targets.shape[1]), np.ones(targets.shape[1])
    if settings.task == "regress" and settings.activation == "linear" and features.scaling != "none":
        standard = features.scaling == "standard"
        size = targets.std(axis=0) if standard else np.ptp(targets, axis=0)
        scale = np.where(_varies(targets) & (size > 0), size, 1)
        if features.centred:
            centre = targets.mean(axis=0) if standard else targets.min(axis=0)
    return TargetScale(read_only(centre), read_only(scale))


def lift(inputs: Floats, extras: Sequence[Extra]) -> Floats:
    added = [extra_feature(name, inputs[:, columns]) for name, columns in extras]
    return np.column_stack([inputs, *added]) if extras else inputs


def fit_features(dataset: Dataset, rows: Ints, settings: Settings) -> Features:
    inputs = dataset.inputs if len(rows) == len(dataset) else dataset.inputs[rows]
    varying = np.flatnonzero(_varies(inputs)).tolist() if settings.lift else []
    extras = _choose_extras(settings.lift, varying, *dataset.inputs.shape)
    lifted = lift(inputs, extras)
    varies = _varies(lifted)
    scaling, centred = scaling_in_force(dataset, settings), False
    centre, scale, ignored = np.zeros(len(varies)), np.ones(len(varies)), np.zeros(len(varies), dtype=bool)
    if scaling != "none":
        # A constant column of ±1 is the user's own bias. So is any other, where the bias isn't learned.
        learned, constant = settings.bias_mode == "learned", lifted[0] * ~(varies | _is_dust(lifted[:1]))
        as_bias = np.isclose(np.abs(constant), 1, rtol=1e-13, atol=0) if learned else constant != 0
        ignored = ~varies & ~as_bias
        scale[as_bias], centre[ignored] = np.abs(constant[as_bias]), constant[ignored]
        columns = lifted.T[varies]
        standard = scaling == "standard"
        size = columns.std(axis=1) if standard else np.ptp(columns, axis=1)
        scale[varies] = np.where(size > 0, size, 1)
        if centred := learned or bool(as_bias.any()):  # only a bias can make up for moving the origin
            centre[varies] = columns.mean(axis=1) if standard else columns.min(axis=1)
    names = dataset.features + tuple(extra.name(dataset.features) for extra in extras)
    fitted = read_only(centre), read_only(scale), read_only(varies), read_only(ignored)
    return Features(names, extras, scaling, centred, *fitted)


def scaling_in_force(dataset: Dataset, settings: Settings) -> str:
    if settings.scale != "auto":
        return settings.scale
    typed = not isinstance(settings.weights, str)
    if settings.network and not typed:
        return _scaling_for_a_network(dataset, settings)
    return "none" if typed or dataset.drawn or _small(dataset.inputs) else "standard"


def _scaling_for_a_network(dataset: Dataset, settings: Settings) -> str:
    inputs = dataset.inputs
    if by_hand(dataset, settings):
        return "none" if settings.weights == "zeros" or _lopsidedness(inputs) <= MOST_LOPSIDED else "standard"
    # Standardising would blow up a pixel that is nearly always blank.
    like_pixels = inputs.shape[1] >= FEWEST_PIXELS and np.mean(inputs.min(axis=0) == inputs.min()) > 0.9
    return "minmax" if like_pixels and settings.task == "classify" else "standard"


def _lopsidedness(inputs: Floats) -> float:
    """About how much faster plain gradient descent learns in its best direction than in its worst."""
    varying = inputs[:, _varies(inputs)]
    slowest = (varying.var(axis=0) / (1 + varying.mean(axis=0) ** 2)).min(initial=1)
    return (1 + (inputs**2).mean(axis=0).sum()) / slowest


def by_hand(dataset: Dataset, settings: Settings) -> bool:
    """Whether someone might follow a network's sums on these rows."""
    if not isinstance(settings.weights, str):
        return len(dataset) <= BY_HAND_ROWS
    if settings.hidden and settings.weights != "zeros" and not _like_a_truth_table(dataset.inputs):
        return False
    fitted = dataset.targets if settings.hidden else None  # hidden neurons can't reach large targets
    return _small(dataset.inputs) and (fitted is None or _small(fitted))


def _like_a_truth_table(inputs: Floats) -> bool:
    return len(inputs) <= TEXTBOOK_ROWS and np.abs(inputs).max() <= TEXTBOOK_VALUE


def _small(inputs: Floats) -> bool:
    """A few rows of numbers that are neither large nor tiny."""
    if len(inputs) > BY_HAND_ROWS or np.abs(inputs).max() > BY_HAND_VALUE:
        return False
    narrow = inputs[:, _varies(inputs) & (np.ptp(inputs, axis=0) < BY_HAND_SPAN)]
    return np.allclose(narrow, narrow.round(2), rtol=1e-12, atol=0)


def _varies(inputs: Floats) -> Bools:
    """Which columns differ by more than rounding: 0.3 and 0.1 + 0.2 are the same."""
    if len(inputs) > 64 and (glance := _varies(inputs[:64])).all():
        return glance
    return (np.abs(inputs - inputs[0]) > 1e-13 * np.abs(inputs[0])).any(axis=0) & ~_is_dust(inputs)


def _is_dust(rows: Floats) -> Bools:
    """Which columns hold only 0 and the likes of 0.1 + 0.2 − 0.3: tiny, with just a few binary digits."""
    dust = np.abs(rows).max(axis=0) < 1e-12
    dust[dust] = (rows[:, dust] * 2.0**64 % 1 == 0).all(axis=0)
    return dust


def _choose_extras(lifts: Sequence[str], varying: list[int], rows: int, columns: int) -> tuple[Extra, ...]:
    def groups(name: str) -> Iterator[tuple[int, ...]]:
        size = {"products": 2, "radius": max(len(varying), 1)}.get(name, 1)
        return combinations(varying, size)

    most = min(MAX_COLUMNS, 2 * MAX_CELLS // rows)
    extras = []
    for name in lifts:
        for group in groups(name):
            extras.append(Extra(name, group))
            if columns + len(extras) > most:
                raise InputError(
                    f"Adding {name} would make more than {most:,} features, the most for this data."
                )
    return tuple(extras)
