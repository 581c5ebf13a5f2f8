"""In front of a class: a question gives nothing away, and the clicker and the controls keep working."""

import re

import pytest
from playwright.sync_api import expect

from perceptron import Settings
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment
from tests.browser.screen import LAPTOP, bare_player, is_cut_off, load, run_of

LESSON = Experiment(Example("and"), Settings(rate=0.5, weights=[1, 1], bias=-0.5))
RED_PIXELS = """async (canvas) => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((red, i) => i % 4 === 0 && red > 190 && data[i + 1] < 50 && data[i + 3] > 200).length;
}"""


def predicting(visit, experiment=LESSON):
    tab = visit(experiment, LAPTOP, reduced_motion="reduce").ready()
    tab.press("Present", "Predict, then reveal")
    return tab


def sums(tab):
    return [re.sub(r"\s+", " ", line) for line in tab.view.locator(".pl-sum").all_text_contents()]


def test_nothing_tells_a_mistake_from_a_right_row_before_the_reveal(visit):
    tab = predicting(visit)
    slider, canvas = tab.view.locator(".pl-slider"), tab.view.locator(".pl-layers > canvas")
    answers, looks = [], set()
    for _ in range(12):
        assert canvas.evaluate(RED_PIXELS) == 0
        expect(tab["wrong"]).to_be_hidden()
        expect(tab["result"]).to_be_hidden()
        assert not re.search("of 4|no mistake", tab.view.locator(".pl-position").text_content())
        before = slider.input_value(), tab["equation"].text_content()
        tab.page.keyboard.press("PageDown")
        assert canvas.evaluate(RED_PIXELS) == 0
        assert (slider.input_value(), tab["equation"].text_content()) == before
        looks.add(re.sub(r"[^A-Za-z?]", "", tab.view.locator(".pl-arithmetic").inner_text()))
        tab.page.keyboard.press("PageDown")
        answers.append(tab.view.locator(".pl-badge").text_content())
    assert len(looks) == 1
    assert [row for row, answer in enumerate(answers) if answer == "Mistake"] == [1, 2, 3, 5]
    expect(tab["result"]).to_be_visible()
    expect(tab["result"]).to_contain_text("Converged")


def test_the_question_has_the_numbers_to_answer_it_in_large_type(visit):
    tab = predicting(visit)
    tab.press("Next row", "Next row", "Next row")
    assert sums(tab) == [
        "net1 × 0 + 1 × 1 + (−0.5)= ?",
        "output1 if net ≥ 0, else 0= ?",
        "errortarget − output = 0 − output= ?",
        "w₁1 + 0.5 × error × 0= ?",
        "w₂1 + 0.5 × error × 1= ?",
        "b−0.5 + 0.5 × error= ?",
    ]
    tab.sees("The rate is 0.5.")
    panel, last = (tab.view.locator(name).bounding_box() for name in (".pl-arithmetic", ".pl-question"))
    assert last["y"] + last["height"] - panel["y"] > 0.8 * panel["height"]
    assert not is_cut_off(tab.view.locator(".pl-sums"))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"at_zero": "negative"}, "1 if net > 0, else 0"),
        ({"batch": 2}, "mean of (error × x₁)"),
        ({"activation": "sigmoid", "update": "gradient"}, "0.5 × error × slope × 0"),
    ],
)
def test_the_question_follows_the_rule(visit, tmp_path, changes, words):
    tab = bare_player(visit, tmp_path)
    load(tab, run=run_of(LESSON.dataset, LESSON.settings.changed(**changes)))
    tab.press("Present", "Predict, then reveal", "Next row")
    assert words in " ".join(sums(tab))
    assert not is_cut_off(tab.view.locator(".pl-sums"))


def test_the_clicker_steps_after_the_speed_list_and_tab_stays_off_the_page(visit):
    tab = visit(LESSON).ready()
    tab.press("Present")
    speed = tab.view.get_by_label("Speed")
    speed.focus()
    speed.select_option("2")
    for step, key in enumerate(("PageDown", "ArrowRight"), 1):
        tab.page.keyboard.press(key)
        tab.is_at(step)
    expect(speed).to_have_value("2")
    is_astray = "document.activeElement !== document.body && !document.activeElement.closest('.pl-player')"
    for key in ["Tab"] * 25 + ["Shift+Tab"] * 25:
        tab.page.keyboard.press(key)
        assert not tab.page.evaluate(is_astray)
    tab.press("Stop presenting")
    tab.choose("tanh")
    expect(tab["result"]).to_contain_text("Finished")


def test_the_pages_controls_come_along_and_go_back(visit, tmp_path):
    tab = bare_player(visit, tmp_path)
    load(tab, run=run_of(LESSON.dataset, LESSON.settings))
    tab.page.evaluate("document.body.prepend(window.home = document.createElement('aside'))")
    offer = "name => { home.innerHTML = `<div data-present><input type=range aria-label=${name}></div>` }"
    tab.page.evaluate(offer, "Threshold")
    tab.press("Present")
    slider = tab["player"].get_by_role("slider", name="Threshold")
    slider.press("ArrowRight")
    expect(slider).to_have_value("51")
    tab.is_at(0)
    slider.press("PageDown")
    tab.is_at(1)
    expect(slider).to_have_value("51")
    tab.page.evaluate(offer, "Bias")
    expect(tab["player"].get_by_role("slider", name="Bias")).to_be_visible()
    expect(slider).to_have_count(0)
    tab.press("Stop presenting")
    expect(tab.view.locator("aside input")).to_have_attribute("aria-label", "Bias")
    expect(tab.view.locator("[inert]")).to_have_count(0)


def test_the_plane_glides_from_one_run_to_the_next(visit, tmp_path):
    tab, data = bare_player(visit, tmp_path), Example("picnic").dataset
    first, second = (run_of(data, Settings(epochs=0, weights=[0.5, 0.6, 0.4], bias=b)) for b in (-0.6, -1))
    load(tab, run=first)
    tab.page.wait_for_function("player.viewer.plot.view")
    biases = tab.page.evaluate(
        """async (run) => {
          const [start, seen] = [performance.now(), []];
          performance.now = () => start + 30 * seen.length;
          player.load({ run });
          while (seen.length < 8) {
            await new Promise(requestAnimationFrame);
            seen.push(player.viewer.plot.shown.weights.at(-1));
          }
          return seen;
        }""",
        second,
    )
    assert biases == sorted(biases, reverse=True)
    assert len(set(biases)) > 3
    assert biases[-1] == -1
