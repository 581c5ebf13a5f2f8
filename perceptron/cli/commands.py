"""One function for each command."""

import json
from argparse import Namespace
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core import training
from ..core.dataset import class_name
from ..core.defaults import resolve
from ..core.errors import InputError
from ..core.trace import Trace
from ..export.formats import FORMATS
from ..export.link import make_link
from ..library.experiment import MAX_NOTE, MAX_TITLE, Experiment
from . import reports
from .source import load, new_rows
from .terminal import say, say_table, warn, working


def train(options: Namespace) -> None:
    source = load(options)
    trace = _trace(source.experiment)
    with working("Checking whether the rows can be separated"):
        lines = (
            [_json(reports.training_facts(source, trace))]
            if options.json
            else [*reports.training_lines(source, trace)]
        )
    say(*lines)


def inspect(options: Namespace) -> None:
    source = load(options)
    if options.json:
        say(_json(reports.reading_facts(source)))
    else:
        say(*reports.reading_lines(source))


def predict(options: Namespace) -> None:
    from ..export import points

    writers = {".csv": points.predictions_csv, ".xlsx": points.predictions_xlsx}
    output = (
        None
        if options.output is None
        else _output(options.output, writers, options.file, options.labels, options.new_rows)
    )
    experiment = load(options).experiment
    table = new_rows(options)
    trace = _trace(experiment)
    frame = points.predictions(table, trace)
    if output:
        with working("Writing the file"):
            _save(output, writers[output.suffix.lower()](frame))
    if options.json:
        answers = frame.iloc[:, -1 - len(trace.dataset.outputs) :].itertuples(name=None)
        rows = [{"row": row, **_answer(trace, said), "note": note} for row, *said, note in answers]
        say(_json({"predictions": rows, "skipped": reports.skipped_facts(table.skipped)}))
        return
    if not output:
        say_table(points.predictions_csv(frame).decode("utf-8-sig"))
    warn(
        *reports.skipped_lines(table.skipped),
        *(f"Left out “{name}”: hidden." for name in table.hidden_columns),
    )


def _answer(trace: Trace, said: list[Any]) -> dict[str, Any]:
    if trace.dataset.classes:
        return {"class": None if said[0] is None else class_name(said[0])}
    numbers = [cell and cell.value for cell in said]  # a cell holds the figure as it is written
    return {"value": None if None in numbers else numbers if numbers[1:] else numbers[0]}


def link(options: Namespace) -> None:
    experiment = _presented(load(options).experiment, options)
    # Without a step to check, 0 epochs are enough to find settings that don't fit the data.
    settings = experiment.settings.changed(epochs=0) if options.step is None else experiment.settings
    _check_step(options.step, experiment, _trace(replace(experiment, settings=settings)))
    made = make_link(experiment, options.base)
    say(made.url)
    if made.local_only:
        warn("This link works on this computer only. Give the address of a shared app with --base.")
    if made.too_long_for_chat:
        warn("This link is long, and some chat programs cut long links.")


def export(options: Namespace) -> None:
    output = _output(options.output, FORMATS, options.file, options.labels)
    experiment = _presented(load(options).experiment, options)
    trace = _trace(experiment)
    _check_step(options.step, experiment, trace)
    with working("Writing the file"):
        _save(output, FORMATS[output.suffix.lower()].build(experiment, trace))


def _trace(experiment: Experiment) -> Trace:
    with working("Training") as progress:
        return training.train(experiment.dataset, experiment.settings, progress)


def _json(facts: object) -> str:
    return json.dumps(facts, allow_nan=False)


def _presented(experiment: Experiment, options: Namespace) -> Experiment:
    for name, most in (("title", MAX_TITLE), ("note", MAX_NOTE)):
        text = getattr(options, name) or ""
        if len(text) > most:
            raise InputError(f"The {name} can have at most {most:,} characters.")
        if text.encode(errors="replace").decode() != text:
            raise InputError(f"The {name} holds bytes that aren't text in this terminal's encoding.")
    given = {name: getattr(options, name) for name in ("title", "note", "hide_controls")}
    given["settings"] = resolve(experiment.dataset, experiment.settings)  # so that it means the same for ever
    if options.step is not None:
        given["moment"] = replace(experiment.moment, step=options.step, look=0)
    return replace(experiment, **{name: value for name, value in given.items() if value is not None})


def _check_step(step: int | None, experiment: Experiment, trace: Trace) -> None:
    updates = trace.units[experiment.moment.unit].updates
    if step is not None and step > updates:
        raise InputError(f"There is no step {step:,}: this run ends at step {updates:,}.")


def _output(typed: str, endings: Collection[str], *inputs: str | None) -> Path:
    path = Path(typed)
    if path.suffix.lower() not in endings:
        raise InputError(f"The name after -o must end in one of {', '.join(endings)}.")
    for name in filter(None, inputs):
        with suppress(OSError):  # either may not be a file
            if path.samefile(name):
                raise InputError(f"“{typed}” is an input of this command. Choose another name after -o.")
    return path


def _save(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"Can't write “{path}”: {error.strerror}.") from None
