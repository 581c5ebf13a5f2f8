"""Another way of learning takes one class and one entry in a table. This one exists only here."""

from typing import ClassVar

import numpy as np
import pytest

from perceptron import Dataset, InputError, Settings, train
from perceptron.core import training
from perceptron.core.learner import Learner
from perceptron.export.script import script
from perceptron.export.workbook import workbook

GATE = Dataset([[1, 1], [1, -1], [-1, 1], [-1, -1]], [1, -1, -1, -1])


class Forgetful(Learner):
    """Hebb's rule with decay, so that an update is not a multiple of the row."""

    parameters: ClassVar = {"weights": slice(-1), "bias": -1}
    columns = ("target", "decay")

    def learn(self, w, examples):
        for x, target in examples:
            change = target * x - w / 2
            w = w + change
            yield target, change, w

    def values(self, weights, rows):
        return {"target": self.targets[rows], "decay": np.abs(weights).sum(axis=1) / 2}

    def gaps(self, weights, inputs):
        return inputs @ weights

    def loss(self, stack):
        return 1 - self.accuracy(stack)

    def arithmetic(self):
        return []


@pytest.fixture
def trace(monkeypatch):
    monkeypatch.setitem(training.LEARNERS, "forgetful", Forgetful)
    monkeypatch.setattr(Settings, "model", "forgetful")
    return train(GATE, Settings(activation="sign", weights="zeros", epochs=1))


def test_its_steps_have_its_own_values(trace):
    assert [step.weights for step in trace] == [(1, 1), (-0.5, 1.5), (0.75, -0.25), (1.375, 0.875)]
    assert (trace[1].decay, trace[1].change, trace[1].bias_before) == (1.5, (-1.5, 0.5), 1)
    assert trace.to_frame()["decay"].tolist() == [0, 1.5, 1.25, 1.125]


def test_it_has_a_pocket_and_predicts(trace):
    assert (trace.accuracy, trace.unit.best_update) == (1, 4)
    assert trace.model.predict([[2, 2], [0, 0]]).tolist() == [1, -1]


@pytest.mark.parametrize("export", [script, workbook])
def test_an_export_that_cannot_hold_it_says_so(trace, export):
    with pytest.raises(InputError, match="can't hold the forgetful model"):
        export(trace)
