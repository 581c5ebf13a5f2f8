"""Printed examples, digit for digit."""

import tomllib
from pathlib import Path

import numpy as np
import pytest

from perceptron import Dataset, Settings, train
from tests.core.samples import CORNERS, XOR

KNOWN = tomllib.loads(Path(__file__).with_name("known_networks.toml").read_text("utf-8"))


def trained(name):
    example = KNOWN[name]
    settings = Settings(**example["options"])
    return train(Dataset(example["inputs"], example["targets"], task=settings.task, classes=(0, 1)), settings)


@pytest.mark.parametrize("name", KNOWN)
def test_the_weights_come_out_as_printed(name):
    layers, digits = trained(name).layers, 10 if name == "brownlee" else 9
    assert [layer.weights.round(digits).tolist() for layer in layers] == KNOWN[name]["weights"]
    assert [layer.bias.round(9).tolist() for layer in layers] == KNOWN[name]["bias"]


def test_mazurs_outputs_and_losses():
    trace = trained("mazur")
    update = trace.unit.update(1)
    assert update.layers[-1].outputs.round(9).tolist() == [[0.75136507, 0.772928465]]
    assert np.round([update.loss_before, update.loss_after], 9).tolist() == [0.298371109, 0.291027774]
    assert trace.unit.losses.tolist() == [update.loss_before, trace.loss]


def test_hans_outputs_and_deltas():
    hidden, output = trained("han")[0].layers
    assert np.round(hidden.output + output.output, 3).tolist() == [0.332, 0.525, 0.474]
    assert np.round(hidden.delta + output.delta, 4).tolist() == [
        -0.0087,
        -0.0065,
        0.1312,
    ]  # the book cuts it to 0.1311
    assert hidden.net == (-0.7, 0.1)


def test_one_lms_unit_has_the_steps_of_a_unit():
    trace = trained("brownlee")
    assert (trace[1].row, trace[1].net, trace[1].weights, trace[1].bias) == (2, 0.03, (0.0694,), 0.0397)
    assert (trace.weights, trace.bias) == (trace[-1].weights, trace[-1].bias)
    assert trace.rmse == pytest.approx(0.720626401)


def test_xor_is_built_by_hand_from_three_step_units():
    settings = Settings(
        hidden=2,
        hidden_activation="step",
        epochs=0,
        weights="[[[1,1],[1,1]],[[1,-1]]]",
        bias="[[-.5,-1.5],[-.5]]",
    )
    trace = train(XOR, settings)
    assert (trace.settings.activation, trace.accuracy, trace.updates) == ("step", 1, 0)
    hidden, _ = trace.unit.trial(trace.unit.last, range(4)).layers
    assert hidden.outputs.tolist() == [[0, 0], [1, 0], [1, 0], [1, 1]]


@pytest.mark.parametrize(("at_zero", "last"), [("positive", 1), ("negative", 0)])
def test_a_hidden_net_that_is_0_on_paper_is_a_tie(at_zero, last):
    typed = {"weights": [[[0.1, 0.2]], [[1]]], "bias": [[-0.3], [-0.5]]}
    trace = train(XOR, Settings(hidden=1, hidden_activation="step", at_zero=at_zero, epochs=0, **typed))
    assert trace.model.predict(CORNERS).tolist() == [0, 0, 0, last]
