"""A sheet's cells, before anything is known about their meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ..core.arrays import Ints
from ..core.dataset import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from ..core.errors import InputError

Cell = float | str  # an empty cell is ""
Cells = NDArray[np.object_]

NO_SAVED_VALUE = "#FORMULA!"  # stands for a formula that was never calculated
TOP_ROWS = 100  # a header is looked for this far down
MAX_SPAN = 2 * MAX_CELLS  # of the rectangle around everything on a sheet, notes and empty cells included
MAX_LINES = MAX_ROWS + TOP_ROWS
LIMITS = f"The most is {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells."
TOO_LARGE = f"The table is too large. {LIMITS}"


@dataclass(frozen=True, eq=False)
class Grid:
    """The rows that hold something, padded to one width."""

    cells: Cells
    row_numbers: Ints
    places: Ints  # each column's number in the file
    lengths: Ints  # before padding
    separator: str | None  # None in a workbook; " " for runs of blanks
    open_end: bool  # a text file with no line end after its last cell, as when it is cut off
    names: tuple[str, ...] = ()  # where the format itself names the columns
    comments: tuple[int, ...] = ()  # the numbers of comment lines among the rows
    hidden_rows: tuple[int, ...] = ()  # row numbers
    hidden_columns: tuple[int, ...] = ()  # places
    encoding: str | None = None  # None in a workbook

    def visible(self) -> "Grid":
        if not self.hidden_rows and not self.hidden_columns:
            return self
        columns = ~np.isin(self.places, self.hidden_columns)
        cells = self.cells[:, columns]
        rows = ~np.isin(self.row_numbers, self.hidden_rows) & (cells != "").any(axis=1)
        lengths = np.minimum(self.lengths[rows], columns.sum())
        return replace(
            self,
            cells=cells[rows],
            row_numbers=self.row_numbers[rows],
            places=self.places[columns],
            lengths=lengths,
        )

    def turned(self) -> "Grid":
        """Columns become rows, without the titles and notes. Places turn negative, as they count rows now."""
        fills = (self.cells != "").sum(axis=1)
        wide = 2 * fills > fills.max(initial=0)
        used = (self.cells[wide] != "").any(axis=0)
        cells = self.cells[wide][:, used].T
        return Grid(
            cells,
            self.places[used],
            -self.row_numbers[wide],
            np.full(len(cells), cells.shape[1]),
            self.separator,
            open_end=False,
            hidden_rows=self.hidden_columns,
            hidden_columns=tuple(-row for row in self.hidden_rows),
            encoding=self.encoding,
        )


def make_grid(
    flat: Sequence[Cell],
    lengths: Sequence[int],
    row_numbers: Sequence[int],
    separator: str | None = None,
    *,
    open_end: bool = False,
    left: int = 0,
) -> Grid:
    """`flat` holds the rows end to end."""
    counts = np.array(lengths, dtype=np.int64)
    width = int(counts.max(initial=0))
    check_span(len(counts), width)
    cells = np.full((len(counts), width), "", dtype=object)
    cells[np.arange(width) < counts[:, None]] = np.fromiter(flat, object, len(flat))
    return Grid(
        cells, np.array(row_numbers, dtype=np.int64), np.arange(width) + left + 1, counts, separator, open_end
    )


def grid_of_rows(rows: Mapping[int, Sequence[Cell]], left: int = 0) -> Grid:
    """From rows by their numbers."""
    return make_grid(
        list(chain.from_iterable(rows.values())), list(map(len, rows.values())), list(rows), left=left
    )


def check_span(rows: int, columns: int) -> None:
    """A rough limit, for refusing early. The exact ones apply once the table is found."""
    if rows > MAX_LINES or rows * columns > MAX_SPAN or columns > 20 * MAX_COLUMNS:
        raise InputError(TOO_LARGE)
