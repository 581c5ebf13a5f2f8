"""Many visitors at once, with 200 points. They are websocket clients on this machine, and load no scripts."""

import math
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from statistics import median

import numpy as np
import psutil
from websockets.exceptions import WebSocketException

from . import servers
from .jobs import SIZES, Job, new_rate
from .report import Effort, Figure
from .visitor import PageError, visit

AT_ONCE = 30
VISITORS = 100
PAUSE = 5  # seconds between one visitor's changes
PATIENCE = 30  # seconds after which a visitor gives up, which counts as an error
BASELINE = "plotly frames"


@dataclass
class Lesson:
    planned: int
    answers: list[float] = field(default_factory=list)  # seconds
    errors: list[Exception] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)  # the server's, each second

    @property
    def percent_prompt(self) -> float:
        """A change that wasn't made, because the last one was still unanswered, counts as late."""
        return 100 * sum(seconds <= 1 for seconds in self.answers) / self.planned

    def percentile(self, percent: int) -> float:
        return float(np.percentile(self.answers or [math.nan], percent))


def open_together(url: str) -> float:
    def open_one(_: int) -> float:
        with visit(url):
            return time.perf_counter()

    began = time.perf_counter()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return max(pool.map(open_one, range(AT_ONCE))) - began


def hold_lesson(server: servers.Server, url: str, seconds: int) -> Lesson:
    """Everyone arrives within one pause, and then keeps trying learning rates that nobody has tried."""
    lesson, began = Lesson(VISITORS * (seconds // PAUSE)), time.monotonic()

    def take_part(_: int) -> None:
        time.sleep(arrival := random.uniform(0, PAUSE))
        try:
            with visit(url, patience=PATIENCE) as visitor:
                for due in began + arrival + PAUSE * np.arange(1, seconds // PAUSE + 1):
                    if (wait := due - time.monotonic()) >= 0:
                        time.sleep(wait)
                        visitor.type_rate(new_rate())
                        lesson.answers.append(time.monotonic() - due)
        except (OSError, WebSocketException, PageError) as error:
            lesson.errors.append(error)

    with ThreadPoolExecutor(VISITORS) as pool:
        visits = [pool.submit(take_part, number) for number in range(VISITORS)]
        while not all(each.done() for each in visits):
            lesson.megabytes.append(psutil.Process(server.process.pid).memory_info().rss / 2**20)
            time.sleep(1)
    for each in visits:
        each.result()
    return lesson


def measure(effort: Effort) -> Iterator[Figure]:
    with servers.app() as app, servers.plain("frames") as plain:
        jobs = [Job.fresh(*SIZES[0]) for _ in range(1 + effort.slow_repeats)]  # the first warms the servers
        times = [(open_together(job.link(app)), open_together(job.baseline_link(plain))) for job in jobs]
        our_time, their_time = map(median, zip(*times[1:], strict=True))
        yield Figure(
            f"{AT_ONCE} visitors open one link: the last page", our_time, "s", BASELINE, their_time, 4
        )

        job, short = Job.fresh(*SIZES[0]), min(20, effort.class_seconds)
        ours = hold_lesson(app, job.link(app), effort.class_seconds)
        theirs = hold_lesson(plain, job.baseline_link(plain), short)
    yield from _lesson_figures(ours, theirs, effort.class_seconds, f"{BASELINE} for {short} s")


def _lesson_figures(ours: Lesson, theirs: Lesson, seconds: int, baseline: str) -> Iterator[Figure]:
    what = f"{VISITORS} visitors change a setting every {PAUSE} s for {seconds} s: answered within 1 s"
    prompt, peak = ours.percent_prompt, max(ours.megabytes)
    yield Figure(what, prompt, "%", baseline, theirs.percent_prompt, goal=("95%", prompt >= 95))
    for percent in (50, 95, 99):
        their_time = theirs.percentile(percent) if theirs.answers else None
        yield Figure(f"answers, {percent}th percentile", ours.percentile(percent), "s", baseline, their_time)
    failed = f"visitors who met an error or waited {PATIENCE} s"
    yield Figure(failed, len(ours.errors), "", baseline, len(theirs.errors), goal=("none", not ours.errors))
    yield Figure(
        "server memory, peak", peak, "MB", baseline, max(theirs.megabytes), goal=("1 GB", peak < 1024)
    )
    half, end = ours.megabytes[len(ours.megabytes) // 2], ours.megabytes[-1]
    yield Figure("server memory, half-way", half, "MB")
    yield Figure("server memory, at the end", end, "MB", goal=("flat, within 5%", end <= 1.05 * half))
