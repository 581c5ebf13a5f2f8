"""Controls. Each names an action, which the tab writes down before the server hears of it.

Streamlit's own widgets won't do: they drop what is typed without Enter, and what is clicked while the
connection is down. No control is ever disabled, because the screen may be a keystroke behind.
"""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from .. import tables
from ..work.action import call
from ..work.actions.sharing import close_dialog
from .markup import Child, Node, say, tag
from .session import screen

Options = Mapping[Any, Child] | Iterable[str]  # each value with what is shown for it, or only the words


def refusal(action: str) -> Node | None:
    """Why this action was last refused. Whoever asks first shows it."""
    said = screen().unsaid.get(action)
    if not (said and said.notice.is_refusal):
        return None
    del screen().unsaid[action]
    said.was_in_place = True
    return say(said.notice.text, "error")


def _titled(options: Options) -> Mapping[Any, Child]:
    return options if isinstance(options, Mapping) else {option: option for option in options}


def _field(title: str, action: str, control: Node, *, named: bool, help: str | None = None) -> Node:
    control["attributes"]["aria-label"] = title
    label = tag("label", tag("span.title", title, title=help) if named else None, control)
    return tag("div.field", label, refusal(action), key=action)


def button(text: str, action: str, *, primary: bool = False, idle: bool = False, **attributes: Any) -> Node:
    """An `idle` button looks as if it had nothing to do."""
    kind = "button.button" + ".primary" * primary + ".idle" * idle
    control = tag(kind, text, type="button", data_action=action, key=text, **attributes)
    return tag("div.contents", control, refusal(action), key=text)


def download_button(text: str, action: str, *, primary: bool = False) -> Node:
    return button(text, action, primary=primary, data_download=True)


def box(value: str, action: str, title: str, *, kind: str = "input", **attributes: Any) -> Node:
    """A bare box. With `data_live` it acts on each keystroke, and otherwise when the visitor moves on."""
    said = screen().session.said.get(action)
    if said and said.notice.is_refusal and isinstance(said.typed, str) and "\n" not in said.typed:
        value = said.typed  # so that it can be corrected
    return tag(
        f"{kind}.box", value=value, data_action=action, aria_label=title, autocomplete="off", **attributes
    )


def text_box(
    title: str, value: str, action: str, *, named: bool = True, help: str | None = None, **attributes: Any
) -> Node:
    return _field(title, action, box(value, action, title, **attributes), named=named, help=help)


def number_box(
    title: str, value: object, action: str, least: int, most: int | None = None, **more: Any
) -> Node:
    return text_box(title, str(value), action, type="number", min=least, max=most, **more)


def select(
    title: str,
    options: Options,
    value: object,
    action: str,
    *,
    named: bool = True,
    help: str | None = None,
    placeholder: str = "Choose…",
) -> Node:
    titles = _titled(options)
    entries = [tag("option", words, value=json.dumps(each)) for each, words in titles.items()]
    blank = None if value in titles else tag("option", placeholder, value="", hidden=True)
    chosen = json.dumps(value) if value in titles else ""
    return _field(
        title,
        action,
        tag("select.box", blank, *entries, value=chosen, data_action=action),
        named=named,
        help=help,
    )


def radios(title: str, options: Options, value: object, action: str, kind: str = "segments") -> Node:
    """`kind` is the layout: segments side by side, or a list."""

    def option(each: object, shown: Child) -> Node:
        place = {"name": action, "data_action": action, "data_value": json.dumps(each)}
        return tag("label", tag("input", type="radio", checked=each == value, **place), tag("span", shown))

    group = tag(
        f"div.{kind}",
        *(option(*each) for each in _titled(options).items()),
        role="radiogroup",
        aria_label=title,
    )
    return tag("div.field", group, refusal(action), key=action)


def ticks(
    title: str, options: Iterable[str], chosen: Collection[str], action: str, help: str | None = None
) -> Node:
    """The action gets one option, and whether it is now ticked."""
    boxes = (tick(each, each in chosen, action, data_value=json.dumps(each)) for each in options)
    group = tag("div.ticks", *boxes, role="group", aria_label=title)
    return tag("div.field", tag("span.title", title, title=help), group, refusal(action), key=action)


def tick(text: str, ticked: bool, action: str, **attributes: Any) -> Node:
    control = tag("input", type="checkbox", checked=ticked, data_action=action, **attributes)
    return tag("label.tick", control, tag("span", text), key=f"{action}{text}")


def slider(title: str, value: float, action: str, ends: tuple[float, float], step: float) -> Node:
    """It acts while it is dragged."""
    limits = {"min": min(ends[0], value), "max": max(ends[1], value), "step": "any", "data_step": step}
    control = tag("input.slider", type="range", **limits, value=value, data_action=action, data_live=True)
    control["attributes"]["aria-label"] = title
    shown = tag("span.title", f"{title} ", tag("b", f"{value + 0.0:.3g}".replace("-", "−")))
    return tag("div.field", tag("label", shown, control), refusal(action), key=action)


def notches(title: str, stops: list[float], place: int, action: str) -> Node:
    """A bare slider that gives one of `stops`."""
    limits = {
        "min": 0,
        "max": len(stops) - 1,
        "data_stops": json.dumps(stops),
        "aria_valuetext": stops[place],
    }
    return tag("input.slider", type="range", **limits, value=place, data_action=action, aria_label=title)


def file_box(title: str, action: str, extensions: Iterable[str]) -> Node:
    accept = ",".join(f".{each}" for each in extensions)
    control = tag(
        "input", type="file", accept=accept, data_action=action, data_most=tables.MAX_BYTES, aria_label=title
    )
    face = tag("span.button", "Choose a file"), tag("span", "or drop it here")
    return tag("div.field", tag("label.drop", control, *face), refusal(action), key=action)


def paste_box(title: str, name: str, action: str) -> Node:
    """Its text is sent as a file of this `name`."""
    text = tag("textarea.box", rows=6, aria_label=title, placeholder=title)
    send = tag("button.button", "Use these cells", type="submit")
    return tag("form.stack", text, send, data_action=action, data_name=name, data_most=tables.MAX_BYTES)


def fold(title: str, *children: Child, kind: str = "fold") -> Node:
    """The browser remembers whether it is open. A `menu` floats, and closes at a click elsewhere."""
    return tag(f"details.{kind}", tag("summary", title), tag("div.stack", *children), key=title)


def dialog(title: str, *children: Child, wide: bool = False) -> Node:
    close = tag("button.button.close", "×", type="button", aria_label="Close", data_close=True)
    heading = tag("header", tag("h2", title), close)
    kind = "dialog.dialog" + ".wide" * wide
    return tag(
        kind,
        tag("div.stack", heading, *children),
        aria_label=title,
        data_action=call(close_dialog),
        key=title,
    )
