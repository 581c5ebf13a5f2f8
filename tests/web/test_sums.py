"""A network's sums as the player writes them are worked out again, as a student with a calculator would."""

import json
import math
import re
from pathlib import Path

import numpy as np
import pytest

from perceptron import Dataset, Settings, train
from perceptron.core.network_arithmetic import TIMES
from perceptron.views.payload import payload

INPUTS = np.random.RandomState(1).normal(size=(6, 2))
TWO, THREE = (Dataset(INPUTS, np.arange(6) % classes) for classes in (2, 3))
NUMBERS = Dataset(INPUTS, INPUTS**2, task="regress", label=("a", "b"))
PLAIN = {"hidden": (3, 2), "optimizer": "sgd", "batch": 1, "rate": 0.3, "epochs": 2}
CASES = {
    "plain": (TWO, {}),
    "gradient": (THREE, {"update": "gradient", "hidden_activation": "sigmoid", "bias_mode": "none"}),
    "tanh": (TWO, {"activation": "tanh", "hidden_activation": "bipolar-sigmoid", "final_rate": 0.1}),
    "bipolar": (
        THREE,
        {"activation": "bipolar-sigmoid", "hidden_activation": "linear", "l1": 0.01, "rate": 0.05},
    ),
    "softmax": (THREE, {"activation": "softmax", "hidden_activation": "relu", "hidden": (5,)}),
    "momentum": (NUMBERS, {"task": "regress", "batch": 3, "momentum": 0.8, "l2": 0.05, "l1": 0.02}),
    "adam": (TWO, {"optimizer": "adam", "batch": 4, "reduce": "sum", "l2": 0.05}),
    "lms": (NUMBERS, {"task": "regress", "hidden": (), "rate": 0.05}),
}
CALCULATOR = {
    "ln": math.log,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "tanh": math.tanh,
    "sigmoid": lambda net: 1 / (1 + math.exp(-net)),
    "bipolar": lambda net: 2 / (1 + math.exp(-net)) - 1,
    "relu": lambda net: max(net, 0),
    "linear": lambda net: net,
}
DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
NUMBER = r"\d[\d.]*(?:e[−-]\d+)?"


def calculated(text):
    if shrunk := re.fullmatch("(.*), then (.*) toward 0", text):
        weight, by = map(calculated, shrunk.groups())
        return math.copysign(max(abs(weight) - by, 0), weight)
    text = re.sub(f"[{DIGITS}]+", lambda power: f"**{power[0]}", text).replace("bipolar-sigmoid", "bipolar")
    text = re.sub(f"√({NUMBER})", r"sqrt(\1)", text.replace(TIMES, "*")).replace("½", "0.5")
    text = text.translate(str.maketrans(f"{DIGITS}−÷\u00a0", "0123456789-/ ", ",=≈"))
    return eval(text, dict(CALCULATOR))


def numbers_in(lines):
    """Those with too many digits to be the same by chance."""
    text = " ".join(f"{line['working']} {line['result']}" for line in lines)
    return {number for number in re.findall(NUMBER, text) if len(number) > 7}


@pytest.mark.parametrize("case", CASES)
def test_every_sum_adds_up_and_no_question_holds_an_answer(call, tmp_path, case):
    data, changes = CASES[case]
    trace = train(data, Settings(**PLAIN | changes))
    (tmp_path / "run.json").write_text(json.dumps(payload(trace)))
    done = call("node", Path(__file__).with_name("sums.mjs"), tmp_path / "run.json")
    assert done.returncode == 0, done.stderr
    written = json.loads(done.stdout)

    for line in written["whole"] + written["told"][-1]:
        if line["working"]:
            assert calculated(line["working"]) == pytest.approx(calculated(line["result"]), abs=2e-6), line
        else:
            assert line["kind"] in {"slope", "delta", "loss", "lossAfter"}, line
    new = [calculated(line["result"]) for line in written["whole"] if line["kind"] == "new"]
    has_bias = trace.settings.bias_mode != "none"
    rows = [np.column_stack(layer) if has_bias else layer.weights for layer in trace.layers]
    assert new == pytest.approx(np.concatenate(rows, axis=None), abs=1e-9)

    earlier = set()
    for asked, told in zip(written["asked"], written["told"], strict=True):
        open_lines = [
            answer for question, answer in zip(asked, told, strict=True) if "?" in question["result"]
        ]
        answers = numbers_in([line | {"working": ""} for line in open_lines if line["kind"] != "new"])
        assert open_lines
        assert numbers_in(asked) & answers <= earlier
        earlier |= numbers_in(told)


def test_adams_m_and_v_are_what_the_next_update_goes_on_from(call, tmp_path):
    def lines_of_first_weight(epochs):
        trace = train(TWO, Settings(**PLAIN | {"optimizer": "adam", "batch": 6, "epochs": epochs}))
        (tmp_path / "run.json").write_text(json.dumps(payload(trace)))
        done = call("node", Path(__file__).with_name("sums.mjs"), tmp_path / "run.json")
        return {line["name"]: line for line in reversed(json.loads(done.stdout)["whole"])}

    first, second = lines_of_first_weight(1), lines_of_first_weight(2)
    pull = calculated(first["pull"]["result"])
    for name, value in {"m": 0.1 * pull, "v": 0.001 * pull**2, "m̂": pull, "v̂": pull**2}.items():
        assert calculated(first[name]["result"]) == pytest.approx(value, rel=1e-5)
    for name in "mv":
        assert first[name]["result"][2:] in second[name]["working"]
