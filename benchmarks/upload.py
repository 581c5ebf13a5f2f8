"""From choosing a workbook in the browser to its first picture."""

import random
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd
from playwright.sync_api import Page

from . import servers
from .baselines.points import points
from .browser import AXES, PLAYER, chromium, cold_page, settle, start
from .report import Effort, Figure

ROWS = 50_000
FILE_INPUT = "input[type=file]"


def fresh_table(rows: int, columns: int) -> pd.DataFrame:
    inputs, labels = points(random.getrandbits(32), rows, columns)
    return pd.DataFrame(inputs, columns=[f"x{number + 1}" for number in range(columns)]).assign(output=labels)


def open_uploader(page: Page, url: str) -> None:
    page.goto(url)
    settle(page, AXES)
    page.get_by_role("radio", name="Upload").click()
    settle(page, FILE_INPUT)


def upload(page: Page, file: Path) -> list[float]:
    """The seconds until the player shows the file's points and first line, and until its run can play."""
    other_run = f"{PLAYER}:not([data-steps='{page.get_attribute(PLAYER, 'data-steps')}'])"
    answers = [start(page, "shown", each) for each in (other_run, f"{other_run}:not([data-steps='0'])")]
    page.set_input_files(FILE_INPUT, file)
    seconds = [answer() for answer in answers]
    if file.name not in page.get_by_test_id("notes").inner_text():
        raise RuntimeError(f"The player doesn't show {file.name}.")
    return seconds


def measure(effort: Effort) -> Iterator[Figure]:
    ours, theirs = [], []
    with servers.app() as app, chromium() as browser, TemporaryDirectory() as folder:
        book = Path(folder, "fresh.xlsx")
        for _ in range(effort.slow_repeats):
            fresh_table(ROWS, 2).to_excel(book, index=False, engine="xlsxwriter")
            with cold_page(browser) as page:
                open_uploader(page, app.url)
                ours.append(upload(page, book))
                settle(page, PLAYER)
            began = time.perf_counter()
            pd.read_excel(book, engine="openpyxl")
            theirs.append(time.perf_counter() - began)
    what = f"{ROWS:,} rows, 2 features, 5% label noise, default settings"
    picture, playable = map(median, zip(*ours, strict=True))
    baseline = "only reading it with pandas and openpyxl"
    yield Figure(f"{what}: first picture", picture, "s", baseline, median(theirs), 1)
    yield Figure("the same: trained and ready to play", playable, "s", baseline, median(theirs))
