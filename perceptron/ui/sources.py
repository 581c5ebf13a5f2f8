"""Where the data comes from: an example, an upload, or a drawing."""

from functools import cache
from typing import get_args

from .. import tables
from ..library.examples import EXAMPLES, SEEDS, SIZES, Example
from ..work.action import call
from ..work.actions import data
from ..work.bench import Bench, Source
from ..work.board import Board
from . import inputs
from .markup import Child, row, say
from .session import screen
from .shell import link_to


def picker(bench: Bench, *, on_data_page: bool = False) -> list[Child]:
    choice = inputs.radios("Data source", get_args(Source), bench.source, call(data.choose_source))
    if bench.source == "Upload":
        return [say("Data", "heading"), choice, *_upload(bench, on_data_page)]
    return [
        say("Data", "heading"),
        choice,
        *(_drawing(bench) if bench.source == "Draw" else _example(bench.example)),
    ]


def _example(example: Example) -> list[Child]:
    titles = {name: entry["title"] for name, entry in EXAMPLES.items()}
    choice = inputs.select("Example", titles, example.name, call(data.choose_example), named=False)
    if not example.generated:
        return [choice]
    shape = inputs.fold(
        "Size, noise and seed",
        inputs.number_box("Points", example.size, call(data.shape_example, "size"), *SIZES),
        inputs.slider("Noise", example.noise, call(data.shape_noise), (0, 1), 0.05),
        inputs.number_box("Data seed", example.seed, call(data.shape_example, "seed"), *SEEDS),
    )
    return [choice, shape]


def _upload(bench: Bench, on_data_page: bool) -> list[Child]:
    opening = call(data.open_file)
    was_refused = opening in screen().unsaid and screen().unsaid[opening].notice.is_refusal
    paste = inputs.paste_box("Cells copied from a spreadsheet", "Pasted cells", opening)
    parts: list[Child] = [
        inputs.file_box("Spreadsheet or experiment file", opening, [*tables.EXTENSIONS, "json"]),
        row(
            inputs.fold("Paste", paste, kind="menu"),
            inputs.download_button("Template", call(data.save_template)),
        ),
    ]
    if was_refused or (on_data_page and (bench.pending or bench.upload)):
        return parts
    if pending := bench.pending:
        waiting = say(f"{pending.name}: {pending.problem}", "error")
        return [*parts, waiting, link_to("Data", "Choose how it is read")]
    if bench.upload:
        return [*parts, link_to("Data", "Change how it is read")]
    return [
        *parts,
        say("One row per point, and a column for its class. Excel, OpenDocument or csv, up to 25 MB."),
    ]


@cache
def _flat_examples() -> dict[str, str]:
    return {name: entry["title"] for name, entry in EXAMPLES.items() if Board.can_hold(Example(name).dataset)}


def _drawing(bench: Bench) -> list[Child]:
    own = {data.OWN_TABLE: bench.upload.name} if bench.upload and Board.can_hold(bench.upload.dataset) else {}
    starts = own | _flat_examples() | {data.EMPTY: "An empty board"}
    return [
        inputs.select(
            "Start from", starts, None, call(data.start_drawing), named=False, placeholder="Start from…"
        ),
        inputs.download_button("Save as a spreadsheet", call(data.save_drawing)),
    ]
