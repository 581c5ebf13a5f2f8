"""The Train page's player, and the one line under it."""

from dataclasses import asdict, replace
from typing import Any

import streamlit as st

from ..core.dataset import Dataset
from ..core.features import scaling_in_force
from ..core.settings import Settings
from ..library.examples import Example
from ..library.experiment import Moment
from ..tables import counted
from ..views import narration
from . import model, results, share, state
from .components import mount
from .widgets import say
from .workspace import Workspace

LARGE = 20_000  # numbers in a table


def player() -> None:
    workspace = state.current()
    dataset, board = workspace.dataset, workspace.board if workspace.source == "Draw" else None
    moment_id, moment = workspace.moment or ("", None)
    preview = _shows_data_first(workspace)
    settings = workspace.settings.changed(epochs=0) if preview else workspace.settings
    options = {
        "run": dataset and results.payload_of(dataset, settings, board.ranges if board else ()),
        "board": board and board.for_player(),
        "message": "Training…" if preview else board.next_step if board and not dataset else "",
        "moment": None if preview else moment and {"id": moment_id, **asdict(moment)},
        "source": _source_line(workspace),
        "title": workspace.title,
        "note": workspace.note,
        "canShare": True,
        "canDragLine": True,
    }
    mount("player", options, points=_take_points, line=_take_line, unit=_take_unit, share=_ask_to_share)
    if (shared := st.session_state.pop("moment-to-share", None)) and dataset:
        share.dialog(shared)


def _shows_data_first(workspace: Workspace) -> bool:
    """A large table is shown with the starting weights while it is trained for the first time."""
    dataset = workspace.dataset
    if dataset is None or dataset.inputs.size <= LARGE or workspace.settings.epochs <= 30:
        return False
    return dataset.digest != st.session_state.get("trained")


def _source_line(workspace: Workspace) -> str:
    data, upload = workspace.data, workspace.upload
    if isinstance(data, Example):
        waiting = "Until you upload a file, this is an example. " * (workspace.source == "Upload")
        return waiting + (data.credit and f"Data: {data.credit}")
    if workspace.source == "Upload" and upload and data:
        plain = f"{counted(len(data), 'row')} · label “{data.label}”"
        return f"{upload.name}: {plain if upload.kind == 'experiment' else upload.reading.summary}."
    return ""


def _take_points(sent: dict[str, Any]) -> None:
    board = state.current().board
    if sent["id"] == board.id:
        with state.reporting("page"):
            state.change(board=board.with_points(sent["points"]))


def starting_at(weights: list[float], dataset: Dataset, settings: Settings) -> dict[str, Any]:
    """The changes that make a dragged line the start. Typed weights alone would switch scaling off."""
    scaling = scaling_in_force(dataset, settings)
    bias = None if settings.bias_mode == "none" else weights[-1]
    return {"weights": weights[:-1], "bias": bias} | ({} if scaling == "none" else {"scale": scaling})


def _take_line(weights: list[float]) -> None:
    if dataset := state.current().dataset:
        state.change_settings(**starting_at(weights, dataset, state.current().settings))


def _take_unit(unit: int) -> None:
    state.change(unit=max(0, int(unit)))


def _ask_to_share(place: dict[str, Any]) -> None:
    st.session_state["moment-to-share"] = replace(Moment(**place), camera=tuple(map(float, place["camera"])))


def verdict_line() -> None:
    """This comes after the player, so that working it out never delays the picture."""
    workspace = state.current()
    dataset, settings = workspace.dataset, workspace.settings
    if dataset is None:
        return
    trace = results.trace_of(dataset, settings)
    if _shows_data_first(workspace):
        st.session_state["trained"] = dataset.digest
        st.rerun()
    unit = min(workspace.unit, len(trace.units) - 1)
    with st.container(key="verdict", horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.spinner("Checking whether the rows can be separated…"):
            findings = results.findings_of(dataset, settings, unit)
        diagnosis, proof = findings.diagnosis, narration.proof(findings.verdict, trace.units[unit])
        whose = f"{trace.units[unit].name} against the rest. " * (len(trace.units) > 1)
        say(whose + (diagnosis.sentence if diagnosis else proof[0]), "diagnosis" if diagnosis else "line")
        if diagnosis and diagnosis.cure:
            st.button(
                diagnosis.button,
                "cure",
                type="primary",
                on_click=state.change_settings,
                kwargs=diagnosis.cure,
            )
        with st.popover("Why?"):
            for sentence in proof:
                say(sentence, "line")
        if workspace.hide_controls:
            st.button("Show the controls", on_click=state.change, kwargs={"hide_controls": False})
        elif st.button("Use the model"):
            model.dialog(trace)
        mount("insight", {"insight": findings.insight})
