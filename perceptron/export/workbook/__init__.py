"""The run as a workbook that trains by itself: change the rate or a data cell, and it retrains.

Every formula also carries the trace's value, for viewers that don't calculate.
"""

from ...core.trace import Trace
from ..sheets import Book
from ..support import require_support
from .data import write_data
from .epochs import write_epochs, write_whole_run
from .layout import Layout
from .network import write_network
from .run import write_run
from .summary import write_summary


def workbook(trace: Trace) -> bytes:
    require_support(".xlsx", trace)
    book = Book()
    (write_network if trace.settings.network else _write_units)(book, trace)
    return book.finish()


def _write_units(book: Book, trace: Trace) -> None:
    summary = book.sheet("Summary")
    data = write_data(book, trace)
    layouts = [Layout(book, trace, unit) for unit in range(len(trace.units))]
    for layout in layouts:
        write_run(layout, data)
        write_epochs(layout, data)
    if not all(layout.holds_whole_run for layout in layouts):
        write_whole_run(book.sheet("Whole run"), trace, layouts[0].weight_names)
    write_summary(summary, trace, layouts)
