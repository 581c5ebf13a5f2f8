"""What the payloads of a perceptron and of a network share."""

import hashlib
import inspect
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from ..core.arrays import Ints, Stream, random_stream
from ..core.dataset import Dataset
from ..core.settings import Settings
from ..core.trace import Trace
from . import narration
from .packing import Json
from .pictures import Layout

MOST_POINTS = 5000


def run_id(dataset: Dataset, settings: Settings) -> str:
    return hashlib.sha256(f"{dataset.digest}{settings!r}".encode()).hexdigest()[:20]


def heading(trace: Trace) -> Json:
    return {
        "id": run_id(trace.dataset, trace.settings),
        "dataId": trace.dataset.digest[:20],
        "classes": trace.dataset.class_names,
        "names": trace.features.names,
        "scaled": trace.features.scaling != "none",
    }


def sample(dataset: Dataset, most: int) -> Ints:
    """The rows to plot: a random sample in which even a rare class appears."""
    most = min(most, MOST_POINTS)
    if len(dataset) <= most:
        return np.arange(len(dataset))
    shuffled = random_stream(0, Stream.SAMPLE).permutation(len(dataset))
    codes = dataset.codes[shuffled]
    promised = np.zeros(len(dataset), dtype=bool)
    for code in range(len(dataset.classes)):
        promised[np.flatnonzero(codes == code)[:10]] = True
    return np.sort(shuffled[np.argsort(~promised, kind="stable")[:most]])


def data_notes(layout: Layout, shown: int) -> list[str]:
    dataset, notes = layout.trace.dataset, []
    if scaled := narration.SCALED.get(layout.trace.features.scaling):
        notes.append(f"The columns are {scaled} for training.")
    fixed = [f"“{name}”" for column, name in enumerate(dataset.features) if column not in layout.own]
    if fixed and len(layout.own) <= 3:
        notes.append(
            f"The same in every row, so not plotted: {', '.join(fixed[:5])}{', …' * len(fixed[5:6])}."
        )
    if shown < len(dataset):
        notes.append(f"The plot shows {shown:,} of the {len(dataset):,} rows; training uses all.")
    return notes


@cache
def code_beside(function: Callable[..., object]) -> list[str]:
    """The functions in the file of a learning rule, without their type annotations."""
    source = Path(inspect.getfile(function)).read_text("utf-8")
    functions = source[source.index("\ndef ") :].strip().replace("\n\n\n", "\n\n")
    annotation = r"(:| ->) \w+(\[[^]]*\]+)?"

    def bare(signature: re.Match[str]) -> str:
        return re.sub(r"\n *", "", re.sub(annotation, "", signature[0]))

    return re.sub(r"(?ms)^def .*?:$", bare, functions).splitlines()
