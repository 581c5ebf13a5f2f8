"""A seeded visitor who never waits for the server ends with exactly the work that they expect."""

import json
import os
import random
from contextlib import suppress
from dataclasses import dataclass, field, replace

import pytest
from playwright.sync_api import Error, expect

SEEDS = int(os.environ.get("LAB_SEEDS", 3))
MOVES = 45
PAGES = {
    "Train": ".st-key-player",
    "Data": "[data-testid=cells]",
    "Compare": ".st-key-compare-bar",
    "Practice": ".lab-statement",
}


@dataclass(frozen=True)
class Bench:
    """What the visitor believes that Undo covers."""

    source: str = "Upload"
    rows: tuple = ()
    points: tuple = ()  # each one's class
    rate: float = 0.1
    activation: str = "step"
    answers: tuple = ("",) * 4


@dataclass
class Belief:
    bench: Bench = field(default_factory=Bench)
    past: list = field(default_factory=list)

    def change(self, **changes):
        if (new := replace(self.bench, **changes)) != self.bench:
            self.past, self.bench = [*self.past, self.bench], new


class Visitor:
    """Waits only for a control to be on the screen."""

    def __init__(self, tab, server, chance):
        self.tab, self.server, self.chance = tab, server, chance
        self.belief, self.left_behind, self.count = Belief(), [], 0

    def fresh(self):
        self.count += 1
        return 100 + self.count

    @property
    def page(self):
        return next((page for page in PAGES if self.tab.page.url.endswith(page)), "Train")

    def go(self, *pages):
        page = self.page if self.page in pages else self.chance.choice(pages)
        if page != self.page:
            self.tab.view.get_by_role("link", name=page, exact=True).click()
        self.tab.view.locator(
            PAGES[page] if self.belief.bench.source == "Upload" or page != "Data" else ".st-key-reading"
        ).wait_for()

    def source(self, name):
        self.go("Train", "Compare")
        if name != self.belief.bench.source:
            expect(self.tab.view.get_by_role("radio", name=self.belief.bench.source)).to_be_checked()
            self.tab.view.get_by_role("radio", name=name).click()
            self.belief.change(source=name)

    def upload(self):
        self.source("Upload")
        rows = tuple((self.fresh(), -n) for n in range(4))
        lines = (f"{a},{b},{('no', 'yes')[n % 2]}\n" for n, (a, b) in enumerate(rows))
        self.tab.send("mine.csv", ("mass,size,output\n" + "".join(lines)).encode())
        self.tab.page.wait_for_function("sessionStorage['perceptron-lab::entries'].match(/content|^\\[\\]$/)")
        self.belief.change(rows=rows)

    def edit(self):
        self.source("Upload")
        self.go("Data")
        rows, row, value = list(self.belief.bench.rows), self.chance.randrange(4), self.fresh()
        expect(self.tab.box("mass, row 2")).to_have_value(str(rows[0][0]))  # the right table is in sight
        self.tab.box(f"size, row {row + 2}").fill(str(value))
        rows[row] = (rows[row][0], value)
        self.belief.change(rows=tuple(rows))
        self.tab.page.keyboard.press("Tab") if self.chance.random() < 0.5 else self.go("Train")

    def draw(self):
        self.source("Draw")
        self.go("Train")
        for _ in range(self.chance.randint(1, 3)):
            code, number = self.chance.randrange(2), self.fresh()
            self.tab.press(f"Class {code}")
            self.tab.page.mouse.click(*self.tab.spot(0.2 + number % 13 / 20, 0.15 + number % 7 / 11))
            self.belief.change(points=(*self.belief.bench.points, code))

    def clear(self):
        self.source("Draw")
        self.go("Train")
        self.tab.press("Clear")
        self.belief.change(points=())

    def type_rate(self):
        self.go("Train", "Compare")
        self.tab.box("Learning rate").click()
        self.tab.box("Learning rate").fill(str(rate := self.fresh() / 1000))
        self.belief.change(rate=rate)
        self.chance.choice([self.activate, self.switch_page, self.reload, self.back])()

    def activate(self):
        self.go("Train", "Compare")
        name = self.chance.choice([each for each in ("step", "sign") if each != self.belief.bench.activation])
        expect(
            self.tab.view.get_by_role("radio", name=self.belief.bench.activation, exact=True)
        ).to_be_checked()
        self.tab.view.get_by_role("radio", name=name, exact=True).click()
        self.belief.change(activation=name)

    def answer(self):
        self.go("Practice")
        answers, row = list(self.belief.bench.answers), self.chance.randrange(4)
        answers[row] = str(self.fresh())
        self.tab.box(f"net, row {row + 1}").fill(answers[row])
        self.tab.page.keyboard.press("Tab") if self.chance.random() < 0.5 else self.switch_page()
        self.belief.change(answers=tuple(answers))

    def undo(self):
        if len(self.belief.past) > 1:
            self.tab.press("Undo")
            self.belief.bench = self.belief.past.pop()

    def switch_page(self):
        self.go(*(page for page in PAGES if page != self.page))

    def reload(self):
        try:
            self.tab.page.reload(wait_until="commit")
        except Error:  # the browser takes no reload while it swaps one page for the next
            self.tab.page.wait_for_load_state()
            self.tab.page.reload(wait_until="commit")

    def back(self):
        if self.tab.page.evaluate("navigation.canGoBack"):
            self.tab.page.go_back(wait_until="commit")
        else:
            self.reload()

    def copy_the_tab(self):
        self.left_behind.append((self.tab, replace(self.belief)))
        self.tab = self.tab.copy()

    def restart(self):
        """One change is made while the server is down, and the next as it comes back."""
        self.go("Train", "Compare")
        self.tab.box("Learning rate").wait_for()
        self.server.kill()
        self.tab.box("Learning rate").fill(str(rate := self.fresh() / 1000))
        self.tab.box("Learning rate").blur()
        self.belief.change(rate=rate)
        self.server.start()
        with suppress(Error):
            expect(self.tab["stApp"]).to_have_attribute("data-test-connection-state", "CONNECTED")
        self.activate()

    def check(self, tab, belief):
        self.tab, self.belief, bench = tab, belief, belief.bench
        self.go("Practice")
        assert (
            tuple(tab.settle().box(f"net, row {row}").input_value() for row in (1, 2, 3, 4)) == bench.answers
        )
        self.go("Train")
        expect(tab.view.get_by_role("radio", name=bench.source)).to_be_checked()
        tab.choose("Upload")
        tab.share()
        saved = json.loads(tab.download("Experiment file"))
        assert (saved["settings"]["rate"], saved["settings"]["activation"]) == (bench.rate, bench.activation)
        assert tuple(zip(*saved["data"]["columns"], strict=True)) == bench.rows
        kept = json.loads(json.loads(tab.page.evaluate("sessionStorage['perceptron-lab::kept']"))["work"])
        assert tuple(code for *_, code in kept["bench"]["board"]["points"]) == bench.points


@pytest.mark.parametrize("seed", range(SEEDS))
def test_an_impatient_visitor_ends_with_the_work_they_expect(visit, server, seed):
    chance, tab = random.Random(seed), visit()
    visitor = Visitor(tab, server, chance)
    tab.choose("Upload")
    visitor.upload()
    common = [
        "upload",
        "edit",
        "draw",
        "clear",
        "type_rate",
        "activate",
        "answer",
        "undo",
        "undo",
        "switch_page",
    ]
    moves = [*chance.choices(common, k=MOVES - 10), *["reload", "back"] * 3, *["copy_the_tab", "restart"] * 2]
    chance.shuffle(moves)
    for move in moves:
        print(move, visitor.page, visitor.belief.bench)
        getattr(visitor, move)()
    for each in [(visitor.tab, visitor.belief), *visitor.left_behind]:
        visitor.check(*each)
