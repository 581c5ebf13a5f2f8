"""Comment lines in a text file."""

import re
from collections.abc import Callable
from statistics import mode

from .columns import is_gap
from .numerals import is_number

MARKED = re.compile(r"^ *(?:[#%!]+|//+|/\*+|\*/|(?:--+|\*+)(?= +[^\W\d])|;+(?=[^;\n]*$))(.*)", re.MULTILINE)
_AFTER_NUMBERS = re.compile(r'^( *[-+.\d][^#/"\n]*[^\s,;|]) +(?:#|//) .*', re.MULTILINE)


def without_comments(
    text: str, plain: list[str], split: Callable[[str], list[str]], *, by_blanks: bool
) -> tuple[str, list[int]]:
    """The text with its comments blanked, and the line numbers of those among the rows.

    `plain` has the first lines with no comment mark. A marked line stays if it can be a row or the header.
    """
    if " # " in text or " // " in text:
        text = _AFTER_NUMBERS.sub(r"\1", text)
    if not MARKED.search(text) or len(plain) < 2:
        return text, []
    width = mode(len(split(line)) for line in plain)
    lines, among_rows = text.split("\n"), []
    first = next(index for index, line in enumerate(lines) if line.strip() and not MARKED.match(line))
    header = max((index for index in range(first) if re.search(r"\w", lines[index])), default=None)
    has_header = not any(map(is_number, split(lines[first])))
    in_quotes = False
    for index, line in enumerate(lines):
        marked = None if in_quotes else MARKED.match(line)
        if marked and len(cells := split(line)) == width:
            spaced = by_blanks or marked[1].startswith(" ")
            if index == header and not (by_blanks and has_header):
                lines[index] = marked[1] if by_blanks else line
                marked = None
            elif not spaced or is_gap(line.split()[0] if by_blanks else cells[0]):
                marked = None  # such as #7 or #N/A
        if marked:
            lines[index] = ""
            among_rows += [index + 1] * (index > first)
        elif line.count('"') % 2:
            in_quotes = not in_quotes
    return "\n".join(lines), among_rows
