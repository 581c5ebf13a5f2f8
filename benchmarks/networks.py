"""Networks: what they learn with only their hidden layers chosen, and how fast. In processor time."""

import statistics
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial

from sklearn.datasets import load_digits  # type: ignore[import-untyped]
from sklearn.neural_network import MLPClassifier  # type: ignore[import-untyped]

from perceptron import Dataset, Settings, Trace, train
from perceptron.library.examples import Example
from perceptron.views import payload

from .report import Effort, Figure

SEEDS = range(10)
EPOCHS = 50


def seconds(job: Callable[[], object]) -> float:
    start = time.thread_time()
    job()
    return time.thread_time() - start


def learning(what: str, data: Dataset, settings: Settings, least: float) -> Iterator[Figure]:
    traces = [train(data, settings.changed(seed=seed)) for seed in SEEDS]
    scores = sorted(trace.holdout_accuracy or trace.accuracy for trace in traces)
    reached = sum(score >= least for score in scores)
    goal = f"{least:.0%} on 9 seeds ({reached} reach it)", reached >= 9
    yield Figure(f"{what}: the worst of {len(SEEDS)} seeds", 100 * scores[0], "%", goal=goal)


def ready_to_play(data: Dataset, settings: Settings) -> None:
    payload.payload(train(data, settings))


def race(
    what: str, data: Dataset, hidden: tuple[int, ...], batch: int, gain: float, repeats: int
) -> Iterator[Figure]:
    """The same network, rows, batches, optimizer and epochs."""
    settings = Settings(hidden=hidden, optimizer="adam", rate=0.01, batch=batch, epochs=EPOCHS)
    inputs = train(data, settings.changed(epochs=0)).features(data.inputs)[:, :-1]
    rival = MLPClassifier(hidden, "tanh", alpha=0, batch_size=batch, learning_rate_init=0.01)
    rival.set_params(max_iter=EPOCHS, n_iter_no_change=EPOCHS)
    jobs: list[Callable[[], object]] = [
        lambda: train(data, settings),
        lambda: train(data, settings).unit.loss_per_epoch,
        lambda: rival.fit(inputs, data.codes),
    ]
    with warnings.catch_warnings(action="ignore"):  # that it hasn't converged
        rounds = [[seconds(job) for job in jobs] for _ in range(2 * repeats + 1)]
    ours, scored, theirs = map(statistics.median, zip(*rounds, strict=True))
    yield Figure(f"{what}, batches of {batch}, {EPOCHS} epochs", ours, "s", "MLPClassifier", theirs, gain)
    yield Figure("The same, with every epoch scored on all rows", scored, "s", "MLPClassifier", theirs)


def slowest_update(trace: Trace) -> float:
    """That just before a checkpoint is the furthest from the last one."""
    run = trace.units[0]
    return max(
        seconds(partial(run.step, update)) for update in range(run.updates // 2, run.updates // 2 + 64)
    )


def measure(effort: Effort) -> Iterator[Figure]:
    spirals, digits = Example("spirals").dataset, Dataset(*load_digits(return_X_y=True))
    yield from learning("XOR with 4", Example("xor").dataset, Settings(hidden=(4,)), 1)
    yield from learning("Spirals with 8,8", spirals, Settings(hidden=(8, 8)), 0.98)
    yield from learning(
        "Digits with 32, a quarter held out", digits, Settings(hidden=(32,), holdout=0.25), 0.96
    )
    times = [seconds(partial(ready_to_play, spirals, Settings(hidden=(8, 8), seed=seed))) for seed in SEEDS]
    yield Figure("Spirals trained and packed for the player: the median seed", statistics.median(times))
    yield Figure("The same: the slowest seed", max(times), goal=("1 s", max(times) < 1))
    for batch in (32, 200):
        yield from race("Spirals with 8,8", spirals, (8, 8), batch, 3, effort.repeats)
        yield from race("Digits with 32", digits, (32,), batch, 2, effort.repeats)
    long = train(spirals, Settings(hidden=(8,) * 6, epochs=2000))
    yield Figure(
        f"Opening one of {long.updates:,} updates of six layers of 8, at worst", slowest_update(long)
    )
