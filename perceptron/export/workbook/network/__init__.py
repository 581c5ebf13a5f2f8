"""The workbook of a network, a softmax or a regression."""

from ....core.trace import Trace
from ...sheets import Book
from ..data import write_data
from ..epochs import write_whole_run
from .epochs import write_epochs, write_forward
from .layout import Layout
from .run import write_run
from .summary import write_summary


def write_network(book: Book, trace: Trace) -> None:
    summary = book.sheet("Summary")
    layout = Layout(book, trace, write_data(book, trace))
    write_run(layout, write_summary(summary, layout))
    write_epochs(layout)
    write_forward(layout)
    if not layout.holds_whole_run:
        write_whole_run(book.sheet("Whole run"), trace, layout.network.weight_names)
