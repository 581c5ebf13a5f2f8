"""Text files and pasted cells: finding the separator and splitting the lines."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from ..core.errors import InputError
from .comments import MARKED, are_comments, without_comments
from .grid import MAX_LINES, MAX_SPAN, TOO_LARGE, TOP_ROWS, Grid, make_grid
from .numerals import is_number

WIDE_BLANKS = "  "  # columns lined up with spaces, whose cells may hold single ones
SEPARATORS = ("\t", ";", "|", WIDE_BLANKS, " ", ",")  # the earlier wins a tie
_BLANK_SEPARATED = {
    WIDE_BLANKS: re.compile(r'"([^"]*)"|([^ \t]+(?: [^ \t]+)*)'),
    " ": re.compile(r'"([^"]*)"|([^ \t]+)'),
}
_SAMPLE_SIZE = 50_000  # characters
_LONGEST_LINE = 1_000_000


def split_text(text: str) -> Grid:
    if re.match(r"""\s*(<[!?a-zA-Z][^\n]*>|[\[{]\s*[\[{"']|%PDF|\{\\rtf)""", text[:1000]):
        raise InputError("This file holds a web page, a document or code. Save the table as .xlsx or .csv.")
    top = text[: 20 * _SAMPLE_SIZE]
    plain = _sample(MARKED.sub("", top))
    commented = are_comments(top, plain)
    sample = plain if commented else _sample(text)
    separator = max(SEPARATORS, key=lambda separator: _fit(sample, separator))
    if not _fit(sample, separator):
        separator = "\t"  # one column
    open_end = not text.endswith("\n")
    comments: list[int] = []
    if commented:
        text, comments = without_comments(
            text,
            plain,
            lambda line: next(_split([line], separator), []),
            by_blanks=separator in _BLANK_SEPARATED,
        )
    cells: list[str] = []
    lengths, row_numbers, broken = [], [], {}
    has_quotes = '"' in text
    for number, row in enumerate(_split(_lines(text), separator), 1):
        if any(row):
            cells += row
            lengths.append(len(row))
            row_numbers.append(number)
            if len(lengths) > MAX_LINES or len(cells) > MAX_SPAN:
                raise InputError(TOO_LARGE)
            if has_quotes and (rest := "".join(row).partition("\n")[2]):
                broken[number] = rest.count(separator)
    for number, swallowed in broken.items():  # a quotation mark left open swallows the rows after it
        if swallowed >= max(lengths[len(lengths) // 2] - 1, 1):
            raise InputError(f'Row {number} opens a quotation mark (") and does not close it.')
    grid = make_grid(cells, lengths, row_numbers, separator[0], open_end=open_end)
    return replace(grid, comments=tuple(comments))


def _sample(text: str) -> list[str]:
    return list(islice(filter(str.strip, text.lstrip("\n")[:_SAMPLE_SIZE].split("\n")), 2 * TOP_ROWS))


def _lines(text: str) -> Iterator[str]:
    for line in io.StringIO(text):
        if len(line) > _LONGEST_LINE:
            raise InputError(TOO_LARGE)
        yield line


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if pattern := _BLANK_SEPARATED.get(separator):
        for line in lines:
            yield [inside or bare for inside, bare in pattern.findall(line.lstrip("#% ").rstrip(",; \t\n"))]
        return
    if separator != ";":
        lines = (line.rstrip(";\n") + "\n" for line in lines)
    try:
        yield from csv.reader(lines, delimiter=separator, skipinitialspace=True)
    except csv.Error:
        raise InputError('One cell is far too long. Look for a quotation mark (") left open.') from None


def _fit(lines: list[str], separator: str) -> int:
    """How many lines this separator splits cleanly into the same number of cells."""
    rows = (row for line in lines for row in _split([line], separator))
    widths = Counter(
        len(row)
        for row in rows
        if len(row) - row.count("") > 1 and not any(_is_glued(cell, separator) for cell in row[:20])
    )
    return max(widths.values(), default=0)


def _is_glued(cell: str, separator: str) -> bool:
    """Whether a cell looks like several, left together by the wrong separator."""
    if is_number(cell):
        return separator in _BLANK_SEPARATED and "," in (cell[0], cell[-1])
    if separator in _BLANK_SEPARATED and re.search("[,;|]", cell):
        return True
    pieces = re.split(r"[\s;|]+", cell.strip())
    return len(pieces) > 1 and all(map(is_number, pieces[:2]))
