"""Scaling, lifts, held-out rows and predictions."""

import numpy as np
import pandas as pd
import pytest

from perceptron import Dataset, InputError, Settings, tables, train
from perceptron.export.points import predictions
from perceptron.views import narration
from tests.core.samples import AND, CORNERS, XOR, by_hand, clouds

FAR = Dataset(clouds(60).inputs * [1000, 0.01] + [5000, 3], clouds(60).labels)


def seen(dataset, **settings):
    """The inputs that the neuron gets, without the constant 1."""
    return train(dataset, Settings(epochs=0, **settings)).units[0].neuron.inputs[:, :-1]


@pytest.mark.parametrize(
    ("dataset", "settings", "scaling"),
    [
        (AND, {}, "none"),
        (clouds(30), {}, "none"),
        (clouds(31), {}, "standard"),
        (Dataset(CORNERS * 21, AND.labels), {}, "standard"),
        (FAR, {"weights": [1, 1]}, "none"),
        (Dataset(FAR.inputs, FAR.labels, drawn=True), {}, "none"),
    ],
)
def test_auto_scales_except_where_one_would_follow_by_hand(dataset, settings, scaling):
    assert train(dataset, Settings(epochs=0, **settings)).features.scaling == scaling


def test_standard_and_minmax_scaling():
    x = FAR.inputs
    assert seen(FAR, scale="standard") == pytest.approx((x - x.mean(axis=0)) / x.std(axis=0))
    assert seen(FAR, scale="minmax") == pytest.approx((x - x.min(axis=0)) / np.ptp(x, axis=0))


def test_nothing_is_centred_unless_a_bias_or_a_constant_column_can_make_up_for_it():
    assert seen(FAR, bias_mode="none") == pytest.approx(FAR.inputs / FAR.inputs.std(axis=0))
    own_bias = seen(Dataset(np.column_stack([np.ones(60), FAR.inputs]), FAR.labels), bias_mode="none")
    assert (own_bias[:, 0] == 1).all()
    assert own_bias[:, 1:] == pytest.approx(seen(FAR))


def test_the_model_is_given_in_the_users_units():
    model = train(Dataset([100, 101, 102, 198, 199, 200], [0, 0, 0, 1, 1, 1])).model
    assert 102 < -model.biases[0] / model.weights[0, 0] < 198
    model = train(FAR, Settings(scale="minmax")).model
    assert FAR.inputs @ model.weights.T + model.biases == pytest.approx(model.gaps(FAR.inputs))


def test_lifts_are_made_from_the_columns_that_vary():
    dataset = Dataset([[1, 2, 3], [1, -1, 5]], [0, 1], features=["one", "a", "b"])
    trace = by_hand(dataset, lift="sines,radius,products,squares")
    assert trace.features.names[3:] == ("a²", "b²", "a·b", "radius²", "sin(a)", "sin(b)")
    assert trace.unit.neuron.inputs[0, 3:-1] == pytest.approx([4, 9, 6, 13, np.sin(2), np.sin(3)])


def test_products_solve_xor():
    assert train(XOR, Settings(lift="products")).model.predict(CORNERS).tolist() == [0, 1, 1, 0]


def test_too_many_extra_features_are_refused():
    with pytest.raises(InputError, match="more than 1,000 features"):
        train(clouds(10, 60), Settings(lift="products"))


def test_held_out_rows_are_a_share_of_each_class_and_never_reach_training():
    dataset = Dataset(FAR.inputs, [0] * 40 + [1] * 20)
    trace = train(dataset, Settings(holdout=0.25, epochs=5))
    held = trace.held_out
    assert np.bincount(dataset.codes[held]).tolist() == [10, 5]
    alone = train(Dataset(dataset.inputs[~held], dataset.labels[~held]), Settings(epochs=5))
    assert (trace.weights, trace.accuracy) == (alone.weights, alone.accuracy)
    assert (
        trace.holdout_accuracy == (alone.model.predict(dataset.inputs[held]) == dataset.labels[held]).mean()
    )
    assert {step.row for step in trace} <= set(dataset.row_numbers[~held])
    assert (trace.confusion().sum(), trace.confusion(held_out=True).sum()) == (45, 15)


def test_every_class_keeps_a_row_to_train_on():
    trace = train(AND, Settings(holdout=0.99))
    assert sorted(AND.codes[~trace.held_out]) == [0, 1]


@pytest.mark.parametrize(
    ("at_zero", "confusion"),
    [
        ("positive", [[1, 2, 0], [0, 1, 0]]),
        ("negative", [[3, 0, 0], [0, 1, 0]]),
        ("neither", [[1, 0, 2], [0, 1, 0]]),
    ],
)
def test_the_model_follows_the_tie_rule(at_zero, confusion):
    dataset = Dataset(CORNERS * 3, AND.labels)  # 3 × 0.1 − 0.3 is not 0 in floats
    trace = by_hand(dataset, weights=[0.1, 0.1], bias=-0.3, epochs=0, at_zero=at_zero)
    assert trace.confusion().tolist() == confusion


def test_each_of_many_classes_gets_a_unit():
    dataset = clouds(200, 6, classes=5, spread=0.1)
    trace = train(dataset)
    assert [run.name for run in trace.units] == list("01234")
    assert (trace.model.predict(dataset.inputs) == dataset.labels).all()
    with pytest.raises(AttributeError, match=r"trace\.units"):
        _ = trace.weights


def test_predict_takes_one_row_or_a_frame_matched_by_name():
    frame = pd.DataFrame({"a": [0, 1, 0, 1], "b": [0, 0, 1, 1]})
    model = train(Dataset(frame, ["no", "yes", "no", "yes"])).model
    assert model.predict([1, 0]).tolist() == ["yes"]
    assert model.predict(frame[["b", "a"]].assign(note="x")).tolist() == ["no", "yes", "no", "yes"]
    with pytest.raises(InputError, match="no column “a”"):
        model.predict(frame[["b", "a"]].rename(columns={"a": "c"}))
    with pytest.raises(InputError, match="needs 2 numbers"):
        model.predict([1, 2, 3])


@pytest.mark.parametrize(("at_zero", "answer"), [("positive", "yes"), ("negative", "no"), ("neither", None)])
def test_a_row_on_the_boundary_gets_one_answer_everywhere(at_zero, answer):
    dataset = Dataset(CORNERS * 3, ["no", "no", "no", "yes"], features=["a", "b"])
    trace = by_hand(dataset, weights=[0.1, 0.1], bias=-0.3, epochs=0, at_zero=at_zero)
    expected = ["no", answer, answer, "yes"]
    assert trace.model.predict(dataset.inputs).tolist() == expected
    assert trace.accuracy == (1 if answer == "no" else 0.5)
    assert (answer or "undecided") in narration.answer(trace, [3, 0])
    sheet = tables.read("new.csv", b"a,b,output\n0,0,no\n0,3,no\n3,0,no\n3,3,yes\n").table
    assert predictions(sheet, trace)["predicted output"].tolist() == expected
