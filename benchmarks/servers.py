"""Servers on loopback, for tests and benchmarks: the app, and the plain pages that it is compared with."""

import http.client
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
PATIENCE = 120  # seconds
APP = (sys.executable, "-m", "perceptron", "--no-browser", "--port")
STREAMLIT = (sys.executable, "-m", "streamlit", "run", "--server.headless=true")


class Server:
    """Runs `command` followed by a free port. The options are `Popen`'s, but `env` adds to our own."""

    def __init__(self, command: Sequence[str | Path], log: Path, **options: Any) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        environment = os.environ | options.get("env", {})
        base = environment.get("STREAMLIT_SERVER_BASE_URL_PATH")
        self.url = f"http://127.0.0.1:{self.port}/" + (f"{base}/" if base else "")
        self.command, self.log = [*command, str(self.port)], log
        self.options = {"cwd": log.parent, "stdin": subprocess.DEVNULL, **options, "env": environment}
        self.start()

    def start(self) -> None:
        with self.log.open("ab") as output:
            self.process = subprocess.Popen(self.command, stdout=output, stderr=output, **self.options)
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
            with closing(connection), suppress(OSError):
                connection.request("GET", "/_stcore/health")
                connection.getresponse().read()
                return
            time.sleep(0.1)
        self.kill()
        raise RuntimeError(f"The server didn't start:\n{self.log.read_text()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def restart(self) -> None:
        self.kill()
        self.start()


@contextmanager
def running(command: Sequence[str | Path], **options: Any) -> Iterator[Server]:
    """A server until the block ends. It runs in an empty folder, unless `cwd` names another."""
    with tempfile.TemporaryDirectory() as folder:
        server = Server(command, Path(folder, "log"), **options)
        try:
            yield server
        finally:
            server.kill()


def app(**options: Any) -> AbstractContextManager[Server]:
    return running(APP, cwd=ROOT, **options)


def plain(page: str) -> AbstractContextManager[Server]:
    """A page of baselines/, with Streamlit's own defaults."""
    private = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false")
    return running([*STREAMLIT, ROOT / "benchmarks" / "baselines" / f"{page}.py", *private, "--server.port"])
