"""A DataFrame as a .csv file that is safe to open in a spreadsheet."""

import io
import re
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

_NUMBER = re.compile(r"[+-]?[\d.,]+(e[+-]?\d+)?%?", re.IGNORECASE)


def csv_bytes(frame: "pd.DataFrame", separator: str = ",") -> bytes:
    """With a byte order mark, which tells Excel that this is UTF-8."""
    inert, content = frame.rename(columns=_inert), io.BytesIO()
    for place, (_, column) in enumerate(frame.items()):
        if column.dtype.kind == "O":
            inert.isetitem(place, np.array([_inert(cell) for cell in column.tolist()], object))
    inert.to_csv(content, sep=separator, index=False, encoding="utf-8-sig", lineterminator="\r\n")
    return content.getvalue()


def _inert(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell
