import ast
import contextlib
import inspect
import io
import os
import re
import subprocess
import sys

import numpy as np
import pytest

from perceptron import Dataset, Settings, train
from perceptron.core import rule, training
from perceptron.core import run as run_module
from perceptron.export.script import script
from perceptron.tables import counted
from tests.core.samples import clouds
from tests.export.cases import (
    AND,
    BY_HAND,
    NASTY,
    close,
    nasty_run,
    random_run,
    random_tuned,
    special_runs,
    weights_of,
)

NOISE = Dataset(np.random.RandomState(0).randint(-9, 9, (60, 2)), np.arange(60) % 2)


def execute(source):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(source, {})
    return printed.getvalue()


def check(trace):
    reports = re.split(r"\n(?! )", execute(script(trace)).strip())
    for unit, (report, run) in enumerate(zip(reports, trace.units, strict=True)):
        stopped = (
            "reached the limit" if "limit" in run.stopped else run.stopped.replace("goal", "reached the goal")
        )
        length = f"{counted(run.epochs, 'epoch')} and {counted(run.updates, 'update')}".replace(",", "")
        assert f": {stopped} after {length}\n" in report
        printed = [
            [*ast.literal_eval(w), float(b)] for w, b in re.findall(r"weights (\[.*\]), bias (.*)", report)
        ]
        assert close(printed[0], weights_of(run), run)
        kept = [*trace.model.weights[unit], trace.model.biases[unit]]
        assert printed[-1] == pytest.approx(kept, rel=1e-7, abs=1e-9 * max(1, *np.abs(kept)))


@pytest.mark.parametrize("seed", range(200))
def test_it_trains_to_the_same_weights(seed):
    check(random_run(seed))


@pytest.mark.parametrize("seed", range(100))
def test_it_follows_an_optimizer_a_falling_rate_and_each_way_to_stop(seed):
    check(random_tuned(seed))


@pytest.mark.parametrize("name", special_runs())
def test_it_stops_for_the_same_reason(name):
    check(special_runs()[name])


@pytest.mark.parametrize(("order", "limit"), [("shuffle", 2_000_000), ("random-mistake", 500_000)])
def test_it_follows_the_work_limit_and_the_pocket_s_sample(order, limit, monkeypatch):
    monkeypatch.setattr(training, "WORK_LIMIT", limit)
    monkeypatch.setattr(run_module, "POCKET_LIMIT", 1)
    trace = train(NOISE, Settings(order=order))
    assert trace.stopped == "work-limit"
    assert len(trace.unit.candidates) < trace.updates
    check(trace)


@pytest.mark.parametrize("keep", ["best", "averaged"])
@pytest.mark.parametrize("options", [{"activation": "tanh"}, {"order": "random-mistake"}, {"batch": 7}])
def test_it_stops_where_the_work_limit_cut_an_epoch_short(options, keep, monkeypatch):
    monkeypatch.setattr(training, "WORK_LIMIT", 200_000)
    trace = train(clouds(3000, classes=3), Settings(keep=keep, **options))
    assert all(run.cut_short for run in trace.units)
    check(trace)


def test_it_runs_on_its_own_and_is_short(tmp_path):
    source = script(train(AND, BY_HAND.changed(keep="last")))
    (tmp_path / "and.py").write_bytes(source)
    printed = subprocess.run([sys.executable, "and.py"], cwd=tmp_path, capture_output=True, text=True).stdout
    assert "weights [0.2, 0.1], bias -0.3" in printed
    assert len(source.splitlines()) < 200


def test_it_really_trains():
    source = script(train(AND, BY_HAND)).decode().replace("RATE = 0.1", "RATE = 1")
    assert "weights [2.0, 1.0], bias -3.0" in execute(source)


def test_names_stay_text():
    names = {}
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(script(nasty_run()), names)
    assert names["FEATURES"] == NASTY
    assert sorted(names["CLASSES"]) == sorted(NASTY)
    assert "\x1b" not in printed.getvalue()


@pytest.mark.parametrize("console", ["cp1252", "cp437", "ascii"])
def test_it_prints_any_class_name_on_an_old_console(console):
    source = script(train(Dataset([0, 1], ["pêche", "梨"])))
    environment = os.environ | {"PYTHONIOENCODING": console}
    assert b"converged" in subprocess.check_output([sys.executable, "-"], input=source, env=environment)


def test_it_holds_the_rule_that_the_app_runs():
    source = script(train(AND, BY_HAND)).decode()
    assert inspect.getsource(rule).partition("\n\n\ndef ")[2] in source
