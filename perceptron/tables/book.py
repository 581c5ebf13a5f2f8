"""An uploaded file, as named sheets of cells."""

from dataclasses import dataclass, field, replace

from ..core.errors import InputError
from ..core.lazy import lazy
from .delimited import split_text
from .encodings import decode, guess_encoding
from .formats import read_arff, read_libsvm, with_examples_joined
from .grid import Grid
from .words import tidy
from .workbook import is_workbook, read_sheet, sheet_names

EXTENSIONS = ("xlsx", "xlsm", "xls", "ods", "csv", "tsv", "txt", "dat", "data", "arff", "libsvm")
MAX_BYTES = 25 * 2**20
TEXT_SHEET = "Sheet1"


@dataclass(frozen=True, eq=False)
class Book:
    """Each sheet is parsed when first asked for, and kept."""

    name: str
    sheets: tuple[str, ...]  # the hidden ones last
    hidden_sheets: tuple[str, ...]
    language: str
    _content: bytes = field(repr=False)
    _grids: dict[tuple[str, str | None], Grid] = field(default_factory=dict, repr=False)

    @lazy
    def encoding(self) -> str | None:
        """A guess. None for a workbook."""
        return None if is_workbook(self._content) else guess_encoding(self._content, self.language)

    def grid(self, sheet: str, encoding: str | None = None) -> Grid:
        encoding = None if is_workbook(self._content) else encoding or self.encoding
        if (sheet, encoding) not in self._grids:
            grid = (
                _read_text(decode(self._content, encoding)) if encoding else read_sheet(self._content, sheet)
            )
            self._grids[sheet, encoding] = replace(_split_lone_column(grid), encoding=encoding)
        return self._grids[sheet, encoding]


def open_book(name: str, content: bytes, language: str = "") -> Book:
    """The content decides the format, whatever the extension. `language` is the user's, such as fr-FR."""
    if len(content) > MAX_BYTES:
        raise InputError(f"The file is larger than {MAX_BYTES // 2**20} MB, which is the most.")
    if not content.strip():
        raise InputError("The file is empty.")
    visible, hidden = sheet_names(content) if is_workbook(content) else ([TEXT_SHEET], [])
    return Book(tidy(name), (*visible, *hidden), tuple(hidden), language, content)


def _read_text(text: str) -> Grid:
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
    return read_arff(text) or read_libsvm(text) or with_examples_joined(split_text(text))


def _split_lone_column(grid: Grid) -> Grid:
    """A csv file opened with the wrong separator, and saved again, has each whole line in one cell."""
    lines = grid.cells.ravel().tolist() if grid.cells.shape[1] == 1 else []
    if not lines or not all(isinstance(line, str) and ("," in line or ";" in line) for line in lines):
        return grid
    split = split_text("\n".join(line.replace("\n", " ").replace("\r", " ") for line in lines))
    row_numbers = grid.row_numbers[split.row_numbers - 1]
    return replace(split, row_numbers=row_numbers, open_end=grid.open_end, hidden_rows=grid.hidden_rows)
