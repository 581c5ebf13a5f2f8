"""Elements as plain data, which web/page/panel.js puts on the page. A string is always text, never markup."""

from collections.abc import Iterable, Sequence
from typing import Any

from .session import screen
from .streamlit_insides import mount

Node = dict[str, Any]
Child = Node | str | None


def tag(selector: str, *children: Child, **attributes: object) -> Node:
    """`selector` is a name with classes, such as “div.row.wide”. Empty children and attributes drop out."""
    name, *classes = selector.split(".")
    given = attributes | {"class": " ".join(f"lab-{each}" for each in classes) or None}
    return {
        "name": name,
        "attributes": {
            key.replace("_", "-"): "" if value is True else str(value)
            for key, value in given.items()
            if value is not None and value is not False
        },
        "children": [child for child in children if child],
    }


def show(key: str, *children: Child, present: bool = False) -> None:
    """One panel of the page. With `present`, a presenting player takes it along."""
    nodes = [child for child in children if child]
    mount("panel", {"nodes": nodes, "seen": screen().work.clock, "present": present}, key)


def say(text: str, kind: str = "note") -> Node:
    """A paragraph, styled as a note, line, heading, formula, error, hint or praise."""
    return tag(f"p.{kind}", text, role={"error": "alert", "hint": "status", "praise": "status"}.get(kind))


def row(*children: Child) -> Node:
    return tag("div.row", *children)


def grid(head: Sequence[str], rows: Iterable[Sequence[object]], kind: str = "numbers") -> Node:
    """A small table, whose first column names the rows."""
    top = tag("tr", *(tag("th", name, scope="col", title=name) for name in head))
    body = (
        tag("tr", tag("th", str(first), scope="row"), *(tag("td", str(cell)) for cell in cells))
        for first, *cells in rows
    )
    return tag(f"div.grid.{kind}", tag("table", top, *body), tabindex=0)
