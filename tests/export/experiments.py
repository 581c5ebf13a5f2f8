"""Experiments for the tests of links and experiment files."""

from dataclasses import replace

from hypothesis import strategies as st

from perceptron import Dataset, Settings
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment, Moment

# What the files in frozen/ must open as, for ever. Every setting is spelled out on purpose.
_VERSION_1_SETTINGS = Settings(
    activation="step", at_zero="positive", dead_band=0, update="error", rate=0.1, batch=1, reduce="mean",
    order="file", weights="symmetric", bias=None, bias_mode="learned", epochs=1000, scale="auto", seed=0,
    keep="best", lift=(), holdout=0,
)  # fmt: skip
FROZEN = {
    "v1-example": Experiment(Example("moons", 40, 0.1, 7), _VERSION_1_SETTINGS),
    "v1-data": Experiment(
        Dataset(
            [[0.1, -3], [1 / 3, 4], [-0.0, 5], [1e-30, 6]],
            ["sim", "não", "sim", "não"],
            features=["=1+1", "</script>"],
            label='"""',
            positive="não",
            row_numbers=[3, 4, 5, 9],
            drawn=True,
        ),
        _VERSION_1_SETTINGS.changed(activation="sign", weights=(0.5, -1), bias=-0.25, batch="all"),
        Moment(0, 3, 1, "surface", (1.25, -0.5, 2.0)),
        "Aula 3",
        "Two lines\nof notes.",
        True,
    ),
}
FROZEN["v2-board"] = replace(
    FROZEN["v1-data"], moment=Moment(0, 2, 0, "", (), overlay=True), board=((-12.5, 12.5), (-5, 7))
)
FROZEN["v2-words"] = Experiment(
    Dataset(
        [[1, 0, 2.5], [0, 1, 3], [0, 1, 4]],
        [0, 1, 1],
        features=['"sky" = rain', '"sky" = sun', "wind"],
        words={'"sky"': ["rain", "sun"]},
    ),
    _VERSION_1_SETTINGS,
)
FROZEN["v2-network"] = Experiment(
    Dataset([[0.05, 0.1], [1, 2]], [[0.01, 0.99], [3, -4]], label=("a", "b"), task="regress"),
    Settings(
        **vars(_VERSION_1_SETTINGS)
        | {"activation": "sigmoid", "hidden": 1, "hidden_activation": "relu", "task": "regress"}
        | {"weights": [[[1, 2]], [[3], [4]]], "bias": [[0.5], [0, 1]], "momentum": 0.9, "l1": 0.1, "l2": 0.2}
        | {"final_rate": 0.01, "updates": 7, "goal_loss": 0.001}
    ),
)

texts = st.text(max_size=12)
numbers = st.floats(-1e60, 1e60) | st.integers(-9, 9).map(float)


@st.composite
def datasets(draw):
    kind = draw(
        st.sampled_from([st.booleans(), st.integers(-(2**62), 2**62), numbers, texts.map("{}.".format)])
    )
    classes = draw(st.lists(kind, min_size=2, max_size=4, unique=True))
    labels = draw(st.permutations(classes + draw(st.lists(st.sampled_from(classes), max_size=4))))
    features = draw(st.lists(texts, min_size=1, max_size=3))
    dataset = Dataset([[draw(numbers) for _ in features] for _ in labels], labels)
    return Dataset(
        dataset.inputs,
        labels,
        features=features,
        label=draw(texts),
        positive=draw(st.sampled_from(dataset.classes)),
        row_numbers=[draw(st.integers(0, 9)) for _ in labels],
        drawn=draw(st.booleans()),
    )


experiments = st.builds(
    Experiment,
    datasets() | st.builds(Example, st.sampled_from(["and", "cloud"]), st.integers(4, 50), st.floats(0, 1)),
    st.builds(
        Settings,
        activation=st.sampled_from(["step", "sign"]),
        at_zero=st.sampled_from([None, "positive", "negative", "neither"]),
        rate=st.floats(1e-30, 1e30),
        batch=st.sampled_from([1, 7, "all"]),
        weights=st.just("zeros") | st.lists(numbers, max_size=3).map(tuple),
        bias=st.none() | numbers,
        lift=st.sampled_from(["", "radius,squares"]),
        seed=st.integers(0, 2**32 - 1),
    ),
    st.builds(
        Moment, st.just(0), st.integers(0, 10**7), st.integers(0, 9), texts, st.tuples(numbers, numbers)
    ),
    texts,
    texts,
    st.booleans(),
    st.sampled_from([(), ((-5, 5), (0.25, 1e9))]),
)
