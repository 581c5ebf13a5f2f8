"""Networks and regression, from a file to what is printed."""

from pathlib import Path

import numpy as np
import pytest

from perceptron import Settings
from perceptron.export.link import read_link
from tests.core.test_network_examples import KNOWN

HOUSES = "area,rooms,price\n" + "".join(
    f"{40 + 7 * i},{1 + i % 4},{900 * i + 5000 * (i % 4) + 0.5}\n" for i in range(40)
)


def write(text, name="data.csv"):
    Path(name).write_text(text)
    return name


@pytest.mark.parametrize("header", ["x and y", "x and t", "none"])
@pytest.mark.parametrize("name", KNOWN)
def test_the_printed_examples_come_out_digit_for_digit(lab, name, header):
    example = KNOWN[name]
    rows = np.column_stack([example["inputs"], example["targets"]])
    width = len(example["inputs"][0])
    labels = [f"{header[-1]}{k + 1}" for k in range(rows.shape[1] - width)]
    lines = [[*(f"x{j + 1}" for j in range(width)), *labels]] * (header != "none") + rows.tolist()
    options = [f"--{key.replace('_', '-')}={value}" for key, value in example["options"].items()]
    options += ["--label", "3,4"] * (len(labels) > 1 and header != "x and y")
    command = "train", write("".join(",".join(map(str, line)) + "\n" for line in lines)), *options
    layers, digits = lab.json(*command)["layers"], 10 if name == "brownlee" else 9
    assert [np.round(layer["weights"], digits).tolist() for layer in layers] == example["weights"]
    assert [np.round(layer["bias"], 9).tolist() for layer in layers] == example["bias"]
    printed = {
        "mazur": "0.2983711088 at the start, 0.2910277737",
        "han": "bias 0.2180521704",
        "brownlee": "0.7904386102",
    }
    assert printed[name] in lab(*command)


def test_the_run_says_what_it_chose_and_its_settings_give_the_same_run(lab):
    result = lab.json("train", "example:moons", "--hidden", "4")
    assert (result["stopped"], result["accuracy"], result["chosen"]["optimizer"]) == ("goal", 1, "adam")
    assert result["loss"] == result["units"][0]["losses"][-1] <= result["settings"]["goal_loss"]
    assert "Adam" in lab("train", "example:moons", "--hidden", "4")
    link = lab("link", "example:moons", "--hidden", "4").strip()
    assert read_link(link).settings == Settings(**result["settings"])
    assert lab.json("train", link)["layers"] == result["layers"]


def test_a_given_value_counts_even_where_it_is_one_units_default(lab):
    given = {"rate": 0.1, "batch": 1, "order": "file", "optimizer": "sgd", "keep": "best"}
    options = [f"--{name}={value}" for name, value in given.items()]
    assert (
        lab.json("train", "example:wave", "--hidden=2", "--epochs=1", *options)["settings"].items()
        >= given.items()
    )


def test_single_units_have_layers_too(lab):
    result = lab.json("train", "and.csv", "--weights", "zeros")
    assert (result["layers"], result["updates"]) == ([{"weights": [[0.2, 0.1]], "bias": [-0.3]}], 11)
    several = lab.json("train", "example:iris", "--epochs", "2")
    assert several["layers"][0]["weights"] == [unit["weights"] for unit in several["units"]]
    assert "updates" not in several


def test_regression_is_offered_but_never_guessed(lab):
    assert "Predict this number: “price”: --label price --task regress." in lab.refusal(
        "train", write(HOUSES)
    )
    result = lab.json("train", "data.csv", "--task", "regress")
    assert result["units"][0]["kept"]["weights"] == pytest.approx([900 / 7, 5000], rel=1e-3)
    assert (result["accuracy"], result["r2"]) == (None, pytest.approx(1))
    assert lab.json("inspect", "data.csv", "--task", "regress")["outputs"][0]["min"] == 0.5


def test_several_numbers_are_predicted_in_the_users_units(lab):
    command = write(HOUSES), write("rooms,area\n2,47\n3,\n", "new.csv"), "--task", "regress"
    first, gap = lab.json("predict", *command)["predictions"]
    assert (first["value"], gap["value"]) == (pytest.approx(5900.5, abs=1), None)
    write("x,a,b\n" + "".join(f"{i / 3},{i + 1000},{-2 * i}\n" for i in range(40)))
    write("x\n1\n", "new.csv")
    assert lab.json("predict", *command, "--label", "a,b")["predictions"][0]["value"] == pytest.approx(
        [1003, -6], abs=0.01
    )
    assert lab("predict", *command, "--label", "a,b").startswith("x,predicted a,predicted b,note")


def test_an_example_can_change_its_task_and_label(lab):
    assert lab.json("train", "example:slope", "--features", "x1")["features"] == ["x1"]
    assert lab.json("train", "example:iris", "--task", "regress", "--label", "4")["r2"] > 0.9
    assert "looks like a measurement" in lab.refusal("train", "example:slope", "--task", "classify")


def test_a_run_that_blows_up_is_still_strict_json(lab):
    result = lab.json("train", write(HOUSES), "--task", "regress", "--scale", "none", "--rate", "1")
    assert result["stopped"] == "diverged"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("example:iris --task regress", "holds words, such as “setosa”"),
        ("data/iris.csv --task regress", "Which column holds the number"),
        ("example:slope --positive 1", "no classes"),
        ("example:xor --hidden 2 --weights [[1,2]]", "2 layers, not 1"),
        ("example:xor --hidden 2 --activation step", "0 epochs"),
        ("data.csv --hidden 2", "starting weights are typed"),
    ],
)
def test_what_has_no_meaning_is_refused(lab, arguments, reason):
    write("a,b,output\n1,2,1\n3,4,1\n")
    assert reason in lab.refusal("train", *arguments.split())


@pytest.mark.parametrize(("label", "weights"), [(0, [-1, -2]), (-1, [-1, -2]), (1, [1, 1])])
def test_an_exam_question_has_one_row(lab, label, weights):
    result = lab.json("train", write(f"a,b,c\n2,3,{label}\n"), "--weights", "1,1", "--rate", "1")
    assert result["units"][0]["weights"] == weights
