import doctest
import json
import re
import shlex
from pathlib import Path

import pytest

from perceptron import Settings
from perceptron.core.settings import SPECS
from perceptron.export.document import from_json, to_dict
from perceptron.library.experiment import Experiment
from perceptron.library.presets import PRESETS

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def table(page, corner):
    """The rows of the table that starts with this cell, by column name."""
    lines = re.search(rf"^\| {corner} \|.*?\n\n", (DOCS / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)[
        0
    ]
    names, _, *rows = (
        [cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines.strip().split("\n")
    )
    return [dict(zip(names, row, strict=True)) for row in rows]


@pytest.mark.parametrize(("page", "commands"), [("command.md", 10), ("training.md", 3), ("verdicts.md", 1)])
def test_the_example_commands_run_and_print_what_the_page_shows(lab, page, commands):
    printed = []
    for language, text in blocks(page):
        if language == "text":
            assert printed[-1].startswith(text)
        else:
            printed += [lab(*shlex.split(line.removeprefix("perceptron-lab "))) for line in text.splitlines()]
    assert len(printed) >= commands


def test_the_python_examples_give_what_the_page_shows():
    session = "".join(text for _, text in blocks("python.md"))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, "python", None, 0))
    assert result.attempted > 10
    assert not result.failed


def test_the_table_of_settings_has_each_one_and_its_default():
    defaults = {row["Option"][2:].replace("-", "_"): row["Default"] for row in table("training.md", "Option")}
    assert list(defaults) == list(SPECS)
    assert Settings(**{name: value or None for name, value in defaults.items()}) == Settings()


def test_the_table_of_presets_is_true(lab):
    rows = {row.pop("--preset"): row for row in table("training.md", "`--preset`")}
    assert rows.keys() == PRESETS.keys()
    for name, row in rows.items():
        options = ["--scale", "none", "--keep", "last", *row.pop("Also").split()]
        options += [f"--{setting.replace('_', '-')}={value}" for setting, value in row.items() if value]
        assert Settings(**lab.json("train", "and.csv", *options)["settings"]) == PRESETS[name].settings


DIAGNOSES = table("verdicts.md", "Kind")[:-1] + [
    row | {"Kind": row["Network's kind"]} for row in table("verdicts.md", "Network's kind")[:-1]
]


@pytest.mark.parametrize("row", DIAGNOSES, ids=lambda row: row["Kind"])
def test_each_example_provokes_its_diagnosis_and_the_cure_helps(lab, row):
    command = ["train", *row["See it with `perceptron-lab train"].split()]
    before = lab.json(*command)
    assert before["units"][0]["diagnosis"]["kind"] == row["Kind"]
    cure = lab(*command).partition("Try: ")[2].partition("\n")[0].split()
    after = lab.json(*command, *cure)
    if row["Kind"] == "overfitting":
        assert after["holdout_accuracy"] > before["holdout_accuracy"]
    else:
        score = "r2" if "r2" in before else "accuracy"
        assert after[score] > before[score]


def test_every_key_of_the_json_is_explained(lab):
    trained, inspected = lab.json("train", "and.csv"), lab.json("inspect", "and.csv")
    explained = re.findall(r"`(\w+)`", (DOCS / "command.md").read_text("utf-8"))
    assert {*trained, *trained["units"][0], *inspected} <= {*explained}


def test_the_example_of_an_experiment_s_data_opens():
    ((_, text),) = blocks("formats.md")
    document = to_dict(Experiment()) | json.loads(f"{{{text}}}")
    del document["example"]
    assert from_json(json.dumps(document)).dataset.row_numbers.tolist() == [2, 3, 4, 7]


def test_the_examples_of_reading_a_file_run(lab, monkeypatch):
    (_, console), (_, python) = blocks("data-files.md")
    command, first_line, *_ = console.splitlines()
    assert lab(*command.split()[2:]).startswith(first_line)
    monkeypatch.chdir(DOCS.parent)
    exec(python, names := {})
    assert names["reading"].dataset.class_names == ("Adelie", "Gentoo")
