"""The reader's questions, with the options that answer them."""

import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ..core.errors import InputError
from ..tables import Question
from .options import option_name

_MARKS = {".": "point", ",": "comma"}
_OTHER_WAYS = "Name a column with --label COLUMN, or a file of labels with --labels FILE."


@contextmanager
def with_options(*, of_new_rows: bool = False) -> Iterator[None]:
    try:
        yield
    except Question as question:
        ways = [f"{text}: {_as_typed(changes, of_new_rows)}." for text, changes in question.answers]
        if (
            not any(each.changes.keys() & {"decimal", "turn"} for each in question.answers)
            and not of_new_rows
        ):
            ways.append(_OTHER_WAYS)
        raise InputError(" ".join([str(question), *ways])) from None


def _as_typed(changes: Mapping[str, Any], of_new_rows: bool) -> str:
    return " ".join(_option(name, value, of_new_rows) for name, value in changes.items() if value is not None)


def _option(name: str, value: Any, of_new_rows: bool) -> str:
    name = "new_turn" if of_new_rows and name == "turn" else name
    if isinstance(value, bool):
        return option_name(name if value else f"no_{name}")
    if name == "label_columns":
        name, value = "label", ",".join(f'"{each}"' if "," in each else each for each in value)
    value = _MARKS[value] if name == "decimal" else value
    return f"{option_name(name)} {_for_a_shell(value)}"


def _for_a_shell(value: str) -> str:
    """Double quotes work in every shell, but let $ and ` through."""
    if re.fullmatch(r"[\w,.-]+", value):
        return value
    return shlex.quote(value) if re.search(r'["$`\\!]', value) else f'"{value}"'
