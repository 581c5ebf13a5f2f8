"""The verdict, the cures and the Compare page."""

import pytest
from playwright.sync_api import expect

from perceptron import Dataset, Settings, train
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment

BLOBS = Example("blobs")
FAR = Dataset(BLOBS.dataset.inputs * 100 + [5000, -5000], BLOBS.dataset.labels)
STUCK = {"update": "gradient", "epochs": 100}
FAULTS = {
    "Without a bias": (Example("and"), {"bias_mode": "none"}),
    "needs more epochs": (Dataset([0, 1, 10, 10.1, 12], [0, 0, 0, 1, 1]), {}),
    "cycle": (Example("and"), {"bias_mode": "fixed", "bias": -0.5, "rate": 1, "weights": "zeros"}),
    "rate is too high": (BLOBS, {"activation": "linear", "rate": 1}),
    "need scaling": (FAR, {"scale": "none"}),
    "saturated": (BLOBS, {"activation": "sigmoid", "weights": [-50, -50], **STUCK}),
    "dead": (BLOBS, {"activation": "relu", "weights": [0, 0], "bias": -5, **STUCK}),
    "No line can": (Example("circle"), {}),
}


@pytest.mark.parametrize("words", FAULTS)
def test_a_fault_is_named_and_its_button_cures_it(visit, photograph, words):
    data, settings = FAULTS[words]
    tab = visit(Experiment(data, Settings(**settings))).ready()
    expect(tab.view.locator(".lab-diagnosis")).to_contain_text(words)
    tab.press("Last")
    photograph(tab, "fault")
    tab.view.locator(".st-key-verdict .lab-primary").first.click()
    expect(tab.view.locator(".lab-diagnosis")).to_have_count(0)
    expect(tab["result"]).to_contain_text(": 100% accuracy")
    photograph(tab, "cure")


def test_the_same_inputs_with_two_labels_are_named_by_row(visit, photograph):
    tab = visit(Experiment(Dataset([[0, 0], [1, 1], [2, 0], [1, 1]], [0, 1, 1, 0]))).ready()
    expect(tab.view.locator(".lab-diagnosis")).to_contain_text("Rows 2 and 4")
    tab.press("Conflicting rows", "Why?")
    tab.sees("Rows 2, 4 are the proof")
    photograph(tab, "twins")


def test_pinned_runs_play_together_and_one_can_be_opened(visit):
    tab = visit("Compare").ready()
    tab.press("Pin this run")
    tab.settle().type("Learning rate", "0.01")
    expect(tab.view.locator(".pl-panels strong")).to_have_text(["learning rate: 0.1", "learning rate: 0.01"])
    tab.press("Last")
    totals = [train(BLOBS.dataset, Settings(rate=rate)).updates for rate in (0.1, 0.01)]
    expect(tab.view.locator(".pl-caption")).to_have_text([f"Update {n} of {n} · 0 wrong" for n in totals])
    tab.press("Open run A")
    expect(tab["player"]).to_have_attribute("data-steps", str(totals[0]))


def test_a_click_on_a_sweeps_brick_opens_that_run(visit):
    tab = visit("Compare").ready()
    tab.choose("Sweep")
    tab.pick("Setting to sweep", "Vary the seed")
    tab.press("Train 50 runs")
    status = tab["sweep"].get_by_role("status")
    expect(status).to_contain_text("50 of 50 runs converged")
    for step in range(15, 95, 2):
        tab.page.mouse.move(*tab.spot(step / 100, 0.88))
        if "Click to open it" in status.text_content():
            break
    seed = int(status.text_content().removeprefix("Seed: ").partition(".")[0])
    tab.page.mouse.click(*tab.spot(step / 100, 0.88))
    expect(tab["player"]).to_have_attribute(
        "data-steps", str(train(BLOBS.dataset, Settings(seed=seed)).updates)
    )
