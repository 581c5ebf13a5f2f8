"""Lessons, practice, and access for everyone in the room."""

import io

import openpyxl
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from perceptron.library import lessons
from tests.browser.driver import PHONE, PROJECTOR

OURS = ".pl-root, .lab-panel"


def serious_faults(tab):
    found = Axe().run(tab.settle().page, context=OURS).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [
        (fault["id"], node["html"], node["failureSummary"]) for fault in serious for node in fault["nodes"]
    ]


@pytest.mark.parametrize("screen", [PROJECTOR, PHONE], ids=["projector", "phone"])
def test_every_lesson_plays_and_answers_its_question(visit, photograph, screen):
    tab = visit("Lessons", screen).ready()
    for name in lessons.names():
        lesson = lessons.load(name)
        tab.sees(lesson.task)
        if lesson.settings.epochs:
            tab.settle().press("Next update")
            tab.is_at(1)
        for answer in sorted(lesson.answers, key=lambda answer: answer.right)[1:]:
            tab.view.get_by_text(answer.text, exact=True).click()
            tab.sees(answer.feedback)
        photograph(tab, name)
        assert tab["stMain"].evaluate("main => main.scrollWidth <= main.clientWidth")
        if name != lessons.names()[-1]:
            tab.press("Next lesson")
    tab.press("Open in Train")
    expect(tab["player"]).to_have_attribute("data-steps", "900")


def test_dragging_the_line_until_every_point_is_right_earns_praise(visit):
    tab = visit("Lessons").ready()
    for name, place in (("one end", (0.8, 0.2)), ("its other end", (0.3, 0.8))):
        box = tab.button(f"Turn the line by {name}").bounding_box()
        tab.drag((box["x"] + 16, box["y"] + 16), tab.spot(*place))
        tab.settle()
    tab.sees("Every point is right.")


def test_a_teacher_downloads_worksheets_and_their_key(visit):
    tab = visit("Practice").settle()
    tab.press("Worksheets to print")
    expect(tab.view.get_by_role("spinbutton", name="Different exercises")).to_have_value("30")
    with tab.page.expect_download() as started:
        tab.press("Worksheets")
    sheets = openpyxl.load_workbook(io.BytesIO(started.value.path().read_bytes()))
    assert len(sheets.active.row_breaks) in (29, 30)
    assert openpyxl.load_workbook(io.BytesIO(tab.download("Answer key"))).sheetnames


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, scheme):
    tab = visit(color_scheme=scheme).ready()
    faults = serious_faults(tab)
    tab.press("Next update", "Table")
    tab.share()
    faults += serious_faults(tab)
    tab.press("Close")
    tab.settle().press("Present", "Predict, then reveal", "Next update")
    faults += serious_faults(tab)
    tab.press("Stop presenting")
    for page in ("Compare", "Lessons", "Practice", "Data"):
        tab.visit(page)
        faults += serious_faults(tab)
    tab.choose("Draw")
    tab.visit("Train")
    assert faults + serious_faults(tab.ready()) == []


def test_the_keyboard_steps_and_a_screen_reader_hears_the_step(visit):
    tab = visit().ready()
    tab.button("Next update").focus()
    tab.page.keyboard.press("Enter")
    tab.page.keyboard.press("ArrowRight")
    tab.is_at(2)
    expect(tab["player"].get_by_role("status")).to_contain_text("Update 2 of 13 · epoch 1 of 4. Row 9")


@pytest.mark.parametrize(("motion", "glides"), [("reduce", False), ("no-preference", True)])
def test_the_line_glides_unless_motion_is_reduced(visit, motion, glides):
    tab = visit(reduced_motion=motion).ready()
    moved_later = """async (player) => {
      const picture = () => player.querySelector(".pl-layers canvas").toDataURL();
      const now = performance.now();
      performance.now = () => now;
      player.querySelector("[aria-label='Next update']").click();
      await new Promise(requestAnimationFrame);
      const first = picture();
      performance.now = () => now + 5000;
      await new Promise(requestAnimationFrame);
      return picture() !== first;
    }"""
    assert tab["player"].evaluate(moved_later) == glides
