"""A released link must train to the same run for ever. frozen/v1-runs.jsonl holds what release 1.0 made."""

import json
from pathlib import Path

import numpy as np
import pytest

from perceptron import train
from perceptron.export.link import read_token

LINES = (Path(__file__).parent / "frozen" / "v1-runs.jsonl").read_text().splitlines()
RUNS = {run["name"]: run for run in map(json.loads, LINES)}


def nearly(weights):
    """Machines add up in different orders, which shows in the last digits."""
    return pytest.approx(weights, rel=1e-7, abs=1e-9 * np.abs(weights).max())


@pytest.mark.parametrize("name", RUNS)
def test_a_link_trains_as_it_did_when_it_was_made(name):
    frozen = RUNS[name]
    experiment = read_token(frozen["token"])
    trace = train(experiment.dataset, experiment.settings)
    units = zip(trace.units, trace.model.weights, trace.model.biases, frozen["units"], strict=True)
    for run, weights, bias, unit in units:
        assert (run.stopped, run.epochs, run.updates) == (unit["stopped"], unit["epochs"], unit["updates"])
        assert [*run.weights, run.bias] == nearly(unit["last"])
        assert [*weights, bias] == nearly(unit["kept"])
    assert (trace.accuracy, trace.holdout_accuracy) == (frozen["accuracy"], frozen["holdout_accuracy"])


def test_every_reason_to_stop_is_frozen():
    reasons = {unit["stopped"] for run in RUNS.values() for unit in run["units"]}
    assert reasons == {"converged", "cycle", "diverged", "epoch-limit", "work-limit"}
