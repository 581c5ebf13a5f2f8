import os
import re
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.browser import FLAGS, find_browser
from benchmarks.servers import APP, ROOT, running
from perceptron.export.link import make_link
from perceptron.library.experiment import Experiment
from tests.browser.driver import PROJECTOR, Tab

SHOTS = ROOT / "build" / "screenshots"


@pytest.fixture(scope="module")
def launch():
    path = find_browser()
    if not path:
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("No Chrome or Chromium was found. Install one, or set CHROME to its path.")
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])


@pytest.fixture(scope="module")
def browser(launch):
    with launch() as browser:
        yield browser


@pytest.fixture(scope="module")
def python():
    """LAB_PYTHON names the Python of another installation, to test that one instead of the checkout."""
    return os.environ.get("LAB_PYTHON", sys.executable)


@pytest.fixture(scope="module")
def serve(python, launch):
    servers, folder = [], {"cwd": ROOT} if python == sys.executable else {}

    def start(**environment):
        servers.append(stack.enter_context(running([python, *APP[1:]], env=environment, **folder)))
        return servers[-1]

    with ExitStack() as stack:
        yield start
        assert [log for server in servers if "Traceback" in (log := server.log.read_text())] == []


@pytest.fixture(scope="module")
def server(serve):
    return serve()


@pytest.fixture
def visit(browser, server, request):
    """Opens an address, a page or an experiment in a new profile. No tab may fail or call elsewhere."""
    tabs = []
    if server.process.poll() is not None:  # a test failed while it was down
        server.start()

    def open_tab(where="", screen=PROJECTOR, browser=browser, **options):
        if isinstance(where, Experiment):
            where = make_link(where, server.url).url
        tabs.append(Tab(browser, where if "://" in where else server.url + where, screen, **options))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    for tab in tabs:
        assert tab.errors == []
        assert tab.hosts <= {"127.0.0.1", None}


@pytest.fixture
def photograph(request):
    """Saves a numbered screenshot under build/screenshots."""
    taken = []

    def take(tab, what):
        taken.append(what)
        name = re.sub(r"\W+", "-", f"{len(taken)} {what}")
        tab.settle().page.screenshot(path=SHOTS / request.node.name / f"{name}.png")

    return take
