"""Text formats that are not plain tables: ARFF, libsvm, and examples that take several lines."""

import re
from dataclasses import replace

import numpy as np

from ..core.arrays import Ints
from ..core.errors import InputError
from .grid import Cell, Grid, check_span, grid_of_rows
from .words import tidy

_ARFF = re.compile(r"^\s{0,9}@relation\b", re.IGNORECASE | re.MULTILINE)
_ARFF_DATA = re.compile(r"^[ \t]*@data\b.*", re.IGNORECASE | re.MULTILINE)
_ARFF_ATTRIBUTE = re.compile(r"""\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)""", re.IGNORECASE)
_NUMBER = r"[-+]?[\d.]++(?:[eE][-+]?\d+)?"
_LIBSVM = re.compile(rf"\s*{_NUMBER}(?:\s+qid:\d+)?(?:\s+\d{{1,9}}:{_NUMBER})*\s*")
_MOST_LINES = 40  # of one example
_MOST_COUNTS = 4  # lines before the first example


def read_arff(text: str) -> Grid | None:
    if "@" not in text or not _ARFF.search(text) or not (start := _ARFF_DATA.search(text)):
        return None
    import arff  # type: ignore[import-untyped]

    head, body = text[: start.start()].split("\n"), text[start.end() :].split("\n")
    numbers = [
        n for n, line in enumerate(body, len(head)) if line.strip() and not line.lstrip().startswith("%")
    ]
    declared = [match for line in head if (match := _ARFF_ATTRIBUTE.match(line))]
    check_span(len(numbers), len(declared))
    # The library knows no dates and rounds "integer" down, so it is asked only for text.
    # A sparse row needs the true types, for the values that it leaves out.
    sparse = any(line.lstrip().startswith("{") for line in body)
    types = [("real", match[2])[match[2].startswith("{")] if sparse else "string" for match in declared]
    attributes = [f"@attribute {match[1]} {kind}" for match, kind in zip(declared, types, strict=True)]
    padding = [""] * (len(head) - len(attributes) - 2)  # so that the library's line numbers are the file's
    try:
        loaded = arff.load(["@relation data", *attributes, *padding, "@data", *map(_with_commas, body[1:])])
    except (arff.ArffException, ValueError, IndexError, TypeError) as error:
        line = getattr(error, "line", -1)
        where = f"Line {line:,} of this ARFF file" if line > 0 else "This ARFF file"
        raise InputError(f"{where} doesn't fit its @attribute lines.") from None
    rows = (["?" if cell is None else cell for cell in row] for row in loaded["data"])
    names = tuple(tidy(name) for name, _ in loaded["attributes"])
    return replace(grid_of_rows(dict(zip(numbers, rows, strict=False))), names=names, separator=",")


def _with_commas(line: str) -> str:
    """Weka also takes blanks between values, and a comma after the last."""
    if "," in line or line.lstrip().startswith(("%", "{")):
        return line.rstrip(", \t")
    return ",".join(re.findall(r"""'[^']*'|"[^"]*"|\S+""", line))


def read_libsvm(text: str) -> Grid | None:
    """Each line has a label, then index:value for the values that are not 0."""
    first = [line for each in text[:50_000].split("\n")[:20] if (line := each.partition("#")[0]).strip()]
    pairs = [re.findall(r"(\d+):", line) for line in first]
    like_times = all(re.fullmatch(r"\s*\S+\s+\d\d?:[0-5]\d\s*", line) for line in first)
    if not any(pairs) or like_times or not all(map(_LIBSVM.fullmatch, first[:-1] or first)):
        return None
    labels, values = {}, {}
    for number, line in enumerate(text.split("\n"), 1):
        if cells := (line := line.partition("#")[0]).split():
            if not _LIBSVM.fullmatch(line):
                raise InputError(f"Line {number:,} of this libsvm file is not a label and index:value pairs.")
            labels[number] = cells[0]
            check_span(len(labels), len(cells))
            entries = (cell.split(":") for cell in cells[1:])
            values[number] = {int(index): value for index, value in entries if index != "qid"}
    used = {index for row in values.values() for index in row}
    indices = range(min(1, *used), max(used) + 1)
    check_span(len(labels), len(indices))
    rows: dict[int, list[Cell]] = {
        n: [*(row.get(i, "0") for i in indices), labels[n]] for n, row in values.items()
    }
    return replace(grid_of_rows(rows), names=(*(f"x{index}" for index in indices), "label"), separator=",")


def with_examples_joined(grid: Grid) -> Grid:
    """Where each example has lines of inputs and a shorter line for its label, each becomes one row."""
    lengths = grid.lengths
    if len(lengths) > 2 and lengths[0] == 3:  # FANN starts with the counts of examples, inputs and outputs
        fann = [(len(lengths) - 1) / 2, *lengths[1:3].tolist()]
        if grid.cells[0, :3].tolist() == [f"{count:.0f}" for count in fann] and _repeats(lengths[1:], 2):
            return _joined(grid, start=1, period=2, label=1)
    if len(np.unique(lengths[_MOST_COUNTS:])) != 2:
        return grid
    for period in range(2, _MOST_LINES + 1):
        for start in range(len(lengths) % period, _MOST_COUNTS + 1, period):
            if not _repeats(lengths[start:], period):
                continue
            shape = lengths[start : start + period]
            short = np.flatnonzero(shape < shape.max()).tolist()
            counted = str((len(lengths) - start) // period) in grid.cells[:start]
            if short in ([0], [period - 1]) and (counted or (not start and 2 * shape.min() <= shape.max())):
                return _joined(grid, start, period, short[0])
    return grid


def _repeats(lengths: Ints, period: int) -> bool:
    whole = len(lengths) % period == 0 and len(lengths) >= 3 * period
    return whole and bool((lengths[period:] == lengths[:-period]).all())


def _joined(grid: Grid, start: int, period: int, label: int) -> Grid:
    """`label` is the label's line within an example."""
    lines = [start + line for line in (*(line for line in range(period) if line != label), label)]
    cells = np.hstack([grid.cells[line::period, : grid.lengths[line]] for line in lines])
    outputs = int(grid.lengths[start + label])
    names = [f"x{j + 1}" for j in range(cells.shape[1] - outputs)]
    names += ["label"] if outputs == 1 else [f"y{j + 1}" for j in range(outputs)]
    rows = dict(zip(grid.row_numbers[start::period].tolist(), cells.tolist(), strict=True))
    return replace(grid_of_rows(rows), names=tuple(names), separator=grid.separator)
