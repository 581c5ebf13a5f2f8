import csv
import io

import numpy as np
import pandas as pd
import pytest

from perceptron import InputError, train
from perceptron.export import network_steps, steps
from perceptron.export.steps import to_csv, to_frame
from tests.core import samples
from tests.core.test_network_examples import trained
from tests.export.cases import (
    AND,
    BY_HAND,
    NASTY,
    nasty_run,
    random_network,
    random_run,
    random_tuned,
    special_runs,
)

RUNS = {seed: random_run(seed) for seed in range(40)} | special_runs()
RUNS |= {f"tuned {seed}": random_tuned(seed) for seed in range(10)}


def numbers(row, first, count):
    return pytest.approx(row[first : first + count or None], rel=1e-9, abs=1e-13)


@pytest.mark.parametrize("name", RUNS)
def test_a_row_for_each_update(name):
    trace = RUNS[name]
    width = len(trace.features.names) + 1
    for row, step in zip(to_frame(trace).itertuples(index=False), trace, strict=True):
        assert row[:4] == (
            step.unit,
            step.epoch,
            step.update,
            step.row if row._fields[3] == "row" else len(samples.visits(step)),
        )
        assert (*step.change, step.bias_change, *step.weights, step.bias) == numbers(
            row, -2 * width, 2 * width
        )


@pytest.mark.parametrize("name", RUNS)
def test_a_row_for_each_visit(name):
    trace = RUNS[name]
    visits = [(step, visit) for step in trace.steps(unchanged=True) for visit in samples.visits(step)]
    for row, (step, visit) in zip(
        to_frame(trace, unchanged=True).itertuples(index=False), visits, strict=True
    ):
        update = step.update if visit == samples.visits(step)[-1] else None
        assert (row.epoch, None if pd.isna(row.update) else row.update, row.row) == (
            step.epoch,
            update,
            visit.row,
        )
        facts = (*visit.inputs, visit.net, visit.output, visit.target, visit.error)
        assert facts == numbers(row, 4, len(facts))


def test_the_csv_reads_as_on_paper():
    lines = to_csv(train(AND, BY_HAND)).decode("utf-8-sig").splitlines()
    assert (
        lines[0] == "unit,epoch,update,row,x[x1],x[x2],net,output,target,error,dw[x1],dw[x2],db,w[x1],w[x2],b"
    )
    assert lines[1] == "1,1,1,1,0.0,0.0,0.0,1.0,0.0,-1.0,0.0,0.0,-0.1,0.0,0.0,-0.1"
    assert len(lines) == 12
    assert lines[-1].endswith(",0.2,0.1,-0.3")


def test_no_cell_of_the_csv_is_a_formula():
    rows = list(csv.reader(io.StringIO(to_csv(nasty_run()).decode("utf-8-sig"), newline="")))
    assert {f"w[{name}]" for name in NASTY} < {*rows[0]}
    assert {row[0] for row in rows[1:]} == {"'" * (name[0] in "=@") + name for name in NASTY}
    assert np.isfinite(np.array([row[1:] for row in rows[1:]], dtype=float)).all()


def test_a_table_that_would_fill_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr(steps, "MAX_CELLS", 100)
    with pytest.raises(InputError, match="fewer epochs"):
        to_frame(train(AND, BY_HAND))


@pytest.mark.parametrize("every_row", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_a_network_s_table_has_each_update(seed, every_row):
    trace = random_network(seed)
    network, frame = trace.unit.learner, to_frame(trace, unchanged=every_row)
    lines = frame.dropna(subset="update")
    assert lines["update"].tolist() == list(range(1, trace.updates + 1))
    assert frame.size <= network_steps.cell_count(trace.unit, every_row)
    for (_, line), update in zip(lines.iterrows(), trace.unit.replay(), strict=True):
        assert line[network.weight_names].tolist() == pytest.approx(update.after, abs=1e-12)
        changes = line[[f"d{name}" for name in network.weight_names]].tolist()
        assert changes == pytest.approx(update.after - update.before, abs=1e-12)
        if "rows" in line:
            assert (line["rows"], line["loss"]) == (len(update.rows), pytest.approx(update.loss_before))
        else:
            assert (line["epoch"], line["row"]) == (update.epoch, network.row_numbers[update.rows[-1]])
            deltas = np.concatenate([layer.deltas[-1] for layer in reversed(update.layers)])
            assert line.filter(regex="^delta").tolist() == pytest.approx(deltas, abs=1e-12)


def test_a_network_s_csv_reads_as_printed():
    (line,) = csv.DictReader(io.StringIO(to_csv(trained("han")).decode("utf-8-sig")))
    assert [line[name] for name in ("x[x1]", "net[h1]", "net[h2]", "target[y]")] == [
        "1.0",
        "-0.7",
        "0.1",
        "1.0",
    ]
    assert [round(float(line[name]), 4) for name in ("delta[h1]", "delta[h2]")] == [-0.0087, -0.0065]
    assert round(float(line["w[h1→y]"]), 9) == -0.260828846
