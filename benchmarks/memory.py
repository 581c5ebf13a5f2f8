"""The most memory that Python and numpy hold during a job, at two sizes. A gain of 1× is linear growth."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import pandas as pd

from perceptron import Dataset, tables, train
from perceptron.analysis.separability import judge
from perceptron.analysis.sweep import sweep
from perceptron.export.formats import FORMATS
from perceptron.export.link import make_token, read_token
from perceptron.library.experiment import Experiment
from perceptron.views.payload import payload

from .features import TEN_EPOCHS, Job, clouds
from .report import Effort, Figure

ROWS = (2_000, 20_000)


def read(data: Dataset) -> Job:
    text = pd.DataFrame(data.inputs, columns=data.features).assign(output=data.labels).to_csv(index=False)
    return partial(tables.read, "table.csv", text.encode())


def export(ending: str, data: Dataset) -> Job:
    return partial(FORMATS[ending].build, Experiment(data, TEN_EPOCHS), train(data, TEN_EPOCHS))


JOBS: dict[str, Callable[[Dataset], Job]] = {
    "read .csv": read,
    "train, and pack for the player": lambda data: lambda: payload(train(data, TEN_EPOCHS)),
    "the verdict": lambda data: partial(judge, train(data, TEN_EPOCHS).unit.neuron),
    "sweep of 10 rates": lambda data: partial(sweep, data, TEN_EPOCHS, "rate", 10),
    "make and open a link": lambda data: lambda: read_token(make_token(Experiment(data))),
    **{f"export {ending}": partial(export, ending) for ending in FORMATS},
}


def megabytes(job: Job) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def measure(_: Effort) -> Iterator[Figure]:
    for name, prepare in JOBS.items():
        prepare(clouds(20))()  # so that imports are not counted
        small, large = (megabytes(prepare(clouds(rows))) for rows in ROWS)
        yield Figure(f"{name}, {ROWS[1]:,} rows", large, "MB", f"10 × that for {ROWS[0]:,}", 10 * small)
