"""From a key or a click to the newly trained picture: 200 points, and two spirals."""

import random
from collections.abc import Callable, Iterator
from statistics import median

from playwright.sync_api import Browser, Page

from perceptron import Settings
from perceptron.export.link import make_link
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment

from . import servers
from .browser import AXES, PLAYER, chromium, cold_page, settle, start
from .jobs import SIZES, Job, new_rate
from .report import Effort, Figure

Action = Callable[[Page], None]
TEXT = "[data-testid=stText]"


def type_rate(page: Page) -> None:
    field = page.get_by_role("textbox", name="Learning rate")
    field.fill(new_rate())
    field.press("Enter")


def draw_point(page: Page) -> None:
    page.get_by_test_id("drawing").click(
        position={"x": random.uniform(100, 400), "y": random.uniform(50, 250)}
    )


def click(page: Page) -> None:
    page.get_by_role("button", name="Click").click()


def seconds(page: Page, act: Action, selector: str, attribute: str = "") -> float:
    settle(page, selector)
    answer = start(page, "written", [selector, attribute])
    act(page)
    return answer()


def measure(effort: Effort) -> Iterator[Figure]:
    with servers.app() as app, servers.plain("empty") as empty, chromium() as browser:
        for what, our_act, their_act in (
            ("a changed setting", type_rate, type_rate),
            ("a drawn point", draw_point, click),
        ):
            with cold_page(browser) as ours, cold_page(browser) as theirs:
                ours.goto(Job.fresh(*SIZES[0]).link(app, drawn=our_act is draw_point))
                theirs.goto(empty.url)
                settle(ours, AXES)
                times = [
                    (seconds(ours, our_act, PLAYER, "data-steps"), seconds(theirs, their_act, TEXT))
                    for _ in range(2 * effort.repeats + 1)
                ]
            our_time, their_time = map(median, zip(*times, strict=True))
            yield Figure(what, our_time, "s", "an empty Streamlit page", their_time, 0.5)
        yield Figure("two spirals with 8,8, trained and ready to play", spirals(browser, app, effort), "s")


def spirals(browser: Browser, app: servers.Server, effort: Effort) -> float:
    """From the Enter that asks for the second hidden layer, with a new seed each time."""

    def add_layer(page: Page) -> None:
        page.get_by_role("textbox", name="Hidden layers").fill("8,8")
        page.keyboard.press("Enter")

    times = []
    with cold_page(browser) as page:
        for repeat in range(2 * effort.repeats + 1):
            settings = Settings(hidden=1, seed=random.getrandbits(32))
            page.goto(make_link(Experiment(Example("spirals"), settings), app.url).url)
            settle(page, AXES)
            if not repeat:
                page.get_by_text("More settings").click()
            times.append(seconds(page, add_layer, PLAYER, "data-steps"))
    return median(times)
