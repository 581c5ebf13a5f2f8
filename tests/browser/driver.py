"""The app as a visitor meets it: a tab in a real browser."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

PROJECTOR = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PATIENCE = 40_000  # milliseconds; only a fault waits this long
expect.set_options(timeout=PATIENCE)


class Tab:
    """`view` is where the app is: the page itself, or a frame in it."""

    def __init__(self, browser, url, screen=PROJECTOR, page=None, **options):
        self.view = self.page = page or browser.new_context(**screen, **options).new_page()
        self.page.set_default_timeout(PATIENCE)
        self.errors, self.hosts, self.messages = [], set(), []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("request", lambda request: self.hosts.add(urlsplit(request.url).hostname))
        self.page.on("websocket", lambda line: line.on("framesent", lambda sent: self.messages.append(sent)))
        if url:
            self.page.goto(url)

    def copy(self):
        """As “Duplicate tab” does it, with a copy of the tab's storage."""
        with self.page.expect_popup() as opened:
            self.page.evaluate("void open(location.href)")
        other = Tab(None, "", page=opened.value)
        other.page.on("pageerror", lambda error: self.errors.append(error.stack))
        return other

    def __getitem__(self, test_id):
        return self.view.get_by_test_id(test_id)

    def button(self, name):
        summaries = self.view.locator("summary").filter(has_text=re.compile(f"^{re.escape(name)}$"))
        return (
            self.view.get_by_role("button", name=name, exact=True)
            .or_(summaries)
            .locator("visible=true")
            .first
        )

    def box(self, label):
        return (
            self.view.locator(".lab-panel")
            .get_by_label(label, exact=True)
            .and_(self.view.locator(".lab-box"))
        )

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def choose(self, name):
        """One of a row of options, such as a source or an activation."""
        self.view.get_by_role("radio", name=name).click()
        self.settle()

    def pick(self, label, option, wait=True):
        box = self.box(label)
        box.select_option(box.locator("option", has_text=option).first.get_attribute("value"))
        if wait:
            self.settle()

    def type(self, label, text):
        self.box(label).fill(text)
        self.box(label).press("Enter")
        self.settle()

    def visit(self, page):
        self.view.get_by_role("link", name=page, exact=True).click()
        self.page.wait_for_url(lambda url: url.endswith("/" if page == "Train" else page))
        self.settle()

    def send(self, name, content, label="Spreadsheet"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.view.locator(f"[type=file][aria-label^='{label}']").set_input_files(file)

    def upload(self, name, content):
        self.choose("Upload")
        self.send(name, content)
        self.sees(name)
        self.settle()

    def download(self, name):
        with self.page.expect_download() as started:
            in_player = self.view.locator(f".pl-button[aria-label^='{name}']")
            self.view.locator("[data-download]", has_text=name).or_(in_player).first.click()
        return Path(started.value.path()).read_bytes()

    def share(self):
        self.press("Share")
        expect(self["link"]).to_contain_text("http")
        self.settle()
        return self["link"].text_content()

    def spot(self, across, down):
        """A place on the plot, as shares of its width and height."""
        plot = self.view.locator(".pl-canvas-area").first
        plot.scroll_into_view_if_needed()
        box = plot.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=8)
        self.page.mouse.up()

    def sees(self, text):
        expect(self.view.get_by_text(text).locator("visible=true").first).to_be_visible()

    def is_at(self, step):
        expect(self["player"]).to_have_attribute("data-step", str(step))

    def ready(self):
        expect(self.view.locator(".pl-plot .main-svg").first).to_be_attached()
        return self.settle()

    def settle(self):
        """Until the page shows the work after every action."""
        self.view.locator("body").evaluate(
            """(body, patience) => new Promise((resolve, reject) => {
                let idle = 0;
                setTimeout(() => reject(new Error("The page never settled.")), patience);
                const timer = setInterval(() => {
                  const isIdle = body.querySelector("[data-test-script-state=notRunning]");
                  idle = isIdle && body.dataset.settled === "true" ? idle + 1 : 0;
                  if (idle > 4) resolve(clearInterval(timer));
                }, 30);
            })""",
            PATIENCE,
        )
        return self

    @property
    def steps(self):
        return int(self["player"].get_attribute("data-steps"))
