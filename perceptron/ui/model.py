"""Using the trained model: how good it is, and what it says about new rows."""

import re

import numpy as np
import streamlit as st

from .. import tables
from ..core.dataset import Dataset
from ..core.errors import InputError
from ..core.settings import parse_number
from ..core.trace import Trace
from ..export import points
from ..export.formats import XLSX
from ..views import narration
from .widgets import grid, literal, say

MOST_FIELDS = 8


@st.dialog("Use the model", width="medium")
def dialog(trace: Trace) -> None:
    scores, one_point, many_rows = st.tabs(["How good is it?", "Try a point", "Predict a sheet"])
    with scores:
        _scores(trace)
    with one_point:
        _one_point(trace)
    with many_rows:
        _many_rows(trace)


def _scores(trace: Trace) -> None:
    names = trace.dataset.class_names
    for title, accuracy, held_out in (
        ("Training", trace.accuracy, False),
        ("Held-out", trace.holdout_accuracy, True),
    ):
        if accuracy is None:
            say("To test it on rows that it has not seen, set a held-out share under More settings.")
            continue
        counts = trace.confusion(held_out=held_out)
        say(f"{title} rows: {narration.percent(accuracy)} of {counts.sum():,} right", "heading")
        columns = [f"says {name}" for name in names] + ["undecided"] * bool(counts[:, -1].any())
        grid(
            ["really", *columns],
            ([name, *row[: len(columns)]] for name, row in zip(names, counts, strict=True)),
        )
    say("The kept boundary, in your own units", "heading")
    for unit, run in enumerate(trace.units):
        say(f"{run.name}: " * (len(trace.units) > 1) + narration.equation(trace, unit), "formula")


def _columns(dataset: Dataset) -> dict[str, list[str]]:
    """The user's own columns. A text column lists its words, each of which became a feature."""
    columns: dict[str, list[str]] = {}
    for name, values in zip(dataset.features, dataset.inputs.T, strict=True):
        column, _, word = name.rpartition(tables.ONE_HOT)
        if column and column not in dataset.features and np.isin(values, (0, 1)).all():
            columns.setdefault(column, []).append(word)
        else:
            columns[name] = []
    return columns


def _fields(columns: dict[str, list[str]], features: tuple[str, ...]) -> list[str]:
    typed: dict[str, str] = {}
    for place, (name, words) in enumerate(columns.items()):
        if words:
            chosen = st.selectbox(literal(name), words, key=f"word-{place}", width=140)
            typed |= {name + tables.ONE_HOT + word: str(int(word == chosen)) for word in words}
        else:
            typed[name] = st.text_input(literal(name), key=f"point-{place}", width=140)
    return [typed[name] for name in features]


def _one_point(trace: Trace) -> None:
    features = trace.dataset.features
    columns = _columns(trace.dataset)
    if len(columns) <= MOST_FIELDS:
        with st.container(horizontal=True):
            typed = _fields(columns, features)
    else:
        row = st.text_area(f"The {len(features)} values, in column order, with spaces or semicolons between")
        typed = re.split(r"[;\s]+|,\s+", row.strip()) if re.search(r"[;\s]", row.strip()) else row.split(",")
    if not all(text.strip() for text in typed):
        return say("Type a value for each feature, in your own units.")
    try:
        values = [parse_number(text.rstrip(", ")) for text in typed]
        gaps = trace.model.gaps([values])
    except InputError as error:
        return say(str(error), "error")
    except ValueError:
        return say("Each value must be a number, such as 2.5 or −1.", "error")
    nets = ", ".join(narration.number(gap + trace.model.learners[0].activation.cut) for gap in gaps[0])
    say(narration.answer(trace, values), "praise")
    return say(f"{'Its nets are' if len(trace.units) > 1 else 'Its net is'} {nets}.")


def _many_rows(trace: Trace) -> None:
    file = st.file_uploader("A sheet with the same columns. It needs no labels.", tables.EXTENSIONS)
    if not file:
        return
    try:
        book = tables.open_book(file.name, file.getvalue())
        sheet = (
            st.selectbox("Sheet", book.sheets, index=None, placeholder="The first with a table")
            if book.sheets[1:]
            else None
        )
        try:
            table = tables.read_table(book, tables.Choices(sheet=sheet))
        except tables.AmbiguousDecimal:
            if not (mark := st.selectbox("Decimal mark", [".", ","], index=None)):
                raise
            table = tables.read_table(book, tables.Choices(sheet=sheet, decimal=mark))
        frame = points.predictions(table, trace)
    except InputError as error:
        say(str(error), "error")
        return
    st.dataframe(frame.head(1000).astype("string").fillna(""), height=260)
    with st.container(horizontal=True):
        st.download_button(
            "Download as .xlsx",
            lambda: points.predictions_xlsx(frame),
            "predictions.xlsx",
            XLSX,
            on_click="ignore",
        )
        st.download_button(
            "Download as .csv",
            lambda: points.predictions_csv(frame),
            "predictions.csv",
            "text/csv",
            on_click="ignore",
        )
