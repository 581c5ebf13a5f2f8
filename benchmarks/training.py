"""Training speed, beside what a user would run instead. In processor time."""

import math
import statistics
import time
import timeit
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any
from unittest.mock import patch

import numpy as np
from mlxtend.classifier import Perceptron as MlxtendPerceptron  # type: ignore[import-untyped]
from sklearn.linear_model import Perceptron as SklearnPerceptron  # type: ignore[import-untyped]

from perceptron import Dataset, Settings, train
from perceptron.core import fast
from perceptron.core.arrays import Floats, Ints
from perceptron.core.learner import Learner
from perceptron.core.neuron import Neuron

Row = tuple[str, float, str, float, float | None]
Points = tuple[Floats, Ints]

REPEATS = 5
EPOCHS = 10
RATE = 0.1
LOOP = "a per-row numpy loop"


def points(rows: int, columns: int, flipped: float) -> Points:
    """A cloud cut by a random plane, with a share of its labels flipped."""
    random = np.random.default_rng()
    inputs = random.uniform(-1, 1, (rows, columns))
    labels = inputs @ random.normal(size=columns) + 0.1 > 0
    return inputs, (labels ^ (random.random(rows) < flipped)).astype(np.int64)


def ours(data: Points, activation: str, epochs: int, keep: str = "last") -> int:
    settings = Settings(
        activation=activation, rate=RATE, weights="zeros", scale="none", epochs=epochs, keep=keep
    )
    trace = train(Dataset(*data), settings)
    _ = trace.model  # the pocket is only filled when the model is asked for
    return trace.epochs


def row_loop(data: Points, activate: Callable[[float], float], epochs: int) -> list[tuple[Floats, float]]:
    """The loop from class, which keeps the weights after each update."""
    inputs, labels = data
    weights, bias, history = np.zeros(inputs.shape[1]), 0.0, []
    for _ in range(epochs):
        for x, target in zip(inputs, labels, strict=True):
            error = target - activate(np.dot(weights, x) + bias)
            if error:
                weights = weights + RATE * error * x
                bias += RATE * error
                history.append((weights, bias))
    return history


def step(net: float) -> float:
    return 1 if net >= 0 else 0


def sigmoid(net: float) -> float:
    return 1 / (1 + math.exp(-net))


def race(
    fresh: Callable[[], Points], activation: str, epochs: int, baselines: Mapping[str, Callable[..., object]]
) -> dict[str, float]:
    """Median processor seconds. Each repeat has new data, and everyone makes as many epochs on it."""
    entrants: dict[str, Callable[..., object]] = {
        "ours": lambda data, epochs: ours(data, activation, epochs),
        "pocket": lambda data, epochs: ours(data, activation, epochs, keep="best"),
        **baselines,
    }
    seconds: dict[str, list[float]] = {name: [] for name in entrants}
    for _ in range(REPEATS):
        data = fresh()
        needed = ours(data, activation, epochs)
        for name, entrant in entrants.items():
            start = time.thread_time()
            entrant(data, needed)
            seconds[name].append(time.thread_time() - start)
    return {name: statistics.median(each) for name, each in seconds.items()}


def tricks() -> list[Row]:
    """Each of the accelerator's tricks, on a job that it is for, beside the same job without it."""

    def rule_alone(neuron: Neuron, weights: Floats, orders: object, most: int) -> object:
        return Learner.epochs(neuron, most)

    def one_by_one(neuron: Neuron, stack: Floats) -> int:
        return int(Learner.accuracy(neuron, stack).argmax())

    clean, small, digits = points(100_000, 3, 0), points(200, 2, 0.1), points(1797, 64, 0.1)
    smooth = points(1372, 4, 0.02)
    jobs: list[tuple[str, tuple[Any, ...], str, tuple[object, str, object]]] = [
        ("1,797 × 64, noisy", (digits, "step", 30), "the rule alone", (fast, "epochs", rule_alone)),
        ("sigmoid, 1,372 × 4", (smooth, "sigmoid", 100), "no plain floats", (fast, "FEW_FEATURES", 0)),
        ("100,000 × 3, separable", (clean, "step", 10), "no skipping", (fast, "SHORT_FILE", 10**9)),
        ("the same, with the pocket", (clean, "step", 10, "best"), "no race", (Neuron, "best", Learner.best)),
        (
            "200 × 2, with the pocket",
            (small, "step", 1000, "best"),
            "one by one",
            (fast, "most_right", one_by_one),
        ),
    ]
    rows: list[Row] = []
    for what, arguments, without, switch in jobs:
        job = partial(ours, *arguments)
        seconds = min(timeit.repeat(job, timer=time.thread_time, number=1, repeat=3))
        with patch.object(*switch):
            slower = min(timeit.repeat(job, timer=time.thread_time, number=1, repeat=3))
        rows.append((f"accelerator: {what}", seconds, without, slower, 3))
    return rows


def measure() -> list[Row]:
    """What was timed, our seconds, the baseline, its seconds, and the ratio to reach."""
    step_loop = {LOOP: lambda data, epochs: row_loop(data, step, epochs)}
    libraries = {
        "mlxtend": lambda data, epochs: MlxtendPerceptron(eta=RATE, epochs=epochs).fit(*data),
        "scikit-learn": lambda data, epochs: SklearnPerceptron(max_iter=epochs, tol=None, shuffle=False).fit(
            *data
        ),
    }
    sigmoid_loop = {LOOP: lambda data, epochs: row_loop(data, sigmoid, epochs)}
    races: list[tuple[str, dict[str, float], dict[str, float | None]]] = [
        (
            f"training, 100,000 × 3, separable, {EPOCHS} epochs",
            race(lambda: points(100_000, 3, 0), "step", EPOCHS, step_loop | libraries),
            {LOOP: None, "mlxtend": 100, "scikit-learn": 0.5},
        ),
        (
            f"training, 100,000 × 3, 10% label noise, {EPOCHS} epochs",
            race(lambda: points(100_000, 3, 0.1), "step", EPOCHS, step_loop),
            {LOOP: None},
        ),
        (
            "online sigmoid, 1,372 × 4, 100 epochs",
            race(lambda: points(1372, 4, 0.02), "sigmoid", 100, sigmoid_loop),
            {LOOP: 2},
        ),
    ]
    rows: list[Row] = []
    for what, seconds, targets in races:
        rows += [(what, seconds["ours"], name, seconds[name], target) for name, target in targets.items()]
        rows.append((f"{what}, with the pocket", seconds["pocket"], LOOP, seconds[LOOP], None))
    return rows + tricks()
