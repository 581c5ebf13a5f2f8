"""Frames in which the plot was really drawn again, with every panel live. 3D may be on software WebGL."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from perceptron import Settings, train
from perceptron.export.html import page as offline_page
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment
from perceptron.views.payload import payload

from . import servers
from .browser import AXES, BASELINE_PICTURE, chromium, cold_page, settle
from .jobs import SIZES, Job
from .report import Effort, Figure

GAINS = {(2, 5000): 4, (3, 200): 2, (3, 5000): 10}  # by columns and points
DISPLAY_RATE = 57  # headless Chromium shows 60 frames a second
SECONDS = 2
MOVES = 10
NETWORKS = {(8, 8): DISPLAY_RATE, (8,) * 6: 30}  # frames a second


def frame_rate(page: Page, by: str, scrub: bool = False) -> float:
    return page.evaluate(
        "options => probes.frameRate(options)", {"by": by, "seconds": SECONDS, "scrub": scrub}
    )


def ours(browser: Browser, url: str, by: str, repeats: int) -> dict[str, float]:
    with cold_page(browser) as page:
        page.goto(url)
        settle(page, AXES)
        scrubbing = median(frame_rate(page, by, scrub=True) for _ in range(repeats))
        page.get_by_label("Speed", exact=True).select_option("4")
        playing = []
        for _ in range(repeats):
            page.get_by_label("Update", exact=True).fill("50")  # a run starts slower than the display
            page.get_by_label("Play", exact=True).dispatch_event("click")
            playing.append(frame_rate(page, by))
        return {"playback": median(playing), "scrubbing": scrubbing}


def theirs(browser: Browser, url: str, by: str, repeats: int) -> float:
    with cold_page(browser) as page:
        page.goto(url)
        settle(page, BASELINE_PICTURE)
        page.locator(".updatemenu-button").dispatch_event("click")
        return median(frame_rate(page, by) for _ in range(repeats))


def steps(browser: Browser, url: str) -> Iterator[Figure]:
    with cold_page(browser) as page:
        sent: list[object] = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda message: sent.append(message)))
        page.goto(url)
        settle(page, AXES)
        page.on("request", lambda request: sent.append(request))
        before = len(sent)
        share = page.evaluate("count => probes.promptSteps(count)", MOVES)
        messages = len(sent) - before
    yield Figure(
        f"{MOVES} steps and scrubs: drawn on the next frame", 100 * share, "%", goal=("all", share == 1)
    )
    yield Figure("their messages to the server", messages, "", goal=("none", not messages))


def timed_frames(page: Page) -> tuple[float, float]:
    """The frame rate, and each frame's processor time in the page, which other programs hardly affect."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    rate = frame_rate(page, "canvas")
    metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    return rate, metrics["TaskDuration"] / (rate * SECONDS)


def networks(browser: Browser, repeats: int) -> Iterator[Figure]:
    """Two spirals of 500 points, in the offline page."""
    for hidden, least in NETWORKS.items():
        experiment = Experiment(Example("spirals", 500), Settings(hidden=hidden))
        trace, name = train(experiment.dataset, experiment.settings), ",".join(map(str, hidden))
        size = len(json.dumps(payload(trace))) / 1e6
        yield Figure(f"Network {name}: payload", size, "MB", goal=("under 3 MB", size < 3))
        with TemporaryDirectory() as folder, cold_page(browser) as page:
            file = Path(folder, "run.html")
            file.write_text(offline_page(experiment, trace), "utf-8")
            page.goto(file.as_uri())
            for picture in ("Regions", "Hidden space"):
                page.get_by_role("button", name=picture, exact=True).click()
                page.wait_for_selector(AXES)
                page.wait_for_timeout(5000)  # hidden space first glides in
                timings = []
                for _ in range(repeats):
                    page.get_by_label("Update", exact=True).fill(str(trace.updates // 3))
                    page.get_by_label("Play", exact=True).dispatch_event("click")
                    timings.append(timed_frames(page))
                page.get_by_label("Pause", exact=True).click()
                what, (rate, seconds) = (
                    f"Network {name}: {picture.lower()}",
                    map(median, zip(*timings, strict=True)),
                )
                yield Figure(what, rate, "frames/s", goal=(f"{least} frames/s", rate >= least))
                yield Figure(f"{what}, processor time of a frame", seconds)


def measure(effort: Effort) -> Iterator[Figure]:
    with servers.app() as app, servers.plain("frames") as plain, chromium() as browser:
        for columns, their_way in ((2, "svg"), (3, "webgl")):
            for rows, updates in SIZES:
                our_way = "webgl" if (columns, rows) == (3, 200) else "canvas"  # whichever draws the boundary
                job, gain = Job.fresh(rows, updates, columns), GAINS.get((columns, rows))
                baseline = theirs(browser, job.baseline_link(plain), their_way, effort.slow_repeats)
                for action, rate in ours(browser, job.link(app), our_way, effort.slow_repeats).items():
                    goal = ("the display's rate", True) if gain and rate >= DISPLAY_RATE else None
                    what = f"{columns}D {action}, {rows:,} points"
                    yield Figure(what, rate, "frames/s", "playing plotly frames", baseline, gain, goal)
        yield from steps(browser, Job.fresh(*SIZES[1]).link(app))
        yield from networks(browser, effort.slow_repeats)
