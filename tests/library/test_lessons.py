"""Each claim in a lesson quotes the lesson's own words, and is checked against the trainer."""

import re
import tomllib

import numpy as np
import pytest

from perceptron import InputError, train
from perceptron.analysis.separability import judge
from perceptron.library import lessons
from perceptron.library.experiment import Experiment
from perceptron.paths import HOME

FILES = {
    name: tomllib.loads((lessons.FOLDER / f"{name}.toml").read_text("utf-8")) for name in lessons.names()
}
CLAIMS = [(name, claim) for name, entry in FILES.items() for claim in entry.get("claims", [])]

FACTS = {
    "rows": lambda trace: len(trace.dataset),
    "accuracy": lambda trace: trace.accuracy,
    "epochs": lambda trace: trace.epochs,
    "updates": lambda trace: trace.updates,
    "stopped": lambda trace: trace.stopped,
    "converged": lambda trace: trace.stopped == "converged",
    "weights": lambda trace: [*trace.weights, trace.bias],
    "slope": lambda trace: -trace.weights[0] / trace.weights[1],
    "said": lambda trace: trace.model.predict(trace.dataset.inputs).tolist(),
    "first_update_on": lambda trace: trace.dataset.inputs[trace.unit.rows[0]].tolist(),
    "after_first_update": lambda trace: trace.unit.weights_after(np.array([1]))[0].tolist(),
    "after_second_update": lambda trace: trace.unit.weights_after(np.array([2]))[0].tolist(),
    "loss_always_falls": lambda trace: bool((np.diff(trace.unit.loss_per_epoch) < 0).all()),
    "blows_up": lambda trace: bool(np.abs(trace.unit.last).max() > 1000),
    "separable": lambda trace: judge(trace.unit.neuron).separable,
    "margin": lambda trace: judge(trace.unit.neuron).margin,
    "radius": lambda trace: judge(trace.unit.neuron).radius,
    "bound": lambda trace: judge(trace.unit.neuron).bound,
    "conflict": lambda trace: trace.dataset.inputs[judge(trace.unit.neuron).conflict],
}

OWN_LESSON = re.search(r"```toml\n(.*?)```", (HOME / "docs/teaching.md").read_text("utf-8"), re.DOTALL)[1]


@pytest.mark.parametrize(
    ("name", "claim"), CLAIMS, ids=[f"{name}: {claim['says'][:30]}" for name, claim in CLAIMS]
)
def test_a_claim_is_in_the_lesson_and_is_true(name, claim):
    lesson = lessons.load(name)
    answers = [text for answer in lesson.answers for text in (answer.text, answer.feedback)]
    assert claim["says"] in " ".join(
        [*lesson.paragraphs, lesson.task, lesson.praise, lesson.question, *answers]
    )
    for case in claim["cases"]:
        expected = dict(case)
        dataset = Experiment(lesson.data[expected.pop("example", 0)]).dataset
        trace = train(dataset, lesson.settings.changed(**expected.pop("settings", {})))
        for fact, value in expected.items():
            assert FACTS[fact](trace) == pytest.approx(np.array(value) if fact == "conflict" else value), fact


@pytest.mark.parametrize("name", FILES)
def test_a_question_has_one_right_answer(name):
    assert sum(answer.right for answer in lessons.load(name).answers) == 1


def test_the_guides_one_file_is_a_lesson(tmp_path):
    (tmp_path / "mine.toml").write_text(OWN_LESSON, "utf-8-sig")
    lesson = lessons.load("mine", tmp_path)
    assert train(lesson.data[0], lesson.settings).model.predict([[1.1], [2.0]]).tolist() == ["short", "tall"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("try =", "tip =", "has no 'try'"),
        ('["rate"]', '["speed"]', "no control “speed”"),
        ("rate = 0.5", "rate = -1", "Learning rate must be"),
        ('"Tall or short"', '"Tall or short', "line 1"),
    ],
)
def test_a_slip_in_a_lesson_file_is_named(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(OWN_LESSON.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=f"mine.toml.*{message}"):
        lessons.load("mine", tmp_path)
