"""A bar for work that turns out to be slow."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from ..core.dataset import Dataset
from ..core.settings import Settings
from ..core.trace import Trace
from ..core.training import Progress
from ..work.results import trace_of

PATIENCE = 0.5  # seconds of work before a bar appears


def reserve_place() -> None:
    """One floating place for the page's bars, so that none of them shifts the layout."""
    st.session_state["progress-place"] = st.container(key="progress").empty()


@contextmanager
def progress_bar(text: str, patience: float = PATIENCE) -> Iterator[Progress]:
    """Each update also lets a newer change interrupt the work."""
    due, place = time.monotonic() + patience, None

    def report(share: float) -> None:
        nonlocal due, place
        if time.monotonic() >= due:
            place = place or st.session_state["progress-place"]
            place.progress(min(share, 1.0), f"{text}…")
            due = time.monotonic() + 0.15

    try:
        yield report
    finally:
        if place:
            place.empty()


def trained(dataset: Dataset, settings: Settings) -> Trace:
    with progress_bar("Training") as progress:
        return trace_of(dataset, settings, progress)
