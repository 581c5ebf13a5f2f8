"""The picture shows all the data on any screen, and a link shows the same picture."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from perceptron import Dataset, Settings, train
from perceptron.analysis.separability import judge
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment, Moment
from perceptron.views.insight import insight
from tests.browser.driver import PHONE
from tests.browser.screen import LAPTOP, SCENE, bare_player, is_cut_off, load, run_of

BLOBS = Example("blobs").dataset
BOARD = [[-5, 5], [-5, 5]]
WIDE = Dataset([[-9.5, -4], [-9, 4], [9, -4], [9.5, 4]], [0, 0, 1, 1], drawn=True)

# Where on the page each marker of a class has been painted: the middles of the patches of its full colour.
MARKERS = """async (canvas) => {
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  const { width, height, left, top } = canvas.getBoundingClientRect();
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const patches = [];
  for (let i = 0; i < data.length / 4; i++) {
    if (!["224,138,0,255", "0,114,178,255"].includes(data.subarray(4 * i, 4 * i + 4).join())) continue;
    const x = left + ((i % canvas.width) * width) / canvas.width;
    const y = top + (Math.floor(i / canvas.width) * height) / canvas.height;
    const patch = patches.find(([first]) => Math.hypot(first[0] - x, first[1] - y) < 26);
    if (patch) patch.push([x, y]);
    else patches.push([[x, y]]);
  }
  return patches.map((all) => [0, 1].map((axis) => all.reduce((sum, at) => sum + at[axis], 0) / all.length));
}"""


def markers(tab):
    return np.array(sorted(tab.view.locator(".pl-layers > canvas").evaluate(MARKERS)))


def ranges(tab):
    tab.page.wait_for_timeout(300)
    return tab.page.evaluate(
        "['xaxis', 'yaxis'].map((axis) => document.querySelector('.pl-plot').layout[axis].range)"
    )


def distance(tab):
    tab.page.wait_for_function(f"{SCENE}?.glplot")
    tab.page.wait_for_timeout(400)
    return tab.page.evaluate(f"{SCENE}.camera.distance")


@pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_point_stays_where_it_was_clicked_and_in_sight(visit, screen):
    tab = visit(screen=LAPTOP).ready()
    tab.choose("Draw")
    tab.choose("sigmoid")
    tab.page.set_viewport_size(screen["viewport"])
    if screen is PHONE:
        tab.page.reload()
    tab.ready()
    spots = [tab.spot(across, down) for across, down in ((0.2, 0.1), (0.23, 0.7), (0.93, 0.2), (0.96, 0.6))]
    for spot in spots[:2]:
        tab.page.mouse.click(*spot)
    before = ranges(tab.settle())
    tab.press("Class 1")
    for spot in spots[2:]:
        tab.page.mouse.click(*spot)
    expect(tab["result"]).to_contain_text("Finished")
    assert ranges(tab.settle()) == before
    assert markers(tab) == pytest.approx(np.array(spots), abs=4)
    tab.page.reload()
    assert markers(tab.ready()) == pytest.approx(np.array(spots), abs=4)
    tab.press("Present")
    assert len(markers(tab)) == 4
    tab.press("Stop presenting")
    tab.page.wait_for_function("!document.fullscreenElement")
    tab.page.set_viewport_size({"width": 1000, "height": 900})
    assert len(markers(tab.settle())) == 4


@pytest.mark.parametrize("lift", [(), ("products",)])
def test_points_beyond_the_boards_range_are_in_every_picture(visit, tmp_path, lift):
    tab = bare_player(visit, tmp_path, PHONE)
    load(tab, run=run_of(WIDE, Settings(lift=lift), BOARD))
    tab.press("Last")
    assert len(markers(tab)) == 4
    tab.press("Lifted" if lift else "3D surface")
    distance(tab)
    project = "places => places.map((at) => player.viewer.plot.view.project(at))"
    heights = WIDE.inputs.prod(axis=1) if lift else WIDE.codes
    pixels = np.array(tab.page.evaluate(project, np.column_stack([WIDE.inputs, heights]).tolist()))
    box = tab.view.locator(".pl-viewer").bounding_box()
    assert ((pixels > 0) & (pixels < [box["width"], box["height"]])).all()
    low, high = tab.page.evaluate("document.querySelector('.pl-plot').layout.scene.xaxis.range")
    assert low < -9.5 < 9.5 < high


def test_the_boards_ranges_give_the_boards_picture_without_the_board(visit, tmp_path):
    tab = bare_player(visit, tmp_path)
    data = Dataset([[1, 1], [2, 2]], [0, 1], drawn=True)
    load(tab, run=run_of(data, Settings(weights=[1, 0], bias=4, epochs=0), BOARD))
    (left, right), upright = ranges(tab)
    assert upright == pytest.approx([-5, 5])
    assert left == -right < -5
    expect(tab["equation"]).to_have_text("1·x1 + 4 = 0 · upright at x1 = −4")


def test_a_moment_carries_the_overlay_even_if_the_proof_comes_later(visit, tmp_path):
    tab, trace = bare_player(visit, tmp_path), train(BLOBS, Settings())
    moment = {"id": "a", "unit": 0, "step": 2, "look": 0, "picture": "", "camera": [], "overlay": True}
    load(tab, run=run_of(BLOBS, Settings()), moment=moment, canShare=True)
    proof = json.dumps(insight(trace, 0, judge(trace.units[0].neuron)))
    tab.page.evaluate("proof => player.addInsight(proof)", proof)
    expect(tab.button("Widest margin")).to_have_attribute("aria-pressed", "true")
    tab.press("Share", "Widest margin", "Share")
    assert [place["overlay"] for _, place in tab.page.evaluate("sent")] == [True, False]


def test_each_slot_keeps_its_own_place_and_a_new_one_starts_at_the_top(visit, tmp_path):
    tab, run = bare_player(visit, tmp_path, PHONE), run_of(BLOBS, Settings())
    load(tab, run=run, slot="first", compact=True)
    tab.press("Last")
    tab.page.evaluate("scrollTo(0, 300)")
    load(tab, run=run, slot="second", compact=True)
    tab.is_at(0)
    assert tab.page.evaluate("scrollY") == 0
    tab.press("Next update")
    load(tab, run=run, slot="first", compact=True)
    tab.is_at(tab.steps)
    load(tab, run=run_of(BLOBS, Settings(rate=1)), slot="third", compact=True)
    tab.is_at(0)


def test_the_3d_camera_outlives_a_flat_picture(visit):
    camera = (0.2, -3, 0.4, 0, 0, 0, 0, 0, 1)
    tab = visit(Experiment(Example("cloud"), moment=Moment(camera=camera))).ready()
    before = distance(tab)
    tab.press("Edge-on", "Plane")
    assert distance(tab) == pytest.approx(before, abs=0.01)


def test_a_links_camera_backs_off_on_a_phone_and_a_pinch_zooms(visit):
    camera = (0, -2, 0, 0, 0, 0, 0, 0, 1)
    tab = visit(Experiment(Example("cloud"), moment=Moment(camera=camera)), PHONE).ready()
    box, before = tab.view.locator(".pl-viewer").bounding_box(), distance(tab)
    assert before * box["width"] / box["height"] >= 2, "as much is in sight across as on a square plot"
    (x, y), touch = tab.spot(0.5, 0.5), tab.page.context.new_cdp_session(tab.page)
    for kind, reach in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)):
        fingers = [{"x": x + side * reach, "y": y, "id": side + 1} for side in (-1, 1) if reach]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert distance(tab) == pytest.approx(before / 2, rel=0.05)


def test_3d_needs_nothing_that_safari_17_lacks(visit):
    tab = visit(Experiment(Example("cloud"))).ready()
    tab.page.add_init_script("delete Map.groupBy; delete Object.groupBy")
    tab.page.reload()
    tab.page.wait_for_function(f"Object.keys({SCENE}?.traces ?? {{}}).length === 3")


@pytest.mark.parametrize("title", ["", "A title takes room too"])
def test_the_sums_fit_a_laptop(visit, title):
    settings = Settings(activation="sigmoid", update="gradient", epochs=5)
    tab = visit(Experiment(Example("cloud"), settings, Moment(picture="distance"), title), LAPTOP).ready()
    for _ in range(4):
        tab.press("Next update")
        assert not is_cut_off(tab.view.locator(".pl-sums"))
    assert tab["stMain"].evaluate("main => main.scrollHeight - main.clientHeight") <= 1


@pytest.mark.parametrize("screen", [{"viewport": {"width": 1280, "height": 800}}, PHONE])
def test_no_caption_is_cut_off(visit, screen):
    tab = visit(screen=screen).ready()
    tab.press("Last")
    for picture in ("Weight space", "3D surface", "Weights in 3D", "Line"):
        tab.press(picture)
        assert not is_cut_off(tab.settle()["equation"]), picture


def test_long_names_leave_the_pinned_plots_their_size_and_a_double_click_unpins_one(visit):
    tab = visit("Compare", {"viewport": {"width": 1280, "height": 800}}).ready()
    for activation, rate in (("sign", "0.12345"), ("tanh", "0.023456"), ("sigmoid", "0.34567")):
        tab.press("Pin this run")
        tab.settle().choose(activation)
        tab.type("Learning rate", rate)
    tab.press("Pin this run")
    expect(tab.button("Unpin run D")).to_be_visible()
    names = tab.settle().view.locator(".pl-panels strong")
    names.last.evaluate("name => name.append(' · and one more setting that differs'.repeat(6))")
    plots = [plot.bounding_box() for plot in tab.view.locator(".pl-viewer").all()]
    assert len({(plot["y"], plot["height"]) for plot in plots}) == 1
    assert plots[0]["height"] > 200
    tab.button("Unpin run A").hover()
    for count in (1, 2):  # with the server's answer between the clicks
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        tab.settle().button("Unpin run A").hover()
    expect(tab.view.get_by_role("button", name="Unpin run")).to_have_count(3)


def test_the_runs_of_an_activation_sweep_have_names(visit):
    tab = visit("Compare").ready()
    tab.choose("Sweep")
    tab.pick("Setting to sweep", "Vary the activation")
    tab.page.evaluate(
        """() => {
          const { fillText } = CanvasRenderingContext2D.prototype;
          window.written = [];
          CanvasRenderingContext2D.prototype.fillText = function (...given) {
            written.push(given[0]);
            fillText.apply(this, given);
          };
        }"""
    )
    tab.view.get_by_role("button", name="Train").click()
    tab.page.wait_for_function("['step: 100%', 'tanh: 100%'].every((name) => written.includes(name))")
    tab.page.mouse.move(*tab.spot(0.5, 0.08))
    expect(tab["sweep"].get_by_role("status")).to_contain_text("Activation: step.")


def test_on_a_phone_nothing_floats_over_play_or_the_plot(visit):
    tab = visit(Experiment(Example("xor")), PHONE | {"viewport": {"width": 390, "height": 720}}).ready()
    expect(tab.view.locator(".lab-diagnosis")).to_be_attached()
    covered = """(node) => {
      const main = document.querySelector("[data-testid=stMain]").getBoundingClientRect();
      const { left, right, top, bottom } = node.getBoundingClientRect();
      const places = [0.05, 0.5, 0.95].flatMap((across) => [...Array(20).keys()].map((down) =>
        [left + across * (right - left), top + ((down + 0.5) / 20) * (bottom - top)]));
      return places.filter(([x, y]) => y > main.top && y < main.bottom - 1)
        .some(([x, y]) => !document.elementFromPoint(x, y).closest(".pl-player"));
    }"""
    for top in (0, 60, 200, 350, 500):
        tab["stMain"].evaluate("(main, top) => main.scrollTo(0, top)", top)
        tab.settle()
        assert not tab.button("Play").evaluate(covered), top
        assert not tab.view.locator(".pl-viewer").evaluate(covered), top
    expect(tab.view.locator(".lab-diagnosis")).to_be_in_viewport()


def test_a_notebook_without_its_frame_still_tells_the_result(visit, tmp_path):
    data = Dataset([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1], features=["<b>x", "y"])
    cell = tmp_path / "cell.html"
    cell.write_text("<meta charset=utf-8>" + train(data, Settings(weights="zeros"))._repr_html_(), "utf-8")
    tab = visit(cell.as_uri())
    assert tab.page.inner_text("body").strip() == ""
    tab.page.evaluate("document.querySelector('iframe').remove()")
    tab.sees("Converged after 6 epochs and 11 updates: 100% accuracy.")
    tab.sees("0.2 × <b>x + 0.1 × y − 0.3 = 0")
