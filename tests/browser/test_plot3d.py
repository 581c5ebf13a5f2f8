"""The 3D picture. web/plot/plot3d.js reaches inside plotly.js, so these tests guard an upgrade of plotly."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from perceptron import Dataset, Settings, train
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment, Moment

CLOUD = Experiment(Example("cloud"), Settings(rate=0.01))
SCENE = "document.querySelector('.pl-plot')?._fullLayout?.scene?._scene"


def open_scene(visit):
    tab = visit(CLOUD, reduced_motion="reduce").ready()
    tab.page.wait_for_function(f"{SCENE}?.traces?.moving?.data.x.length > 3")
    return tab


def eye(tab):
    return tab.settle().page.evaluate(f"Object.values({SCENE}.getCamera().eye)")


def test_the_plane_on_the_screen_is_the_trainers_and_stays_in_its_box(visit):
    tab, trace = open_scene(visit), train(CLOUD.dataset, CLOUD.settings)
    tab.press("Last")
    drawn = f"{SCENE}.traces.moving.mesh.positions.map((at) => at.map((x, i) => x / {SCENE}.dataScale[i]))"
    corners = np.array(tab.settle().page.evaluate(drawn))
    assert len(corners) >= 3
    assert corners @ trace.weights + trace.bias == pytest.approx(0, abs=1e-6)
    assert np.abs(corners).max() < 1.5 * np.abs(CLOUD.dataset.inputs).max()


def test_it_turns_while_it_plays_and_the_camera_survives_a_setting_and_a_link(visit):
    tab = open_scene(visit)
    usual = eye(tab)
    tab.press("Play")
    tab.drag(tab.spot(0.3, 0.5), tab.spot(0.6, 0.5))
    expect(tab["player"]).not_to_have_attribute("data-step", "0")
    tab.press("First")
    tab.page.wait_for_timeout(1000)  # the turn eases out
    turned = eye(tab)
    assert turned != pytest.approx(usual, abs=0.2)
    tab.choose("tanh")
    expect(tab["result"]).to_contain_text("Finished")
    assert eye(tab) == pytest.approx(turned, abs=0.05)
    other = visit(tab.share()).ready()
    other.page.wait_for_function(f"{SCENE}?.glplot")
    assert eye(other) == pytest.approx(turned, abs=0.05)


def test_a_crowded_plot_paints_the_near_points_over_the_plane(visit):
    data = Example("cloud", 1200).dataset
    settings = Settings(weights=[0, 0, 1], scale="none", epochs=0)
    seen = {}
    for eye, height in (("above", 2.5), ("below", -2.5)):
        camera = (0, -0.01, height, 0, 0, 0, 0, 0, 1)
        tab = visit(Experiment(Dataset(data.inputs, data.inputs[:, 2] >= 0), settings, Moment(camera=camera)))
        tab.ready().page.wait_for_function(f"{SCENE}?.glplot")
        pixels = np.asarray(Image.open(io.BytesIO(tab.download("Save this picture"))).convert("RGB"))
        seen[eye] = [(pixels == colour).all(axis=2).sum() for colour in ((0xE0, 0x8A, 0), (0, 0x72, 0xB2))]
    assert seen["above"][1] > 1000 > seen["above"][0], "only the upper class has its own colour"
    assert seen["below"][0] > 1000 > seen["below"][1]


def test_without_webgl_it_is_flat_and_says_why(visit, launch):
    tab = visit(CLOUD, browser=launch("--disable-3d-apis")).ready()
    expect(tab["player"]).to_have_attribute("data-picture", "distance")
    expect(tab["notes"]).to_contain_text("no WebGL")
