"""Seeded random use of every page's controls never shows an exception, a stale picture or a fault."""

import base64
import json
import random

import pytest
from streamlit.testing.v1 import AppTest

from perceptron import train
from perceptron.paths import HOME
from perceptron.ui.session import Session
from perceptron.ui.shell import PAGES
from perceptron.views.payload import run_id
from perceptron.work.actions import data, settings
from tests.cli.test_cases import FOLDER
from tests.work.tab import Tab, message

TYPED = [
    "",
    "0",
    "1",
    "0,5",
    "1/2",
    "-3",
    "All",
    "1e9",
    "1e400",
    "nan",
    "2",
    "0.99",
    "seven",
    "![x](y)",
    "12",
]
TYPED += ["1,200", "1, 2", "1\t2\n3\t4"]
FILE = b"id;size;colour;weight;kind\n" + b"".join(
    b"%d;%d,5;%s;%d;%s\n" % (i, i % 7, (b"red", b"blue")[i % 2], i * i % 11, (b"a", b"b", b"c")[i % 3])
    for i in range(1, 25)
)
FILES = [FILE, *(path.read_bytes() for path in sorted(FOLDER.iterdir()))]
MOMENT = {"unit": 0, "step": 1, "look": 0, "picture": "", "camera": [], "overlay": False}
GESTURES = {
    "stroke": [[[], [[1, 2, 0], [-1, 1, 1]]]],
    "clear": [],
    "detail": [3],
    "hidden": [[3, 2]],
    "weight": [{"layer": 0, "neuron": 1, "input": None, "text": "2"}],
    "unit": [1],
    "share": [MOMENT],
}


def mounted(app):
    return [json.loads(each.proto.json) for each in app.get("bidi_component")]


def controls(nodes):
    for node in nodes:
        if isinstance(node, dict):
            yield from [node] * ("data-action" in node["attributes"])
            yield from controls(node["children"])


def values_for(control, chance):
    """What the browser would send."""
    given = control["attributes"]
    kind, own = (
        given.get("type", control["name"]),
        [json.loads(given["data-value"])] if "data-value" in given else [],
    )
    if kind == "select":
        offered = [each["attributes"]["value"] for each in control["children"]]
        return [json.loads(chance.choice(list(filter(None, offered))))]
    if kind == "checkbox":
        return [[*own, "checked" not in given] if own else "checked" not in given]
    if kind == "range":
        stops = json.loads(given.get("data-stops", "[]"))
        return [chance.choice(stops) if stops else chance.uniform(float(given["min"]), float(given["max"]))]
    if kind in ("file", "form"):
        return [
            {"name": "mine.csv", "size": 1, "language": "", "ticket": f"file {chance.randrange(len(FILES))}"}
        ]
    return own if kind in ("radio", "button", "dialog") else [chance.choice(TYPED)]


def something_to_do(app, chance):
    parts = mounted(app)
    panels = [found for part in parts if (found := list(controls(part.get("nodes", ()))))]
    gestures = [
        (it, GESTURES[name])
        for part in parts
        for name, it in part.get("actions", {}).items()
        if name in GESTURES
    ]
    if gestures and chance.random() < 0.15:
        return chance.choice(gestures)
    control = chance.choice(chance.choices(panels, [min(len(each), 12) for each in panels])[0])
    return control["attributes"]["data-action"], values_for(control, chance)


@pytest.mark.parametrize("seed", range(8))
def test_random_use_never_breaks_the_page(seed, caplog):
    chance, app, session = (
        random.Random(seed),
        AppTest.from_file(HOME / "app.py", default_timeout=300),
        Session(),
    )
    tab = (
        Tab()
        .do(settings.change_setting, "epochs", "30")
        .do(data.start_drawing, "moons")
        .upload("mine.csv", FILE)
    )
    app.session_state["session"], entries = session, []
    for _ in range(90):
        tickets = [
            value["ticket"] for entry in entries for value in entry["values"] if "ticket" in str(value)
        ]
        files = {ticket: base64.b64encode(FILES[int(ticket[5:])]).decode() for ticket in tickets}
        session.receive(message(tab, entries, sealed=tab.parcels, files=files, delivered=tab.clock))
        app.run()
        assert not app.exception, app.exception[0].stack_trace
        assert "An action failed" not in caplog.text, entries
        bench = tab.reload(entries, files=files).bench
        assert session.answered[1].written == tab.kept, "another server must come to the same work"
        for player in (part for part in mounted(app) if part.get("canShare") and bench.dataset):
            run, trace = json.loads(player["run"]), train(bench.dataset, bench.settings)
            assert run["id"] == run_id(trace.dataset, trace.settings)
            assert [unit["updates"] for unit in run["units"]] == [unit.updates for unit in trace.units]
        action, values = something_to_do(app, chance)
        entries = [{"number": tab.clock + 1, "action": action, "values": values}]
        if chance.random() < 0.12:
            app.switch_page(PAGES[chance.choice(["Train", *PAGES])])
