"""The Lessons page: a few sentences, a live experiment, and a question."""

import streamlit as st

from ..core.errors import InputError
from ..core.settings import SPECS
from ..core.trace import Trace
from ..library import lessons
from ..library.examples import Example
from ..library.lessons import Lesson
from ..views import narration
from ..work import results
from ..work.action import call
from ..work.actions import lessons as actions
from ..work.bench import Attempt
from ..work.state import Work
from . import controls, inputs
from .markup import Child, Node, row, say, show
from .progress import trained
from .streamlit_insides import mount


def body(work: Work) -> None:
    names = lessons.names()
    name = work.lesson if work.lesson in names else names[0]
    page, attempt = st.container(key="lesson-page"), actions.attempt_at(work, name)
    text, picture = page.container(key="lesson", gap="xsmall"), page.container(key="lesson-picture")
    with text:
        try:
            lesson = lessons.load(name)
            experiment = actions.experiment_of(lesson, attempt)
            trace = trained(experiment.dataset, experiment.settings)
        except InputError as error:
            return show("lesson-text", _picker(names, name), say(str(error), "error"), _restart(name))
        paragraphs = (say(paragraph, "line") for paragraph in lesson.paragraphs)
        show("lesson-text", _picker(names, name), *paragraphs, say(f"Try it: {lesson.task}", "task"))
        show("lesson-controls", *_controls(name, lesson, attempt, trace), present=True)
    with picture:
        _player(name, lesson, attempt, trace)
    with page:
        return show("lesson-question", *_question(name, lesson, attempt), _ways_on(name, names))


def _picker(names: list[str], name: str) -> Node:
    def title(each: str) -> str:
        try:
            return f"{names.index(each) + 1}. {lessons.load(each).title}"
        except InputError:
            return each

    return inputs.select(
        "Lesson", {each: title(each) for each in names}, name, call(actions.open_lesson), named=False
    )


def _controls(name: str, lesson: Lesson, attempt: Attempt, trace: Trace) -> list[Child]:
    parts: list[Child] = []
    if len(lesson.data) > 1:
        titles = {place: data.title for place, data in enumerate(lesson.data) if isinstance(data, Example)}
        parts.append(
            inputs.radios(
                "Data", titles, attempt.example % len(titles), call(actions.choose_lesson_data, name)
            )
        )
    for setting in filter(SPECS.__contains__, lesson.controls):
        control = controls.tiles if setting.endswith("activation") else controls.setting
        parts.append(control(setting, trace.settings, call(actions.change_lesson_setting, name, setting)))
    parts += _sliders(name, lesson, trace)
    if "verdict" in lesson.controls and (verdict := results.findings_of(trace, 0).verdict):
        parts.append(say(" ".join(narration.proof(verdict, trace.units[0])[1:]), "formula"))
    return [
        *parts,
        say(lesson.praise, "praise")
        if lesson.praise and trace.dataset.classes and trace.accuracy == 1
        else None,
    ]


def _sliders(name: str, lesson: Lesson, trace: Trace) -> list[Child]:
    """The starting weights and bias, one slider each."""
    *weights, bias = trace.units[0].learner.start.tolist()
    sliders = [
        *(
            ("weight-sliders", narration.weight_name(j), weight, j, (-2, 2))
            for j, weight in enumerate(weights)
        ),
        ("bias-slider", "bias b", bias, "bias", (-5, 5)),
        ("threshold", "Threshold", 0.0 - bias, "threshold", (0, 1.6)),
    ]
    return [
        inputs.slider(title, value, call(actions.slide_start, name, what), ends, 0.1)
        for control, title, value, what, ends in sliders
        if control in lesson.controls
    ]


def _player(name: str, lesson: Lesson, attempt: Attempt, trace: Trace) -> None:
    options = {
        "run": results.payload_of(trace),
        "slot": f"lesson:{name}:{attempt.restarts}",
        "compact": True,
        "canDragLine": "line" in lesson.controls,
        "actions": {"line": call(actions.drag_lesson_line, name)},
    }
    mount("player", options, key="lesson-player")
    if trace.settings.epochs and not trace.settings.network:
        mount("insight", {"insight": results.findings_of(trace, 0).insight})


def _question(name: str, lesson: Lesson, attempt: Attempt) -> list[Child]:
    answers = dict(enumerate(lesson.answers))
    texts = {place: answer.text for place, answer in answers.items()}
    chosen = None if attempt.answer is None else answers.get(attempt.answer)
    return [
        say(lesson.question, "heading"),
        inputs.radios(lesson.question, texts, attempt.answer, call(actions.answer_lesson, name), "list"),
        say(chosen.feedback, "praise" if chosen.right else "hint") if chosen else None,
    ]


def _restart(name: str) -> Node:
    return inputs.button("Start again", call(actions.restart_lesson, name))


def _ways_on(name: str, names: list[str]) -> Node:
    later = names[names.index(name) + 1 :]
    onward = (
        inputs.button("Next lesson", call(actions.open_lesson, later[0]), primary=True) if later else None
    )
    return row(
        onward, _restart(name), inputs.button("Open in Train", call(actions.open_lesson_in_train, name))
    )
