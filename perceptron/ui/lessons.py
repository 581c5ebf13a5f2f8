"""The Lessons page: a few sentences, a live experiment, and a question."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import streamlit as st

from ..core.errors import InputError
from ..core.settings import SPECS, Settings
from ..core.trace import Trace
from ..export.document import settings_from_dict, settings_to_dict
from ..library import lessons
from ..library.examples import Example
from ..library.experiment import Experiment
from ..views import narration
from . import controls, results, shell, state, train
from .components import mount
from .widgets import bound, plain, say
from .workspace import check_fit


@dataclass(frozen=True)
class _Attempt:
    """What a student has changed in one lesson. It is kept with the rest of their work."""

    name: str
    lesson: lessons.Lesson
    settings: Settings
    example: int = 0
    answer: int | None = None

    @classmethod
    def recall(cls, name: str) -> Self:
        lesson, kept = lessons.load(name), state.page_value(f"lesson-{name}", {})
        if not kept:
            return cls(name, lesson, lesson.settings)
        return cls(name, lesson, settings_from_dict(kept["settings"]), kept["example"], kept["answer"])

    @property
    def experiment(self) -> Experiment:
        return Experiment(self.lesson.data[self.example % len(self.lesson.data)], self.settings)

    def keep(self, **changes: Any) -> None:
        new = replace(self.recall(self.name), **changes)
        check_fit(new.experiment.dataset, new.settings)
        kept = {"settings": settings_to_dict(new.settings), "example": new.example, "answer": new.answer}
        state.keep(**{f"lesson-{self.name}": kept})

    def change(self, **changes: Any) -> None:
        with state.reporting("lesson"):
            self.keep(settings=self.recall(self.name).settings.changed(**changes))


def body() -> None:
    names = lessons.names()
    name = state.page_value("lesson", "")
    name = name if name in names else names[0]
    page = st.container(key="lesson-page")
    text, picture = page.container(key="lesson", gap="xsmall"), page.container(key="lesson-picture")
    with text:
        _picker(names, name)
        try:
            attempt = _Attempt.recall(name)
            trace = results.trace_of(attempt.experiment.dataset, attempt.settings)
        except InputError as error:
            return say(str(error), "error")
        for paragraph in attempt.lesson.paragraphs:
            say(paragraph, "line")
        say(f"Try it: {attempt.lesson.task}", "task")
        _controls(attempt, trace)
    with picture:
        _player(attempt, trace)
    with page.container(key="lesson-question", gap="xsmall"):
        _question(attempt)
        _ways_on(attempt, names)
    return None


def _picker(names: list[str], name: str) -> None:
    def title(each: str) -> str:
        try:
            return f"{names.index(each) + 1}. {lessons.load(each).title}"
        except InputError:
            return each

    options = {"options": names, "format_func": title, "label_visibility": "collapsed"}
    bound(st.selectbox, "Lesson", "lesson-picker", name, state.keeper_of("lesson"), **options)


def _controls(attempt: _Attempt, trace: Trace) -> None:
    lesson = attempt.lesson
    if len(lesson.data) > 1:
        titles = [data.title for data in lesson.data if isinstance(data, Example)]
        bound(
            st.segmented_control,
            "Data",
            "lesson-example",
            attempt.example % len(titles),
            lambda place: attempt.keep(example=place),
            options=range(len(titles)),
            format_func=titles.__getitem__,
            required=True,
            label_visibility="collapsed",
        )
    with st.container(key="lesson-controls", horizontal=True, gap="small"):
        for name in lesson.controls:
            if name in SPECS:
                apply = partial(lambda name, value: attempt.change(**{name: value}), name)
                plainer = {"label_visibility": "collapsed"} if name == "activation" else {"help": None}
                controls.setting(name, attempt.settings, apply, "lesson-", **plainer)
        _sliders(attempt, trace)
    shell.problem("lesson")
    if "verdict" in lesson.controls:
        verdict = results.findings_of(trace.dataset, trace.settings, 0).verdict
        say(" ".join(narration.proof(verdict, trace.units[0])[1:]), "formula")
    if lesson.praise and trace.accuracy == 1:
        say(lesson.praise, "praise")


def _sliders(attempt: _Attempt, trace: Trace) -> None:
    """The starting weights and bias, one slider each."""
    *weights, bias = trace.units[0].learner.start.tolist()

    def slider(label: str, value: float, ends: tuple[float, float], apply: Any) -> None:
        limits = {"min_value": min(ends[0], value), "max_value": max(ends[1], value), "step": 0.1}
        bound(st.slider, label, f"lesson-slider-{label}", value, apply, format="%.3g", **limits)

    def set_weight(place: int, value: float) -> None:
        attempt.change(weights=[*weights[:place], value, *weights[place + 1 :]], bias=bias)

    if "weight-sliders" in attempt.lesson.controls:
        for place, weight in enumerate(weights):
            slider(narration.weight_name(place), weight, (-2.0, 2.0), partial(set_weight, place))
    if "bias-slider" in attempt.lesson.controls:
        slider("bias b", bias, (-5.0, 5.0), lambda value: attempt.change(bias=value))
    if "threshold" in attempt.lesson.controls:
        slider("Threshold", 0.0 - bias, (0.0, 1.6), lambda value: attempt.change(bias=-value))


def _player(attempt: _Attempt, trace: Trace) -> None:
    dataset, settings, offered = trace.dataset, trace.settings, attempt.lesson.controls
    mount(
        "player",
        {"run": results.payload_of(dataset, settings), "compact": True, "canDragLine": "line" in offered},
        key="lesson-player",
        line=lambda weights: attempt.change(**train.starting_at(weights, dataset, settings)),
    )
    if settings.epochs:
        mount("insight", {"insight": results.findings_of(dataset, settings, 0).insight})


def _question(attempt: _Attempt) -> None:
    lesson = attempt.lesson
    places = range(len(lesson.answers))
    chosen = attempt.answer if attempt.answer in places else None
    bound(
        st.radio,
        f"**{plain(lesson.question)}**",
        f"lesson-answer-{attempt.name}",
        chosen,
        lambda place: attempt.keep(answer=place),
        options=places,
        format_func=lambda place: plain(lesson.answers[place].text),
    )
    if chosen is not None:
        say(lesson.answers[chosen].feedback, "praise" if lesson.answers[chosen].right else "hint")


def _ways_on(attempt: _Attempt, names: list[str]) -> None:
    later = names[names.index(attempt.name) + 1 :]
    with st.container(horizontal=True, gap="xsmall"):
        if later:
            st.button("Next lesson", type="primary", on_click=state.keep, kwargs={"lesson": later[0]})
        st.button("Start again", on_click=state.keep, kwargs={f"lesson-{attempt.name}": {}})
        if st.button("Open in Train"):
            state.open_experiment(attempt.experiment, attempt.lesson.title)
            st.switch_page(shell.PAGES["Train"])
