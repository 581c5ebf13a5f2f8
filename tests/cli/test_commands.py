import sys
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest

from perceptron import Settings, preset
from perceptron.core.settings import SPECS
from perceptron.export.formats import FORMATS
from perceptron.export.link import read_link

BY_HAND = ("--rate", "0.1", "--weights", "zeros")


def test_train_gives_the_pencil_and_paper_run(lab):
    result = lab.json("train", "and.csv", *BY_HAND)
    (unit,) = result["units"]
    assert result["accuracy"] == 1
    assert unit.items() >= {"weights": [0.2, 0.1], "bias": -0.3, "epochs": 6, "stopped": "converged"}.items()
    assert unit["updates_per_epoch"] == [2, 3, 3, 2, 1, 0]
    assert (unit["separable"], unit["diagnosis"]) == (True, None)
    assert (unit["margin"], unit["bound"]) == pytest.approx((17**-0.5, 51))


def test_the_kept_model_is_in_the_user_s_units(lab):
    Path("far.csv").write_text("x,output\n100,0\n110,0\n190,1\n200,1\n")
    result = lab.json("train", "far.csv")
    kept = result["units"][0]["kept"]
    assert result["scaling"] == "standard"
    assert 110 < -kept["bias"] / kept["weights"][0] <= 190


def test_the_suggested_cure_can_be_typed(lab):
    assert lab.json("train", "example:xor")["units"][0]["conflict"] == [1, 2, 3, 4]
    for cure in lab("train", "example:xor").partition("Try: ")[2].split("Or: "):
        assert lab.json("train", "example:xor", *cure.split())["accuracy"] == 1


def test_a_diverging_run_is_still_strict_json(lab):
    result = lab.json("train", "and.csv", "--activation", "linear", "--rate", "1e9")
    assert result["units"][0]["stopped"] == "diverged"


def test_values_may_start_with_a_minus(lab):
    minuses = ("--weights", "-0.5,1", "--bias", "-1e-3", "--positive", "-1", "--epochs", "0")
    (unit,) = lab.json("train", "example:three-points", *minuses)["units"]
    assert (unit["weights"], unit["bias"], unit["positive"]) == ([-0.5, 1], -0.001, "-1")


def test_options_win_over_a_preset(lab):
    settings = lab.json("train", "and.csv", "--rate", "2", "--preset", "classic-step")["settings"]
    assert Settings(**settings) == preset("classic-step", rate=2)


def test_inspect_reports_the_reading(lab):
    Path("gaps.csv").write_text("Survey\n\nx1;x2;output\n0;0,5;no\n1;;no\n0;1;no\n1;1,5;yes\n")
    facts = lab.json("inspect", "gaps.csv")
    assert (
        facts.items() >= {"rows": 3, "label": "output", "classes": {"no": 2, "yes": 1}, "header": 3}.items()
    )
    assert facts["features"][1] == {"name": "x2", "min": 0.5, "mean": 1, "max": 1.5}
    assert [skipped["row"] for skipped in facts["skipped"]] == [5]
    assert "Skipped row 5: “x2” is empty." in lab("inspect", "gaps.csv")


@pytest.mark.parametrize("features", ['c,"a, b"', "3, 2", "c,2"])
def test_columns_go_by_name_or_number(lab, features):
    Path("wide.csv").write_text('kind,"a, b",c,d\nx,1,2,3\ny,4,5,7\nx,2,1,1\n')
    facts = lab.json("inspect", "wide.csv", "--label", "1", "--features", features)
    assert (facts["label"], [each["name"] for each in facts["features"]]) == ("kind", ["c", "a, b"])


def test_an_example_can_be_narrowed(lab):
    narrowed = ("--features", "3,4", "--classes", "setosa,virginica")
    from_example, from_file = (
        lab.json("train", name, *narrowed) for name in ("example:iris", "data/iris.csv")
    )
    assert from_example["units"] == from_file["units"]
    assert from_example["features"] == ["petal length", "petal width"]


def test_predict_prints_saves_and_names_what_it_can_not(lab):
    Path("new.csv").write_text("name,b,a\nfirst,1,1\nsecond,?,1\nthird,0,1\n")
    command = ("predict", "and.csv", "new.csv", *BY_HAND)
    rows = lab.json(*command)["predictions"]
    assert [(row["row"], row["class"]) for row in rows] == [(2, "1"), (3, None), (4, "0")]
    assert "“b” has no value" in rows[1]["note"]
    assert lab(*command).splitlines()[:2] == ["name,b,a,predicted output,note", "first,1,1,1,"]
    assert lab(*command, "-o", "out.xlsx") == ""
    assert [cell.value for cell in openpyxl.load_workbook("out.xlsx").active["D"]][1:] == [1, None, 0]


def test_link_prints_the_link_alone(lab):
    url = lab(
        "link", "and.csv", *BY_HAND, "--step", "4", "--title", "-Hi-", "--note", "Look", "--hide-controls"
    )
    opened = read_link(url)
    assert url.count("\n") == 1
    assert "this computer only" in lab.warnings
    assert (opened.moment.step, opened.title, opened.note, opened.hide_controls) == (4, "-Hi-", "Look", True)
    assert lab("link", url.strip()) == url


def test_links_and_experiment_files_are_inputs_and_options_beside_them_win(lab):
    url = lab("link", "and.csv", *BY_HAND).strip()
    Path("link.txt").write_text(url + "\n")
    lab("export", "and.csv", *BY_HAND, "-o", "run.json")
    for source in (url, "link.txt", "run.json"):
        assert lab.json("train", source)["units"][0]["weights"] == [0.2, 0.1]
        assert lab.json("train", source, "--rate", "1")["units"][0]["weights"] == [2, 1]


@pytest.mark.parametrize("ending", FORMATS)
def test_export_writes_each_format(lab, ending):
    assert lab("export", "and.csv", *BY_HAND, "-o", f"run{ending.upper()}") == ""
    start = {
        ".html": b"<!doctype html",
        ".xlsx": b"pk",
        ".csv": b"\xef\xbb\xbfunit,",
        ".json": b"{",
        ".py": b'"""',
    }
    assert Path(f"run{ending.upper()}").read_bytes().lower().startswith(start[ending])


@pytest.mark.parametrize(
    "command",
    [
        ("export", "and.csv", "-o", "./data/../and.csv"),
        ("predict", "example:and", "and.csv", "-o", "and.csv"),
    ],
)
def test_an_input_is_never_overwritten(lab, command):
    before = Path("and.csv").read_bytes()
    assert "is an input" in lab.refusal(*command)
    assert Path("and.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train missing.csv", "Can't read “missing.csv”"),
        ("train data", "Can't read “data”"),
        ("train", "FILE"),
        ("frobnicate", "invalid choice"),
        ("train and.csv --speed 3", "--speed"),
        ("train and.csv --rate", "expected one argument"),
        ("train and.csv --rate -1", "above 0"),
        ("train and.csv --update gradient", "smooth activation"),
        ("train and.csv --preset nobody", "no preset"),
        ("train and.csv --label 9", "no column"),
        ("train and.csv --header -1", "whole number"),
        ("train and.csv --decimal x", "decimal mark"),
        ("train and.csv --features ,", "no column"),
        ("train example:nothing", "Choose from"),
        ("train example:and --sheet 2", "for table files"),
        ("train https://example.org/?lab=1abc", "cut off"),
        ("link and.csv --weights 1,2,3", "one number per feature"),
        ("link and.csv --weights zeros --step 12", "ends at step 11"),
        ("link and.csv --base example.org", "must look like"),
        (f"link and.csv --title {'x' * 121}", "at most 120"),
        ("export and.csv -o run.html --title \udcff", "aren't text"),
        ("link and.csv --base http://\udcff/", "must look like"),
        ("export and.csv -o run.pdf", "must end in"),
        ("export and.csv -o nowhere/run.csv", "Can't write"),
        ("--port 70000", "65,535"),
    ],
)
def test_bad_input_gets_one_message(lab, command, cause):
    assert cause in lab.refusal(*command.split())


def test_every_setting_is_an_option(lab, capsys):
    with pytest.raises(SystemExit, match="0"):
        lab("train", "--help")
    words = capsys.readouterr().out.split()
    assert {f"--{name.replace('_', '-')}" for name in SPECS} <= {*words}


@pytest.mark.parametrize(
    ("arguments", "wanted"),
    [
        ((), ("127.0.0.1", None, True)),
        (("--host", "::1", "--port", "9000", "--no-browser"), ("::1", 9000, False)),
    ],
)
def test_without_a_command_it_serves_the_app(lab, monkeypatch, arguments, wanted):
    calls = []
    monkeypatch.setitem(sys.modules, "perceptron.server", SimpleNamespace(serve=lambda *a: calls.append(a)))
    lab(*arguments)
    assert calls == [wanted]
