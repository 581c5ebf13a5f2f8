"""A table's cells as numbers, under the decimal mark that the file itself shows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from ..core.arrays import Floats
from ..core.dataset import MAX_VALUE
from .choices import Answer, Question
from .grid import Cells
from .numerals import Notation, are_percentages, proven_marks, reads_two_ways, shared_unit, to_numbers
from .words import quoted

_ENOUGH = 30  # numbers to judge a column's mark by


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Floats  # NaN where a cell holds none
    notations: list[Notation]  # one for each column
    decimal: str
    doubted: bool  # whether any number hung on `decimal`


def read_numbers(cells: Cells, decimal: str | None, separator: str | None) -> Numbers:
    numbers = np.empty(cells.shape, order="F")
    notations, marks, unsettled, doubts = [], [], [], []
    for column, out in zip(cells.T, numbers.T, strict=True):
        values = column.tolist()
        kinds = set(map(type, values))
        written = (
            np.full(len(out), str in kinds) if len(kinds) == 1 else np.array([type(v) is str for v in values])
        )
        out[~written] = column[~written]
        texts = values if kinds == {str} else column[written].tolist()
        mostly_written = kinds == {str} or len(texts) - texts.count("") > (~written).sum()
        if unit := shared_unit(texts) if mostly_written else "":  # other units stay, as faults
            texts = [text.strip().removesuffix(unit) for text in texts]
        mark = _proven_mark(texts)
        notations.append(
            Notation(mark or ".", bool(mark), unit, mostly_written and are_percentages(texts[:99]))
        )
        if mark:
            marks.append(mark)
        elif doubt := next(filter(reads_two_ways, _marked(texts)), None):
            doubts.append(doubt)
            unsettled.append((out, written, texts))
            continue
        out[written] = to_numbers(texts, mark or ".")
    sure = bool(decimal or doubts or len(set(marks)) == 1)
    decimal = decimal or _guess_mark(marks, doubts, separator)
    for out, written, texts in unsettled:
        out[written] = to_numbers(texts, decimal)
    numbers[~(np.abs(numbers) <= MAX_VALUE)] = np.nan
    usual = decimal if sure or separator != ";" else ","
    notations = [each if each.sure else replace(each, mark=usual, sure=sure) for each in notations]
    return Numbers(numbers, notations, decimal, bool(doubts))


def _marked(texts: list[str]) -> Iterator[str]:
    return (text for text in texts if "." in text or "," in text)


def _proven_mark(texts: list[str]) -> str | None:
    """The mark that is shown, but for a slip, by the numbers that read only one way, such as 1,5."""
    plain = (text for text in _marked(texts) if not text.startswith("("))  # (1,2) may be a point
    proofs = islice((text for text in plain if not reads_two_ways(text)), _ENOUGH)
    votes = Counter(mark for text in proofs for mark in proven_marks(text))
    return next((mark for mark in ".," if votes[mark] > 0.9 * votes.total()), None)


def _guess_mark(marks: list[str], doubts: list[str], separator: str | None) -> str:
    """The mark for the columns that don't show their own."""
    proven = Counter(marks)
    if len(proven) == 1 or (proven and not doubts):
        return proven.most_common(1)[0][0]
    usual = "," if separator == ";" and doubts else "."  # semicolons come with decimal commas
    for text in doubts:
        if usual not in text or separator == "\t":  # cells are pasted as any country shows them
            whole, decimal = text.replace(",", "").replace(".", ""), text.replace(",", ".")
            raise Question(
                f"{quoted(text)} could mean {quoted(whole)} or {quoted(decimal)}, and nothing in the file "
                "shows which. Choose the decimal mark: point or comma.",
                [
                    Answer("A point marks the decimals", {"decimal": "."}),
                    Answer("A comma marks the decimals", {"decimal": ","}),
                ],
            )
    return usual
