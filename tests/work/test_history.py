"""Whatever replaces data can be undone, with nothing but what the tab holds."""

import base64
import json

import pytest

from perceptron import Settings
from perceptron.export.link import make_token
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment
from perceptron.work import cache, history, parcels
from perceptron.work.actions import data, lessons, practising, settings, sharing, table
from perceptron.work.actions.undoing import bring_back, redo, undo
from perceptron.work.board import MOST_POINTS
from perceptron.work.journal import Unreadable
from tests.work.tab import KEY, Tab

GOOD = b"x,y,output\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n"
POINTS = [[1.5, 2, 0], [-1, -2, 1]]
DRAWN_LINK = make_token(Experiment(Example("xor").dataset, board=((-2, 2), (-3, 3))))


def drawn(tab):
    return tab.do(data.choose_source, "Draw").do(data.draw, [[], POINTS])


def edited(tab):
    return tab.upload("good.csv", GOOD).edit(2, 1, "7")


@pytest.mark.parametrize(
    ("make", "replace"),
    [
        (drawn, lambda tab: tab.do(data.clear_board)),
        (drawn, lambda tab: tab.do(data.start_drawing, "xor")),
        (drawn, lambda tab: tab.do(sharing.open_link, DRAWN_LINK)),
        (edited, lambda tab: tab.upload("other.csv", GOOD + b"5,5,yes\n")),
        (edited, lambda tab: tab.upload("good.csv", GOOD)),
        (edited, lambda tab: tab.do(table.type_new_table)),
        (lambda tab: edited(tab).do(data.choose_source, "Example"), lambda tab: tab.read("positive", "0")),
    ],
)
def test_replaced_data_is_announced_and_comes_back(tab, make, replace):
    before = make(tab).bench
    after = replace(tab).bench
    assert after != before
    assert "Undo brings back" in tab.effect.text
    assert tab.reload().do(undo).bench == before
    assert tab.reload().do(redo).bench == after


def test_undo_takes_back_the_last_thing_done_on_any_page_and_says_what(tab):
    drawn(tab).do(practising.fill_in, "0 0", "3").do(lessons.answer_lesson, "1-be-the-perceptron", 1)
    assert (tab.do(undo).bench.attempts, tab.effect.text) == ({}, "Undone: answer a question.")
    assert tab.bench.answers == {"hagan 1": {"0 0": "3"}}
    assert (tab.do(undo).bench.answers, len(tab.bench.board.points)) == ({}, 2)


def test_an_answer_goes_to_the_exercise_that_was_last_chosen(tab):
    tab.do(practising.fill_in, "0 0", "5").do(practising.choose_exercise, "7").do(
        practising.fill_in, "0 0", "123"
    )
    assert tab.bench.answers == {"hagan 1": {"0 0": "5"}, "hagan 7": {"0 0": "123"}}


def test_many_small_changes_never_push_replaced_data_out(tab):
    edited(tab).do(table.type_new_table)
    for seed in range(history.MOST_STEPS + 5):
        tab.do(settings.change_setting, "seed", str(seed + 1))
    ((name, snapshot),) = history.replaced_data(tab.work).items()
    assert snapshot.own_data[name] == "“good.csv” with 1 edit"
    assert tab.do(bring_back, name).bench.dataset.inputs[0].tolist() == [7, 0]
    assert tab.settings.seed == history.MOST_STEPS + 5
    (name,) = history.replaced_data(tab.work)
    assert tab.do(bring_back, name).bench.upload.kind == "typed"


def test_data_that_was_undone_outlasts_the_next_change(tab):
    tab.upload("first.csv", GOOD).upload("second.csv", GOOD + b"5,5,yes\n").edit(2, 1, "9")
    tab.do(undo).do(undo).do(settings.change_setting, "rate", "2")
    assert tab.bench.upload.name == "first.csv"
    (name,) = history.replaced_data(tab.work)
    assert tab.do(bring_back, name).bench.dataset.inputs[0].tolist() == [9, 0]


def test_undo_never_leads_back_into_what_was_undone(tab):
    before = drawn(tab).bench
    tab.do(settings.change_setting, "seed", "1").upload("good.csv", GOOD).do(undo)
    assert tab.do(settings.change_setting, "rate", "2").do(undo).do(undo).bench == before
    assert len(history.replaced_data(tab.work)) == 1


def test_a_title_is_one_step_however_many_keys_made_it(tab):
    for length in range(1, 6):
        tab.do(sharing.type_title, "Week 3"[:length])
    assert tab.do(undo).bench.title == ""


@pytest.mark.parametrize(
    ("name", "content"), [("empty.csv", b" "), ("cut.xlsx", b"PK\x03\x04cut"), ("x.json", b"{")]
)
def test_a_file_that_cannot_be_opened_changes_nothing(tab, name, content):
    before = tab.do(table.type_new_table).edit(3, 4, "1").bench
    assert "one class" in str(before.pending.problem)
    assert tab.upload(name, content).refusal.startswith(f"{name}: ")
    assert tab.bench == before


def test_a_table_that_cannot_be_trained_on_waits_beside_the_one_in_use(tab):
    before = tab.upload("good.csv", GOOD).bench.dataset
    assert tab.upload("one.csv", b"x,output\n1,a\n2,a\n").bench.dataset == before
    assert tab.edit(3, 2, "b").bench.dataset.class_names == ("a", "b")


def test_an_upload_that_was_cut_off_or_is_too_large_is_named(tab):
    sent = {"name": "big.csv", "size": 9, "language": "", "ticket": "gone"}
    assert tab.do(data.open_file, sent).refusal == "big.csv: The upload was cut off. Choose the file again."
    assert "larger than 25 MB" in tab.do(data.open_file, sent | {"size": 28_000_000}).refusal


def test_the_point_past_the_limit_is_refused_with_the_limit(tab):
    tab.do(data.draw, [[], [[n / 1000, 0, n % 2] for n in range(MOST_POINTS)]])
    assert not tab.refusal
    assert "at most 5,000 points" in tab.do(data.draw, [[], [[9, 9, 0]]]).refusal
    assert len(tab.bench.board.points) == MOST_POINTS


def test_a_moved_point_keeps_its_row_and_of_twins_one_is_erased(tab):
    tab.do(data.draw, [[], [*POINTS, *POINTS]]).do(data.draw, [[POINTS[0]], [[0, 0, 0]]])
    tab.do(data.draw, [[POINTS[1]], []])
    assert tab.bench.board.points == ((1.5, 2, 0), (-1, -2, 1), (0, 0, 0))


def test_a_parcel_is_unreadable_without_its_tabs_key(tab):
    secret = b"secret,output\n" + b"123456,a\n654321,b\n" * 9
    tab.upload("good.csv", secret)
    opened = {key: [] for key in (base64.b64decode(KEY), bytes(32))}
    for key, found in opened.items():
        found += filter(None, (parcels.unseal(base64.b64decode(each), key) for each in tab.parcels.values()))
    ours, others = opened.values()
    assert parcels.Parcel(secret) in ours
    assert others == []
    assert parcels.Parcel(secret).digest[:12] not in tab.kept


def test_a_file_that_the_browser_has_deleted_costs_only_itself(tab):
    drawn(tab).do(settings.change_setting, "rate", "3").upload("good.csv", GOOD)
    tab.parcels.clear()
    bench = tab.reload().bench
    assert (bench.upload, bench.pending.name, len(bench.board.points)) == (None, "good.csv", 2)
    assert bench.settings == Settings(rate=3)
    assert "can't be brought back" in tab.do(undo).refusal


@pytest.mark.parametrize("name", json.loads(Tab().kept))
@pytest.mark.parametrize(
    "value", [None, 2.5, [[]], {"source": 1, "moment": 1, "tab": 1, "mode": 1, "seed": ""}]
)
def test_damaged_work_is_left_as_it_is(tab, name, value):
    tab.kept = json.dumps(json.loads(tab.kept) | {name: value})
    if name in ("plotted", "detail") and value is None:
        assert getattr(tab.reload().work, name) is None
    else:
        with pytest.raises(Unreadable):
            tab.reload()


def test_work_from_a_later_release_is_left_as_it_is(tab):
    tab.kept = json.dumps(json.loads(tab.kept) | {"version": 2})
    with pytest.raises(Unreadable):
        tab.reload()


def test_an_action_that_is_sent_twice_is_taken_once(tab):
    entry = {"number": 1, "action": '["draw"]', "values": [[[], POINTS]]}
    assert len(tab.reload([entry]).reload([entry]).bench.board.points) == 2


def test_a_fault_in_an_action_changes_nothing_and_keeps_its_words_out_of_the_log(tab, caplog):
    before = drawn(tab).bench
    assert "Nothing was changed" in tab.do(data.choose_source, "my " + "secret").refusal
    assert tab.bench == before
    assert "ValidationError" in caplog.text
    assert "my secret" not in caplog.text


def test_the_cache_forgets_its_oldest_entries_to_stay_within_its_bytes():
    made = []
    remembered = cache.cached(key=lambda name: name, size=lambda _: cache.MOST_BYTES // 4)(made.append)
    for name in "abcadb":
        remembered(name)
    assert made == list("abcdb")
