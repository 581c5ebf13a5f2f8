"""Made-up files in the layouts that courses use. cases/expected.json has the right reading of each."""

import csv
import io
import json
import shlex
import sys
from pathlib import Path

import openpyxl
import pytest

from perceptron.cli import main

FOLDER = Path(__file__).with_name("cases")
CASES = json.loads((FOLDER / "expected.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def in_the_folder(lab, monkeypatch):
    monkeypatch.chdir(FOLDER)
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")


def cases_with(*keys):
    chosen = [case for case in CASES if any(key in case for key in keys)]
    return pytest.mark.parametrize("case", chosen, ids=[case["file"] for case in chosen])


@cases_with("rows", "asks")
def test_each_file_is_read_or_asked_about(lab, case):
    command = ["inspect", case["file"]]
    for name, value in case.get("options", {}).items():
        command += [f"--{name}"] + [value] * (value is not True)
    if "rows" not in case or (case["file"] == "across_no_names.txt" and "options" not in case):
        assert any(word in lab.refusal(*command) for word in case["asks"])
        return
    facts = lab.json(*command)
    assert (facts["rows"], len(facts["features"])) == (case["rows"], case["features"])
    if "classes" in case:
        assert sorted(facts["classes"]) == case["classes"]
    else:
        assert sorted(facts["classes"].values()) == case["class_sizes"]


@cases_with("predict")
def test_predictions(lab, case, tmp_path):
    command = ["predict", case["file"], case["predict"]]
    rows = lab.json(*command)["predictions"]
    assert [row["class"] for row in rows] == case["predictions"]
    assert all(row["class"] or row["note"] for row in rows)
    given = list(csv.reader(Path(case["predict"]).read_text().splitlines()))
    assert [row[:-2] for row in csv.reader(lab(*command).splitlines())] == given
    lab(*command, "-o", str(tmp_path / "out.xlsx"))
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert set(case.get("keeps", ())) <= {cell.value for cell in sheet["B"]}
    assert sheet["C3"].value == float(given[2][2])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps its language elsewhere")
def test_the_system_s_language_suggests_the_encoding(lab, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert sorted(lab.json("inspect", "short_gbk.csv")["classes"]) == ["否", "是"]


def test_predictions_that_are_piped_keep_any_class_name(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(piped := io.BytesIO(), "cp1252"))
    assert (
        main(["predict", "short_gbk.csv", "short_gbk.csv", "--encoding", "gbk", "--new-encoding", "gbk"]) == 0
    )
    assert piped.getvalue().decode().count("是,是") == 4


@pytest.mark.parametrize(
    ("content", "option"),
    [
        ((FOLDER / "across_no_names.txt").read_text(), "--turn"),
        ("a\tb\ty\n1,200\t5\t0\n980\t6\t1\n", "--decimal comma"),
        ("a,my pet,red,blue\n1.5,cat,1,0\n2.5,dog,1,0\n3.5,cat,0,1\n4.5,dog,0,1\n", "--label red,blue"),
        ("a,my pet,red,blue\n1.5,cat,1,0\n2.5,dog,1,0\n3.5,cat,0,1\n4.5,dog,0,1\n", '--label "my pet"'),
    ],
)
def test_a_question_names_options_that_answer_it(lab, tmp_path, content, option):
    (file := tmp_path / "table.txt").write_text(content)
    assert f": {option}." in lab.refusal("train", str(file))
    assert "accuracy" in lab("train", str(file), *shlex.split(option))


def test_the_file_of_labels_is_never_overwritten(lab, tmp_path):
    (labels := tmp_path / "labels.csv").write_bytes(Path("its_labels.txt").read_bytes())
    assert "is an input" in lab.refusal("export", "no_label.txt", "--labels", str(labels), "-o", str(labels))
