"""The accelerator gives what the rule gives, and leaves hand-sized problems to it."""

import random
from itertools import count, islice

import numpy as np
import pytest

from perceptron import Dataset, Settings, train
from perceptron.core import fast
from perceptron.core.activations import ACTIVATIONS
from perceptron.core.learner import Learner
from perceptron.core.training import prepare
from tests.core.samples import XOR, clouds


def random_neuron(seed):
    """Short decimals, so that ties are common. Files are short or long, narrow or wide, clean or noisy."""
    pick, numbers = random.Random(seed).choice, np.random.RandomState(seed)
    rows, columns = pick([5, 40, 300, 1500]), pick([1, 2, 3, 4, 5, 9])
    digits = numbers.randint(-9, 10, (rows, columns))
    labels = (digits @ numbers.randint(1, 4, columns) >= 0) ^ (numbers.rand(rows) < pick([0, 0.003, 0.2]))
    labels[:2] = False, True
    settings = Settings(
        activation=pick([*ACTIVATIONS, "step", "sign"]),
        order=pick(["file", "shuffle"]),
        bias_mode=pick(["learned", "fixed", "none"]),
        weights=pick(["zeros", "symmetric"]),
        scale="none",
    )
    if settings.smooth:
        settings = settings.changed(update=pick(["error", "gradient"]), rate=0.02)
    else:
        ties = {"at_zero": pick(["positive", "negative", "neither"]), "dead_band": pick([0, 0, 0.2])}
        settings = settings.changed(update=pick(["error", "target"]), **ties)
    return prepare(Dataset(digits / 10, labels), settings)[0][0]


@pytest.mark.parametrize("seed", range(150))
def test_it_makes_the_rule_s_updates(seed):
    neuron = random_neuron(seed)
    quick = fast.epochs(neuron, neuron.start, neuron.orders(count(1)), 10**6)
    for found, wanted in islice(zip(quick, Learner.epochs(neuron, 10**6), strict=True), 3):
        assert found.looks == wanted.looks
        assert found.notes == pytest.approx(wanted.notes, rel=1e-9, abs=1e-12)
        assert found.weights == pytest.approx(wanted.weights, rel=1e-9, abs=1e-12)


@pytest.mark.parametrize("seed", range(40))
def test_it_scores_as_a_plain_count_does(seed):
    neuron = random_neuron(seed)
    stack = np.random.RandomState(seed).randint(-5, 6, (300, len(neuron.start))) / 10
    assert neuron.accuracy(stack).tolist() == Learner.accuracy(neuron, stack).tolist()
    right = [neuron.correct(weights).sum() for weights in stack]
    assert neuron.best(stack) == max(range(len(stack)), key=lambda place: (right[place], place))


def test_hand_sized_problems_run_the_rule_itself(monkeypatch):
    monkeypatch.delattr(fast, "epochs")
    assert train(XOR, Settings(activation="sigmoid", epochs=250)).updates == 1000
    assert train(clouds(30), Settings(order="shuffle", epochs=30)).epochs == 30
