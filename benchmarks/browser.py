"""Headless Chromium at 1366×768, with probes.js in every page."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from .servers import PATIENCE

FLAGS = ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"]
BROWSERS = [
    *("chromium", "chromium-browser", "google-chrome", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
PLAYER = "[data-testid=player]"
PICTURE = f"{PLAYER}[data-drawn]"
AXES = f"{PICTURE} .pl-viewer :is(.xtick, .gl-container canvas)"
BASELINE_PICTURE = ".js-plotly-plot :is(.point, .gl-container canvas)"
IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, [os.environ.get("CHROME", "chromium"), *BROWSERS])), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """Where none is found, Playwright looks for an installed Chrome, and says so if there is none."""
    path = find_browser()
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(
            executable_path=path, channel=None if path else "chrome", args=FLAGS
        ) as browser,
    ):
        yield browser


@contextmanager
def cold_page(browser: Browser) -> Iterator[Page]:
    """A tab with an empty cache and empty storage."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(1000 * PATIENCE)
        context.add_init_script(f"{{{Path(__file__).with_name('probes.js').read_text('utf-8')}}}")
        yield context.new_page()


def settle(page: Page, selector: str) -> None:
    """Waits until `selector` is there, and the server and the page have nothing left to do."""
    page.wait_for_selector(f"{IDLE} {selector}", state="attached")
    page.wait_for_timeout(500)
    page.wait_for_selector(IDLE)


def start(page: Page, probe: str, argument: object) -> Callable[[], float]:
    """Starts a probe. The result is a function that waits for its answer."""
    box = page.evaluate_handle(
        "([name, x]) => { const box = {}; probes[name](x).then((y) => box.answer = [y]); return box }",
        [probe, argument],
    )
    return lambda: page.wait_for_function("box => box.answer", arg=box, polling=100).json_value()[0]
