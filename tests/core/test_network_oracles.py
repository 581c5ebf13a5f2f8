"""Random networks against numerical gradients and scikit-learn."""

import random

import numpy as np
import pytest
from sklearn.metrics import r2_score, root_mean_squared_error
from sklearn.neural_network import MLPClassifier, MLPRegressor

from perceptron import Dataset, Settings, train
from tests.core.samples import clouds

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

CURVES = {
    "tanh": np.tanh,
    "sigmoid": lambda net: 1 / (1 + np.exp(-net)),
    "bipolar-sigmoid": lambda net: 2 / (1 + np.exp(-net)) - 1,
    "relu": lambda net: np.maximum(net, 0),
    "linear": lambda net: net,
    "softmax": lambda net: np.exp(net) / np.exp(net).sum(axis=1, keepdims=True),
}
PLAIN = {"scale": "none", "order": "file", "optimizer": "sgd", "rate": 0.05}


def textbook_loss(layers, x, t, settings):
    for place, (w, b) in enumerate(layers, 1):
        x = CURVES[settings.hidden_activation if place < len(layers) else settings.activation](x @ w.T + b)
    if settings.update == "gradient" or settings.activation == "linear":
        losses = (t - x) ** 2 / 2
    elif settings.activation == "softmax":
        losses = -t * np.log(x)
    else:
        t, x = (t, x) if settings.activation == "sigmoid" else ((t + 1) / 2, (x + 1) / 2)
        losses = -(t * np.log(x) + (1 - t) * np.log(1 - x)) * (1 + (settings.activation == "bipolar-sigmoid"))
    return losses.sum(axis=1).mean()


@pytest.mark.parametrize("seed", range(40))
def test_an_update_goes_down_the_numerical_gradient_of_the_loss_shown(seed):
    draw, data = random.Random(seed), clouds(7, 3, classes=2 + seed % 3, seed=seed)
    output = draw.choice([name for name in CURVES if name != "relu"])
    if output != "softmax" and seed % 2:
        data = Dataset(data.inputs, np.random.RandomState(seed).uniform(size=(7, 2)), task="regress")
    settings = Settings(
        hidden=[draw.randint(1, 4) for _ in range(draw.randint(1, 3))],
        hidden_activation=draw.choice(list(CURVES)[:-1]),
        activation=output,
        update="error" if output == "softmax" else draw.choice(["error", "gradient"]),
        l2=draw.choice([0, 0.3]),
        **PLAIN | {"task": data.task, "batch": "all", "epochs": 1, "seed": seed},
    )
    run = train(data, settings).unit
    network = run.learner

    def loss(flat, l2):
        layers = network.layers(flat)
        penalty = l2 / 2 * sum((w**2).sum() for w, _ in layers)
        return textbook_loss(layers, data.inputs, network.targets, settings) + penalty

    nudges = 1e-6 * np.eye(len(network.start))
    slopes = [loss(network.start + h, settings.l2) - loss(network.start - h, settings.l2) for h in nudges]
    assert run.last - network.start == pytest.approx(-0.05 * np.array(slopes) / 2e-6, abs=1e-8)
    assert run.losses == pytest.approx([loss(network.start, 0), loss(run.last, 0)])


def sklearns(trace, labels):
    """Its network after the same run, from the same start."""
    settings, network = trace.settings, trace.unit.learner

    class Started(MLPRegressor if settings.task == "regress" else MLPClassifier):
        def _init_coef(self, fan_in, fan_out, dtype):
            weights, bias = next(starts)
            return weights.T.copy(), bias.copy()

    starts = iter(network.layers(network.start))
    return Started(
        hidden_layer_sizes=settings.hidden,
        activation={"sigmoid": "logistic", "linear": "identity"}.get(*[settings.hidden_activation] * 2),
        solver=settings.optimizer,
        alpha=settings.l2 * settings.batch,
        batch_size=settings.batch,
        learning_rate_init=settings.rate,
        momentum=settings.momentum,
        nesterovs_momentum=False,
        max_iter=settings.epochs,
        shuffle=False,
    ).fit(network.x, labels)


@pytest.mark.parametrize("extras", [{}, {"momentum": 0.8}, {"optimizer": "adam"}], ids=str)
@pytest.mark.parametrize("seed", range(12))
def test_a_run_is_scikit_learns(seed, extras):
    draw, data = random.Random(seed), clouds(24, 3, classes=2 + seed % 2, seed=seed)
    if seed % 3 == 2:
        data = Dataset(data.inputs, np.sin(data.inputs[:, :2]), task="regress")
    hidden = [draw.randint(2, 5) for _ in range(seed % 4)]
    settings = Settings(
        hidden=hidden or [3] * (len(data.classes) == 2),
        **PLAIN | extras | {"rate": 0.02, "task": data.task, "epochs": 5, "seed": seed},
        activation="softmax" if len(data.classes) > 2 else None,
        hidden_activation=draw.choice(["tanh", "sigmoid", "relu", "linear"]) if hidden else "tanh",
        batch=draw.choice([1, 4, 24]),
        l2=draw.choice([0, 0.05]),
    )
    trace = train(data, settings)
    oracle = sklearns(trace, data.labels)
    close = 1e-3 if "optimizer" in extras else 1e-10  # it adds Adam's 1e-8 in another place
    for layer, weights, bias in zip(trace.layers, oracle.coefs_, oracle.intercepts_, strict=True):
        assert layer.weights == pytest.approx(weights.T, abs=close)
        assert layer.bias == pytest.approx(bias, abs=close)
    assert trace.model.predict(data.inputs) == pytest.approx(oracle.predict(data.inputs), abs=10 * close)


def test_a_hidden_relu_at_its_corner_passes_nothing_back():
    data = Dataset([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    trace = train(data, Settings(hidden=3, hidden_activation="relu", bias=0, epochs=2, **PLAIN))
    assert trace.layers[0].bias == pytest.approx(sklearns(trace, data.labels).intercepts_[0])


@pytest.mark.parametrize("task", ["classify", "regress"])
@pytest.mark.parametrize("extras", [{"momentum": 0.5}, {"optimizer": "adam"}, {}], ids=str)
def test_penalties_and_a_falling_rate_follow_their_formulas(task, extras):
    """One unit that classifies and one that regresses are trained by different code."""
    data, rates = clouds(5, 2), [0.3, 0.2, 0.1]
    options = PLAIN | extras | {"rate": 0.3, "final_rate": 0.1, "epochs": 3, "l1": 0.2, "l2": 0.1}
    options["task"] = task
    trace = train(data, Settings(activation="sigmoid", weights=[0.4, -0.05], bias=0.2, **options))
    w, step, m, v, steps = np.array([0.4, -0.05, 0.2]), 0, 0, 0, iter(trace)
    for count, (rate, row) in enumerate(((rate, row) for rate in rates for row in range(5)), 1):
        x = np.append(data.inputs[row], 1)
        g = (data.labels[row] - CURVES["sigmoid"](w @ x)) * x - 0.1 * w * [1, 1, 0]
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
        adam = m / (1 - 0.9**count) / (np.sqrt(v / (1 - 0.999**count)) + 1e-8)
        step = rate * (adam if "optimizer" in extras else g) + extras.get("momentum", 0) * step
        w = w + step
        w[:2] = np.sign(w[:2]) * np.maximum(np.abs(w[:2]) - rate * 0.2, 0)
        ours = next(steps)
        assert [*ours.weights, ours.bias] == pytest.approx(w, abs=1e-11)


@pytest.mark.parametrize("scale", ["auto", "minmax"])
def test_lms_finds_least_squares_in_the_users_units(scale):
    random = np.random.RandomState(0)
    inputs = random.normal([2000, 5], [10, 0.1], (120, 2))
    targets = inputs @ [[300, 0.01], [-9000, 2]] + random.normal(0, [100, 0.02], (120, 2))
    trace = train(
        Dataset(inputs, targets, task="regress"), Settings(task="regress", scale=scale, holdout=0.25)
    )
    used, predicted = ~trace.held_out, trace.model.predict(inputs)
    best = np.linalg.lstsq(np.column_stack([inputs, np.ones(120)])[used], targets[used])[0]
    assert trace.model.weights == pytest.approx(best[:2].T, rel=0.01)
    assert predicted == pytest.approx(inputs @ trace.model.weights.T + trace.model.biases)
    assert trace.r2 == pytest.approx(r2_score(targets[used], predicted[used]))
    assert trace.holdout_rmse == pytest.approx(np.sqrt(np.mean((targets - predicted)[~used] ** 2)))
    each = root_mean_squared_error(targets[used], predicted[used], multioutput="raw_values")
    assert trace.fit().rmse == pytest.approx(each)
