"""A setting belongs to the data that it was made for."""

import pytest

from perceptron import Settings
from perceptron.export.link import make_token
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment
from perceptron.work import results
from perceptron.work.action import GoTo
from perceptron.work.actions import comparing, data, lessons, settings, sharing
from perceptron.work.actions.settings import change_setting

TABLE = b"a,b,c,output\n0,0,1,no\n0,1,2,no\n1,0,3,no\n1,1,5,yes\n"


def diagnosis(tab):
    return results.findings_of(results.trace_of(tab.bench.dataset, tab.settings), 0).diagnosis


def cured(tab):
    return tab.do(settings.cure, tab.bench.data_id, diagnosis(tab).cure)


def test_a_cure_stays_with_its_data_and_the_visitors_own_choices_go_along(tab):
    tab.do(change_setting, "rate", "0.5").do(data.choose_example, "xor")
    assert cured(tab).settings.lift == ("products",)
    assert tab.do(data.choose_source, "Draw").settings == Settings(rate=0.5)
    assert tab.do(data.choose_source, "Example").settings.lift == ("products",)
    assert tab.do(data.choose_example, "cloud").settings == Settings(rate=0.5)
    assert "extra features" in tab.effect.text
    assert tab.do(data.choose_example, "xor").settings == Settings(rate=0.5)


STARTS = [(settings.drag_line, [1, 2, 3]), (change_setting, "weights", "1, 2")]


@pytest.mark.parametrize("start", STARTS)
def test_a_start_made_for_other_data_is_left_there(tab, start):
    assert tab.do(*start).settings.weights == (1, 2)
    assert tab.do(data.choose_example, "xor").settings == Settings()


@pytest.mark.parametrize("start", STARTS)
def test_xor_has_its_cure_whatever_the_start(tab, start):
    cured(tab.do(data.choose_example, "xor").do(*start))
    assert results.trace_of(tab.bench.dataset, tab.settings).accuracy == 1


def test_a_named_start_replaces_all_of_a_dragged_one(tab):
    tab.do(data.shape_example, "size", "100").do(settings.drag_line, [1, 2, 3])
    assert tab.settings == Settings(weights=(1, 2), bias=3, scale="standard")
    assert tab.do(change_setting, "weights", "zeros").settings == Settings(weights="zeros")


@pytest.mark.parametrize(
    ("own", "there", "back"),
    [
        (("bias", "0.7"), ("bias_mode", "none"), ("bias_mode", "fixed")),
        (("dead_band", "0.2"), ("activation", "tanh"), ("activation", "sign")),
        (("at_zero", "neither"), ("activation", "sign"), ("activation", "step")),
        (("batch", "4"), ("order", "random-mistake"), ("order", "file")),
    ],
)
def test_a_setting_that_loses_its_meaning_returns_with_it(tab, own, there, back):
    for change in (own, there, back):
        tab.do(change_setting, *change)
    assert tab.settings == Settings(**dict([own, back]))


def test_a_bad_setting_is_named_and_changes_nothing(tab):
    assert "Learning rate must be a number above 0" in tab.do(change_setting, "rate", "-1").refusal
    assert "one number per feature" in tab.do(change_setting, "weights", "1,2,3").refusal
    assert (tab.settings, tab.work.past) == (Settings(), ())


def test_a_lesson_without_training_trains_in_train(tab):
    tab.do(lessons.open_lesson_in_train, "1-be-the-perceptron")
    assert tab.effect == GoTo("Train")
    assert tab.settings == Settings(weights=(0, 1), bias=-1.8)
    assert tab.do(data.choose_example, "and").settings == Settings()


def test_a_links_words_and_start_stay_with_its_data(tab):
    given = Settings(activation="sign", weights=(1, 1), epochs=0)
    tab.do(sharing.open_link, make_token(Experiment(Example("and"), given, title="Week 3", note="Hello")))
    tab.upload("mine.csv", TABLE)
    assert sharing.shared(tab.work) == Experiment(tab.bench.dataset, Settings(activation="sign"))
    bench = tab.do(data.choose_source, "Example").bench
    assert (bench.title, bench.note, bench.settings) == ("Week 3", "Hello", given)


def test_an_example_keeps_its_title_past_a_look_at_another(tab):
    tab.do(sharing.type_title, "Week 3").do(data.choose_example, "and")
    assert (tab.bench.title, tab.do(data.choose_example, "blobs").bench.title) == ("", "Week 3")


def test_an_edit_keeps_the_start_and_other_columns_drop_it(tab):
    tab.upload("mine.csv", TABLE).do(change_setting, "weights", "1,2,3").do(sharing.type_title, "Mine")
    assert tab.edit(2, 1, "4").settings.weights == (1, 2, 3)
    assert tab.read("features", ["c", False]).settings == Settings()
    assert tab.bench.title == "Mine"


def test_an_edited_example_is_still_the_same_data(tab):
    cured(tab.do(data.choose_example, "xor")).edit(1, 1, "0.1")
    assert (tab.bench.source, tab.settings.lift) == ("Upload", ("products",))


def test_pins_with_typed_weights_wait_for_their_data(tab):
    for change in (("rate", "2"), ("weights", "1,2"), ("weights", "3,4")):
        tab.do(change_setting, *change).do(comparing.pin_run)
    tab.do(data.choose_example, "xor")
    assert [pin.settings for pin in comparing.pins_in_view(tab.bench).values()] == [Settings(rate=2)]
    assert len(comparing.pins_in_view(tab.do(data.choose_example, "blobs").bench)) == 3


def test_unpinning_twice_takes_one_pin(tab):
    for rate in "123":
        tab.do(change_setting, "rate", rate).do(comparing.pin_run)
    first = next(iter(comparing.pins_in_view(tab.bench)))
    tab.do(comparing.unpin_run, first).do(comparing.unpin_run, first)
    assert [pin.settings.rate for pin in tab.bench.pins] == [2, 3]


def test_a_swept_run_opens_at_the_class_in_view(tab):
    tab.do(data.choose_example, "iris").do(settings.choose_unit, 2).do(change_setting, "epochs", "5")
    tab.do(comparing.choose_swept, "seed").do(comparing.type_sweep_count, "3").do(comparing.run_sweep)
    tab.do(comparing.open_swept, 2)
    assert (tab.settings.seed, tab.bench.moment[1].unit) == (2, 2)
    assert comparing.sweep_in_view(tab.work).count == 3
