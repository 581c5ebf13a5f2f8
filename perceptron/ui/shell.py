"""What every page has: the tab's work, the navigation, Undo, messages and downloads."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from ..core.errors import InputError
from ..work import history
from ..work.action import Notice, call
from ..work.actions.undoing import bring_back, redo, undo
from ..work.journal import Unreadable
from ..work.parcels import Missing
from ..work.state import Work
from . import progress
from .inputs import button, fold
from .markup import Child, Node, row, say, show, tag
from .session import Said, Screen, begin_screen, session
from .streamlit_insides import let_a_message_interrupt, message_from_the_tab, mount, serve_file

PAGES = {
    "Train": "app.py",
    "Data": "pages/1_Data.py",
    "Compare": "pages/2_Compare.py",
    "Lessons": "pages/3_Lessons.py",
    "Practice": "pages/4_Practice.py",
}
WAITING_SECONDS = 30
TOAST_SECONDS = 8  # twice that for a refusal, as in controls.css


@cache
def _own_file(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


@contextmanager
def page(name: str) -> Iterator[Work]:
    title = "Perceptron Lab" if name == "Train" else f"{name} · Perceptron Lab"
    st.set_page_config(title, _own_file("logo.svg"), "wide", initial_sidebar_state=284)
    st.html(f"<style>{_own_file('page.css')}</style>")
    with st.container(key="unseen"):
        progress.reserve_place()
        screen = begin_screen(_tabs_work())
        ending = st.container()
    destination, screen.session.destination = screen.session.destination, ""
    if destination and destination != name:
        st.switch_page(PAGES[destination])
    with st.container(key="navigation", horizontal=True, vertical_alignment="center", gap="xxsmall"):
        st.html('<h1 class="lab-name">Perceptron Lab</h1>', width="content")
        if not (screen.work.bench.hide_controls and name == "Train"):
            for other, path in PAGES.items():
                st.page_link(path, label=f"**{other}**" if other == name else other)
            show("history", _history(screen.work))
    yield screen.work
    with ending:
        show("messages", *_messages(screen))
        mount("ending", {"seen": screen.work.clock, "downloads": _downloads(screen)})


def sidebar(*children: Child) -> None:
    with st.sidebar:
        show("side", *children)


def link_to(page: str, text: str) -> Node:
    return tag("a.link", text, href="#", data_page=page)


def _tabs_work() -> Work:
    """Nothing is shown before the tab has handed over its work, so nothing else can take its place."""
    own = session()
    if text := message_from_the_tab():
        own.receive(text)
    message = own.message

    def tell_tab(**news: Any) -> None:
        mount("answers", {"session": own.id, "answers": message and message.number, **news})

    try:
        if message:
            outcome, sealed = own.answer(message)
            tell_tab(work=outcome.written, clock=outcome.work.clock, parcels=outcome.parcels, sealed=sealed)
            return outcome.work
        tell_tab()
    except Missing as missing:
        tell_tab(missing=missing.args[0])
    except Unreadable:
        tell_tab(unreadable=True)
        st.stop()
    return _wait_for_the_tab()


def _wait_for_the_tab() -> Work:
    """Until a run ends, the last run's page stays on the screen, and goes on taking input."""
    deadline = time.monotonic() + WAITING_SECONDS
    while time.monotonic() < deadline:
        let_a_message_interrupt()
        time.sleep(0.1)
    return st.stop()


def _history(work: Work) -> Node:
    def step(text: str, action: str, snapshots: tuple[Any, ...]) -> Node:
        title = f"{text}: {snapshots[-1].action}" if snapshots else f"Nothing to {text.lower()}"
        return button(
            text, action, idle=not snapshots, title=title, data_shortcut=text.lower(), data_repeats=True
        )

    captions = {name: snapshot.own_data[name] for name, snapshot in history.replaced_data(work).items()}
    earlier = [button(text[0].upper() + text[1:], call(bring_back, name)) for name, text in captions.items()]
    menu = fold("Bring back", *earlier, kind="menu") if earlier else None
    return row(menu, step("Undo", call(undo), work.past), step("Redo", call(redo), work.future))


def _messages(screen: Screen) -> Iterator[Node]:
    """Those that no control has shown."""
    for said in screen.unsaid.values():
        is_refusal, age = said.notice.is_refusal, time.monotonic() - said.at
        if not said.was_in_place and age < TOAST_SECONDS * (1 + is_refusal):
            yield tag(
                "div.toast.passing", say(said.notice.text, "error" if is_refusal else "hint"), key=said.number
            )


def _downloads(screen: Screen) -> list[dict[str, Any]]:
    ready, own = [], screen.session
    for number, job in dict(own.jobs).items():
        name, mime = job.download.name, job.download.mime
        try:
            with progress.progress_bar("Training") as report:
                ready.append(
                    {"number": number, "address": serve_file(job.build(report), name, mime, str(number))}
                )
        except InputError as error:
            own.jobs.pop(number, None)
            own.said[job.action] = Said(Notice(str(error), is_refusal=True), number)
            st.rerun()
    return ready
