"""What a sheet's XML says beside its values: hidden rows and columns, and in ods the merged cells."""

import html
import re
from dataclasses import dataclass, field

Span = tuple[int, int]  # the first and the last, counted from 1
Merge = tuple[tuple[int, int], tuple[int, int]]  # two corners as (row, column), counted from 0

_ATTRIBUTE = re.compile(rb"""\s(?:[\w.-]+:)?([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_XLSX_TAG = re.compile(rb"<(?:\w+:)?(row|col)(?=[\s/>])([^<>]*)>")
_XLSX_HIDING = re.compile(rb"""hidden=["'][1t]| (?:ht|width)=["']0["']""")
_ODS_TAG = re.compile(
    rb"<table:(table|table-column|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>"
)


@dataclass
class Markup:
    hidden_rows: list[Span] = field(default_factory=list)
    hidden_columns: list[Span] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)


def xlsx_markup(xml: bytes) -> Markup:
    markup, row = Markup(), 0
    for tag in _XLSX_TAG.finditer(xml) if _XLSX_HIDING.search(xml) else ():
        given = _attributes(tag[2])
        hidden = given.get("hidden") in ("1", "true") or "0" in (given.get("ht"), given.get("width"))
        if tag[1] == b"row":
            row = int(given.get("r", row + 1))
            markup.hidden_rows += [(row, row)] * hidden
        elif tag[1] == b"col" and hidden:
            markup.hidden_columns.append((int(given["min"]), int(given["max"])))
    return markup


def ods_markup(xml: bytes, sheet: str) -> Markup:
    markup, inside = Markup(), False
    rows = columns = cell = 0
    for tag in _ODS_TAG.finditer(xml) if b":visibility" in xml or b"rows-spanned" in xml else ():
        given = _attributes(tag[2]) if tag[1] == b"table" or inside else {}
        hidden = given.get("visibility", "visible") != "visible"
        across = int(given.get("number-columns-repeated", 1))
        if tag[1] == b"table":
            inside = html.unescape(given.get("name", "")) == sheet
        elif not inside:
            continue
        elif tag[1] == b"table-column":
            markup.hidden_columns += [(columns + 1, columns + across)] * hidden
            columns += across
        elif tag[1] == b"table-row":
            down = int(given.get("number-rows-repeated", 1))
            markup.hidden_rows += [(rows + 1, rows + down)] * hidden
            rows, cell = rows + down, 0
        else:
            if (spanned := int(given.get("number-rows-spanned", 1))) > 1:
                markup.merges.append(((rows - 1, cell), (rows + spanned - 2, cell)))
            cell += across
    return markup


def _attributes(xml: bytes) -> dict[str, str]:
    return {
        name.decode(): (one or other).decode(errors="replace") for name, one, other in _ATTRIBUTE.findall(xml)
    }
