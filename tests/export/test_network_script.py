import ast
import inspect
import re
import subprocess
import sys

import numpy as np
import pytest

from perceptron import Settings, train
from perceptron.core import backprop, descent, network_training
from perceptron.export.script import script
from perceptron.library.examples import Example
from perceptron.tables import counted
from tests.core.test_network_examples import KNOWN, trained
from tests.export.cases import XOR, random_network, special_networks
from tests.export.test_script import execute


def layers_in(text):
    found = re.findall(r"weights (\[.*\]), bias (.*)", text)
    return [(ast.literal_eval(w), ast.literal_eval(b)) for w, b in found]


def flat(layers):
    return np.concatenate([part for layer in layers for part in layer], axis=None)


def check(trace):
    printed, count = execute(script(trace)), len(trace.layers)
    stopped = {"goal": "reached the goal", "diverged": "diverged"}.get(trace.stopped, "reached the limit")
    assert printed.startswith(
        f"{stopped} after {counted(trace.epochs, 'epoch')} and {counted(trace.updates, 'update')}\n".replace(
            ",", ""
        )
    )
    assert flat(layers_in(printed)[:count]) == pytest.approx(flat(trace.layers), rel=1e-9, abs=1e-13)
    assert flat(layers_in(printed)[-count:]) == pytest.approx(flat(trace.model.layers), rel=1e-8, abs=1e-12)
    loss, qualities = re.search(r"loss (\S+), \w+ (.+)", printed).groups()
    wanted = [trace.accuracy] if trace.dataset.classes else trace.fit().rmse
    assert [*map(float, [loss, *qualities.split(" and ")])] == pytest.approx([trace.loss, *wanted])


@pytest.mark.parametrize("seed", range(80))
def test_it_trains_to_the_same_weights(seed):
    check(random_network(seed))


@pytest.mark.parametrize("name", special_networks())
def test_it_stops_for_the_same_reason(name):
    check(special_networks()[name])


@pytest.mark.parametrize("name", KNOWN)
def test_printed_examples_come_out_digit_for_digit(name):
    weights, biases = zip(*layers_in(execute(script(trained(name)))), strict=True)
    assert [np.round(w, 10 if name == "brownlee" else 9).tolist() for w in weights] == KNOWN[name]["weights"]
    assert [np.round(b, 9).tolist() for b in biases] == KNOWN[name]["bias"]


def test_it_follows_thousands_of_updates_on_the_spirals():
    check(train(Example("spirals").dataset, Settings(hidden=(8, 8))))


def test_it_follows_the_work_limit(monkeypatch):
    monkeypatch.setattr(network_training, "NETWORK_WORK_LIMIT", 2_000_000)
    trace = train(XOR, Settings(hidden=2))
    assert trace.stopped == "work-limit"
    check(trace)


def test_it_runs_on_its_own_and_holds_the_code_that_the_app_runs():
    source = script(train(XOR, Settings(hidden=4)))
    assert b"accuracy 1\n" in subprocess.check_output([sys.executable, "-I", "-"], input=source).replace(
        b"\r", b""
    )
    assert inspect.getsource(backprop).partition("\n\n\ndef ")[2] in source.decode()
    assert inspect.getsource(descent.descend) in source.decode()
