"""The Share dialog: a link to this exact moment, its QR code, and the exports."""

from urllib.parse import quote

import streamlit as st

from ..core.errors import InputError
from ..export.formats import FORMATS
from ..export.link import Link, make_link
from ..export.support import supports
from ..library.examples import Example
from ..library.experiment import MAX_NOTE, MAX_TITLE, Experiment
from ..work.action import call
from ..work.actions import sharing
from ..work.cache import cached
from ..work.state import Work
from . import inputs
from .markup import Child, Node, row, say, tag

_NO_CODE = "This is too much for a QR code. Examples and small tables fit one."


def dialog(work: Work) -> Node:
    experiment = sharing.shared(work)
    address = st.context.url or "http://127.0.0.1:8501"  # in a same-origin frame, that of the outer page
    link, code = _link(experiment, address.rstrip("/") + "/")
    note = {"kind": "textarea", "rows": 2, "maxlength": MAX_NOTE, "data_live": True}
    files = (
        inputs.download_button(f"{kind.title} ({end})", call(sharing.export, end))
        for end, kind in FORMATS.items()
        if supports(end, experiment.settings)
    )
    left = tag(
        "div.stack",
        *(_about(link, experiment) if isinstance(link, Link) else [say(link, "hint")]),
        inputs.text_box(
            "Title", experiment.title, call(sharing.type_title), maxlength=MAX_TITLE, data_live=True
        ),
        inputs.text_box("Note to the class", experiment.note, call(sharing.type_note), **note),  # type: ignore[arg-type]
        inputs.tick(
            "Open with the controls hidden", experiment.hide_controls, call(sharing.hide_controls_in_link)
        ),
        say("Or take it away as a file", "heading"),
        row(*files),
    )
    right = _code(link, code) if isinstance(link, Link) and code else say(_NO_CODE, "formula")
    return inputs.dialog("Share this moment", tag("div.share", left, right), wide=True)


@cached(key=lambda *arguments: arguments, size=lambda made: 2 * len(repr(made)))
def _link(experiment: Experiment, address: str) -> tuple[Link | str, str | None]:
    """The link and its QR code, or else why there is none."""
    try:
        link = make_link(experiment, address)
    except InputError as error:
        return str(error), None
    return link, link.qr_svg()


def _about(link: Link, experiment: Experiment) -> list[Child]:
    copy = tag("button.button.primary", "Copy link", type="button", data_copy=True)
    if isinstance(experiment.data, Example):
        opens = f"It opens this example with these settings, at update {experiment.moment.step:,}."
    else:
        opens = (
            f"It opens at update {experiment.moment.step:,}. The link itself contains the "
            f"{len(experiment.data):,} rows and the columns in use, so anyone who has it can read them."
        )
    long = (
        f"This link has {len(link.url):,} characters, and chat programs may cut it. Send the experiment file."
    )
    local = (
        "This link works on this computer only. To serve the room, start the app with the option "
        "“--host 0.0.0.0”, and share from the address that it prints."
    )
    warnings = [long] * link.too_long_for_chat + [local] * link.local_only
    address = tag("div.address", tag("code", link.url, data_testid="link"), copy)
    return [address, say(opens), tag("div.stack", *(say(each, "hint") for each in warnings))]


def _code(link: Link, svg: str) -> Node:
    dense = "This code is too dense to scan from a projector. Send the link, or let phones come close."
    return tag(
        "div.stack.qr",
        tag("img", src=f"data:image/svg+xml,{quote(svg)}", alt="QR code of the link", data_enlarge=True),
        tag("button.button", "Fill the screen", type="button", data_enlarge=True),
        say(dense, "hint") if link.too_dense_for_projector else None,
    )
