"""A user's file → cells (Book) → columns (Table) → Dataset (Reading)."""

from .book import EXTENSIONS, MAX_BYTES, Book, open_book
from .choices import Choices
from .columns import Column
from .decimals import AmbiguousDecimal
from .edits import Edit, edited
from .layout import Skipped
from .matching import Matched, match_inputs
from .reading import ONE_HOT, Reading, interpret, read
from .table import Table, read_table, table_from_rows
from .typed import AmbiguousNumber, typed_number
from .words import counted

__all__ = [
    "EXTENSIONS",
    "MAX_BYTES",
    "ONE_HOT",
    "AmbiguousDecimal",
    "AmbiguousNumber",
    "Book",
    "Choices",
    "Column",
    "Edit",
    "Matched",
    "Reading",
    "Skipped",
    "Table",
    "counted",
    "edited",
    "interpret",
    "match_inputs",
    "open_book",
    "read",
    "read_table",
    "table_from_rows",
    "typed_number",
]
