"""The Train page's player, and the one line under it."""

from dataclasses import asdict
from typing import Any

import streamlit as st

from ..core.dataset import class_name
from ..library.examples import Example
from ..tables import counted
from ..views import narration
from ..work import results
from ..work.action import call
from ..work.actions import data, network, predicting, settings, sharing
from ..work.bench import Bench
from ..work.board import Board
from ..work.state import Work
from . import inputs, prediction, share
from .markup import say, show
from .progress import trained
from .session import screen
from .streamlit_insides import mount

LARGE = 20_000  # numbers in a table
_ACTIONS = {
    "stroke": call(data.draw),
    "clear": call(data.clear_board),
    "line": call(settings.drag_line),
    "unit": call(settings.choose_unit),
    "hidden": call(network.shape_network),
    "weight": call(network.type_weight),
    "detail": call(network.ask_for_detail),
    "share": call(sharing.open_share_dialog),
}


def player(work: Work) -> None:
    bench = work.bench
    dataset, board = bench.dataset, bench.board if bench.source == "Draw" else None
    preview = _shows_data_first(bench)
    shown = bench.settings.changed(epochs=0) if preview else bench.settings
    options = {
        "run": dataset and results.payload_of(trained(dataset, shown), board.ranges if board else ()),
        "board": board and _for_player(board, work.clock),
        "message": "Training…" if preview else board.next_step if board and not dataset else "",
        "moment": None if preview or not bench.moment else {"id": bench.moment[0], **asdict(bench.moment[1])},
        "source": _source_line(bench),
        "title": bench.title,
        "note": bench.note,
        "slot": "train",
        "canShare": True,
        "canDragLine": True,
        "canEdit": not bench.hide_controls,
        "canDetail": True,
        "isNetwork": bench.settings.network,
        "actions": _ACTIONS | ({"moved": call(sharing.share_moment)} if work.dialog == "share" else {}),
    }
    mount("player", options)


def dialog(work: Work) -> None:
    dataset = work.bench.dataset
    if dataset is None or not work.dialog:
        show("dialog")
    elif work.dialog == "share":
        show("dialog", share.dialog(work))
    else:
        show("dialog", prediction.dialog(work, trained(dataset, work.bench.settings)))


def _for_player(board: Board, clock: int) -> dict[str, Any]:
    axes = [{"name": name, "range": ends} for name, ends in zip(board.features, board.ranges, strict=True)]
    classes = [class_name(label) for label in board.classes]
    return {
        "id": repr((axes, classes)),
        "seen": clock,
        "points": board.points,
        "classes": classes,
        "axes": axes,
    }


def _shows_data_first(bench: Bench) -> bool:
    """A large table is shown with the starting weights while it is trained for the first time."""
    dataset = bench.dataset
    if dataset is None or dataset.inputs.size <= LARGE or bench.settings.epochs in range(31):
        return False
    return dataset.digest != screen().session.trained


def _source_line(bench: Bench) -> str:
    shown, upload = bench.data, bench.upload
    if isinstance(shown, Example):
        waiting = "Until you upload a file, this is an example. " * (bench.source == "Upload")
        return waiting + (shown.credit and f"Data: {shown.credit}")
    if bench.source == "Upload" and upload and shown:
        plain = f"{counted(len(shown), 'row')} · label “{shown.label}”"
        return f"{upload.name}: {plain if upload.kind == 'experiment' else upload.reading.summary}."
    return ""


def verdict_line(work: Work) -> None:
    """This comes after the player, so that working it out never delays the picture."""
    bench = work.bench
    if (dataset := bench.dataset) is None:
        return show("verdict", _controls_button(bench))
    trace = trained(dataset, bench.settings)
    if _shows_data_first(bench):
        screen().session.trained = dataset.digest
        st.rerun()
    unit = min(work.unit, len(trace.units) - 1)
    findings = results.findings_of(trace, unit)
    diagnosis, verdict = findings.diagnosis, findings.verdict
    proof = narration.proof(verdict, trace.units[unit]) if verdict else []
    whose = f"{trace.units[unit].name} against the rest. " * (len(trace.units) > 1)
    cures = [
        inputs.button(text, call(settings.cure, bench.data_id, changes), primary=not place)
        for place, (text, changes) in enumerate(diagnosis.cures if diagnosis else ())
    ]
    show(
        "verdict",
        say(whose + diagnosis.sentence, "diagnosis")
        if diagnosis
        else say(whose + "".join(proof[:1]), "line"),
        *cures,
        inputs.fold("Why?", *(say(each, "line") for each in proof), kind="menu.upward") if proof else None,
        _controls_button(bench) or inputs.button("Use the model", call(predicting.open_model_dialog)),
    )
    return mount("insight", {"insight": findings.insight}) if findings.insight else None


def detail(work: Work) -> None:
    """Apart from the player's own data, which would otherwise travel again with it."""
    bench = work.bench
    if bench.dataset and bench.settings.network and work.detail is not None:
        trace = trained(bench.dataset, bench.settings)
        mount("detail", {"detail": results.detail_of(trace, min(work.detail, trace.updates))})


def _controls_button(bench: Bench) -> dict[str, Any] | None:
    return inputs.button("Show the controls", call(sharing.show_controls)) if bench.hide_controls else None
