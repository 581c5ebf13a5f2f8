"""The Data page's sidebar: every guess about a table, and the way to change it."""

from collections.abc import Callable, Iterator
from functools import partial

from .. import tables
from ..work.action import call
from ..work.actions import table as actions
from ..work.bench import Bench
from ..work.upload import Upload
from . import inputs
from .markup import Child, say

Choosing = Callable[[str], str]  # from a field of `Choices` to the action that sets it


def panel(bench: Bench) -> Iterator[Child]:
    upload = actions.table_in_view(bench)
    if upload is None or not upload.file.parcel.content:
        return
    choosing, table = partial(call, actions.choose_reading, actions.view_id(upload)), upload.table_if_any
    yield say("How it is read", "heading")
    if upload.kind == "file":
        yield from _of_the_file(upload, table, choosing)
    if table is not None:
        yield from _of_the_columns(upload, table, choosing)
    if upload.kind == "file":
        yield from _of_the_layout(upload, table, choosing)


def _of_the_file(upload: Upload, table: tables.Table | None, choosing: Choosing) -> Iterator[Child]:
    given, read = upload.choices, table or upload.choices
    if len(upload.sheets) > 1:
        yield inputs.select("Sheet", upload.sheets, read.sheet, choosing("sheet"), placeholder="All of them")
    header = "" if read.header is None else read.header
    yield inputs.number_box("Header row (0 for none)", header, choosing("header"), 0)
    if given.encoding or not (upload.file.parcel.content.isascii() or read.encoding is None):
        encodings = {str(read.encoding): read.encoding} | tables.ENCODINGS
        yield inputs.select(
            "Encoding" if given.encoding else "Encoding (a guess)",
            encodings,
            read.encoding,
            choosing("encoding"),
        )
    if table and (given.decimal or any("decimal" in guess for guess in table.guesses)):
        marks = {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
        yield inputs.select("Decimal mark", marks, table.decimal, choosing("decimal"))
    if given.include_hidden or (table and (table.hidden_rows or table.hidden_columns)):
        yield inputs.tick("Include hidden rows and columns", given.include_hidden, choosing("include_hidden"))


def _of_the_columns(upload: Upload, table: tables.Table, choosing: Choosing) -> Iterator[Child]:
    shown = upload.choices if upload.problem else upload.reading.choices
    label = [shown.label] if shown.label else shown.label_columns or ()
    several = ", ".join(label) or "Choose…"
    numeric = [column.name for column in table.columns if column.numeric]
    if shown.task == "regress":
        yield inputs.ticks("Numbers to predict", numeric, label, choosing("label_columns"))
    else:
        yield inputs.select("Label", table.names, shown.label, choosing("label"), placeholder=several)
    if shown.task == "regress" or shown.label in numeric:
        tasks = {"classify": "Classes", "regress": "Numbers"}
        yield inputs.radios("The label holds", tasks, shown.task or "classify", choosing("task"))
    if label:
        others = [name for name in table.names if name not in label]
        yield inputs.ticks("Features", others, shown.features or (), choosing("features"))
    classes = actions.all_classes(upload)
    in_use = [name for name in classes if shown.classes is None or name in shown.classes]
    if len(classes) > 2:
        yield inputs.ticks("Classes in use", classes, in_use, choosing("classes"))
    if len(in_use) == 2:
        yield inputs.select("Positive class", in_use, shown.positive, choosing("positive"))


def _of_the_layout(upload: Upload, table: tables.Table | None, choosing: Choosing) -> Iterator[Child]:
    given, name = upload.choices, actions.view_id(upload)
    parts: list[Child] = [
        inputs.tick("One example per column", table.turned if table else bool(given.turn), choosing("turn"))
    ]
    if len(upload.sheets) > 1:
        per_sheet = bool(table.class_sheets if table else given.class_per_sheet)
        parts.append(inputs.tick("One class per sheet", per_sheet, choosing("class_per_sheet")))
        sheets = {"": "None"} | {sheet: sheet for sheet in upload.sheets}
        chosen = (table or given).label_sheet or ""
        parts.append(
            None
            if upload.labels
            else inputs.select("Sheet of labels", sheets, chosen, choosing("label_sheet"))
        )
    if upload.labels:
        parts.append(inputs.button(f"Stop using {upload.labels.name[:40]}", call(actions.drop_labels, name)))
    else:
        parts.append(say("Labels in a second file, row by row:"))
        parts.append(inputs.file_box("File of labels", call(actions.open_labels, name), tables.EXTENSIONS))
    yield from parts if upload.problem else [inputs.fold("Other layouts", *parts)]
