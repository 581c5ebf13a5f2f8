"""Where exercises come from: a seed, or the user's own data."""

import numpy as np

from ..core.activations import ACTIVATIONS
from ..core.arrays import Stream, random_stream
from ..core.dataset import Dataset
from ..core.errors import InputError
from ..core.settings import SPECS, Settings
from ..library import presets
from .exercise import MOST_VISITS, Exercise

MAX_SEED = 2**32 - 1
MOST_FEATURES = 4
LARGEST_INPUT = 1_000
LARGEST_ANSWER = 1_000_000
_FIRST_ROWS = 6
_ATTEMPTS = 500
_POINTS = np.array([(x, y) for x in range(-3, 4) for y in range(-3, 4) if x or y])


def make_exercise(preset: str, seed: int) -> Exercise:
    """The same preset and seed give the same exercise on every machine."""
    convention = presets.preset(preset, scale="none", keep="last", lift=(), holdout=0, seed=seed)
    random = random_stream(convention.seed, Stream.EXERCISE)
    wants_tie = not convention.smooth and random.random_sample() < 0.5
    for _ in range(_ATTEMPTS):
        exercise = _draw(convention, random)
        if _teaches(exercise, wants_tie):
            break
    return exercise


def _draw(convention: Settings, random: np.random.RandomState) -> Exercise:
    rows = (
        4 if _averages(convention) else 3 + int(random.random_sample() < 0.5)
    )  # a mean of 3 is no short decimal
    sides = np.zeros(rows)
    while not (sides.all() and sides.min() < 0 < sides.max()):  # a line through the origin suits every bias
        points = _POINTS[random.permutation(len(_POINTS))[:rows]]
        sides = np.sign(points @ random.randint(-3, 4, 2, np.int32))
    *weights, bias = random.randint(-2, 3, 3, np.int32).tolist()
    settings = convention.changed(
        rate=_friendly_rate(convention),
        weights=weights,
        bias=None if convention.bias_mode == "none" else bias,
        epochs=2,
    )
    low = int(ACTIVATIONS[convention.activation].low)
    return Exercise(Dataset(points, np.where(sides > 0, 1, low)), settings)


def _averages(convention: Settings) -> bool:
    return convention.batch != 1 and convention.reduce == "mean"


def _friendly_rate(convention: Settings) -> float:
    if not convention.smooth and (convention.rate == 1 or _averages(convention)):
        return 1
    return 0.5 if convention.activation == "step" else 0.1  # 0.5 would cancel an error of ±2, and hide slips


def _teaches(exercise: Exercise, wants_tie: bool) -> bool:
    """A few updates, rows both right and wrong, and numbers that stay small."""
    nets, smooth = exercise.table["net"], exercise.settings.smooth
    return (
        2 <= exercise.run.updates <= (MOST_VISITS if smooth else 4)
        and len(nets) >= 4
        and (smooth or not all(exercise.table["error"]))
        and max(map(abs, nets)) <= (6 if smooth else 20)
        and (not wants_tie or 0 in nets)
    )


def exercise_from(dataset: Dataset, settings: Settings) -> Exercise:
    """The first rows, unscaled. Where those are all of one class, the first rows of each."""
    if dataset.task == "regress" or settings.task == "regress":
        raise InputError(
            "An exercise is about two classes, but this run predicts a number. Choose other data."
        )
    if settings.network:
        step = "Remove the hidden layers" if settings.hidden else "Choose another activation than softmax"
        raise InputError(f"An exercise is about a single perceptron, but this is a network. {step} first.")
    if settings.model == "tuned":
        raise InputError(
            "An exercise uses the plain rule. Turn off momentum, Adam, penalties and the final rate."
        )
    if len(dataset.classes) > 2:
        raise InputError(
            f"An exercise needs two classes, but this data has {len(dataset.classes)}. "
            "Pick two on the Data page."
        )
    if len(dataset.features) > MOST_FEATURES:
        raise InputError(
            f"{len(dataset.features)} features are too many to do by hand. Pick at most {MOST_FEATURES}."
        )
    for name, plain in (("lift", [()]), ("scale", ["auto", "none"])):
        if getattr(settings, name) not in plain:
            raise InputError(f"An exercise uses the columns as they are. Turn off “{SPECS[name].title}”.")
    rows = np.arange(len(dataset) if len(dataset) <= MOST_VISITS else _FIRST_ROWS)
    if np.ptp(dataset.codes[rows]) == 0:
        rows = np.sort(
            [row for code in (0, 1) for row in np.flatnonzero(dataset.codes == code)[: _FIRST_ROWS // 2]]
        )
    inputs = dataset.inputs[rows]
    awkward = inputs[
        (np.abs(inputs) > LARGEST_INPUT) | ~np.isclose(inputs, inputs.round(2), rtol=1e-12, atol=0)
    ]
    if len(awkward):
        raise InputError(
            f"Numbers such as {awkward[0]:.10g} are too long to do by hand. "
            f"An exercise needs at most 2 decimals, and values within ±{LARGEST_INPUT:,}."
        )
    first_rows = Dataset(
        inputs,
        dataset.labels[rows],
        features=dataset.features,
        label=dataset.label,
        positive=dataset.classes[1],
        row_numbers=dataset.row_numbers[rows],
    )
    epochs = min(MOST_VISITS // len(rows), 2)
    exercise = Exercise(first_rows, settings.changed(scale="none", holdout=0, keep="last", epochs=epochs))
    sizes = (abs(answer or 0) for row in exercise.answers for answer in row)
    if exercise.run.stopped == "diverged" or max(sizes) > LARGEST_ANSWER:
        raise InputError("The weights grow too large to follow by hand. Choose a smaller learning rate.")
    return exercise
