"""The editable table, a page of rows at a time."""

from .. import tables
from ..work.action import call
from ..work.actions.table import delete_row, edit_cell, turn_to, view_id
from ..work.upload import Upload
from . import inputs
from .markup import Child, Node, row, say, tag

CELLS_ON_A_PAGE = 600
FEWEST_ROWS, MOST_ROWS = 5, 50
SPARE_ROWS = 8  # so that quick typing never runs out of rows before the server answers


def editor(upload: Upload, table: tables.Table, first_row: int) -> list[Child]:
    size = max(FEWEST_ROWS, min(MOST_ROWS, CELLS_ON_A_PAGE // len(table.columns)))
    start = min(first_row, len(table) - 1) // size * size
    typed = min(len({edit.row for edit in upload.edits}), 10 * size)  # so that typing doesn't turn the page
    stop = len(table) if len(table) - typed < start + 2 * size else start + size
    columns, name = table.columns, view_id(upload)
    refusals: list[Child] = []

    def cell(number: int, column: tables.Column, text: str) -> Node:
        action = call(edit_cell, name, table.sheet, number, column.place)
        refusals.append(refused := inputs.refusal(action))
        box = inputs.box(
            text, action, f"{column.name}, row {number}", data_mark="wrong" * bool(refused), size=8
        )
        return tag("td", box, key=column.place)

    def line(number: int, texts: tuple[str, ...]) -> Node:
        action = call(delete_row, name, table.sheet, number)
        delete = tag(
            "button.close",
            "×",
            type="button",
            tabindex=-1,
            data_action=action,
            aria_label=f"Delete row {number}",
        )
        cells = (cell(number, column, text) for column, text in zip(columns, texts, strict=True))
        return tag(
            "tr",
            tag("th", str(number), scope="row"),
            *cells,
            tag("td", delete if any(texts) else None),
            key=number,
        )

    texts = zip(*(column.texts(start, stop) for column in columns), strict=True)
    shown = dict(zip(table.row_numbers[start:stop].tolist(), texts, strict=True))
    if stop == len(table):
        shown |= dict.fromkeys(range(table.next_row, table.next_row + SPARE_ROWS), ("",) * len(columns))
    head = tag(
        "tr",
        tag("th", "row"),
        *(tag("th", each.name, scope="col", title=each.name) for each in columns),
        tag("td"),
    )
    body = tag("tbody", *(line(*each) for each in shown.items()))
    return [
        tag("div.cells", tag("table", tag("thead", head), body), data_testid="cells"),
        *refusals,
        _pager(start, stop, size, len(table)) if start or stop < len(table) else None,
        say("Type in any cell, or in the empty rows at the end. Your own file stays as it is."),
    ]


def _pager(start: int, stop: int, size: int, rows: int) -> Node:
    turns = {"First": 0, "Earlier": max(0, start - size), "Later": min(stop, rows - 1), "Last": rows - 1}
    buttons = [
        tag("button.button", text, type="button", data_action=call(turn_to, to), data_repeats=True, key=text)
        for text, to in turns.items()
    ]
    return row(*buttons[:2], say(f"{start + 1:,} to {stop:,} of {rows:,}"), *buttons[2:])
