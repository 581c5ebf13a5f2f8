"""What can be typed. The training options are made from the settings' own declarations."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

from ..core.errors import InputError
from ..core.settings import DEFAULTS, SPECS, SUITED
from ..library.presets import PRESETS
from .terminal import say

DEFAULT_BASE = "http://127.0.0.1:8501/"
TABLE_OPTIONS = {
    "sheet": ("NAME", "The sheet to read, by name or number."),
    "header": ("ROW", "The number of the row that names the columns, or 0 for none."),
    "decimal": ("MARK", "The decimal mark, point or comma, for numbers such as 1,234."),
    "label": (
        "COLUMN",
        "The column to predict, by name or number. A,B,C for one-hot columns, or several numbers.",
    ),
    "labels": ("FILE", "A second file that holds the labels, row by row."),
    "label_sheet": ("NAME", "The sheet that holds the labels, or '' for none."),
    "encoding": ("NAME", "A text file's encoding, such as utf-8, cp1252 or gbk."),
    "features": ("A,B", "The columns to learn from, by name or number."),
    "classes": ("A,B", "The classes to use. Rows of other classes are left out."),
    "positive": ("CLASS", "The positive class."),
}
TABLE_SWITCHES = {
    "turn": "Each column is one example.",
    "class_per_sheet": "Each sheet holds one class.",
    "include_hidden": "Read a workbook's hidden rows and columns too.",
}
_SWITCHES = ("-h", "--help", "--json", "--hide-controls", "--no-browser", "--new-turn", "--no-new-turn", "--")


class _Parser(argparse.ArgumentParser):
    def __init__(self, **details: Any) -> None:
        super().__init__(allow_abbrev=False, **details)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:1].upper()}{message[1:300]}. See “{self.prog} --help”.")

    def print_help(self, file: object = None) -> None:
        say(*self.format_help().splitlines())


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    return _parser().parse_args(list(_with_minus_values_attached(arguments)))


def option_name(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def _with_minus_values_attached(arguments: Sequence[str]) -> Iterator[str]:
    """argparse takes the -0.5,1 of `--weights -0.5,1` for an option, but not in `--weights=-0.5,1`."""
    rest = list(arguments)
    while rest:
        word = rest.pop(0)
        takes_value = word.startswith("--") and "=" not in word and not _is_switch(word)
        if takes_value and rest and rest[0].startswith("-") and not rest[0].startswith("--"):
            word += f"={rest.pop(0)}"
        yield word


def _is_switch(word: str) -> bool:
    return word in _SWITCHES or word.replace("--no-", "--") in map(option_name, TABLE_SWITCHES)


def _whole(most: int) -> Callable[[str], int]:
    def read(typed: str) -> int:
        if not (typed.isdecimal() and len(typed) < 20 and int(typed) <= most):
            raise argparse.ArgumentTypeError(
                f"expected a whole number from 0 to {most:,}, not “{typed[:40]}”"
            )
        return int(typed)

    return read


def _parser() -> _Parser:
    parser = _Parser(
        prog="perceptron-lab", description="Watch a perceptron learn. Without a command, this starts the app."
    )
    parser.add_argument(
        "--host", default="127.0.0.1", help="Where to listen. 0.0.0.0 serves your whole network."
    )
    parser.add_argument("--port", type=_whole(65535), metavar="N", help="The port to listen on.")
    parser.add_argument("--no-browser", action="store_true", help="Don't open a browser.")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, purpose: str) -> _Parser:
        added = commands.add_parser(name, help=purpose, description=purpose)
        added.add_argument(
            "file", metavar="FILE", help="A table, an experiment file, a link, or example:NAME."
        )
        _add_table_options(added)
        _add_training_options(added)
        return added

    train = command("train", "Train, and print the result.")
    inspect = command("inspect", "Show how the file was read.")
    predict = command("predict", "Train, then predict the class or number of new rows.")
    link = command("link", "Print a link that opens the experiment in the app.")
    export = command("export", "Save the run as .html, .xlsx, .csv, .json or .py.")
    predict.add_argument("new_rows", metavar="NEW_ROWS", help="A table with the same feature columns.")
    predict.add_argument("--new-sheet", metavar="NAME", help="As --sheet, for NEW_ROWS.")
    predict.add_argument("--new-header", metavar="ROW", type=_whole(2**31), help="As --header, for NEW_ROWS.")
    predict.add_argument("--new-encoding", metavar="NAME", help="As --encoding, for NEW_ROWS.")
    predict.add_argument("--new-turn", action=argparse.BooleanOptionalAction, help="As --turn, for NEW_ROWS.")
    predict.add_argument("-o", "--output", metavar="OUT", help="Save the predictions as .csv or .xlsx.")
    link.add_argument("--base", default=DEFAULT_BASE, metavar="URL", help="The app's address (%(default)s).")
    export.add_argument("-o", "--output", metavar="OUT", required=True, help="Its ending picks the format.")
    for each in (train, inspect, predict):
        each.add_argument("--json", action="store_true", help="Print JSON.")
    for each in (link, export):
        group = each.add_argument_group("what opens")
        group.add_argument("--step", type=_whole(2**31), metavar="N", help="The update to open at.")
        group.add_argument("--title", metavar="TEXT", help="A title to show.")
        group.add_argument("--note", metavar="TEXT", help="A note to show under the title.")
        group.add_argument("--hide-controls", action="store_true", default=None, help="Show only the player.")
    return parser


def _add_table_options(parser: _Parser) -> None:
    group = parser.add_argument_group("reading the table (guessed when left out)")
    for name, (placeholder, purpose) in TABLE_OPTIONS.items():
        kind = _whole(2**31) if name == "header" else str
        group.add_argument(option_name(name), metavar=placeholder, type=kind, help=purpose)
    for name, purpose in TABLE_SWITCHES.items():
        group.add_argument(option_name(name), action=argparse.BooleanOptionalAction, help=purpose)


def _add_training_options(parser: _Parser) -> None:
    group = parser.add_argument_group("training")
    presets = ", ".join(PRESETS)
    group.add_argument("--preset", metavar="NAME", help=f"One of {presets}. Options beside it win.")
    for name, spec in SPECS.items():
        default = "" if DEFAULTS[name] in (None, ()) else f" Default: {DEFAULTS[name]}."
        default += " A network's suits its data." * (name in SUITED)
        purpose = f"{spec.help} Takes {spec.expects}.{default}"
        group.add_argument(option_name(name), metavar="VALUE", help=purpose.replace("%", "%%"))
