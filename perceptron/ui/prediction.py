"""Using the trained model: how good it is, and what it says about new rows."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .. import tables
from ..core.dataset import class_name
from ..core.errors import InputError
from ..core.network_model import NetworkModel
from ..core.trace import Trace
from ..export import points
from ..views import narration
from ..work.action import call
from ..work.actions import predicting
from ..work.cache import cached
from ..work.state import Work
from ..work.upload import Upload
from . import inputs
from .markup import Child, Node, grid, row, say, tag

if TYPE_CHECKING:
    import pandas as pd

TABS = {"scores": "How good is it?", "point": "Try a point", "sheet": "Predict a sheet"}
MOST_ROWS_SHOWN, MOST_COLUMNS_SHOWN = 50, 12


def dialog(work: Work, trace: Trace) -> Node:
    tab = work.predicting.tab
    parts = (
        _scores(trace)
        if tab == "scores"
        else _one_point(work, trace)
        if tab == "point"
        else _sheet(work, trace)
    )
    return inputs.dialog(
        "Use the model", inputs.radios("Use", TABS, tab, call(predicting.choose_model_tab)), *parts
    )


def _scores(trace: Trace) -> Iterator[Child]:
    scores = _confusion if trace.dataset.classes else _fit
    yield from scores(trace, "Training rows", held_out=False)
    if trace.held_out.any():
        yield from scores(trace, "Held-out rows", held_out=True)
    if not trace.dataset.classes:
        yield say("RMSE is the typical error, in the output's own units. R² is 1 for a perfect fit.")
    if not trace.held_out.any():
        yield say("To test it on rows that it has not seen, set a held-out share under More settings.")
    if not trace.settings.network:
        yield say("The kept boundary, in your own units", "heading")
        for unit, run in enumerate(trace.units):
            yield say(f"{run.name}: " * (len(trace.units) > 1) + narration.equation(trace, unit), "formula")
    elif not trace.settings.hidden:
        yield say("The kept weights, in your own units", "heading")
        names = trace.dataset.class_names[-len(trace.model.in_user_units) :] or trace.dataset.outputs
        lines = zip(names, trace.model.in_user_units.tolist(), strict=True)
        yield grid(
            ["for", *trace.features.names, "bias"], ([name, *map(_figure, line)] for name, line in lines)
        )


def _confusion(trace: Trace, title: str, *, held_out: bool) -> Iterator[Child]:
    names, counts = trace.dataset.class_names, trace.confusion(held_out=held_out)
    yield say(
        f"{title}: {narration.percent(counts.trace() / counts.sum())} of {counts.sum():,} right", "heading"
    )
    columns = [f"says {name}" for name in names] + ["undecided"] * bool(counts[:, -1].any())
    yield grid(
        ["really", *columns],
        ([name, *line[: len(columns)]] for name, line in zip(names, counts, strict=True)),
    )


def _fit(trace: Trace, title: str, *, held_out: bool) -> Iterator[Child]:
    yield say(title, "heading")
    lines = zip(trace.dataset.outputs, *trace.fit(held_out=held_out) or (), strict=True)
    head = ["output", "RMSE", "R²"]
    yield grid(head, ((name, _figure(rmse), _figure(r2) if r2 == r2 else "–") for name, rmse, r2 in lines))


def _figure(value: float) -> str:
    return narration.number(value, 6)


def _one_point(work: Work, trace: Trace) -> Iterator[Child]:
    """A typed number means what it would mean in its column of the file."""
    upload = work.bench.upload if work.bench.source == "Upload" else None
    in_file = {each.name: each for each in upload.table.columns} if upload and upload.kind == "file" else {}
    fields, values, doubts = [], dict[str, float](), list[Child]()
    for name in trace.dataset.columns:
        action, typed = call(predicting.type_value, name), work.predicting.point.get(name, "")
        if words := trace.dataset.words.get(name):
            typed = typed if typed in words else words[0]
            fields.append(inputs.select(name, words, typed, action))
            values |= {name + tables.ONE_HOT + word: float(word == typed) for word in words}
            continue
        fields.append(inputs.text_box(name, typed, action, data_live=True))
        try:
            values |= {name: tables.typed_number(typed, in_file.get(name))} if typed.strip() else {}
        except tables.AmbiguousNumber as doubt:
            ways = (inputs.button(way, call(predicting.type_value, name, way)) for way, _ in doubt.readings)
            doubts.append(row(say(f"{name}: which number is “{typed.strip()}”?", "hint"), *ways))
        except InputError as error:
            doubts.append(say(f"{name}: {error}", "error"))
    yield tag("div.point", *fields)
    yield from doubts or _answer(trace, values)


def _answer(trace: Trace, values: dict[str, float]) -> Iterator[Child]:
    features = trace.dataset.features
    if lacking := [name for name in features if name not in values]:
        yield say(f"Type a value for each feature, in your own units. Next: {lacking[0]}.")
        return
    point = [values[name] for name in features]
    used = ", ".join(f"{name} = {class_name(value)}" for name, value in values.items())
    if not isinstance(trace.model, NetworkModel):
        word, numbers = "net", trace.model.gaps([point])[0] + trace.model.learners[0].activation.cut
    else:
        word, numbers = "output", trace.model.outputs([point])[0]
    if trace.dataset.classes:
        yield say(narration.answer(trace, point), "praise")
        listed = ", ".join(map(narration.number, numbers))
        yield say(f"Its {word}{'s are' if len(numbers) > 1 else ' is'} {listed}, for {used}.")
    else:
        pairs = zip(trace.dataset.outputs, map(_figure, numbers), strict=True)
        yield say(f"The model says: {', '.join(map(' = '.join, pairs))}", "praise")
        yield say(f"That is for {used}.")


def _sheet(work: Work, trace: Trace) -> Iterator[Child]:
    yield say("A sheet with the same columns. It needs no labels.")
    yield inputs.file_box("Sheet to predict", call(predicting.open_new_rows), tables.EXTENSIONS)
    if not (upload := work.predicting.sheet):
        return
    try:
        if len(upload.sheets) > 1:
            choosing = call(predicting.choose_for_new_rows, "sheet")
            yield inputs.select(
                "Sheet", upload.sheets, upload.choices.sheet, choosing, placeholder="The first with a table"
            )
        frame = _predictions(upload, trace)
    except InputError as error:
        yield say(f"{upload.name}: {error}", "error")
        answers = error.answers if isinstance(error, tables.Question) else ()
        yield row(
            *(inputs.button(text, call(predicting.read_new_rows, changes)) for text, changes in answers)
        )
        return
    if not upload.file.parcel.content.isascii() and (encoding := upload.table.encoding):
        choosing = call(predicting.choose_for_new_rows, "encoding")
        yield inputs.select("Encoding", {encoding: encoding} | tables.ENCODINGS, encoding, choosing)
    shown = frame.iloc[:MOST_ROWS_SHOWN, -MOST_COLUMNS_SHOWN:].astype("string").fillna("")
    yield say(f"{upload.name}: {tables.counted(len(frame), 'row')}", "heading")
    yield grid(["row", *shown.columns], shown.itertuples(name=None))
    yield row(
        *(
            inputs.download_button(f"Download as {end}", call(predicting.save_predictions, end))
            for end in (".xlsx", ".csv")
        )
    )


@cached(
    key=lambda upload, trace: (upload.file, upload.choices, trace.dataset.digest, trace.settings),
    size=lambda frame: 60 * frame.size,
)
def _predictions(upload: Upload, trace: Trace) -> "pd.DataFrame":
    return points.predictions(upload.table, trace)
