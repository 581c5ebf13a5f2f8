"""What the player is sent is true to the trace."""

import base64
import json

import numpy as np
import pytest

from perceptron import Dataset, Settings, train
from perceptron.library.examples import Example
from perceptron.views import narration
from perceptron.views.payload import payload

RANDOM = np.random.RandomState(0)


def sent(trace):
    def unpack(value):
        return np.frombuffer(base64.b64decode(value["base64"]), value["kind"]) if "base64" in value else value

    return json.loads(json.dumps(payload(trace), allow_nan=False), object_hook=unpack)


@pytest.mark.parametrize(
    ("columns", "lift", "names"),
    [
        (1, "", ["line", "weights"]),
        (2, "", ["line", "surface", "weights", "weights-3d"]),
        (2, "radius", ["curve", "lifted", "weights"]),
        (3, "", ["space", "distance", "weights"]),
        (7, "", ["distance", "weights"]),
    ],
)
def test_the_pictures_fit_the_number_of_features(columns, lift, names):
    trace = train(Dataset(RANDOM.normal(size=(12, columns)), [0, 1] * 6), Settings(lift=lift, epochs=2))
    assert [picture["name"] for picture in sent(trace)["pictures"]] == names


def test_a_column_of_ones_is_trained_on_but_gets_no_axis():
    rows = [[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]]
    trace = train(Dataset(rows, [0, 0, 0, 1], features=["one", "a", "b"]), Settings(bias_mode="none"))
    assert trace.accuracy == 1
    assert [axis["name"] for axis in sent(trace)["pictures"][0]["axes"]] == ["a", "b"]


def test_a_large_table_is_sampled_with_its_rare_class_and_says_so():
    labels = np.arange(30_000) == 777
    run = sent(train(Dataset(RANDOM.normal(size=(30_000, 2)), labels), Settings(epochs=1)))
    assert run["rows"]["codes"][: run["rows"]["shown"]].sum() == 1
    assert "The plot shows 5,000 of the 30,000 rows; training uses all." in run["units"][0]["notes"]
    assert "The columns are standardised for training." in run["units"][0]["notes"]


@pytest.mark.parametrize("features", [2, 4])
def test_each_point_lies_in_the_region_of_the_class_that_the_model_gives_it(features):
    iris = Example("iris").dataset
    trace = train(Dataset(iris.inputs[:, :features], iris.labels), Settings(epochs=20))
    picture = sent(trace)["combined"]
    (left, right), (bottom, top) = picture["grid"]["range"]
    corners = [[x, y, 1] for y in (bottom, top) for x in (left, right)]
    planes = np.linalg.lstsq(corners, picture["grid"]["scores"].reshape(3, 4).T)[0]
    points = np.column_stack([picture["points"].reshape(-1, 2), np.ones(150)])
    regions = (points @ planes).argmax(axis=1)
    assert [iris.classes[code] for code in regions] == [*trace.model.predict(trace.dataset.inputs)]


def test_the_result_names_the_kept_weights_and_the_last_when_they_differ():
    dataset = Dataset([1, 2, 3, 4], [0, 1, 0, 1])
    trace = train(dataset, Settings(weights=[1], bias=-1.5, rate=5, epochs=1))
    assert narration.result(trace) == (
        "Stopped after 1 epoch and 2 updates: "
        "75% accuracy with the best weights (update 0), 50% with the last."
    )


def test_accuracy_is_never_rounded_up_to_a_hundred():
    assert narration.percent(0.99999) == "99.9%"
