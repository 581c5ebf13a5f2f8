"""Comment lines in a text file."""

import re
from collections.abc import Callable
from statistics import mode

from .columns import is_gap
from .grid import check_span
from .numerals import is_number

MARKED = re.compile(r"^ *(?:[#%!]+|//+|/\*+|\*/|(?:--+|\*+|;+)(?= )|;+(?=[^;\n]*$))(.*)", re.MULTILINE)
_AFTER_NUMBERS = re.compile(r'^( *[-+.\d][^#/"\n]*[^\s,;|]) +(?:#|//) .*', re.MULTILINE)


def are_comments(text: str, plain: list[str]) -> bool:
    """False where the marked lines are the table itself, as when its rows start with #1, #2 and so on."""
    if len(plain) < 2:
        return False
    below = text.partition(f"{plain[0]}\n")[2]
    return sum(bool(re.search(r"\d\W+\w", line)) for line in plain) > 2 or len(MARKED.findall(below)) <= len(
        plain
    )


def without_comments(
    text: str, plain: list[str], split: Callable[[str], list[str]], *, by_blanks: bool
) -> tuple[str, list[int]]:
    """The text with its comments blanked, and the line numbers of those among the rows.

    `plain` has the first lines with no comment mark. A marked line stays if it can be a row or the header.
    """
    if " # " in text or " // " in text:
        text = _AFTER_NUMBERS.sub(r"\1", text)
    if not MARKED.search(text):
        return text, []
    check_span(len(MARKED.findall(text)), 1)
    width = mode(len(split(line)) for line in plain)
    lines, among_rows = text.split("\n"), []
    fitting = (i for i, line in enumerate(lines) if not MARKED.match(line) and len(split(line)) == width)
    first = next(fitting, 0)
    header = max((index for index in range(first) if re.search(r"\w", lines[index])), default=None)
    has_numbers = [any(map(is_number, split(line))) for line in (lines[first], plain[-1])]
    has_header = not has_numbers[0] and (by_blanks or has_numbers[1])
    in_quotes = False
    for index, line in enumerate(lines):
        marked = None if in_quotes else MARKED.match(line)
        if marked and len(cells := split(line)) == width:
            spaced = by_blanks or marked[1].startswith(" ")
            if index == header and not has_header and not any(map(is_number, cells[1:])):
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
