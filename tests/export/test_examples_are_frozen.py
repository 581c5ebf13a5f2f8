"""A link names its example, so a name must give the same rows for ever. Add to frozen/, never edit it."""

import hashlib
import json
from pathlib import Path

import pytest

from perceptron.library.examples import EXAMPLES, Example

DIGESTS = json.loads((Path(__file__).parent / "frozen" / "examples.json").read_text())


def digest(example):
    data = example.dataset
    facts = (data.features, data.label, data.class_names, data.row_numbers.tolist(), data.codes.tolist())
    facts += () if data.classes else (data.targets.tolist(),)
    return hashlib.sha256(json.dumps([*facts, data.inputs.tolist()]).encode()).hexdigest()[:16]


def variants(name):
    return [Example(name, 30, 0.25, 0), Example(name, 500, 0.8, 12)]


@pytest.mark.parametrize("name", sorted(EXAMPLES.keys() | DIGESTS.keys()))
def test_an_example_has_the_rows_it_always_had(name):
    assert [digest(example) for example in variants(name)] == DIGESTS.get(name)
