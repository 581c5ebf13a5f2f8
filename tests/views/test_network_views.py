import base64
import json

import numpy as np
import pytest

from perceptron import Dataset, Settings, train
from perceptron.library.examples import Example
from perceptron.views import narration
from perceptron.views.insight import has_insight
from perceptron.views.network import detail
from perceptron.views.network_pictures import main_directions
from perceptron.views.payload import payload

XOR = Example("xor").dataset
RANDOM = np.random.RandomState(0)
LINE = Dataset([[0], [1], [2], [3]], [1, 3, 5, 7], task="regress", label="price")


def unpack(packed):
    return np.frombuffer(base64.b64decode(packed["base64"]), f"<{packed['kind']}")


def points(columns, classes=2, outputs=0):
    inputs = np.random.RandomState(0).normal(size=(24, columns))
    if not outputs:
        return Dataset(inputs, np.arange(24) % classes)
    return Dataset(inputs, inputs[:, [0] * outputs] ** 2, task="regress", label=tuple("ab"[:outputs]))


def by_neuron(layers):
    return [
        number for w, b in layers for neuron, bias in zip(w, b, strict=True) for number in (*neuron, bias)
    ]


@pytest.mark.parametrize(
    ("data", "settings", "titles"),
    [
        (points(1), {"hidden": (2,)}, "Curve, Hidden space"),
        (points(2), {"hidden": (2,)}, "Regions, Hidden space, 3D surface"),
        (points(2), {"hidden": (3,), "lift": "squares"}, "Regions, Hidden space, Hidden 3D, 3D surface"),
        (points(3, 3), {"hidden": (5,)}, "Boundary, Hidden space, Hidden 3D"),
        (points(7, 5), {"hidden": (4, 5)}, "Hidden space"),
        (points(4, 3), {"activation": "softmax"}, "Edge-on"),
        (points(1, outputs=1), {"task": "regress"}, "Line, Predicted"),
        (points(2, outputs=2), {"task": "regress"}, "Plane, Map, Predicted"),
        (points(5, outputs=1), {"task": "regress", "hidden": (1,)}, "Predicted, Hidden space"),
    ],
)
def test_each_model_is_offered_the_pictures_that_are_true_to_it(data, settings, titles):
    trace = train(data, Settings(epochs=2, **settings))
    sent = json.loads(json.dumps(payload(trace), allow_nan=False))
    assert ", ".join(picture["title"] for picture in sent["pictures"]) == titles
    assert not has_insight(trace)


def test_a_diverged_run_is_still_valid_json():
    settings = Settings(task="regress", hidden=(4,), hidden_activation="linear", rate=1000, optimizer="sgd")
    trace = train(points(2, outputs=1), settings)
    assert trace.stopped == "diverged"
    assert json.loads(json.dumps(payload(trace), allow_nan=False))["units"][0]["result"].startswith(
        "Diverged"
    )


@pytest.mark.parametrize("hidden", [(8, 8), (8,) * 6])
def test_a_long_run_is_small_yet_any_update_can_be_had_exactly(hidden):
    data, settings = Example("spirals", 500).dataset, Settings(hidden=hidden, epochs=100)
    trace = train(data, settings)
    sent = payload(trace)
    assert len(json.dumps(sent)) < 3_000_000
    exact, sampled = (unpack(block["updates"]) for block in sent["units"][0]["frames"]["blocks"])
    assert (exact[0], exact[-1]) == (1, trace.updates)
    wanted = int(np.setdiff1d(np.arange(1, trace.updates), [*exact, *sampled])[-50])

    found = detail(trace, wanted)
    updates = unpack(found["block"]["updates"]).tolist()
    after = unpack(found["block"]["after"]).reshape(len(updates), -1)[updates.index(wanted)]
    stopped_there = train(data, trace.settings.changed(updates=wanted))
    assert found["id"] == sent["id"]
    assert after.tolist() == by_neuron(stopped_there.unit.learner.layers(stopped_there.unit.last))


@pytest.mark.parametrize("update", [-5, 0, 10**9])
def test_an_update_outside_the_run_gives_the_nearest(update):
    trace = train(XOR, Settings(hidden=(2,), epochs=50))
    assert (1 if update <= 0 else 200) in unpack(detail(trace, update)["block"]["updates"])


def test_regression_is_told_in_the_users_units():
    typed = Settings(task="regress", epochs=0, weights=(2,), bias=2)  # 1 too high on every row
    trace = train(LINE, typed)
    assert narration.result(trace) == "Without training: RMSE 1 and R² 0.8."
    assert narration.equation(trace) == "price = 2 × x1 + 2"
    assert narration.answer(trace, [10]) == "The model says: price = 22"
    scaled = train(LINE, Settings(task="regress", scale="standard", rate=0.1, epochs=200))
    assert narration.equation(scaled) == "price = 2 × x1 + 1"


def test_the_notes_name_only_what_the_run_chose():
    (note,) = narration.network_notes(train(XOR, Settings(hidden=(2,), rate=0.7, epochs=1)))
    assert "sigmoid output" in note
    assert "rate" not in note


def test_runs_are_told_apart_by_what_was_set_and_not_by_their_defaults():
    network = Settings(hidden=(4,))
    assert narration.distinctions(XOR, [Settings(), network]) == ["no hidden layer", "neurons per layer: 4"]
    rates = narration.distinctions(XOR, [network, network.changed(rate=0.1)])
    assert rates == ["learning rate: 0.2", "learning rate: 0.1"]


def test_the_main_directions_are_those_of_a_full_decomposition():
    cloud = (
        RANDOM.normal(size=(200, 30)) * 0.7 ** np.arange(30) @ np.linalg.qr(RANDOM.normal(size=(30, 30)))[0]
    )
    true = np.linalg.svd(cloud - cloud.mean(axis=0))[2][:3]
    assert np.abs(main_directions(cloud, 3) @ true.T) == pytest.approx(np.eye(3), abs=1e-6)
