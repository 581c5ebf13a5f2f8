"""Runs that a class would try first give a right result, and say what is true."""

from dataclasses import replace

import numpy as np
import pytest

from perceptron import Dataset, Settings, train
from perceptron.analysis.diagnosis import diagnose
from perceptron.analysis.sweep import sweep
from perceptron.core.defaults import resolve
from perceptron.core.errors import InputError
from perceptron.library.examples import Example
from perceptron.views import narration
from perceptron.views.sweep import describe
from tests.core.samples import XOR

POINTS = [(-7.9, 2.9), (6.1, -4.2), (-5.6, -3), (-0.9, -0.7), (6.1, 2.9), (-10.2, -4.2), (-6.7, -0.1)]
DRAWN, WAVE = Dataset(POINTS, [0, 0, 0, 1, 1, 1, 1], drawn=True), Example("wave").dataset


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("dataset", [DRAWN, Example("moons", 30).dataset])
def test_a_network_learns_a_small_drawing(dataset, seed):
    assert train(dataset, Settings(hidden=4, seed=seed)).accuracy == 1


def test_what_is_followed_by_hand_stays_unscaled():
    typed = Settings(hidden=1, weights=[[[1, 1]], [[1]]])
    for dataset, settings in ((XOR, Settings(hidden=4)), (DRAWN, typed), (DRAWN, Settings())):
        assert train(dataset, settings.changed(epochs=1)).features.scaling == "none"


def test_an_unscaled_drawing_is_offered_scaling():
    trace = train(DRAWN, Settings(hidden=4, scale="none", optimizer="sgd", batch=1, order="file"))
    assert diagnose(trace).cure["scale"] == "standard"


@pytest.mark.parametrize("hidden", [(), 8])
@pytest.mark.parametrize("activation", ["relu", "sigmoid", "tanh", "bipolar-sigmoid"])
def test_targets_out_of_range_have_a_true_loss_and_a_cure(activation, hidden):
    dataset = Dataset(WAVE.inputs, 3 * WAVE.targets, task="regress")
    trace = train(dataset, Settings(task="regress", activation=activation, hidden=hidden, epochs=20))
    errors = dataset.targets[:, 0] - trace.model.predict(dataset.inputs)
    assert trace.loss == pytest.approx(np.mean(errors**2) / 2)
    assert diagnose(trace).button == "Use a linear output"


@pytest.mark.parametrize(
    ("settings", "rule"),
    [
        ({"hidden": 2}, "w ← w + η · δ · input"),
        ({"hidden": 2, "batch": 4}, "w ← w + η · mean of δ · input"),
        ({"hidden": 2, "optimizer": "adam", "l2": 0.1}, "w ← w + η · Adam(g)\nwith g = δ · input − 0.1w"),
        (
            {"activation": "tanh", "momentum": 0.9, "l1": 0.1},
            "w ← w + η · g + 0.9 · last Δw, then L1\nwith g = (t − y) · x",
        ),
    ],
)
def test_the_rule_shown_is_the_one_in_force(settings, rule):
    assert narration.update_formula(resolve(XOR, Settings(**settings))) == rule


def test_each_output_has_its_own_error():
    # Each is 1, 3, 3, 2, 5 in its own unit. Zero weights miss by √(48 / 5) = 3.098 of those.
    targets = np.outer([1, 3, 3, 2, 5], [100_000, 1])
    dataset = Dataset([1, 2, 4, 3, 5], targets, task="regress", label=("price", "rent"))
    said = narration.result(train(dataset, Settings(task="regress", weights="zeros", epochs=0, scale="none")))
    assert "“price”: RMSE 309,839 and" in said
    assert "“rent”: RMSE 3.098 and" in said


@pytest.mark.parametrize("limit", [{"updates": 5}, {"epochs": 2}, {"goal_loss": 5}])
def test_a_run_that_was_told_to_stop_says_so(limit):
    assert "told to stop" in diagnose(train(XOR, Settings(hidden=2, **limit))).sentence


def test_a_step_unit_refuses_a_goal():
    with pytest.raises(InputError, match="needs a smooth activation"):
        Settings(goal_loss=0.2)


def test_runs_pinned_on_classes_are_named_by_what_ran_on_numbers():
    runs = [Settings(), Settings(hidden=4), Settings(task="regress", hidden=8)]
    assert narration.distinctions(WAVE, runs) == [
        "no hidden layer",
        "neurons per layer: 4",
        "neurons per layer: 8",
    ]


def test_a_width_sweep_speaks_of_neurons():
    settings = Settings(task="regress", hidden=16, epochs=1)
    (outcome,) = sweep(WAVE, settings, "hidden", 1)
    said = describe("hidden", replace(outcome, score=-1.21e-8))
    assert said.startswith("Neurons per layer: 16. ")
    assert said.endswith("R² 0.")
