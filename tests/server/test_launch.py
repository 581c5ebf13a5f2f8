import signal
import sys

import psutil
import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.servers import ROOT, STREAMLIT, app, running
from benchmarks.visitor import visit
from perceptron.cli import main
from tests.server.client import components, get, script_paths

# The command, with a browser that only reports, and any connection to another host reported and refused.
WATCHED = """
import sys, webbrowser
from perceptron.cli import main

def watch(event, arguments):
    outgoing = event in ("socket.connect", "socket.sendto", "socket.getaddrinfo")
    if outgoing and "127.0.0.1" not in str(arguments):
        print("Reached out:", arguments, flush=True)
        raise OSError

sys.addaudithook(watch)
webbrowser.open = lambda url: print("Opened", url, flush=True)
main()
"""


@pytest.fixture(scope="module")
def server():
    """Started outside the checkout, so that it must find its own settings."""
    with running([sys.executable, "-c", WATCHED, "--port"], env={"PYTHONPATH": str(ROOT)}) as server:
        yield server


def listening(server):
    return {
        each.laddr.ip
        for each in psutil.Process(server.process.pid).net_connections()
        if each.status == "LISTEN"
    }


def session_config(server):
    with connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", proxy=None) as connection:
        connection.send(BackMsg(rerun_script={}).SerializeToString())
        return next(
            m.new_session.config for m in map(ForwardMsg.FromString, connection) if m.HasField("new_session")
        )


def test_it_listens_on_loopback_alone_and_says_where(server):
    assert listening(server) == {"127.0.0.1"}
    assert set(server.log.read_text().splitlines()[:3]) == {
        f"Opened {server.url}",
        f"Perceptron Lab is at {server.url}",
        "Press Ctrl+C to stop it.",
    }


def test_it_sends_no_usage_statistics(server):
    assert not session_config(server).gather_usage_stats


def test_another_origin_is_refused_without_asking_any_host_for_our_address(server):
    with pytest.raises(InvalidStatus):
        connect(
            f"ws://127.0.0.1:{server.port}/_stcore/stream", origin="http://other.invalid", proxy=None
        ).close()
    assert "player" in components(server.url)
    assert "Reached out" not in server.log.read_text()


def test_a_deep_link_opens_on_a_fresh_server():
    with app() as server:
        assert b'id="root"' in get(server, "/Compare").body
        assert "comparison" in components(server.url, "Compare")


def test_a_base_path_holds_the_page_and_its_scripts():
    with app(env={"STREAMLIT_SERVER_BASE_URL_PATH": "lab"}) as server:
        assert f":{server.port}/lab/" in server.log.read_text()
        for path in script_paths(server.url):
            assert get(server, f"/lab{path}", accept_encoding="gzip").getheader("content-encoding") == "gzip"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send Ctrl+C to one process.")
def test_ctrl_c_ends_it_quietly_while_a_visitor_is_there():
    with app(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as server:
        with visit(server.url):
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(120) == 0
        assert server.log.read_text().splitlines()[2:] == []


def test_a_busy_port_gets_one_clear_sentence(server, capsys):
    assert main(["--no-browser", "--port", str(server.port)]) == 2
    assert f"Port {server.port} is in use" in capsys.readouterr().err


def test_streamlit_run_serves_the_checkout_as_privately():
    with running([*STREAMLIT, "app.py", "--server.port"], cwd=ROOT) as server:
        assert "comparison" in components(server.url, "Compare")
        assert all(get(server, path).status == 200 for path in script_paths(server.url))
        assert listening(server) == {"127.0.0.1"}
        assert not session_config(server).gather_usage_stats
