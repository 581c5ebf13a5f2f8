from playwright.sync_api import expect

from perceptron import Settings
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment


def test_a_sweep_over_width_draws_each_networks_line_and_opens_its_run(visit):
    tab = visit(Experiment(Example("circle"), Settings(hidden=2, epochs=100))).ready()
    tab.visit("Compare")
    tab.choose("Sweep")
    tab.pick("Setting to sweep", "Vary the neurons per layer")
    tab.press("Train 8 runs")
    status = tab["sweep"].get_by_role("status")
    expect(status).to_contain_text("Neurons per layer: 1 to 32. 8 runs")
    fan = tab["sweep"].locator(".pl-canvas-area").last.bounding_box()
    for step in range(50, 95, 2):  # from the middle of the ring outward
        place = fan["x"] + step / 100 * fan["width"], fan["y"] + fan["height"] / 2
        tab.page.mouse.move(*place)
        if "Click to open it" in status.text_content():
            break
    tab.page.mouse.click(*place)
    expect(tab["player"]).to_be_visible()
