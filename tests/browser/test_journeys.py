"""Three people use the whole product. Each step leaves a screenshot in build/screenshots."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from urllib.parse import unquote

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from benchmarks.servers import ROOT
from perceptron.export.link import Link
from tests.browser.driver import PHONE
from tests.export.office import convert

PUPILS = [
    (1, 5, "Fail"), (2, 4, "fail"), (2, 7, "Fail "), (3, 5, "Fail"), (1.5, 8, "Fail"), (4, 4, "Fail"),
    (6, 7, "Pass"), (7, 6, "pass"), (8, 8, "Pass"), (6.5, 9, "Pass"), (9, 6, "Pass"), (7.5, 7, "Pass"),
]  # fmt: skip


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def messy_workbook():
    """A title, a blank row, a seat number that is no feature, a gap, and labels in any case."""
    seats = [14, 3, 9, 21, 6, 11, 2, 17, 8, 20, 5, 13]
    rows = [
        (None, hours, sleep, seat, result) for (hours, sleep, result), seat in zip(PUPILS, seats, strict=True)
    ]
    head = [("Class 9B, spring test",), (), (None, "Hours of study", "Hours of sleep", "Seat", "Result")]
    return workbook([*head, *rows, (None, 5, None, 7, "Pass")])


def teach(visit, photograph):
    teacher = visit().ready()
    teacher.upload("9B.xlsx", messy_workbook())
    expect(teacher["notes"]).to_contain_text("12 rows (1 skipped)")
    expect(teacher["notes"]).to_contain_text("“Seat”")
    photograph(teacher, "uploaded")

    teacher.view.get_by_role("link", name="Change how it is read").click()
    teacher.view.get_by_role("checkbox", name="Seat").first.click()
    teacher.sees("features “Hours of study”, “Hours of sleep” ·")
    photograph(teacher, "guess corrected")

    teacher.visit("Train")
    expect(teacher["player"]).to_have_attribute("data-picture", "line")
    teacher.ready().press("Present")
    for _ in range(3):
        teacher.page.keyboard.press("PageDown")
    teacher.is_at(3)
    photograph(teacher, "presenting")

    teacher.press("Stop presenting")
    teacher.share()
    teacher.type("Title", "Who passes?")
    link = teacher["link"].text_content()
    code = teacher.view.get_by_alt_text("QR code of the link")
    assert unquote(code.get_attribute("src")).partition(",")[2] == Link(link, True).qr_svg()
    assert code.bounding_box()["width"] > 380
    photograph(teacher, "QR code")
    return link


def test_a_teacher_shares_a_workbook_and_a_student_explores_it_on_a_phone(visit, photograph):
    student = visit(teach(visit, photograph), PHONE).ready()
    student.is_at(3)
    student.sees("Who passes?")
    photograph(student, "link on a phone")

    student["stExpandSidebarButton"].tap()
    student.choose("Draw")
    student.pick("Start from", "Shared data")
    student["stSidebarCollapseButton"].locator("button").tap()
    expect(student["result"]).to_contain_text("Converged")
    student.button("Class Fail").tap()
    among_the_passes = """(area) => {
      const { xaxis, yaxis } = area.querySelector(".pl-plot")._fullLayout;
      return { x: xaxis._offset + xaxis.l2p(7.2), y: yaxis._offset + yaxis.l2p(7.7) };
    }"""
    student["drawing"].tap(
        position=student.ready().view.locator(".pl-canvas-area").evaluate(among_the_passes)
    )
    expect(student.view.locator(".lab-diagnosis")).to_contain_text("No line can")
    student.view.locator(".pl-arithmetic").evaluate("card => card.scrollIntoView({ block: 'center' })")
    expect(student.view.locator(".lab-diagnosis")).to_be_in_viewport()
    student.press("Conflicting rows", "Why?")
    student.sees(re.compile(r"Rows .*13 are the proof"))
    photograph(student, "an outlier")
    student.page.keyboard.press("Escape")

    student.visit("Practice")
    student.sees("Start with w1 = −2, w2 = 1, b = 1. The learning rate is η = 1.")
    student.type("net, row 1", "3")
    student.sees("a slip with a sign")
    photograph(student, "a slip")
    weights = np.array([-2, 1, 1])
    for row, (*inputs, target) in enumerate(
        [(1, 0, 1, 1), (-3, 0, 1, 0), (0, 2, 1, 1), (-2, -1, 1, 0)] * 2, 1
    ):
        net = weights @ inputs
        weights = weights + (target - (net >= 0)) * np.array(inputs)
        answers = zip(
            ("net", "output", "new w1", "new w2", "new b"), (net, int(net >= 0), *weights), strict=True
        )
        for column, answer in answers:
            cell = student.view.get_by_role("textbox", name=f"{column}, row {row}", exact=True)
            cell.fill(f"{answer},0" if row % 2 else f"{2 * answer}/2")
            cell.press("Tab")
    student.sees("Every cell is right.")
    photograph(student, "homework checked")


def test_an_engineer_gets_the_same_weights_everywhere(visit, photograph, python, tmp_path):
    points = np.random.RandomState(3).uniform(-10, 10, (60, 3)).round(1)
    (tmp_path / "3d.xlsx").write_bytes(
        workbook([("x", "y", "z", "output"), *([*row, int(row[0] >= 0)] for row in points.tolist())])
    )

    def run(*arguments):
        environment = os.environ | ({"PYTHONPATH": str(ROOT)} if python == sys.executable else {})
        done = subprocess.run(
            [python, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    tab = visit().ready()
    tab.upload("3d.xlsx", (tmp_path / "3d.xlsx").read_bytes())
    tab.press("More settings")
    tab.pick("Preset", "Classic step")
    expect(tab["player"]).to_have_attribute("data-picture", "space")
    tab.ready().press("Last")
    shown = tab.view.locator(".pl-change strong").all_text_contents()
    on_the_page = [float(text.lstrip("=≈ ").replace("−", "-")) for text in shown]
    photograph(tab, "classic step")

    tab.press("Use the model")
    tab.view.get_by_role("radio", name="Predict a sheet").click()
    new_rows = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"z;x;y\n0,5;9,5;1\n-1;-8;0,5\n"}
    tab.view.get_by_role("dialog").locator("input[type=file]").set_input_files(new_rows)
    predicted = tab.download("Download as .csv").decode("utf-8-sig").splitlines()
    assert [line[3] for line in csv.reader(predicted[1:], delimiter=";")] == ["1", "0"]
    photograph(tab, "predictions")
    tab.press("Close")

    tab.settle().share()
    (tmp_path / "script.py").write_bytes(tab.download("Python script"))
    book = tab.download("Workbook")
    photograph(tab, "exports")

    command = json.loads(run("-m", "perceptron", "train", "3d.xlsx", "--preset", "classic-step", "--json"))
    weights = command["units"][0]["weights"]
    assert on_the_page == pytest.approx(weights, abs=1e-12)

    notebook = """
import pandas as pd, pathlib, perceptron as p
table = pd.read_excel("3d.xlsx", engine="openpyxl")
trace = p.train(p.Dataset(table[["x", "y", "z"]], table["output"]), p.preset("classic-step"))
pathlib.Path("cell.html").write_text(trace._repr_html_(), "utf-8")
print(list(trace.weights))"""
    assert json.loads(run("-c", notebook)) == weights
    cell = visit((tmp_path / "cell.html").as_uri())
    cell.view = cell.page.frame_locator("iframe")
    cell.press("Last")
    expect(cell["equation"]).to_have_text(tab["equation"].text_content())

    assert f"last: weights {weights}" in run("script.py")

    formulas_only = io.BytesIO()
    openpyxl.load_workbook(io.BytesIO(book)).save(formulas_only)  # which drops the saved values
    recalculated = convert({"run": formulas_only.getvalue()}, tmp_path)["run"]
    summary = {
        row[0]: row[1:4] for row in openpyxl.load_workbook(recalculated, data_only=True)["Summary"].values
    }
    assert summary["Last weights"] == pytest.approx(weights)
