"""Correcting how a table is read, and editing its cells."""

import csv
import io
from dataclasses import replace
from typing import Any

import msgspec

from ... import tables
from ...core.errors import InputError
from ..action import Notice, Result, action, on_bench, whole_number
from ..bench import Bench
from ..state import Work
from ..upload import ABOUT_COLUMNS, File, Upload

MOST_EDITS = 20_000
_GUESSED_ANEW = {  # after each choice
    "sheet": ("class_per_sheet", "turn", "header", "label_sheet", *ABOUT_COLUMNS),
    "class_per_sheet": ("sheet", "header", "label_sheet", *ABOUT_COLUMNS),
    "turn": ("header", *ABOUT_COLUMNS),
    **dict.fromkeys(("header", "encoding", "label_sheet", "label"), ABOUT_COLUMNS),
    "include_hidden": ("features",),
    "classes": ("positive",),
    "task": ("classes", "positive"),
    "label_columns": ("label", "features"),
}


def table_in_view(bench: Bench, clock: int = 0) -> Upload | None:
    """The Data page's table. An example or a drawing is shown as a copy, which a change makes real."""
    if bench.source == "Upload" and (own := bench.pending or bench.upload):
        return own
    name = "Drawn points" if bench.source == "Draw" else bench.example.title
    return Upload.of_dataset(clock, f"{name} (copy)", bench.dataset) if bench.dataset else None


def view_id(upload: Upload) -> str:
    """An action names its table, so that a click on a page that is about to change can't hit the next one."""
    return upload.digest[:12]


def _subject(work: Work, table_id: str) -> Upload:
    upload = table_in_view(work.bench, work.clock)
    if upload is None or view_id(upload) != table_id:
        raise InputError("That change was for a table that is no longer in use, so it was not made.")
    return upload


def _with(work: Work, upload: Upload) -> Result:
    old, new = work.bench, work.bench.with_table(upload)
    if upload.origin == work.clock and not upload.problem:  # a copy is still the same data
        same_columns = old.dataset and old.dataset.features == upload.dataset.features
        new = replace(new, title=old.title, note=old.note, tuning=old.tuning if same_columns else new.tuning)
    if old.source == "Draw":
        return replace(work, bench=new), Notice(
            "This is now a copy, under Upload. Your drawing is still under Draw."
        )
    return replace(work, bench=new)


@action("change how the table is read")
def choose_reading(work: Work, table_id: str, name: str, value: Any) -> Result:
    upload = _subject(work, table_id)
    if name == "header":
        value = whole_number(value, "The header row", 0, 2**20)
    if name in ("features", "classes", "label_columns"):
        value = _ticked(upload, name, *msgspec.convert(value, tuple[str, bool]))
    if name in ("features", "classes", "positive", "task", "label_columns"):
        upload = upload.settled()
    if name == "label_columns" and not value:
        raise InputError("Keep at least one number to predict.")
    return _with(work, upload.read_with(dict.fromkeys(_GUESSED_ANEW.get(name, ())) | {name: value}))


@action("answer a question about the table")
def answer_question(work: Work, table_id: str, changes: dict[str, Any]) -> Result:
    return _with(work, _subject(work, table_id).read_with(changes))


@action("open a file of labels")
def open_labels(work: Work, table_id: str, file: File) -> Result:
    upload = _labelled(_subject(work, table_id), file)
    try:
        _ = upload.table
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None
    return _with(work, upload)


@action("drop the file of labels")
def drop_labels(work: Work, table_id: str) -> Result:
    return _with(work, _labelled(_subject(work, table_id), None))


def _labelled(upload: Upload, labels: File | None) -> Upload:
    return replace(upload, labels=labels).read_with(dict.fromkeys(("label_sheet", *ABOUT_COLUMNS)))


def all_classes(upload: Upload) -> tuple[str, ...]:
    """Also of a refused table, whose fault may be the choice of classes itself."""
    if upload.problem:
        upload = replace(upload, choices=replace(upload.choices, classes=None, positive=None))
    return () if upload.problem else upload.reading.all_classes


def _ticked(upload: Upload, name: str, choice: str, ticked: bool) -> tuple[str, ...]:
    offered = all_classes(upload) if name == "classes" else upload.table.names
    shown = upload.choices if upload.problem else upload.reading.choices
    now = [shown.label] if name == "label_columns" and shown.label else getattr(shown, name)
    now = (offered if name == "classes" else ()) if now is None else now
    return tuple(each for each in offered if (ticked if each == choice else each in now))


@action("edit the table")
def edit_cell(work: Work, table_id: str, sheet: str, row: int, column: int, text: str) -> Result:
    """Text with tabs or line breaks was copied from a spreadsheet, and fills the cells from here on."""
    upload = _subject(work, table_id)
    table = upload.table
    lines = list(csv.reader(io.StringIO(text), "excel-tab")) if {*text} & {*"\t\n"} else [[text]]
    places = [each.place for each in table.columns]
    places = places[places.index(column) :] if column in places else [column]
    if max(map(len, lines), default=0) > len(places):
        raise InputError("These cells are wider than the table. Use Paste, under Upload, for a new table.")
    below = table.row_numbers[table.row_numbers > row][: len(lines)].tolist()
    added = max(row + 1, table.next_row)
    rows = [row, *below, *range(added, added + len(lines))]
    cells = [
        (number, place, cell)
        for number, line in zip(rows, lines, strict=False)
        for place, cell in zip(places, line, strict=False)
    ]
    return _edited(work, upload, [tables.Edit(sheet, *cell) for cell in cells])


@action("delete a row")
def delete_row(work: Work, table_id: str, sheet: str, row: int) -> Result:
    upload = _subject(work, table_id)
    return _edited(work, upload, [tables.Edit(sheet, row, each.place, "") for each in upload.table.columns])


def _edited(work: Work, upload: Upload, edits: list[tables.Edit]) -> Result:
    latest = {(each.sheet, each.row, each.column): each for each in (*upload.edits, *edits)}
    if len(latest) > MOST_EDITS:
        raise InputError(f"At most {MOST_EDITS:,} cells can be changed here. Change the file itself.")
    upload = replace(upload.settled(), edits=tuple(latest.values()))
    _ = upload.table  # a number that can be read in two ways is refused here
    return _with(work, upload)


@action("start a new table")
def type_new_table(work: Work) -> Work:
    return replace(work, bench=work.bench.with_table(Upload.to_type_in(work.clock)), first_row=0)


@action("go back to the data in use")
def drop_pending(work: Work) -> Work:
    return on_bench(work, pending=None)


@action()
def turn_to(work: Work, first_row: int) -> Work:
    return replace(work, first_row=max(0, first_row))


@action()
def plot_column(work: Work, shown: tuple[str, ...], tick: tuple[str, bool]) -> Work:
    name, ticked = tick
    others = tuple(each for each in (shown if work.plotted is None else work.plotted) if each != name)
    return replace(work, plotted=others + (name,) * ticked)
