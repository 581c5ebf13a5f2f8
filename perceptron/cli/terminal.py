"""Printing. Users' text can't steer the terminal, and no console is too old for it."""

import locale
import os
import sys
import threading
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

PATIENCE = 1.0  # seconds between signs of life
_PLAIN = str.maketrans(
    {"−": "-", "×": "*", "·": "*", "“": '"', "”": '"', "…": "...", "²": "^2", "±": "+/-", "′": "'"}
    | {"η": "eta", "γ": "gamma", "θ": "theta", "Δ": "d", "≥": ">=", "≤": "<=", "₁": "1", "₂": "2"}
)  # fmt: skip


def say(*lines: str) -> None:
    _write(sys.stdout, lines)


def say_table(csv: str) -> None:
    """Into a file or another program it goes whole and as UTF-8, whatever the console could show."""
    if sys.stdout is None or sys.stdout.isatty():
        say(*csv.split("\r\n")[:-1])
    else:
        sys.stdout.buffer.write(csv.replace("\r\n", os.linesep).encode())
        sys.stdout.buffer.flush()


def system_language() -> str:
    """Such as fr_FR."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetSystemDefaultLCID(), "")
    return os.environ.get("LC_ALL") or os.environ.get("LANG", "")


def warn(*lines: str) -> None:
    _write(sys.stderr, lines)


@contextmanager
def working(task: str) -> Iterator[Callable[[float], None]]:
    """Names a slow task in the terminal, and wipes the line afterwards. Gives a function for its progress."""
    finished, status = threading.Event(), ""

    def progress(share: float) -> None:
        nonlocal status
        status = f" {share:.0%}"

    def show() -> None:
        line = ""
        while not finished.wait(PATIENCE):
            line = f"{task}...{status}"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)

    painter = threading.Thread(target=show, daemon=True)
    if sys.stderr and sys.stderr.isatty():
        painter.start()
    try:
        yield progress
    finally:
        finished.set()
        if painter.is_alive():
            painter.join()


def _write(stream: TextIO | None, lines: tuple[str, ...]) -> None:
    if stream is None:  # it was closed before the program started
        return
    text, encoding = "".join(f"{_harmless(line)}\n" for line in lines), stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(_PLAIN).encode(encoding, "backslashreplace").decode(encoding)
    stream.write(text)
    stream.flush()


def _harmless(line: str) -> str:
    """Control characters are spelled out, as in \\x1b."""
    if line.isprintable():
        return line
    return "".join(c if c.isprintable() or unicodedata.category(c) == "Zs" else ascii(c)[1:-1] for c in line)
