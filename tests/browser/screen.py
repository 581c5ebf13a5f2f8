"""What is really on the screen, and a player that a test can hand options to."""

import json

from perceptron import train
from perceptron.export.html import page
from perceptron.library.experiment import Experiment
from perceptron.views.payload import payload

LAPTOP = {"viewport": {"width": 1366, "height": 650}}
SCENE = "document.querySelector('.pl-plot')?._fullLayout?.scene?._scene"


def is_cut_off(locator):
    return locator.evaluate("box => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth")


def run_of(data, settings, ranges=()):
    return json.dumps(payload(train(data, settings), ranges))


def bare_player(visit, folder, screen=LAPTOP, **options):
    """A tab with a `player` that has loaded nothing yet, and its messages in `sent`."""
    blank = Experiment()
    html = page(blank, train(blank.dataset, blank.settings))
    start = """<script type="module">
      import { Player } from "lab/player/player.js";
      window.sent = [];
      window.player = new Player(document.querySelector("main"), (...message) => sent.push(message));
    </script>"""
    file = folder / "player.html"
    file.write_text(html[: html.rindex('<script type="module">')] + start, "utf-8")
    tab = visit(file.as_uri(), screen, **options)
    tab.page.wait_for_function("window.player")
    return tab


def load(tab, **options):
    tab.page.evaluate("options => player.load(options)", options)
