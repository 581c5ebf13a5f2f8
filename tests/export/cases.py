"""Seeded runs that between them use every setting."""

import random

import numpy as np

from perceptron import Dataset, Settings, train
from perceptron.core.activations import ACTIVATIONS
from perceptron.core.settings import LIFTS

GATE = [[0, 0], [0, 1], [1, 0], [1, 1]]
AND, XOR = Dataset(GATE, [0, 0, 0, 1]), Dataset(GATE, [0, 1, 1, 0])
CONSTANTS = np.column_stack([GATE, [2024] * 4, [0.3, 0.1 + 0.2] * 2, [0] * 4])
BY_HAND = Settings(rate=0.1, weights="zeros")
NASTY = ["=1+1", "</script>", '"""', "a\x1b[2J\x00\r\nb\\", "<r><t>&</r>", "@SUM(A1)", "{=1}"]


def nasty_run():
    inputs = np.arange(len(NASTY) ** 2).reshape(len(NASTY), -1) ** 2 % 5
    return train(Dataset(inputs, NASTY, features=NASTY, label=NASTY[0]), Settings(epochs=2))


def random_run(seed):
    """Small decimals, so that ties are common. Some come in tiny or huge units."""
    draw = random.Random(seed)
    rows, width, classes = draw.randint(4, 9), draw.randint(1, 3), draw.choice([2, 2, 2, 3])
    activation = draw.choice([*ACTIVATIONS, "step", "sign"])
    smooth = ACTIVATIONS[activation].smooth
    unit = 1 if smooth else draw.choice([1, 1, 1, 1e-8, 1e6])
    inputs = np.array([[draw.randint(-4, 4) * 0.3 * unit for _ in range(width)] for _ in range(rows)])
    if draw.random() < 0.15:
        inputs[:, 0] = 1
    names = draw.choice([[0, 1, 2], ["no", "Yes", "*"], [-1.5, 2.0, 7.0]])
    settings = Settings(activation=activation).changed(
        update=draw.choice(["error", "gradient" if smooth else "target"]),
        rate=draw.choice([0.1, 0.05, 0.3]),
        batch=draw.choice([1, 1, 3, "all"]),
        reduce=draw.choice(["mean", "sum"]),
        order=draw.choice(["file", "file", "shuffle"]),
        weights=draw.choice(["zeros", "zeros", "symmetric"]),
        bias_mode=draw.choice(["learned", "learned", "fixed", "none"]),
        epochs=draw.choice([0, 3, 6, 12, 12, 12]),
        scale=draw.choice(["none", "none", "standard", "minmax"]),
        seed=seed,
        keep=draw.choice(["best", "last", "averaged"]),
        lift=draw.sample(LIFTS, draw.choice([0, 0, 1, 2])) if unit == 1 else (),
        holdout=draw.choice([0, 0, 0.3]),
    )
    if not smooth:
        settings = settings.changed(
            at_zero=draw.choice(["positive", "negative", "neither"]),
            dead_band=draw.choice([0, 0, 0.2]),
            order=draw.choice([settings.order, settings.order, "random-mistake"]),
        )
    return train(Dataset(inputs, [names[row % classes] for row in range(rows)]), settings)


def special_runs():
    return {
        "and": train(AND, BY_HAND),
        "xor cycles": train(XOR, BY_HAND),
        "diverges": train(AND, Settings(activation="linear", rate=1e9, keep="averaged")),
        "batch diverges": train(AND, Settings(activation="linear", rate=1e9, batch=3)),
        "picks converge": train(AND, BY_HAND.changed(order="random-mistake")),
        "huge rate": train(AND, Settings(rate=1e60, weights=[0.3, -0.7], bias=0.2, epochs=1)),
        "constant columns": train(Dataset(CONSTANTS, AND.labels), Settings(lift="squares")),
        "constant as a bias": train(Dataset(CONSTANTS, AND.labels), Settings(bias_mode="none")),
        "nasty names": nasty_run(),
    }


def weights_of(run):
    """The last weights with the bias, to compare within each weight's own rounding error."""
    return np.array([*run.weights, run.bias])


def close(found, wanted, run):
    slack = 1000 * run.neuron.most_rounding[: len(found)]
    return bool(
        (abs(np.array(found) - wanted[: len(found)]) <= 1e-8 * abs(wanted[: len(found)]) + slack).all()
    )


def random_network(seed):
    """A small network, softmax or regression."""
    draw, numbers = random.Random(seed), np.random.RandomState(seed)
    rows, width, regresses = draw.randint(5, 8), draw.randint(1, 3), draw.random() < 0.4
    inputs = numbers.randint(-9, 10, (rows, width)) / 5
    if regresses:
        dataset = Dataset(inputs, numbers.randint(-9, 10, (rows, draw.randint(1, 2))) / 4, task="regress")
    else:
        names = draw.choice([[0, 1], ["no", "Yes", "*"]])
        dataset = Dataset(inputs, [names[row % len(names)] for row in range(rows)])
    smooth = [name for name, each in ACTIVATIONS.items() if each.smooth]
    hidden = draw.choice([(), (2,), (3,), (3, 2)])
    activation = draw.choice([*smooth, *["linear" if regresses else "softmax"] * 3])
    settings = Settings(
        task=dataset.task,
        hidden=hidden,
        hidden_activation=draw.choice(smooth) if hidden else "tanh",
        activation=activation if hidden or regresses else "softmax",
        rate=draw.choice([0.02, 0.1]),
        epochs=draw.choice([0, 4, 4, 6, 6]),
        batch=draw.choice([1, 1, 3, "all"]),
        reduce=draw.choice(["mean", "sum"]),
        order=draw.choice(["file", "shuffle"]),
        bias_mode=draw.choice(["learned", "learned", "fixed", "none"]),
        scale=draw.choice(["none", "standard", "minmax"]),
        keep=draw.choice(["best", "last", "averaged"]),
        lift=draw.sample(LIFTS, draw.choice([0, 0, 1])),
        holdout=draw.choice([0, 0, 0.3]),
        seed=seed,
    )
    if settings.activation != "softmax":
        settings = settings.changed(update=draw.choice(["error", "gradient"]))
    return _tuned(dataset, settings, draw)


def random_tuned(seed):
    """One unit for each class, with some of the settings that came with networks."""
    plain = random_run(seed)
    return _tuned(plain.dataset, plain.settings, random.Random(seed))


def _tuned(dataset, settings, draw):
    changes = {"final_rate": draw.choice([None, 0.01]), "updates": draw.choice([None, None, 2, 7])}
    if settings.smooth:
        changes |= draw.choice([{"optimizer": "sgd"}, {"optimizer": "adam"}, {"momentum": 0.6}])
        changes |= {"l1": draw.choice([0, 0, 0.2]), "l2": draw.choice([0, 0, 0.1])}
    trace = train(dataset, settings.changed(**changes))
    losses = trace.units[0].loss_per_epoch
    if draw.random() < 0.5 and settings.smooth and len(losses) > 1:  # a goal that is reached
        return train(dataset, trace.settings.changed(goal_loss=max(0, losses[1]) * 1.001 + 1e-9))
    return trace


def special_networks():
    by_hand = {"weights": [[[0.1, 0.2], [0.1, 0.2]], [[1, -2]]], "bias": [[-0.1, -0.3], [-0.5]]}
    line = Dataset([1, 2, 4, 3, 5], [1, 3, 3, 2, 5], task="regress")
    nasty = nasty_run().dataset
    return {
        "xor by hand": train(XOR, Settings(hidden=2, hidden_activation="step", epochs=0, **by_hand)),
        "diverges": train(line, Settings(task="regress", rate=1e9, epochs=9)),
        "diverges at an epoch's start": train(
            line, Settings(task="regress", rate=1e9, epochs=20, batch="all")
        ),
        "nasty classes": train(nasty, Settings(hidden=2, epochs=2)),
        "nasty outputs": train(
            Dataset(GATE, GATE, features=NASTY[:2], label=NASTY[2:4], task="regress"),
            Settings(task="regress", epochs=2),
        ),
    }
