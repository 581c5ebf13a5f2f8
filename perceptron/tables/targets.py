"""The numbers to predict, once the user has asked for regression."""

from collections.abc import Sequence

from ..core.errors import InputError
from .choices import Answer, Question, answer
from .columns import Column
from .table import Table
from .vocabulary import label_rank, label_symbols, names_outputs, stem
from .words import key, quoted

_MOST_OFFERED = 4


def predicting(column: Column) -> Answer:
    return answer(f"Predict this number: {quoted(column.name)}", task="regress", label=column.name)


def guess_targets(table: Table, candidates: Sequence[Column]) -> tuple[Column, ...]:
    """Those that came as labels or are named as such, or else the last column."""
    numeric = [column for column in candidates if column.numeric and not column.is_dates]
    if given := [column for column in numeric if column.given_as_label]:
        return tuple(given)
    if len(family := output_family(table)) > 1 and all(column in numeric for column in family):
        return tuple(family)
    symbols = label_symbols(table.names) & {"y"}
    named = [column for column in numeric if label_rank(column.name) == 3 or key(column.name) in symbols]
    if found := named or [column for column in numeric if column is candidates[-1]]:
        return (found[-1],)
    if not numeric:
        raise InputError("Regression needs a column of numbers to predict, and this table has none.")
    raise Question(
        "Which column holds the number to predict?", [*map(predicting, numeric[::-1][:_MOST_OFFERED])]
    )


def output_family(table: Table) -> list[Column]:
    """Such as y1 and y2, or target_a and target_b."""
    named = [column for column in table.columns if names_outputs(column.name, table.names)]
    return [column for column in named if stem(column.name) == stem(named[-1].name)]


def check_target(column: Column) -> None:
    if not column.numeric:
        words = column.categories.names
        holds = f"it holds words, such as {quoted(words[0])}" if words else "it is empty"
        raise InputError(f"{quoted(column.name)} can't be predicted as a number: {holds}.")


def other_targets(table: Table, targets: Sequence[Column]) -> dict[Column, str]:
    """Columns that would put an answer among the inputs, each with the reason."""
    family = output_family(table)
    found = dict.fromkeys(family if set(family) & set(targets) else (), "another column of the label")
    found |= {column: "it came with the labels" for column in table.columns if column.given_as_label}
    return {column: why for column, why in found.items() if column not in targets}
