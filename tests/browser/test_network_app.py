"""A teacher goes from one perceptron to a network, and to regression, in the app."""

import csv
import io

import pytest
from playwright.sync_api import expect

from perceptron import Settings, train
from perceptron.export.link import read_link
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment, Moment
from tests.work.test_networks import HOUSES


def test_a_hidden_layer_cures_xor_and_its_link_opens_the_same_update(visit, photograph):
    tab = visit(Experiment(Example("xor"))).ready()
    tab.view.locator(".st-key-verdict").get_by_role("button", name="Add a hidden layer").click()
    expect(tab["result"]).to_contain_text("100% accuracy")
    tab.press("First", "Next epoch", "Hidden space")
    photograph(tab, "hidden space")
    link = tab.share()
    other = visit(link).ready()
    other.is_at(4)
    shared = read_link(link)
    assert other.steps == tab.steps == train(shared.dataset, shared.settings).updates
    assert other["player"].get_attribute("data-picture") == tab["player"].get_attribute("data-picture")
    other.press("Back to one neuron")
    other.sees("No line can")
    other.page.reload()
    other.press("Undo")
    expect(other["result"]).to_have_text(tab["result"].text_content())


def test_any_update_of_a_long_run_opens_exactly(visit):
    settings = Settings(hidden="8,8", epochs=400)
    tab = visit(Experiment(Example("spirals"), settings, Moment(step=3333))).ready()
    tab.is_at(3333)
    tab.press("Previous update")
    tab.is_at(3332)


def test_a_number_is_predicted_from_an_upload_in_one_click(visit, photograph):
    tab = visit().ready()
    tab.upload("houses.csv", HOUSES)
    photograph(tab, "asked")
    tab.view.get_by_role("button", name="Predict").filter(has_text="rent").click()
    tab.view.get_by_role("group", name="Features").get_by_label("price").uncheck()
    tab.visit("Train")
    expect(tab["result"]).to_contain_text("R²")
    tab.press("Last")
    photograph(tab, "fitted")
    tab.press("Use the model")
    tab.view.get_by_role("radio", name="Predict a sheet").click()
    tab.send("new.csv", b"area,rooms\n100,0\n151,1\n", "Sheet to predict")
    rows = list(csv.reader(io.StringIO(tab.download("Download as .csv").decode("utf-8-sig"))))
    assert [float(row[2]) for row in rows[1:]] == pytest.approx([100.25, 151.25], abs=0.1)
