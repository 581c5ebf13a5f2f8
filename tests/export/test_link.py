import base64
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import segno
from hypothesis import given, settings

from perceptron import Dataset, InputError
from perceptron.export.link import MAX_ON_PROJECTOR, make_link, make_token, read_link, read_token
from perceptron.library.experiment import Experiment
from tests.export.experiments import FROZEN, experiments

BASE = "https://example.org/lab/"


def noise(rows, decimals=17):
    random = np.random.RandomState(0)
    return Experiment(Dataset(random.uniform(-5, 5, (rows, 2)).round(decimals), random.randint(0, 2, rows)))


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(experiments)
def test_nothing_is_lost(experiment):
    url = make_link(experiment, BASE).url
    assert url.removeprefix(f"{BASE}#lab=").isalnum()
    assert read_link(url) == experiment


@pytest.mark.parametrize("name", FROZEN)
def test_frozen_links_open_as_they_always_did(name):
    assert read_link((Path(__file__).parent / "frozen" / f"{name}.url").read_text()) == FROZEN[name]


def test_links_are_short():
    assert len(make_token(Experiment())) < 30
    assert len(make_token(noise(50, decimals=2))) < 450


@pytest.mark.parametrize(
    ("rows", "dense", "long", "has_code"),
    [(20, False, False, True), (50, True, False, True), (90, True, True, True), (2000, True, True, False)],
)
def test_rows_travel_in_the_fragment_and_a_long_link_says_what_it_is_too_long_for(
    rows, dense, long, has_code
):
    link = make_link(noise(rows), BASE)
    assert link.url.startswith(f"{BASE}#lab=")
    assert read_link(link.url) == noise(rows)
    assert (link.too_dense_for_projector, link.too_long_for_chat) == (dense, long)
    assert has_code == bool(svg := link.qr_svg())
    assert not svg or ElementTree.fromstring(svg).tag == "{http://www.w3.org/2000/svg}svg"


def test_the_densest_code_for_a_projector_has_97_squares_a_side():
    sizes = [
        segno.make_qr("a" * (MAX_ON_PROJECTOR + more), error="L").symbol_size(border=0) for more in (0, 1)
    ]
    assert sizes == [(97, 97), (101, 101)]


def test_past_a_megabyte_the_file_is_offered():
    with pytest.raises(InputError, match="experiment file"):
        make_link(noise(50_000), BASE)


@pytest.mark.parametrize(
    ("base", "start", "local"),
    [
        ("http://127.0.0.1:8501", "http://127.0.0.1:8501/#lab=", True),
        ("http://localhost/Data?lab=old#lab=older", "http://localhost/Data#lab=", True),
        ("http://[::1]:80/", "http://[::1]:80/#lab=", True),
        ("http://0.0.0.0:80/", "http://0.0.0.0:80/#lab=", True),
        ("https://me:secret@localhost.example.org/a", "https://localhost.example.org/a#lab=", False),
        ("http://192.0.2.7:8501", "http://192.0.2.7:8501/#lab=", False),
    ],
)
def test_the_base_address(base, start, local):
    link = make_link(Experiment(), base)
    assert (link.url, link.local_only) == (start + make_token(Experiment()), local)


@pytest.mark.parametrize("base", ["", "example.org", "ftp://example.org", "http://[", "http://a/\x1b[2J"])
def test_a_base_that_is_no_web_address_is_refused(base):
    with pytest.raises(InputError, match="must look like"):
        make_link(Experiment(), base)


def test_a_link_survives_line_breaks_and_the_end_of_a_sentence():
    token = make_token(FROZEN["v1-data"])
    assert read_token(f" {token[:40]}\n{token[40:]}).") == FROZEN["v1-data"]


def test_every_cut_is_noticed():
    token = make_token(FROZEN["v1-data"])
    for length in range(len(token)):
        with pytest.raises(InputError, match="cut off"):
            read_token(token[:length])


def test_no_edit_opens_as_something_else():
    token = make_token(FROZEN["v1-data"])
    for place in range(len(token) - 1):
        for letter in {*"aZ0é"} - {token[place]}:
            try:
                assert read_token(token[:place] + letter + token[place + 1 :]) == FROZEN["v1-data"]
            except InputError as error:
                assert "This link" in str(error)


def test_a_newer_link_says_so():
    with pytest.raises(InputError, match="newer version"):
        read_token("3" + make_token(Experiment())[1:])


def test_a_link_that_is_huge_when_unpacked_is_refused():
    packed = bytes(4) + zlib.compress(b" " * 60_000_000, wbits=-15)
    letters = base64.b64encode(packed).decode().rstrip("=")
    with pytest.raises(InputError, match="unpacks to more than 25 MB"):
        read_token("1" + letters.replace("Z", "Z0").replace("+", "Z1").replace("/", "Z2"))


def test_an_address_without_an_experiment_is_refused():
    with pytest.raises(InputError, match="no experiment"):
        read_link(BASE)
