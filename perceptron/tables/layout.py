"""Cutting the table out of a sheet: its names, its rows of data, and what is neither."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ..core.arrays import Bools, Ints
from ..core.errors import InputError
from .columns import category_key, shown
from .grid import Cell, Cells, Grid
from .header import Top
from .numerals import is_number
from .words import counted


@dataclass(frozen=True, order=True)
class Skipped:
    row: int  # its number in the file
    reason: str
    example: bool = field(default=False, compare=False)  # it is a row of data, though hidden or broken
    cells: Mapping[int, Cell] = field(default_factory=dict, compare=False, repr=False)  # by place


@dataclass(frozen=True, eq=False)
class Layout:
    header: int
    names: list[str]  # "" where a column has none
    cells: Cells
    row_numbers: Ints
    places: Ints
    skipped: tuple[Skipped, ...] = ()
    guesses: tuple[str, ...] = ()
    asides: frozenset[int] = frozenset()  # columns of another table
    units: Skipped | None = None

    def without(self, faults: Mapping[int, str], examples: Container[int] = ()) -> "Layout":
        """Skips these rows, given by index, each for its reason."""
        more = (
            Skipped(int(self.row_numbers[i]), why, i in examples, _by_place(self.places, self.cells[i]))
            for i, why in faults.items()
        )
        skipped = sorted([*self.skipped, *more])
        if len(faults) == len(self.cells):
            raise InputError(f"No row of data is left. Row {skipped[0].row} is skipped: {skipped[0].reason}.")
        kept = np.delete(np.arange(len(self.cells)), list(faults))
        return replace(
            self, cells=self.cells[kept], row_numbers=self.row_numbers[kept], skipped=tuple(skipped)
        )


def find_layout(grid: Grid, header: int | None) -> Layout:
    if grid.names:
        return Layout(0, list(grid.names), grid.cells, grid.row_numbers, grid.places)
    top = Top(grid)
    index = top.header() if header is None else _header_index(grid, header)
    start = top.first_data(index)
    cells, row_numbers = grid.cells[start:], grid.row_numbers[start:]
    if not len(cells):
        raise InputError("The table has a row of names, but no rows of data below it.")
    names = [""] * cells.shape[1] if index is None else top.names(index, start)

    faults: dict[int, str] = {}
    if grid.separator:
        usual = int(np.bincount(grid.lengths[start:]).argmax())
        if index is not None:
            names = _align(names, grid, index, cells, usual)
        faults |= _uneven_rows(grid, start, usual, names)
    broken = set(faults)
    if index is not None:
        first = int(np.argmax(grid.cells[index] != ""))
        alike = np.flatnonzero(cells[:, first] == grid.cells[index, first])
        repeats = alike[(cells[alike] == grid.cells[index]).all(axis=1)]
        faults |= dict.fromkeys(repeats.tolist(), "it repeats the header")
    if grid.open_end and _is_cut_short(cells, grid.lengths[-1]):
        faults[len(cells) - 1] = "the file seems to be cut off in the middle of it"
        broken.add(len(cells) - 1)

    layout = Layout(
        header=0 if index is None else int(grid.row_numbers[index]),
        names=[re.sub(r"^(#+|%%+|//+|!) (?=\w)", "", names[0]), *names[1:]],
        cells=cells,
        row_numbers=row_numbers,
        places=grid.places,
        skipped=tuple(Skipped(row, "it is a comment") for row in grid.comments if row > row_numbers[0]),
        guesses=_guesses(grid, index, start, names),
    )
    if index is not None and start > index + 1 and layout.guesses[-1].startswith("units"):
        units = _by_place(grid.places, grid.cells[start - 1])
        layout = replace(
            layout, units=Skipped(int(grid.row_numbers[start - 1]), "it holds no numbers", cells=units)
        )
    return _without_empty_columns(layout.without(faults, broken) if faults else layout)


def _by_place(places: Ints, row: Cells) -> dict[int, Cell]:
    return {place: cell for place, cell in zip(places.tolist(), row.tolist(), strict=True) if cell != ""}


def _guesses(grid: Grid, header: int | None, start: int, names: list[str]) -> tuple[str, ...]:
    if header is None:
        return ("no header",)
    first, last = grid.row_numbers[[header, start - 1]]
    if first == last:
        return (f"header in row {first}",)
    if set(names) - {"", *map(shown, grid.cells[header])}:
        return (f"header in rows {first} and {last}",)
    return f"header in row {first}", f"units in row {last}"


def _without_empty_columns(layout: Layout) -> Layout:
    names, cells = layout.names, layout.cells
    columns = [j for j, name in enumerate(names) if name or any(map(shown, cells[:, j]))]
    if not columns:
        raise InputError("The table is empty.")
    if len(columns) == len(names):
        return layout
    asides = frozenset(map(columns.index, _asides(names, cells, columns)))
    return replace(
        layout,
        names=[names[j] for j in columns],
        cells=cells[:, columns],
        places=layout.places[columns],
        asides=asides,
    )


def _header_index(grid: Grid, header: int) -> int | None:
    if header == 0:
        return None
    if header not in grid.row_numbers.tolist():
        first, last = grid.row_numbers[[0, -1]]
        raise InputError(
            f"Row {header} is empty, so it can't be the header. "
            f"Choose a row from {first} to {last:,}, or 0 for no header."
        )
    return int(np.searchsorted(grid.row_numbers, header))


def _reach(row: Cells | list[str]) -> int:
    """The count of cells up to the last one that holds something."""
    return max((j + 1 for j, cell in enumerate(row) if shown(cell)), default=0)


def _align(names: list[str], grid: Grid, index: int, cells: Cells, usual: int) -> list[str]:
    """In a text file, a header of another length than the rows would put names on the wrong columns."""
    named = int(grid.lengths[index])
    filled = int(np.median([_reach(row) for row in cells[:50]]))
    if filled <= named and (grid.separator != " " or named <= usual):
        return names
    first = cells[:50, 0].tolist()
    counts_up = first == [str(row + 1) for row in range(len(first))]
    if (
        filled == named + 1
        and len(set(first)) == len(first)
        and (counts_up or not any(map(is_number, first)))
    ):
        return ["", *names[:-1]]  # R gives no name to its column of row names
    hint = {
        ",": "If commas are also decimal marks here, save the file with semicolons between the columns.",
        " ": "Spaces separate the columns here, so a name or a value can't hold one.",
    }.get(grid.separator or "", "Give each column a name.")
    raise InputError(
        f"Row {grid.row_numbers[index]} names {counted(named, 'column')}, "
        f"but the rows below it have {counted(filled, 'cell')}. {hint}"
    )


def _uneven_rows(grid: Grid, start: int, usual: int, names: list[str]) -> dict[int, str]:
    """Rows whose values may have slid into the wrong columns."""
    lengths, width = grid.lengths[start:], max(usual, _reach(names))
    uneven: Bools = (grid.cells[start:, width:] != "").any(axis=1)
    if grid.separator == " ":  # blanks can't show which cell is missing
        uneven |= lengths < width
    if uneven.sum() >= max(3, 0.4 * len(uneven)):
        odd = int(uneven.argmax())
        raise InputError(
            f"The lines differ in length: row {grid.row_numbers[start + odd]} has "
            f"{counted(lengths[odd], 'cell')}, and others have {width}. Put each example on one line, "
            "with the same cells in each."
        )
    return {
        row: f"it has {counted(lengths[row], 'cell')}, but the table has {counted(width, 'column')}"
        for row in np.flatnonzero(uneven).tolist()
    }


def _is_cut_short(cells: Cells, length: int) -> bool:
    """Whether the very last cell is only the start of a word that its column holds several times."""
    *above, last = cells[:, length - 1].tolist()
    if not last or is_number(last) or last in above:
        return False
    whole = (text for text, count in Counter(above).items() if count > 1 and text.startswith(last))
    return any(category_key(text) != category_key(last) for text in whole)


def _asides(names: list[str], cells: Cells, columns: list[int]) -> set[int]:
    """Columns of another table: past an empty column, and shorter or with the same names again."""
    blocks = [block.tolist() for block in np.split(columns, np.flatnonzero(np.diff(columns) > 1) + 1)]
    blocks = [block for block in blocks if len(block) > 1]
    if len(blocks) < 2:
        return set()
    heights = [int((cells[:, block] != "").any(axis=1).sum()) for block in blocks]
    main = blocks[heights.index(max(heights))]
    taken = {names[j] for j in main} - {""}
    return {
        j
        for block, height in zip(blocks, heights, strict=True)
        if block is not main and (height < 0.9 * max(heights) - 1 or taken & {names[j] for j in block})
        for j in block
    }
