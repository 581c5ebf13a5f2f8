"""The Data page: the table as it was read, and what was left out of it."""

import streamlit as st

from .. import tables
from ..tables import counted
from ..views.matrix import MOST_COLUMNS, scatter_matrix
from ..work.action import call
from ..work.actions import table as actions
from ..work.state import Work
from ..work.upload import Upload
from . import cells, inputs
from .markup import Child, grid, row, say, show

MOST_LISTED = 500


def body(work: Work) -> None:
    upload, new_table = (
        actions.table_in_view(work.bench),
        inputs.button("Type a new table", call(actions.type_new_table)),
    )
    if upload is None:
        empty = say("There is no table yet. Draw points of two classes on the Train page.", "hint")
        return show("reading", row(empty, new_table))
    if problem := upload.problem:
        waiting = say(
            f"{upload.name}: {problem}", "hint" if isinstance(problem, tables.Question) else "error"
        )
        back = inputs.button("Back to the data in use", call(actions.drop_pending))
        until = say("Until this is settled, training keeps its earlier data.")
        show("reading", waiting, row(*_answers(upload), until, back, new_table))
    else:
        summary = say(f"{upload.name.removesuffix(' (copy)')}: {upload.reading.summary}.", "line")
        show("reading", row(summary, new_table))
    if (table := upload.table_if_any) is None:
        return None
    # While it asks, there is no picture, and every column should be in sight.
    left, right = st.columns([30, 1] if problem else 2, gap="medium")
    with left:
        show(
            "cells",
            *cells.editor(upload, table, work.first_row),
            *([] if problem else _left_behind(upload.reading)),
        )
    with right:
        return None if problem else _matrix(upload.reading, work.plotted)


def _answers(upload: Upload) -> list[Child]:
    """One click for each likely answer, if the table's problem is a question."""
    offered = problem.answers if isinstance(problem := upload.problem, tables.Question) else ()
    return [
        inputs.button(text, call(actions.answer_question, actions.view_id(upload), changes))
        for text, changes in offered
    ]


def _left_behind(reading: tables.Reading) -> list[Child]:
    parts: list[Child] = []
    if skipped := reading.skipped:
        listed = ((each.row, each.reason) for each in skipped[:MOST_LISTED])
        parts += [
            say(f"{counted(len(skipped), 'row')} skipped", "heading"),
            grid(["row", "why"], listed, "words"),
        ]
        if len(skipped) > MOST_LISTED:
            parts.append(say(f"These are the first {MOST_LISTED}. “perceptron-lab inspect” lists them all."))
    if left_out := reading.left_out:
        heading = say(f"{counted(len(left_out), 'column')} left out", "heading")
        parts += [heading, grid(["column", "why"], left_out.items(), "words")]
    return parts


def _matrix(reading: tables.Reading, plotted: tuple[str, ...] | None) -> None:
    label = reading.choices.label_columns or [reading.dataset.label]
    numeric = [c.name for c in reading.table.columns if c.numeric and c.name not in label]
    usual = [name for name in reading.choices.features or () if name in numeric][:MOST_COLUMNS]
    if not reading.dataset.classes:  # a number to predict gets an axis
        numeric, usual = [*numeric, *label], [*usual[: MOST_COLUMNS - 1], label[0]]
    shown = usual if plotted is None else [name for name in plotted if name in numeric][-MOST_COLUMNS:]
    about = "Each square shows two columns. Where the classes lie apart, that pair makes good features."
    about = about if reading.dataset.classes else "Each square shows two columns."
    if len(shown) > 1:
        figure = scatter_matrix(reading, shown, dark=st.context.theme.type == "dark")
        st.plotly_chart(figure, height=560, config={"displayModeBar": False})
    choice = inputs.ticks(
        f"Columns to look at, up to {MOST_COLUMNS}", numeric, shown, call(actions.plot_column, shown)
    )
    show("matrix", say(about) if len(shown) > 1 else None, choice if len(numeric) > len(usual) else None)
