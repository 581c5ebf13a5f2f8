import gzip
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.servers import app
from perceptron.paths import WEB, plotly_folder
from tests.server.client import get, script_paths


@pytest.fixture(scope="module")
def server():
    with app() as server:
        yield server


def test_scripts_are_compressed_and_cached_for_a_year(server):
    streamlit = re.search(r'src="\.(/static/[^"]+\.js)"', get(server, "/").body.decode())[1]
    for path in (streamlit, *script_paths(server.url)):
        response = get(server, path, accept_encoding="gzip, br")
        assert gzip.decompress(response.body) == get(server, path).body
        assert response.getheader("cache-control") == "max-age=31536000, immutable"
        assert "javascript" in response.getheader("content-type")


def test_a_class_that_asks_at_once_gets_the_whole_file(server):
    path = script_paths(server.url)[0].replace("player/player.js", "style.css")
    with ThreadPoolExecutor(10) as pool:
        bodies = pool.map(lambda _: get(server, path, accept_encoding="gzip").body, range(10))
    assert set(map(gzip.decompress, bodies)) == {(WEB / "style.css").read_bytes()}


def test_a_client_without_gzip_gets_plain_files(server):
    assert get(server, script_paths(server.url)[1]).body == (plotly_folder() / "plotly.min.js").read_bytes()


@pytest.mark.parametrize("path", ["/", "/Compare", "/static/js/missing.js", "/component/missing/host.js"])
def test_pages_and_missing_files_are_not_cached_for_long(server, path):
    assert "immutable" not in get(server, path, accept_encoding="gzip").getheader("cache-control", "")
