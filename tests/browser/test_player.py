import inspect
import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from perceptron import Dataset, Settings, train
from perceptron.core import rule
from perceptron.export.html import page
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment, Moment
from tests.core.samples import clouds

BY_HAND = Settings(rate=0.1, weights="zeros")
AND = Experiment(Example("and"), BY_HAND)
RANDOM = np.random.RandomState(5)
GRID = Dataset(RANDOM.randint(-3, 4, (25, 2)) / 10, RANDOM.randint(0, 2, 25))  # many nets are exactly 0

# Scrubs to each update, and reads what is on the screen one frame later.
READ_EACH = """async (player, updates) => {
  const seen = [];
  const text = (selector) => [...player.querySelectorAll(selector)].map((node) => node.textContent);
  for (const update of updates) {
    const slider = player.querySelector(".pl-slider");
    slider.value = update;
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
    seen.push({ wrong: text("[data-testid=wrong]")[0], weights: text(".pl-change strong") });
  }
  return seen;
}"""


def sums(tab):
    return [re.sub(r"\s+", " ", line) for line in tab.view.locator(".pl-sum").all_text_contents()]


def number(text):
    return float(text.lstrip("=≈ ").replace("−", "-"))


def test_a_first_visit_fits_the_screen_and_plays_without_the_server(visit):
    tab = visit().ready()
    main = tab["stMain"]
    assert main.evaluate("main => main.scrollHeight - main.clientHeight") <= 1
    sent = len(tab.messages)
    tab.press("Next update", "Next update", "Previous update")
    tab.is_at(1)
    tab.view.get_by_label("Speed").select_option("4")
    tab.press("Play")
    tab.is_at(tab.steps)
    expect(tab["wrong"]).to_have_text("0 wrong")
    assert len(tab.messages) == sent


def test_the_sums_are_those_of_pencil_and_paper(visit):
    tab = visit(AND).ready()
    expect(tab["equation"]).to_have_text("No boundary: the net is 0 everywhere.")
    tab.press("Next row", "Next row")
    tab.sees("The output is right, so the weights stay as they are.")
    tab.press("Next update")
    assert sums(tab) == [
        "net0 × 1 + 0 × 1 + (−0.1)= −0.1",
        "outputstep(−0.1)= 0",
        "errortarget − output = 1 − 0= 1",
        "w₁0 + 0.1 × 1 × 1= 0.1",
        "w₂0 + 0.1 × 1 × 1= 0.1",
        "b−0.1 + 0.1 × 1= 0",
    ]
    tab.press("Next epoch")
    tab.is_at(5)
    tab.press("Last")
    expect(tab["equation"]).to_have_text("0.2·x1 + 0.1·x2 − 0.3 = 0 · slope −2, intercept 3")
    expect(tab["result"]).to_have_text("Converged after 6 epochs and 11 updates: 100% accuracy.")


@pytest.mark.parametrize(
    ("data", "changes"),
    [
        (GRID, {}),
        (GRID, {"activation": "sign", "dead_band": 0.01, "order": "shuffle"}),
        (GRID, {"at_zero": "negative", "batch": 3, "bias_mode": "fixed", "bias": -0.02}),
        (Dataset(GRID.inputs * 1e-7, GRID.labels), {"bias_mode": "none"}),
        (GRID, {"activation": "relu", "update": "gradient"}),
        (Example("penguins").dataset, {"scale": "standard"}),
    ],
)
def test_every_frame_has_the_trainers_weights_and_mistakes(visit, data, changes):
    settings = BY_HAND.changed(**{"epochs": 6, "scale": "none"} | changes)
    run = train(data, settings).units[0]
    updates = np.arange(1, min(run.updates, 60) + 1)
    seen = visit(Experiment(data, settings)).ready()["player"].evaluate(READ_EACH, updates.tolist())
    assert len(seen) > 5
    for frame, weights in zip(seen, run.weights_after(updates), strict=True):
        assert frame["wrong"] == f"{(~run.neuron.correct(weights)).sum()} wrong"
        learned = weights[run.neuron.learns.astype(bool)]
        assert [*map(number, frame["weights"])] == pytest.approx(learned, rel=1e-3, abs=1e-15)


@pytest.mark.parametrize(
    ("data", "changes", "equation"),
    [
        (Example("and"), {"weights": [2, 0], "bias": -1}, "2·x1 − 1 = 0 · upright at x1 = 0.5"),
        (Example("and"), {"weights": [1, 0], "activation": "relu"}, "1·x1 = 0.5 · upright at x1 = 0.5"),
        (
            Example("and"),
            {"weights": [0, 1], "bias": -9},
            "1·x2 − 9 = 0 · slope 0, intercept 9 · off the plot",
        ),
        (Dataset([1, 2, 3, 4], [0, 0, 0, 1]), {"weights": [2], "bias": -7}, "2·x1 − 7 = 0 · x1 = 3.5"),
        (
            Dataset([[1, 0], [1, 4]], [0, 1]),
            {"weights": [-3, 1], "bias_mode": "none"},
            "1·x2 − 3 = 0 · x2 = 3",
        ),
        (Dataset([100, 200], [0, 1]), {"weights": [1], "scale": "standard"}, "0.02·x1 − 3 = 0 · x1 = 150"),
    ],
)
def test_the_boundary_is_written_in_the_users_units(visit, data, changes, equation):
    tab = visit(Experiment(data, Settings(epochs=0, **changes))).ready()
    expect(tab["equation"]).to_have_text(equation)


def test_the_shading_changes_where_the_class_does(visit):
    tab = visit(Experiment(Example("and"), Settings(activation="relu", weights=[1, 0], epochs=0))).ready()
    colour_at = """(area, x) => {
      const { xaxis, yaxis } = area.querySelector(".pl-plot")._fullLayout;
      const at = [xaxis._offset + xaxis.l2p(x), yaxis._offset + yaxis.l2p(0.3)];
      return [...area.querySelector("canvas").getContext("2d").getImageData(...at, 1, 1).data];
    }"""
    left, right = (tab.view.locator(".pl-canvas-area").evaluate(colour_at, x) for x in (0.45, 0.55))
    assert left[0] > left[2], "orange, for class 0"
    assert right[2] > right[0], "blue, for class 1"


def test_a_diverging_run_shows_numbers_in_every_picture(visit):
    tab = visit(Experiment(Example("overlap"), Settings(activation="linear", rate=5))).ready()
    tab.press("Last", "Table")
    expect(tab["result"]).to_contain_text("Diverged")
    for picture in ("3D surface", "Weight space", "Weights in 3D", "Line"):
        tab.press(picture)
        assert not re.search("NaN|Infinity|undefined", tab.ready()["player"].inner_text())


def test_a_long_run_is_thinned_and_says_so(visit):
    experiment = Experiment(
        Example("overlap", 500), Settings(epochs=900, order="shuffle"), Moment(step=19_999)
    )
    tab = visit(experiment).ready()
    tab.press("Next update")
    tab.is_at(20_000)
    expect(tab["notes"]).to_contain_text("thinned")
    tab.press("Last")
    run = train(experiment.dataset, experiment.settings)
    tab.is_at(run.updates)
    shown = tab.view.locator(".pl-change strong").all_text_contents()
    assert [*map(number, shown)] == pytest.approx([*run.weights, run.bias], rel=1e-3)


def test_dragging_the_line_sets_the_starting_weights(visit):
    tab = visit(Experiment(Example("and"), Settings(weights=[1, 0], bias=-0.5))).ready()
    box = tab.button("Slide the line").bounding_box()
    start = box["x"] + 16, box["y"] + 16
    tab.drag(start, (start[0] + 60, start[1]))
    bias = tab.view.get_by_role("textbox", name="Starting bias")
    expect(bias).not_to_have_value("-0.5")
    assert -0.8 < float(bias.input_value()) < -0.55
    tab.settle().is_at(0)


def test_presenting_asks_and_then_reveals(visit):
    tab = visit(AND).ready()
    tab.press("Present")
    expect(tab.view.locator(".pl-neuron")).to_be_hidden()
    tab.press("Predict, then reveal")
    tab.page.keyboard.press("PageDown")
    tab.sees("Will the weights change, and how?")
    tab.is_at(0)
    assert all(line.endswith("= ?") for line in sums(tab))
    tab.page.keyboard.press("Space")
    tab.is_at(1)
    assert sums(tab)[-1] == "b0 + 0.1 × (−1)= −0.1"
    tab.page.keyboard.press("PageUp")
    tab.is_at(0)
    tab.press("Predict, then reveal")
    tab.page.keyboard.press("Space")
    expect(tab.button("Pause")).to_be_visible()
    tab.press("Stop presenting")
    expect(tab.view.locator(".pl-neuron")).to_be_visible()


@pytest.mark.parametrize("example", ["blobs", "cloud"])
def test_a_saved_picture_has_the_boundary_in_it(visit, example):
    tab = visit(Experiment(Example(example))).ready()
    first = tab.download("Save this picture")
    tab.press("Last")
    last = tab.settle().download("Save this picture")
    top_half = [np.asarray(Image.open(io.BytesIO(png)))[:700] for png in (first, last)]
    assert (top_half[0] != top_half[1]).mean() > 0.02


@pytest.mark.parametrize(("unit", "shift"), [(60, 1.7e9), (1e-5, [48.858370, 2.294481])])
def test_the_written_boundary_classifies_the_rows_as_the_model_does(visit, unit, shift):
    rows = clouds(200, spread=0.6)
    data, settings = Dataset(rows.inputs * unit + shift, rows.labels), Settings(epochs=5, keep="last")
    trace = train(data, settings)
    tab = visit(Experiment(data, settings, Moment(step=trace.updates))).ready()
    tab.is_at(trace.updates)
    text = re.sub(r"([−+]) ", r"\1", tab["equation"].text_content())
    first, second, constant, _, slope, intercept = map(
        number, re.findall(r"(?<!x)[−+]?\d[\d.]*(?:e−?\d+)?", text)
    )
    x1, x2 = data.inputs.T
    assert ((first * x1 + second * x2 + constant > 0) == trace.predicted).all()
    assert ((second * (x2 - slope * x1 - intercept) > 0) == trace.predicted).all()


def test_a_huge_rate_leaves_the_starting_weights_in_sight(visit):
    tab = visit(Experiment(Example("and"), Settings(rate=1e60, weights=[0.3, -0.7], bias=0.2))).ready()
    assert [line.rpartition("= ")[2] for line in sums(tab)] == ["0.3", "−0.7", "0.2"]
    tab.press("Next update")
    assert sums(tab)[0] == "net0.3 × 0 + (−0.7) × 0 + 0.2= 0.2"


def test_the_code_marks_the_line_of_each_step_also_offline(visit, tmp_path):
    (tmp_path / "run.html").write_text(page(AND, train(AND.dataset, AND.settings)), "utf-8")
    for tab in (visit(AND).ready(), visit((tmp_path / "run.html").as_uri(), offline=True)):
        tab.press("See the code")
        marked = tab.view.locator(".pl-code [aria-current]")
        expect(marked).to_contain_text("for x, target in examples:")
        tab.press("Next row", "Next row")
        expect(marked).to_contain_text("error = target - output")
        tab.press("Next update")
        expect(marked.locator("b")).to_have_text("0.1, 0.1, 0")
        expect(marked).to_be_in_viewport()
        assert marked.locator("code").text_content() in inspect.getsource(rule.learn)
