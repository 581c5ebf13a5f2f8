"""A user's file → cells (Book) → columns (Table) → Dataset (Reading)."""

from ..core.dataset import ONE_HOT
from .book import EXTENSIONS, MAX_BYTES, Book, open_book
from .choices import Answer, Choices, Question
from .columns import Column
from .edits import Edit, edited
from .encodings import ENCODINGS
from .layout import Skipped
from .matching import Matched, match_inputs
from .reading import Reading, interpret, read
from .sheets import read_new_rows, read_table
from .table import Table, table_from_rows
from .typed import AmbiguousNumber, typed_number
from .words import counted, quoted

__all__ = [
    "ENCODINGS",
    "EXTENSIONS",
    "MAX_BYTES",
    "ONE_HOT",
    "AmbiguousNumber",
    "Answer",
    "Book",
    "Choices",
    "Column",
    "Edit",
    "Matched",
    "Question",
    "Reading",
    "Skipped",
    "Table",
    "counted",
    "edited",
    "interpret",
    "match_inputs",
    "open_book",
    "quoted",
    "read",
    "read_new_rows",
    "read_table",
    "table_from_rows",
    "typed_number",
]
