"""Links and experiment files with seeded damage give a run or a message, in bounded memory."""

import random
import re
import tracemalloc
import zlib

import pytest

from perceptron import InputError, train
from perceptron.export import link
from perceptron.export.document import compact, from_json, to_dict, to_json
from tests.export.experiments import FROZEN

NUMBERS = [b"0", b"-1", b"3", b"0.5", b"5000", b"1e-320", b"1e60", b"1e999", b"NaN", b"9" * 17, b"9" * 5000]
SCRAPS = [b"", b"[", b"]", b"{", b'"', b",", b"\\", b"\\ud800", b"\xff", b"\0", b"null", b"[" * 5000]


def damaged(content, draw):
    """A number swapped, a piece repeated, or a piece overwritten; once or twice."""
    for _ in range(draw.randint(1, 2)):
        first = draw.randrange(len(content))
        last, kind = first + draw.randint(0, 12), draw.random()
        new = draw.choice(SCRAPS) if kind < 0.3 else content[first:last] * draw.choice([2, 1000])
        if kind > 0.45 and (numbers := list(re.finditer(rb"-?\d[\d.]*", content))):
            (first, last), new = draw.choice(numbers).span(), draw.choice(NUMBERS)
        content = content[:first] + new + content[last:]
    return content


def address(document):
    """A link with a true checksum, so that the damage gets past it."""
    packed = zlib.crc32(document).to_bytes(4) + zlib.compress(document, wbits=-15)
    return f"https://example.org/?lab=1{link._to_letters(packed)}"


WAYS = {
    "file": lambda experiment, draw: from_json(damaged(to_json(experiment).encode(), draw)),
    "packed": lambda experiment, draw: link.read_link(
        address(damaged(compact(to_dict(experiment)).encode(), draw))
    ),
    "address": lambda experiment, draw: link.read_link(
        damaged(link.make_link(experiment, "https://example.org/").url.encode(), draw).decode("latin-1")
    ),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", FROZEN)
def test_damage_gives_a_run_or_a_short_message(name, way):
    draw, messages, runs = random.Random(0), set(), 0
    tracemalloc.start()
    try:
        for _ in range(300):
            try:
                opened = WAYS[way](FROZEN[name], draw)
                trace = train(opened.dataset, opened.settings.changed(epochs=min(opened.settings.epochs, 2)))
            except InputError as error:
                messages.add(str(error))
            else:
                runs += 1
                assert 0 <= trace.accuracy <= 1 if trace.dataset.classes else not trace.rmse < 0
                assert link.read_token(link.make_token(opened)) == opened
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()
    assert runs
    assert len(messages) > 2
    assert max(len(message.encode()) for message in messages) < 300
