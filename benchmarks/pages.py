"""From a click to the finished page, in a browser that has seen each page once, on data that is new."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Locator, Page

from . import round_trip, servers
from .browser import AXES, IDLE, PICTURE, chromium, cold_page, settle, start
from .jobs import Job
from .report import Effort, Figure

ROWS = (20, 200, 2000)


def tour(page: Page, url: str) -> dict[str, float]:
    def after(control: Locator, selector: str) -> float:
        answer = start(page, "shown", selector)
        control.click()
        seconds = answer()
        page.wait_for_selector(IDLE)
        return seconds

    def link(name: str) -> Locator:
        return page.get_by_role("link", name=name, exact=True)

    page.goto(url)
    settle(page, AXES)
    times = {"Share dialog": after(page.get_by_role("button", name="Share"), "[data-testid=link]")}
    page.keyboard.press("Escape")
    settle(page, PICTURE)
    times["Data page"] = after(link("Data"), f"{IDLE} [data-testid=cells]")
    times["Compare page"] = after(link("Compare"), f"{IDLE} [data-testid=comparison] canvas")
    page.get_by_role("radio", name="Sweep").click()
    times["sweep of 50 runs"] = after(
        page.get_by_role("button", name="Train 50 runs"), "[data-testid=sweep] canvas"
    )
    times["Lessons page"] = after(link("Lessons"), f"{IDLE} .st-key-lesson-page {PICTURE}")
    times["Practice page"] = after(link("Practice"), f"{IDLE} .lab-statement")
    return times


def measure(effort: Effort) -> Iterator[Figure]:
    with (
        servers.app() as app,
        servers.plain("empty") as empty,
        chromium() as browser,
        cold_page(browser) as page,
    ):
        page.goto(empty.url)
        floor = median(
            round_trip.seconds(page, round_trip.click, round_trip.TEXT) for _ in range(effort.repeats)
        )

        def fresh_tour(rows: int) -> dict[str, float]:
            with page.context.new_page() as tab:  # the same cache, but none of the last tour's work
                return tour(tab, Job.fresh(rows, 2 * rows).link(app))

        fresh_tour(ROWS[0])
        tours = {rows: [fresh_tour(rows) for _ in range(effort.slow_repeats)] for rows in ROWS}
    for name in tours[ROWS[0]][0]:
        for rows, times in tours.items():
            seconds = median(each[name] for each in times)
            yield Figure(f"{name}, {rows:,} points", seconds, "s", "a click on an empty page", floor)
