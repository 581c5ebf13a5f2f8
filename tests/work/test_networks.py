"""Building a network, and predicting numbers, through the app's actions."""

import pytest

from perceptron import Settings, train
from perceptron.export.link import make_token
from perceptron.work import results
from perceptron.work.actions import comparing, data, network, settings, sharing, table
from perceptron.work.actions.settings import change_setting
from perceptron.work.actions.undoing import undo

HOUSES = b"area,rooms,price,rent\n" + b"".join(
    b"%d,%d,%d.5,%d.25\n" % (area, area % 5, 3 * area + area % 5, area) for area in range(40, 180, 3)[::-1]
)


def trace(tab):
    return results.trace_of(tab.bench.dataset, tab.settings)


def test_a_hidden_layer_comes_and_goes_and_leaves_the_perceptron_as_it_was(tab):
    before = tab.do(change_setting, "activation", "sign").do(change_setting, "seed", "3").settings
    assert tab.do(network.shape_network, [4]).settings == Settings(hidden=4, seed=3)
    assert tab.do(data.choose_example, "spirals").settings == Settings(hidden=4, seed=3)
    assert len(tab.bench.dataset) == 500
    assert tab.do(network.shape_network, []).settings == before


@pytest.mark.parametrize("name", ["xor", "circle", "moons"])
def test_a_hidden_layer_is_offered_as_a_cure_and_stays_with_its_data(tab, name):
    before = trace(tab.do(data.choose_example, name))
    cures = dict(results.findings_of(before, 0).diagnosis.cures)
    tab.do(settings.cure, tab.bench.data_id, cures["Add a hidden layer"])
    assert trace(tab).accuracy == 1 > before.accuracy
    cured = tab.settings
    assert tab.do(data.choose_source, "Draw").settings == Settings()
    assert tab.do(data.choose_source, "Example").settings == cured


@pytest.mark.parametrize("start", [(settings.choose_preset, "hagan"), (settings.drag_line, [1, 2, 3])])
def test_a_cure_gives_the_run_that_was_tried_whatever_the_start(tab, start):
    before = trace(tab.do(data.choose_example, "xor").do(*start))
    for _, changes in results.findings_of(before, 0).diagnosis.cures:
        tab.do(settings.cure, tab.bench.data_id, changes)
        assert trace(tab).settings == train(before.dataset, before.settings.changed(**changes)).settings
        assert trace(tab).accuracy == 1
        tab.do(undo)


def test_a_label_goes_from_classes_to_numbers_and_back(tab):
    tab.upload("line.csv", b"x,output\n1,1\n2,3\n4,3\n3,2\n5,5\n")
    assert trace(tab.read("task", "regress")).dataset.targets.ravel().tolist() == [1, 3, 3, 2, 5]
    assert tab.read("task", "classify").settings == Settings()


def test_xor_is_built_by_hand_from_three_step_units(tab):
    tab.do(data.choose_example, "xor").do(network.shape_network, [2]).do(
        change_setting, "hidden_activation", "step"
    )
    neurons = {(0, 0): ("1", "1", "-0,5"), (0, 1): ("1", "1", "−1.5"), (1, 0): ("1", "-1", "-1/2")}
    for (layer, neuron), texts in neurons.items():
        for place, text in zip((0, 1, None), texts, strict=True):
            tab.do(network.type_weight, {"layer": layer, "neuron": neuron, "input": place, "text": text})
    assert (trace(tab).accuracy, trace(tab).updates, trace(tab).settings.activation) == (1, 0, "step")
    assert trace(tab.do(change_setting, "hidden_activation", "tanh")).updates > 0
    assert tab.do(network.shape_network, [3]).settings == Settings(hidden=3)


def test_bad_shapes_and_weights_are_refused(tab):
    before = tab.do(network.shape_network, [2]).settings
    assert "up to 6" in tab.do(network.shape_network, [2] * 7).refusal
    typed = {"layer": 0, "neuron": 0, "input": 0, "text": "one"}
    assert "must be a number" in tab.do(network.type_weight, typed).refusal
    assert "no longer" in tab.do(network.type_weight, typed | {"neuron": 5, "text": "1"}).refusal
    assert tab.settings == before


def test_a_link_trains_the_same_run_and_goes_on_choosing_for_other_data(tab):
    made = trace(tab.do(data.choose_example, "moons").do(network.shape_network, [5, 3]))
    token = make_token(sharing.shared(tab.work))
    tab.do(undo).do(undo).do(sharing.open_link, token)
    assert tab.settings == Settings(hidden=(5, 3))
    assert train(tab.bench.dataset, tab.settings).unit.last.tolist() == made.unit.last.tolist()


def test_a_number_is_predicted_in_one_click_and_never_unasked(tab):
    tab.upload("houses.csv", HOUSES)
    assert tab.bench.upload is None
    answers = [changes for _, changes in tab.bench.pending.problem.answers if changes["task"] == "regress"]
    tab.do(table.answer_question, tab.table_id, answers[0])
    tab.read("label_columns", ["price", True]).read("label_columns", ["rent", True])
    assert tab.bench.dataset.outputs == ("price", "rent")
    assert trace(tab).r2 > 0.99
    assert tab.do(data.choose_source, "Example").settings == Settings()


def test_a_regression_example_can_be_edited(tab):
    before = tab.do(data.choose_example, "wave").bench.dataset
    after = tab.edit(1, 2, "9").bench.dataset
    assert after.targets[:, 0].tolist() == [9, *before.targets[1:, 0]]


def test_a_sweep_over_width_stays_when_one_of_its_runs_is_opened(tab):
    tab.do(data.choose_example, "xor").do(network.shape_network, [4]).do(change_setting, "epochs", "5")
    tab.do(comparing.choose_swept, "hidden").do(comparing.run_sweep).do(comparing.open_swept, 1)
    assert (tab.settings.hidden, comparing.sweep_in_view(tab.work).count) == ((2,), 8)
