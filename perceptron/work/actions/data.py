"""Choosing the data: an example, a file or a drawing."""

from dataclasses import replace
from typing import Any, Literal

from ...core.errors import InputError
from ...export import points
from ...export.document import from_json
from ...export.formats import XLSX
from ...library.examples import SEEDS, SIZES, Example
from ...tables import Question
from ..action import Download, GoTo, Notice, Result, action, whole_number
from ..bench import Source
from ..board import MOST_POINTS, Board, Point
from ..state import Work
from ..upload import File, Upload

OWN_TABLE, EMPTY = "my table", "empty"  # to start a drawing from


def _showing(work: Work, **sources: object) -> Work:
    return replace(work, bench=work.bench.showing(**sources))


@action("change the data source")
def choose_source(work: Work, source: Source) -> Work:
    return _showing(work, source=source)


@action("choose an example")
def choose_example(work: Work, name: str) -> Work:
    return _showing(work, source="Example", example=replace(work.bench.example, name=name))


@action("change the example")
def shape_example(work: Work, what: Literal["size", "seed"], typed: str) -> Work:
    title, limits = ("The number of points", SIZES) if what == "size" else ("The data seed", SEEDS)
    changes: dict[str, Any] = {what: whole_number(typed, title, *limits)}
    return _showing(work, example=replace(work.bench.example, **changes))


@action("change the noise", gradual=True)
def shape_noise(work: Work, noise: float) -> Work:
    return _showing(work, example=replace(work.bench.example, noise=noise))


@action("open a file")
def open_file(work: Work, file: File) -> Result:
    """A file that no choice could mend is refused outright. A question is asked beside the table."""
    try:
        if file.name.lower().endswith(".json"):
            experiment = from_json(file.parcel.content)
            return replace(work, bench=work.bench.opening(experiment, file.name, work.clock))
        upload = Upload(work.clock, "file", file)
        if upload.problem:
            _ = upload.sheets
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None
    work = replace(work, bench=work.bench.with_table(upload), first_row=0)
    return (work, GoTo("Data")) if isinstance(upload.problem, Question) else work


@action()
def save_template(work: Work) -> Result:
    return work, Download("template.xlsx", XLSX, lambda _: points.template())


@action("start a new drawing")
def start_drawing(work: Work, name: str) -> Work:
    bench = work.bench
    if name == EMPTY:
        return _showing(work, source="Draw", board=Board(work.clock))
    example: Example = bench.example if name == OWN_TABLE else replace(bench.example, name=name)
    dataset = bench.upload.dataset if name == OWN_TABLE and bench.upload else example.dataset
    if not Board.can_hold(dataset):
        raise InputError(f"The board takes two features, and at most {MOST_POINTS:,} points.")
    begun = bench.upload.name if name == OWN_TABLE and bench.upload else example.title
    board = replace(Board.starting_from(work.clock, dataset), begun=f" from “{begun[:40]}”")
    return _showing(work, source="Draw", board=board)


@action("draw")
def draw(work: Work, stroke: tuple[list[Point], list[Point]]) -> Result:
    """A stroke is the points that it took away, and those that it made."""
    (gone, new), board = stroke, work.bench.board
    drawn = _showing(work, board=board.after_stroke(gone, new))
    if len(board.points) - len(gone) + len(new) > MOST_POINTS:
        return drawn, Notice(
            f"The board holds at most {MOST_POINTS:,} points. Erase some to make room.", True
        )
    return drawn


@action("clear the board")
def clear_board(work: Work) -> Work:
    board = work.bench.board
    return (
        _showing(work, board=replace(board, origin=work.clock, points=(), begun="")) if board.points else work
    )


@action()
def save_drawing(work: Work) -> Result:
    board = work.bench.board
    if not board.points:
        raise InputError("There are no points to save yet.")
    parts = board.features, board.label, board.inputs, board.labels
    return work, Download("points.xlsx", XLSX, lambda _: points.dataset_workbook(*parts))
