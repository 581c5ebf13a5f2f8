"""Each feature through Python and the command, at three sizes. A gain of 1× is linear growth."""

import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from perceptron import Dataset, Settings, tables, train
from perceptron.analysis.diagnosis import diagnose
from perceptron.analysis.separability import judge
from perceptron.analysis.sweep import sweep
from perceptron.export.document import from_json, to_json
from perceptron.export.formats import FORMATS
from perceptron.export.link import make_token, read_token
from perceptron.export.points import dataset_workbook
from perceptron.library.experiment import Experiment
from perceptron.paths import PACKAGE
from perceptron.practice import worksheets

Row = tuple[str, float, str, float | None, float | None]
Job = Callable[[], object]

REPEATS = 3
ROWS = (200, 2_000, 20_000)
SHAPES = (  # rows, columns, classes
    (200, 2, 2),
    (200, 60, 30),
    (5_000, 2, 2),
    (5_000, 60, 2),
    (5_000, 10, 30),
    (200_000, 2, 2),
    (200_000, 25, 2),
)
EPOCHS = 10  # where a run is exported, so that its length grows with the rows
TEN_EPOCHS = Settings(epochs=EPOCHS)


def clouds(rows: int, columns: int = 4, classes: int = 2, mislabelled: float = 0.1) -> Dataset:
    """A tight cloud for each class, with a share of the labels drawn at random."""
    random = np.random.default_rng()
    centres = random.normal(size=(classes, columns))
    centres -= centres.mean(axis=0)
    centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    labels = random.permutation(np.arange(rows) % classes)
    inputs = centres[labels] + random.normal(0, 0.05 if classes > 2 else 0.2, (rows, columns))
    labels = np.where(random.random(rows) < mislabelled, random.integers(classes, size=rows), labels)
    return Dataset(inputs.round(3), labels)


def seconds(prepare: Callable[[], Job]) -> float:
    """The median time of jobs that are each prepared anew."""
    times = []
    for _ in range(REPEATS):
        job, start = prepare(), time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def growth(what: str, prepare: Callable[[int], Job], sizes: tuple[int, ...] = ROWS) -> Iterator[Row]:
    """Each size beside ten times the time of the one before. `what` has a place for the size."""
    times = {size: seconds(partial(prepare, size)) for size in sizes}
    for small, large in pairwise(sizes):
        yield what.format(f"{large:,}"), times[large], f"10 × that for {small:,}", 10 * times[small], None


def explained(dataset: Dataset) -> object:
    """What the Train page needs, under the default settings."""
    trace = train(dataset)
    return trace.accuracy, diagnose(trace, 0, judge(trace.units[0].neuron))


def default_runs() -> Iterator[Row]:
    def prepare(rows: int, columns: int, classes: int, mislabelled: float) -> Job:
        return partial(explained, clouds(rows, columns, classes, mislabelled))

    explained(clouds(20))  # loads scipy
    for rows, columns, classes in SHAPES:
        for kind, share in (("clean", 0.0), ("noisy", 0.1)):
            what = f"train, model, verdict and diagnosis: {rows:,} × {columns}, {classes} classes, {kind}"
            yield what, seconds(partial(prepare, rows, columns, classes, share)), "", None, None


def save_tables(folder: Path) -> list[str]:
    """A table of each size in each format. Returns the endings; .xls and .ods need LibreOffice."""
    for rows in ROWS:
        data = clouds(rows)
        frame = pd.DataFrame(data.inputs, columns=data.features).assign(output=data.labels)
        frame.to_csv(folder / f"{rows}.csv", index=False)
        frame.to_csv(folder / f"{rows}.txt", index=False, sep=";", decimal=",")
        content = dataset_workbook(data.features, data.label, data.inputs, data.labels)
        (folder / f"{rows}.xlsx").write_bytes(content)
    if not (office := shutil.which("soffice")):
        return ["csv", "txt", "xlsx"]
    profile, books = f"-env:UserInstallation={(folder / 'profile').as_uri()}", [*folder.glob("*.xlsx")]
    for ending in ("xls", "ods"):
        run(office, profile, "--headless", "--convert-to", ending, "--outdir", folder, *books)
    return ["csv", "txt", "xlsx", "xls", "ods"]


def reading(folder: Path, endings: list[str]) -> Iterator[Row]:
    def read(ending: str, rows: int) -> Job:
        return partial(tables.read, f"table.{ending}", (folder / f"{rows}.{ending}").read_bytes())

    for ending in endings:
        yield from growth(f"read .{ending}, {{}} rows", partial(read, ending))


def sharing() -> Iterator[Row]:
    def experiment(rows: int) -> Experiment:
        return Experiment(clouds(rows), TEN_EPOCHS)

    def export(ending: str, rows: int) -> Job:
        made = experiment(rows)
        return partial(FORMATS[ending].build, made, train(made.dataset, made.settings))

    yield from growth("make a link, {} rows", lambda rows: partial(make_token, experiment(rows)))
    yield from growth("open a link, {} rows", lambda rows: partial(read_token, make_token(experiment(rows))))
    yield from growth("open a .json, {} rows", lambda rows: partial(from_json, to_json(experiment(rows))))
    for ending in FORMATS:
        yield from growth(f"export {ending}, {{}} rows, {EPOCHS} epochs", partial(export, ending))


def exploring() -> Iterator[Row]:
    def verdict(rows: int) -> Job:
        return partial(judge, train(clouds(rows, mislabelled=0), Settings(epochs=0)).unit.neuron)

    def predict(rows: int) -> Job:
        return partial(train(clouds(200), TEN_EPOCHS).model.predict, clouds(rows).inputs)

    def seeds(runs: int) -> Job:
        return partial(sweep, clouds(200, mislabelled=0), Settings(), "seed", runs)

    def rates(rows: int) -> Job:
        return partial(sweep, clouds(rows), TEN_EPOCHS, "rate", 10)

    yield from growth("widest margin, {} rows", verdict)
    yield from growth("predict, {} rows", predict)
    yield from growth("sweep of {} seeds, 200 rows", seeds, (10, 100, 1000))
    yield from growth(f"sweep of 10 rates, {{}} rows, {EPOCHS} epochs", rates)
    yield from growth("{} worksheets", lambda count: partial(worksheets, "hagan", count, 0), (1, 10, 100))


def run(*words: object) -> None:
    subprocess.run([*map(str, words)], cwd=PACKAGE.parent, check=True, capture_output=True)


def commands(folder: Path) -> Iterator[Row]:
    def command(line: str, rows: int = 0) -> Job:
        words = (word.format(table=folder / f"{rows}.csv", out=folder / "run") for word in line.split())
        return partial(run, sys.executable, "-m", "perceptron", *words)

    numpy_alone = seconds(lambda: partial(run, sys.executable, "-c", "import numpy"))
    for line in ("--help", "link example:and", "train example:and"):
        yield f"perceptron-lab {line}", seconds(partial(command, line)), "importing numpy", numpy_alone, None
    for name, line in (
        ("inspect", "inspect {table}"),
        ("train", "train {table}"),
        ("predict", "predict {table} {table}"),
        ("link", "link {table}"),
        ("export .csv", "export {table} -o {out}.csv"),
    ):
        short = partial(command, f"{line} --epochs {EPOCHS}")
        yield from growth(f"perceptron-lab {name}, {{}} rows, {EPOCHS} epochs", short)


def measure() -> list[Row]:
    """What was timed, our seconds, the baseline, its seconds, and the ratio to reach."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        endings = save_tables(folder)
        return [*default_runs(), *reading(folder, endings), *sharing(), *exploring(), *commands(folder)]
