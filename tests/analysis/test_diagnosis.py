import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron import Dataset, Settings, train
from perceptron.analysis import trials
from perceptron.analysis.diagnosis import diagnose
from perceptron.analysis.separability import Verdict, judge
from perceptron.core.activations import ACTIVATIONS
from perceptron.library.examples import Example
from tests.core.samples import AND, CORNERS, XOR, clouds
from tests.core.strategies import datasets, examples

BLOBS = Example("blobs").dataset
FAR = Dataset(BLOBS.inputs * 100 + [5000, -5000], BLOBS.labels)  # one class lies behind the other
NARROW = Dataset([0, 1, 10, 10.1, 12], [0, 0, 0, 1, 1])
STUCK = {"update": "gradient", "epochs": 100}


def examine(dataset, unit=0, **settings):
    trace = train(dataset, Settings(**settings))
    return trace, diagnose(trace, unit, judge(trace.units[unit].neuron))


def cured(trace, diagnosis):
    return train(trace.dataset, trace.settings.changed(**diagnosis.cure))


@pytest.mark.parametrize(
    ("kind", "changed", "dataset", "settings"),
    [
        ("bias", "bias_mode", AND, {"bias_mode": "none"}),
        ("bias", "bias_mode", AND, {"bias_mode": "fixed", "bias": 1}),
        ("bias", "bias_mode", AND, {"bias_mode": "none", "activation": "tanh"}),
        ("epochs", "epochs", NARROW, {}),
        ("epochs", "epochs", AND, {"activation": "sigmoid", "epochs": 2, "weights": "zeros"}),
        ("cycle", "rate", AND, {"bias_mode": "fixed", "bias": -0.5, "rate": 1, "weights": "zeros"}),
        ("rate", "rate", BLOBS, {"activation": "linear", "rate": 1}),
        ("rate", "rate", BLOBS, {"activation": "linear", "rate": 1, "epochs": 3}),
        ("slow", "rate", BLOBS, {"rate": 1e-7, "weights": [-1, -1]}),
        ("scaling", "scale", FAR, {"scale": "none"}),
        ("scaling", "scale", FAR, {"scale": "none", "activation": "linear"}),
        ("saturated", "weights", BLOBS, {"activation": "sigmoid", "weights": [-50, -50], **STUCK}),
        ("saturated", "scale", FAR, {"activation": "tanh", "scale": "none", **STUCK}),
        ("dead", "weights", BLOBS, {"activation": "relu", "weights": [0, 0], "bias": -5, **STUCK}),
        (
            "smooth",
            "activation",
            Dataset([0, 1, 2, 3, 20], [0, 0, 1, 1, 1]),
            {"activation": "linear", "rate": 1e-3, "batch": "all"},
        ),
        ("feature", "lift", XOR, {}),
        ("feature", "lift", XOR, {"activation": "sigmoid"}),
        ("feature", "lift", XOR, {"bias_mode": "none"}),
    ],
)
def test_each_fault_is_named_and_its_button_cures_it(kind, changed, dataset, settings):
    trace, diagnosis = examine(dataset, **settings)
    assert diagnosis.kind == kind
    assert changed in diagnosis.cure
    assert cured(trace, diagnosis).accuracy == 1


@pytest.mark.parametrize(
    ("example", "lift"),
    [(Example("xor"), "products"), (Example("circle"), "radius"), (Example("circle", 300, 0.5), "radius")],
)
def test_the_lift_fits_the_shape(example, lift):
    trace, diagnosis = examine(example.dataset)
    assert diagnosis.cure["lift"] == (lift,)
    assert cured(trace, diagnosis).accuracy > 0.95


@pytest.mark.parametrize("size", [30, 200])
def test_overlapping_blobs_keep_the_best_line(size):
    dataset = Example("overlap", size, noise=0.4).dataset
    best, diagnosis = examine(dataset)
    assert "best one found is kept" in diagnosis.sentence
    assert not diagnosis.cure
    last, diagnosis = examine(dataset, keep="last")
    assert (diagnosis.button, diagnosis.cure) == ("Keep the best line", {"keep": "best"})
    assert cured(last, diagnosis).accuracy == best.accuracy > last.accuracy


def test_two_labels_on_the_same_inputs_are_named_by_their_rows_in_the_file():
    dataset = Dataset([*CORNERS, [1, 1]], [0, 0, 0, 1, 0], row_numbers=[2, 3, 4, 7, 9])
    _, diagnosis = examine(dataset)
    assert diagnosis.kind == "contradiction"
    assert diagnosis.sentence.startswith("Rows 7 and 9 ")


@pytest.mark.parametrize(("columns", "word"), [(1, "cut"), (2, "line"), (3, "plane"), (4, "flat boundary")])
def test_the_sentence_fits_the_number_of_features(columns, word):
    assert examine(clouds(300, columns), epochs=20)[1].sentence.startswith(f"No {word} can split")


@pytest.mark.parametrize("settings", [{}, {"activation": "sigmoid"}, {"activation": "linear"}, {"epochs": 0}])
def test_a_run_that_went_well_or_was_not_trained_has_no_diagnosis(settings):
    assert examine(BLOBS, **settings)[1] is None


def test_each_unit_has_its_own_diagnosis():
    dataset = Dataset([1, 2, 3, 4, 5, 6], [0, 0, 1, 1, 2, 2])
    assert examine(dataset, unit=0)[1] is None
    trace, diagnosis = examine(dataset, unit=1)
    assert cured(trace, diagnosis).units[1].stopped == "converged"


def test_an_undecided_verdict_claims_nothing():
    diagnosis = diagnose(train(XOR), 0, Verdict(None, "Too large."))
    assert (diagnosis.kind, diagnosis.cure) == ("undecided", {})


def test_no_cure_is_offered_that_there_was_no_work_left_to_try(monkeypatch):
    monkeypatch.setattr(trials, "SPARE_WORK", 0)
    _, diagnosis = examine(NARROW, epochs=10)
    assert (diagnosis.kind, diagnosis.button, diagnosis.cure) == ("epochs", "", {})


@examples(120)
@given(
    datasets(exponents=(-5, -1, 0, 3), most_columns=3),
    st.fixed_dictionaries(
        {
            "activation": st.sampled_from(list(ACTIVATIONS)),
            "rate": st.sampled_from([1e-4, 0.1, 30]),
            "bias_mode": st.sampled_from(["learned", "fixed", "none"]),
            "scale": st.sampled_from(["auto", "none"]),
            "keep": st.sampled_from(["best", "last"]),
            "batch": st.sampled_from([1, "all"]),
        }
    ),
)
def test_any_diagnosis_is_short_and_any_cure_helps(dataset, settings):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trials, "SPARE_WORK", 30_000_000)
        trace, diagnosis = examine(dataset, epochs=30, **settings)
    if diagnosis is None:
        assert 1 in (trace.accuracy, trace.unit.accuracy_per_epoch[-1])
        return
    assert len(diagnosis.sentence) <= 130
    assert len(diagnosis.button.split()) in ((2, 3, 4) if diagnosis.cure else (0,))
    if diagnosis.cure:
        after = cured(trace, diagnosis)
        assert (
            after.accuracy > trace.accuracy
            or after.unit.accuracy_per_epoch[-1] > trace.unit.accuracy_per_epoch[-1]
            or np.abs(after.unit.last).max() < np.abs(trace.unit.last).max() / 10
        )


@pytest.mark.parametrize(
    ("example", "settings", "buttons"),
    [
        (Example("xor"), {}, ["Add the products", "Add a hidden layer"]),
        (
            Example("xor"),
            {"weights": "zeros", "rate": 1, "epochs": 20, "activation": "sign", "update": "target"},
            ["Add the products", "Add a hidden layer"],
        ),
        (Example("circle"), {}, ["Add the radius", "Add a hidden layer"]),
        (Example("moons"), {}, ["Add a hidden layer"]),
    ],
)
def test_a_hidden_layer_cures_curved_classes(example, settings, buttons):
    trace, diagnosis = examine(example.dataset, **settings)
    assert [cure.button for cure in diagnosis.cures] == buttons
    assert diagnosis.cures[0] == (diagnosis.button, diagnosis.cure)
    network = train(trace.dataset, trace.settings.changed(**diagnosis.cures[-1].changes))
    assert len(network.settings.hidden) == 1
    assert network.accuracy == 1


def test_a_run_that_was_told_to_stop_may_run_on():
    trace, diagnosis = examine(AND, updates=2, weights="zeros")
    assert diagnosis.cure == {"updates": None}
    assert cured(trace, diagnosis).stopped == "converged"
