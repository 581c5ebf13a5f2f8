"""Finding a model's features in a second table, to predict its rows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.dataset import check_size, sources_of
from ..core.errors import InputError
from .choices import find
from .columns import Column, category_key, is_gap
from .layout import Skipped
from .roles import is_id
from .table import Table
from .vocabulary import label_rank
from .words import counted, listing, quoted


@dataclass(frozen=True, eq=False)
class Matched:
    inputs: Floats
    rows: Ints  # the usable rows, as indices into the table
    skipped: tuple[Skipped, ...]
    columns: tuple[str, ...]  # the table's columns that were used


def match_inputs(
    table: Table, features: Sequence[str], words: Mapping[str, Sequence[str]] | None = None
) -> Matched:
    """`features` and `words` are those of the Dataset that was trained on."""
    check_size(len(table), len(features))
    parts = [
        (feature, None) if find(feature, table.names) is not None else source  # it may be one-hot already
        for feature, source in zip(features, sources_of(features, words or {}), strict=True)
    ]
    sources = list(dict.fromkeys(source for source, _ in parts))
    columns = _find_columns(table, sources)
    inputs = np.empty((len(table), len(features)))
    reasons: dict[int, str] = {}
    for source, column in zip(sources, columns, strict=True):
        places = [place for place, part in enumerate(parts) if part[0] == source]
        known = [word for name, word in parts if name == source and word is not None]
        inputs[:, places] = _one_hot(column, known) if known else column.numbers[:, None]
        for row in np.flatnonzero(np.isnan(inputs[:, places[0]])).tolist():
            reasons.setdefault(row, _unseen(column, row, known) if known else column.fault(row))
    skipped = sorted(Skipped(int(table.row_numbers[row]), reason) for row, reason in reasons.items())
    rows = np.flatnonzero(~np.isnan(inputs).any(axis=1))
    if not len(rows):
        raise InputError(f"No row can be predicted. In row {skipped[0].row}, {skipped[0].reason}.")
    names = tuple(column.name for column in columns)
    return Matched(inputs[rows], rows, tuple(sorted([*table.skipped, *skipped])), names)


def _find_columns(table: Table, sources: list[str]) -> list[Column]:
    missing = [source for source in sources if find(source, table.names) is None]
    numbered = all(re.fullmatch(r"x\d{1,4}", source) for source in sources)  # as a file without a header is
    if not table.named or (numbered and missing == sources):
        plain = [c for c in table.columns if not is_id(c, table) and label_rank(c.name) < 2]
        for columns in (list(table.columns), plain):
            if len(columns) == len(sources) and (missing or columns is plain):
                if numbered:  # chosen in any order, but standing in this one
                    order = sorted(sources, key=lambda source: int(source[1:]))
                    return [columns[order.index(source)] for source in sources]
                return columns
    if not missing:
        return [table.column(source) for source in sources]
    if not table.named:
        raise InputError(
            f"The new rows have {counted(len(table.columns), 'column')} and no header, but the model needs "
            f"{len(sources)}: {listing(sources, most=10)}. Add a header with those names."
        )
    raise InputError(
        f"The new rows have no column {listing(missing, most=10)}. "
        f"Their columns are {listing(table.names, most=10)}."
    )


def _one_hot(column: Column, words: list[str]) -> Floats:
    """NaN in the rows that hold none of the words."""
    places = {category_key(word): place for place, word in enumerate(words)}
    place_of = {text: places.get(category_key(text), -1) for text in set(column.written)}
    found = np.array([place_of[text] for text in column.written])[:, None]
    return np.where(found < 0, np.nan, found == np.arange(len(words)))


def _unseen(column: Column, row: int, words: list[str]) -> str:
    text = column.written[row]
    if is_gap(text):
        return column.fault(row)
    return f"{quoted(column.name)} is {quoted(text)}, but the training rows had only {listing(words)}"
