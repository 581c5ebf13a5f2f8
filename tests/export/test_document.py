import json
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings

from perceptron import Dataset, InputError, Settings, train
from perceptron.core.settings import NETWORK_SETTINGS, SPECS
from perceptron.export.document import from_json, to_dict, to_json
from perceptron.library.experiment import Experiment, Moment
from perceptron.tables import MAX_BYTES
from tests.export.experiments import FROZEN, experiments

FROZEN_FILES = Path(__file__).parent / "frozen"
NONSENSE = [None, True, -1, 2, 0.5, 10**400, float("nan"), float("inf"), "", "x", "\ud800", [], [[]], [1], {}]


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(experiments)
def test_nothing_is_lost(experiment):
    text = to_json(experiment)
    json.loads(text, parse_constant=pytest.fail)
    reopened = from_json(text.encode())
    assert reopened == experiment
    assert repr(reopened.dataset.classes) == repr(experiment.dataset.classes)


@pytest.mark.parametrize("name", FROZEN)
def test_frozen_files_open_as_they_always_did(name):
    assert from_json((FROZEN_FILES / f"{name}.json").read_bytes()) == FROZEN[name]


def test_a_version_1_file_is_saved_again_as_version_2_with_nothing_lost():
    old = json.loads((FROZEN_FILES / "v1-data.json").read_text("utf-8"))
    assert json.loads(to_json(from_json(json.dumps(old)))) == old | {"version": 2}


def test_text_columns_are_stored_and_are_found_again_in_version_1():
    document = json.loads(to_json(FROZEN["v2-words"]))
    assert from_json(json.dumps(document)).dataset.words == {'"sky"': ("rain", "sun")}
    del document["data"]["words"]
    assert from_json(json.dumps(document)).dataset.words == {}
    assert from_json(json.dumps(document | {"version": 1})).dataset.words == {'"sky"': ("rain", "sun")}


def test_a_setting_of_a_later_release_is_named():
    document = to_dict(Experiment())
    document["settings"] |= {"not_yet": [[[0.5, 1]], [[2]]]}
    with pytest.raises(InputError, match=r"no setting called “not_yet”.*newer version"):
        from_json(json.dumps(document))


def test_every_setting_is_stored_even_at_its_default():
    stored = to_dict(Experiment())["settings"]
    assert stored.keys() == SPECS.keys() - {*NETWORK_SETTINGS}
    assert stored["at_zero"] == "positive"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_opens(encoding):
    assert from_json(to_json(FROZEN["v1-data"]).encode(encoding)) == FROZEN["v1-data"]


def mutations(value):
    """Copies of a document with one part replaced, dropped or doubled."""
    yield from NONSENSE
    if isinstance(value, dict):
        yield value | {"extra": 1}
        for key in value:
            yield {name: part for name, part in value.items() if name != key}
            yield from (value | {key: part} for part in mutations(value[key]))
    elif isinstance(value, list):
        yield from (value[1:], value * 2, value[::-1])
        for place, item in enumerate(value):
            yield from ([*value[:place], part, *value[place + 1 :]] for part in mutations(item))


@pytest.mark.parametrize("name", FROZEN)
def test_a_mutated_file_is_refused_or_gives_an_experiment_that_trains_and_saves(name):
    refused = 0
    for document in mutations(json.loads(to_json(FROZEN[name]))):
        try:
            experiment = from_json(json.dumps(document))
            train(experiment.dataset, experiment.settings.changed(epochs=2))
        except InputError as error:
            refused += 1
            assert len(str(error).encode()) < 300
        else:
            assert from_json(to_json(experiment)) == experiment
    assert refused > 300


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "valid JSON"),
        (b"\xff\xd8\xff\xe0", "valid JSON"),
        (b"[" * 100_000, "valid JSON"),
        (b'{"x": [1, 2]}', "not a Perceptron Lab experiment"),
        (b'{"format": "perceptron-lab", "version": 3}', "newer version"),
    ],
    ids=["empty", "picture", "nested", "other", "newer"],
)
def test_other_files_are_named_as_such(content, cause):
    with pytest.raises(InputError, match=cause):
        from_json(content)


@pytest.mark.parametrize("item", ["[],", "{},", '"ab",', "1,", "123456789,"])
def test_a_huge_file_is_refused_before_the_memory_is_spent(item):
    text = "[" + item * (MAX_BYTES // 5 + 1_000_000 * (item == "1,"))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="can be opened"):
            from_json(text)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"codes": [0, 1] * 100_001}, "200,002 rows"),
        ({"columns": [[1, 2, 3, 4]] * 1001}, "1,001 columns"),
        ({"classes": list(range(31))}, "length <= 30"),
        ({"classes": ["b", "a", "c"], "codes": [0, 1, 2, 2]}, "rising order"),
        ({"row_numbers": [[0, 2**53]]}, "as many row numbers as rows"),
        ({"columns": [[1, 2, 3, "4"]] * 2}, r"got `str` - at `\$.data.columns"),
    ],
)
def test_the_data_obeys_the_limits_of_uploads(changes, cause):
    document = to_dict(FROZEN["v1-data"])
    with pytest.raises(InputError, match=cause):
        from_json(json.dumps(document | {"data": document["data"] | changes}))


def test_a_unit_that_the_data_lacks_becomes_the_last_one():
    experiment = Experiment(Dataset([1, 2, 3], list("abc")), moment=Moment(unit=np.int64(7)))
    assert from_json(to_json(experiment)).moment.unit == 2


@pytest.mark.parametrize(
    "parts",
    [{"title": "x" * 121}, {"moment": Moment(camera=(1,) * 13)}, {"moment": Moment(camera=(np.nan,))}],
)
def test_what_could_not_be_opened_is_not_saved(parts):
    with pytest.raises(InputError, match="can't be saved"):
        to_json(Experiment(settings=Settings(), **parts))
