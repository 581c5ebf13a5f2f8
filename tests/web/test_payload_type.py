"""Real payloads are written out as TypeScript, and checked against web/payload.d.ts."""

import json
import re
from itertools import product

import numpy as np

from benchmarks.servers import ROOT
from perceptron import Dataset, Settings, train
from perceptron.analysis.separability import judge
from perceptron.analysis.sweep import sweep
from perceptron.core.settings import SPECS
from perceptron.paths import WEB
from perceptron.views.insight import insight
from perceptron.views.network import detail
from perceptron.views.payload import payload
from perceptron.views.sweep import sweep_payload

TSC = re.search(r"^npx .* tsc$", (ROOT / ".ci" / "run").read_text(), re.MULTILINE)[0].split()
ARRAYS = {"f8": "Float64Array", "f4": "Float32Array", "i4": "Int32Array", "u1": "Uint8Array"}


def data(columns=2, classes=2, rows=12):
    return Dataset(np.random.RandomState(0).normal(size=(rows, columns)), np.arange(rows) % classes)


def everything_sent():
    """Each with the name of its type."""
    short = Settings(epochs=3)
    changes = [{"lift": "radius"}, {"batch": 4}, {"activation": "sigmoid"}]
    changes += [{name: each} for name in ("order", "bias_mode", "keep") for each in SPECS[name].choices]
    traces = [train(data(*shape), short) for shape in product([1, 2, 3, 7], [2, 3, 4])]
    traces += [train(data(), short.changed(**change)) for change in changes]
    for trace in traces:
        yield "Payload", payload(trace)
        yield "Insight", insight(trace, 0, judge(trace.units[0].neuron))
    yield "Payload", payload(train(data(), short), [(0, 10), (0, 10)])
    yield "Payload", payload(train(data(rows=5001), Settings(epochs=1, activation="sign")))
    networks = [
        (data(), {"hidden": (3,), "lift": "radius", "holdout": 0.2}),
        (data(7, 4), {"activation": "softmax"}),
    ]
    networks += [(data(1, 12), {"task": "regress"}), (data(3), {"hidden": (2, 2), "epochs": 400, "batch": 1})]
    for dataset, settings in networks:
        trace = train(dataset, Settings(**{"epochs": 3, **settings}))
        yield "NetworkPayload", payload(trace)
        yield "Detail", detail(trace, 2)
    for setting in ("seed", "activation"):
        yield "SweepPayload", sweep_payload(train(data(), short), setting, sweep(data(), short, setting, 3))


def check(call, folder, values):
    text = "\n".join(f"({json.dumps(value)}) satisfies {name};" for name, value in values)
    packed = r'\{"kind": "(\w+)", "base64": "[^"]*"\}'
    (folder / "sent.ts").write_text(re.sub(packed, lambda found: f"new {ARRAYS[found[1]]}()", text))
    options = {"strict": True, "noEmit": True, "lib": ["es2023"], "types": []}
    project = {"files": ["sent.ts", str(WEB / "payload.d.ts")], "compilerOptions": options}
    (folder / "tsconfig.json").write_text(json.dumps(project))
    return call(*TSC, "--project", folder)


def test_all_that_python_sends_has_the_declared_type(call, tmp_path):
    done = check(call, tmp_path, everything_sent())
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_field_that_is_added_dropped_or_retyped_is_noticed(call, tmp_path):
    sent = payload(train(data(), Settings(epochs=1)))
    rows = sent["rows"]
    dropped = {name: value for name, value in rows.items() if name != "shown"}
    wrong = [rows | {"extra": 1}, dropped, rows | {"codes": rows["inputs"]}, rows | {"total": None}]
    done = check(call, tmp_path, [("Payload", sent | {"rows": each}) for each in [rows, *wrong]])
    assert set(re.findall(r"sent\.ts\((\d+),", done.stdout)) == {"2", "3", "4", "5"}
