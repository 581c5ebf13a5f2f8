"""Using the trained model on new rows."""

from dataclasses import replace
from typing import Any, Literal

from ...core.errors import InputError
from ...core.training import Progress
from ...export import points
from ...export.formats import XLSX
from ..action import Download, Result, action
from ..results import trace_of
from ..state import Work
from ..upload import File, Upload

MOST_TYPED = 20_000  # characters: a row of the widest table


def _predicting(work: Work, **changes: Any) -> Work:
    return replace(work, predicting=replace(work.predicting, **changes))


@action()
def open_model_dialog(work: Work) -> Work:
    return replace(work, dialog="model")


@action()
def choose_model_tab(work: Work, tab: Literal["scores", "point", "sheet"]) -> Work:
    return _predicting(work, tab=tab)


@action()
def type_value(work: Work, column: str, text: str) -> Work:
    return _predicting(work, point=work.predicting.point | {column: text[:MOST_TYPED]})


@action()
def open_new_rows(work: Work, file: File) -> Work:
    return _predicting(work, sheet=Upload(work.clock, "new rows", file))


@action()
def read_new_rows(work: Work, changes: dict[str, Any]) -> Work:
    sheet = work.predicting.sheet
    return _predicting(work, sheet=sheet and sheet.read_with(changes))


@action()
def choose_for_new_rows(work: Work, name: str, value: str) -> Work:
    return read_new_rows(work, {name: value})


@action()
def save_predictions(work: Work, suffix: Literal[".xlsx", ".csv"]) -> Result:
    sheet, experiment = work.predicting.sheet, work.bench.experiment
    if sheet is None:
        raise InputError("Choose a sheet first.")

    def build(progress: Progress) -> bytes:
        frame = points.predictions(sheet.table, trace_of(experiment.dataset, experiment.settings, progress))
        return points.predictions_xlsx(frame) if suffix == ".xlsx" else points.predictions_csv(frame)

    return work, Download(f"predictions{suffix}", XLSX if suffix == ".xlsx" else "text/csv", build)
