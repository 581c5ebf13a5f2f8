import numpy as np
import pytest

from perceptron import Dataset, Settings, train
from perceptron.analysis import network_trials
from perceptron.analysis.diagnosis import diagnose
from perceptron.analysis.neighbours import noise_in_classes, noise_in_numbers
from perceptron.library.examples import Example
from tests.core.samples import XOR

CIRCLE, SLOPE, WAVE = Example("circle", 60).dataset, Example("slope", 40).dataset, Example("wave").dataset
FAR = Dataset(CIRCLE.inputs * 100 + 500, CIRCLE.labels)
SHORT = {"hidden": 4, "epochs": 300}


def examine(dataset, **settings):
    trace = train(dataset, Settings(task=dataset.task, **settings))
    return trace, diagnose(trace)


def score(trace):
    return trace.accuracy if trace.dataset.classes else trace.r2


@pytest.mark.parametrize(
    ("kind", "changed", "dataset", "settings"),
    [
        ("identical", "weights", XOR, SHORT | {"weights": "zeros"}),
        ("identical", "weights", XOR, {"hidden": 2, "weights": [[[1, 1], [1, 1]], [[1, 1]]]}),
        ("identical", "weights", WAVE, SHORT | {"weights": "zeros"}),
        ("linear", "hidden_activation", XOR, SHORT | {"hidden_activation": "linear"}),
        ("linear", "hidden_activation", WAVE, SHORT | {"hidden_activation": "linear"}),
        ("dead", "bias", CIRCLE, SHORT | {"hidden": 8, "hidden_activation": "relu", "bias": -9}),
        ("saturated", "scale", FAR, SHORT | {"scale": "none"}),
        ("saturated", "rate", CIRCLE, SHORT | {"rate": 30}),
        ("small", "hidden", XOR, {"hidden": 1}),
        ("small", "hidden", CIRCLE, SHORT | {"hidden": 2}),
        ("small", "hidden", WAVE, {"hidden": 1}),
        ("flat", "hidden", WAVE, {}),
        ("flat", "hidden", CIRCLE, {"activation": "softmax"}),
        ("rate", "rate", SLOPE, {"rate": 5}),
        (
            "scaling",
            "scale",
            Dataset(SLOPE.inputs * 1e3, SLOPE.labels, task="regress"),
            {"scale": "none", "rate": 0.01},
        ),
        (
            "scaling",
            "scale",
            Example("penguins").dataset,
            {"hidden": 8, "hidden_activation": "linear", "scale": "none", "epochs": 10},
        ),
        ("penalty", "l2", XOR, {"hidden": 4, "l2": 1}),
        ("slow", "rate", SLOPE, {"rate": 1e-7}),
        ("epochs", "epochs", XOR, {"hidden": 4, "epochs": 3}),
        ("penalty", "l2", CIRCLE, SHORT | {"l2": 5}),
        ("range", "activation", SLOPE, {"activation": "sigmoid"}),
    ],
)
def test_each_fault_is_named_and_its_button_cures_it(kind, changed, dataset, settings):
    trace, diagnosis = examine(dataset, **settings)
    assert diagnosis.kind == kind
    assert changed in diagnosis.cure
    assert len(diagnosis.sentence) <= 130
    after = score(train(dataset, trace.settings.changed(**diagnosis.cure)))
    assert after > max(0.9, score(trace) + 0.04)


def test_a_local_minimum_is_cured_with_the_same_shape():
    traces = (train(XOR, Settings(hidden=2, seed=seed)) for seed in range(20))
    trace = next(trace for trace in traces if trace.accuracy < 1)
    diagnosis = diagnose(trace)
    assert (diagnosis.kind, list(diagnosis.cure)) == ("local-minimum", ["seed"])
    assert train(XOR, trace.settings.changed(**diagnosis.cure)).accuracy == 1


@pytest.mark.parametrize("example", [Example("overlap", 60, noise=0.6), Example("wave", 30, noise=0.6)])
def test_each_cure_for_overfitting_lowers_the_held_out_loss(example):
    trace, diagnosis = examine(example.dataset, hidden=(32, 32), holdout=0.5)
    assert diagnosis.kind == "overfitting"
    assert diagnosis.cures
    for cure in diagnosis.cures:
        after = train(trace.dataset, trace.settings.changed(**cure.changes))
        assert after.unit.held_out_losses[-1] < 0.8 * trace.unit.held_out_losses[-1]


@pytest.mark.parametrize(
    ("dataset", "settings"),
    [
        (XOR, {"hidden": 4}),
        (XOR, {"hidden": 4, "epochs": 0}),
        (CIRCLE, {"hidden": 8, "holdout": 0.2}),
        (Example("overlap", 200, noise=0.4).dataset, {"hidden": 2, "epochs": 100}),
        (Example("blobs").dataset, {"hidden": 2, "hidden_activation": "linear"}),
        (SLOPE, {}),
        (WAVE, {"hidden": 8}),
        (Dataset([[0.05, 0.1]], [0.5], task="regress"), {"hidden": 2, "epochs": 1}),
        (Dataset([[1, 0]], [1], classes=(0, 1)), {"hidden": 1, "weights": [[[1, 1]], [[-1]]], "epochs": 1}),
    ],
)
def test_a_healthy_run_has_no_diagnosis(dataset, settings):
    assert examine(dataset, **settings)[1] is None


def test_a_plain_cause_is_named_even_with_no_work_left_for_a_cure(monkeypatch):
    monkeypatch.setattr(network_trials, "SPARE_WORK", -(10**12))
    _, diagnosis = examine(XOR, hidden=4, weights="zeros", epochs=20)
    assert (diagnosis.kind, diagnosis.cures) == ("identical", ())


def test_neighbours_tell_noise_from_shape():
    random = np.random.RandomState(0)
    points = random.uniform(-1, 1, (1500, 2))
    inside, flipped = 1 * ((points**2).sum(axis=1) < 0.6), random.random_sample(1500) < 0.2
    assert noise_in_classes(points, inside) < 0.04
    assert 0.18 < noise_in_classes(points, inside ^ flipped) < 0.3
    signal = np.sin(3 * points[:, :1])
    assert noise_in_numbers(points, signal) < 0.02
    assert 0.45 < noise_in_numbers(points, signal + random.normal(0, signal.std(), signal.shape)) < 0.7
    parity = np.array(list(np.ndindex(2, 2, 2, 2)))
    assert noise_in_classes(parity, parity.sum(axis=1) % 2) == 0
