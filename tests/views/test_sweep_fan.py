import base64
import json

import numpy as np
import pytest

from perceptron import Settings, train
from perceptron.analysis.sweep import sweep, sweepable
from perceptron.library.examples import Example
from perceptron.views.sweep import sweep_payload


def swept(example, setting, count=2, **settings):
    dataset = Example(example).dataset
    settings = Settings(task=dataset.task, **settings)
    outcomes = sweep(dataset, settings, setting, count)
    return outcomes, json.loads(
        json.dumps(sweep_payload(train(dataset, settings), setting, outcomes), allow_nan=False)
    )


def places_and_sides(picture, run):
    grid = picture["fan"]["grid"]
    xs, ys = np.meshgrid(*(np.linspace(*each, grid["size"]) for each in grid["range"]))
    return xs.ravel(), ys.ravel(), np.frombuffer(base64.b64decode(run["field"]["base64"]), "u1") > 127


@pytest.mark.parametrize("activation", ["sigmoid", "softmax"])
def test_a_network_s_line_is_its_boundary(activation):
    outcomes, picture = swept("circle", "seed", hidden=4, epochs=60, activation=activation, holdout=0.2)
    for outcome, run in zip(outcomes, picture["runs"], strict=True):
        xs, ys, sides = places_and_sides(picture, run)
        model = train(Example("circle").dataset, outcome.settings).model
        assert (sides == model.predict(np.column_stack([xs, ys]))).all()
        assert 0 < sides.mean() < 1


def test_a_regression_s_line_is_its_curve():
    outcomes, picture = swept("wave", "hidden", hidden=4, epochs=60)
    for outcome, run in zip(outcomes, picture["runs"], strict=True):
        xs, ys, sides = places_and_sides(picture, run)
        assert (sides == (train(Example("wave").dataset, outcome.settings).model.predict(xs) >= ys)).all()
        assert "R²" in run["text"]


@pytest.mark.parametrize("example", ["iris", "hills", "wave", "xor"])
@pytest.mark.parametrize("setting", sweepable(Settings(hidden=2)))
def test_every_brick_lies_on_its_axes_even_where_runs_diverge(example, setting):
    _, picture = swept(
        example, setting, 5, hidden=2, hidden_activation="relu", epochs=3, rate=50, optimizer="sgd"
    )
    for run in picture["runs"]:
        for (low, high), axis in zip(run["brick"], picture["histogram"]["axes"], strict=True):
            assert axis["range"][0] <= low < high <= axis["range"][1]
