"""One visitor's wait for a changed setting while another uploads and trains the largest table allowed."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event

from perceptron import Settings
from perceptron.core.dataset import MAX_CELLS, MAX_ROWS
from perceptron.export.link import make_link
from perceptron.library.experiment import Experiment

from . import servers
from .browser import PLAYER, chromium, cold_page, settle
from .jobs import SIZES, Job, new_rate
from .report import Effort, Figure
from .upload import fresh_table, open_uploader, upload
from .visitor import visit


def waits_during(url: str, work: Callable[[], None]) -> list[float]:
    done, waits = Event(), []

    def keep_changing() -> None:
        while not done.wait(0.1):
            began = time.perf_counter()
            visitor.type_rate(new_rate())
            waits.append(time.perf_counter() - began)

    with visit(url) as visitor, ThreadPoolExecutor(1) as pool:
        changing = pool.submit(keep_changing)
        try:
            work()
        finally:
            done.set()
        changing.result()
    return waits


def measure(effort: Effort) -> Iterator[Figure]:
    columns = MAX_CELLS // MAX_ROWS - 1
    endless = Experiment(settings=Settings(epochs=1_000_000))
    with (
        servers.app() as app,
        chromium() as browser,
        cold_page(browser) as page,
        TemporaryDirectory() as folder,
    ):
        fresh_table(MAX_ROWS, columns).round(1).to_csv(file := Path(folder, "largest.csv"), index=False)
        url, job_seconds = Job.fresh(*SIZES[0]).link(app), []

        def largest_job() -> None:
            job_seconds.append(upload(page, file)[-1])
            settle(page, PLAYER)

        open_uploader(page, make_link(endless, app.url).url)
        quiet = waits_during(url, lambda: time.sleep(effort.repeats))
        busy = waits_during(url, largest_job)
    for name, pick in (("median", median), ("longest", max)):
        yield Figure(f"the {name} of {len(busy)} waits", pick(busy), "s", "on a quiet server", pick(quiet))
    yield Figure(
        f"the job itself, until it can play: a csv of {MAX_ROWS:,} × {columns}, to the work limit",
        job_seconds[0],
    )
