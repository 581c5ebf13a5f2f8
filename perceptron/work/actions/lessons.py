"""A student's changes within a lesson."""

from dataclasses import replace
from typing import Any, Literal

from ...core.settings import DEFAULTS
from ...library import lessons
from ...library.experiment import Experiment
from ..action import GoTo, Result, action, on_bench
from ..bench import Attempt
from ..results import trace_of
from ..state import Work
from ..tuning import Tuning, Values, check_fit, starting_at
from .settings import change_for


def attempt_at(work: Work, name: str) -> Attempt:
    return work.bench.attempts.get(name, Attempt())


def experiment_of(lesson: lessons.Lesson, attempt: Attempt) -> Experiment:
    settings = attempt.tuning.settings if attempt.tuning else lesson.settings
    return Experiment(lesson.data[attempt.example % len(lesson.data)], settings)


def _now(work: Work, name: str) -> Experiment:
    return experiment_of(lessons.load(name), attempt_at(work, name))


def _attempting(work: Work, name: str, **changes: Any) -> Work:
    work = on_bench(work, attempts=work.bench.attempts | {name: replace(attempt_at(work, name), **changes)})
    experiment = _now(work, name)
    check_fit(experiment.dataset, experiment.settings)
    return work


def _tuned(work: Work, name: str, changes: Values) -> Work:
    tuning = attempt_at(work, name).tuning or Tuning(lessons.load(name).settings)
    return _attempting(work, name, tuning=tuning.changed(changes))


@action()
def open_lesson(work: Work, name: str) -> Work:
    return replace(work, lesson=name)


@action("change a lesson's setting")
def change_lesson_setting(work: Work, name: str, setting: str, value: str | float | tuple[str, bool]) -> Work:
    return _tuned(work, name, change_for(_now(work, name).settings, setting, value))


@action("move a lesson's sliders", gradual=True)
def slide_start(work: Work, name: str, what: int | Literal["bias", "threshold"], value: float) -> Work:
    """`what` may be a weight's place."""
    if isinstance(what, str):
        return _tuned(work, name, {"bias": value if what == "bias" else -value})
    now = _now(work, name)
    *weights, bias = trace_of(now.dataset, now.settings).units[0].learner.start.tolist()
    weights[what] = value
    return _tuned(work, name, {"weights": weights, "bias": bias})


@action("drag a lesson's line")
def drag_lesson_line(work: Work, name: str, weights: list[float]) -> Work:
    now = _now(work, name)
    return _tuned(work, name, starting_at(weights, now.dataset, now.settings))


@action("change a lesson's data")
def choose_lesson_data(work: Work, name: str, place: int) -> Work:
    return _attempting(work, name, example=place)


@action("answer a question")
def answer_lesson(work: Work, name: str, place: int) -> Work:
    return _attempting(work, name, answer=place)


@action("start a lesson again")
def restart_lesson(work: Work, name: str) -> Work:
    return on_bench(work, attempts=work.bench.attempts | {name: Attempt(restarts=work.clock)})


@action("open a lesson in Train")
def open_lesson_in_train(work: Work, name: str) -> Result:
    """A lesson may leave the weights to the student. Train is where they are learned."""
    now = _now(work, name)
    experiment = replace(now, settings=now.settings.changed(epochs=now.settings.epochs or DEFAULTS["epochs"]))
    bench = work.bench.opening(experiment, lessons.load(name).title, work.clock)
    return replace(work, bench=bench), GoTo("Train")
