"""The data, settings and answers: the part of the work that Undo covers."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from ..core.dataset import Dataset
from ..core.defaults import loosen
from ..core.errors import InputError
from ..core.settings import Settings
from ..library.examples import Example
from ..library.experiment import Experiment, Moment
from ..tables import counted
from .board import Board
from .tuning import Tuning, Values, check_fit
from .upload import Upload

Source = Literal["Example", "Upload", "Draw"]


@dataclass(frozen=True)
class Belongings:
    """What was made for one source's data, while another source is in use."""

    settings: Values = field(default_factory=dict)
    title: str = ""
    note: str = ""


@dataclass(frozen=True)
class Pin:
    settings: Settings
    made_for: str = ""  # with tailored settings: the `Bench.columns_id` that they need


@dataclass(frozen=True)
class Attempt:
    """What a student has changed in one lesson."""

    tuning: Tuning | None = None
    example: int = 0
    answer: int | None = None
    restarts: int = 0


@dataclass(frozen=True)
class Bench:
    source: Source = "Example"
    example: Example = field(default_factory=Example)
    upload: Upload | None = None
    pending: Upload | None = None  # a table that can't be trained on yet; `upload` stays in use
    board: Board = field(default_factory=Board)
    tuning: Tuning = field(default_factory=Tuning)
    title: str = ""
    note: str = ""
    parked: dict[str, Belongings] = field(default_factory=dict)  # by `data_id`
    pins: tuple[Pin, ...] = ()
    hide_controls: bool = False
    moment: tuple[int, Moment] | None = None  # where to open; the player follows each number once
    attempts: dict[str, Attempt] = field(default_factory=dict)  # by lesson
    answers: dict[str, dict[str, str]] = field(default_factory=dict)  # by exercise, then by "row column"

    @property
    def settings(self) -> Settings:
        return self.tuning.settings

    @property
    def data(self) -> Example | Dataset | None:
        """None while a drawing has too few classes. The example stands in until there is an upload."""
        if self.source == "Draw":
            return self.board.dataset
        return self.upload.dataset if self.source == "Upload" and self.upload else self.example

    @property
    def dataset(self) -> Dataset | None:
        data = self.data
        return data.dataset if isinstance(data, Example) else data

    @property
    def data_id(self) -> str:
        """It stays the same while the data is only edited, resized or read another way."""
        return self._data_ids[self.source]

    @property
    def _data_ids(self) -> dict[str, str]:
        example = f"example {self.example.name}"
        return {
            "Example": example,
            "Upload": self.upload.data_id if self.upload else example,
            "Draw": f"board {self.board.origin}",
        }

    @property
    def columns_id(self) -> str:
        dataset = self.dataset
        features, task = (dataset.features, dataset.task) if dataset else (self.board.features, "classify")
        return f"{self.data_id} {features} {task}"

    @property
    def own_data(self) -> dict[str, str]:
        """What the visitor brought or made: a few words for each, by its id."""
        own = {table.data_id: table.caption for table in (self.upload, self.pending) if table}
        if points := len(self.board.points):
            own[self._data_ids["Draw"]] = f"the drawing of {counted(points, 'point')}{self.board.begun}"
        return own

    @property
    def experiment(self) -> Experiment:
        if (data := self.data) is None:
            raise InputError("Draw points of two classes on the Train page first.")
        board = self.board.ranges if self.source == "Draw" else ()
        return Experiment(data, self.settings, title=self.title, note=self.note, board=board)

    def showing(self, **sources: Any) -> Self:
        """With other data in use. What was made for the data stays with it, until that is replaced."""
        new = replace(self, **sources)
        if new.data_id == self.data_id:
            return new if new.columns_id == self.columns_id else replace(new, tuning=new.tuning.without())
        parked = self.parked | {self.data_id: Belongings(self.tuning.tailored, self.title, self.note)}
        back = parked.pop(new.data_id, Belongings())
        return replace(
            new,
            tuning=self.tuning.without().tailoring(back.settings),
            title=back.title,
            note=back.note,
            parked=new._still_needed(parked),
            moment=None,
        )

    def _still_needed(self, parked: dict[str, Belongings]) -> dict[str, Belongings]:
        """An example that is chosen again starts afresh, but for its title and note."""
        in_use = {name: each for name, each in parked.items() if name in self._data_ids.values()}
        examples = {
            name: replace(each, settings={}) for name, each in parked.items() if name.startswith("example")
        }
        return {name: each for name, each in (examples | in_use).items() if each != Belongings()}

    def with_table(self, table: Upload) -> Self:
        """A table that can't be used yet waits, and training keeps the data that it has."""
        if table.problem:
            return self.showing(source="Upload", pending=table)
        return self.showing(source="Upload", upload=table, pending=None)

    def taking(self, other: "Bench", data_id: str) -> Self:
        """With one of the other's `own_data` in use, and what was made for it."""
        table = next(
            (each for each in (other.pending, other.upload) if each and each.data_id == data_id), None
        )
        its = other.showing(source="Example").parked.get(data_id, Belongings())
        prepared = replace(self, parked=self.parked | {data_id: its})
        return prepared.with_table(table) if table else prepared.showing(source="Draw", board=other.board)

    def opening(self, experiment: Experiment, name: str, clock: int) -> Self:
        data = experiment.data
        check_fit(experiment.dataset, experiment.settings)
        if isinstance(data, Example):
            new = self.showing(source="Example", example=data)
        elif (data.drawn or experiment.board) and Board.can_hold(data):
            board = Board.starting_from(clock, data)
            board = replace(board, ranges=experiment.board or board.ranges, by_hand=data.drawn)
            new = self.showing(source="Draw", board=board)
        else:
            new = self.with_table(Upload.of_dataset(clock, name, data))
        return replace(
            new,
            tuning=Tuning.of(loosen(experiment.dataset, experiment.settings)),
            title=experiment.title,
            note=experiment.note,
            hide_controls=experiment.hide_controls,
            moment=(clock, experiment.moment),
        )

    def usable(self) -> Self:
        """As near to this as can be trained on, after a change that it could not foresee."""
        if self.upload and self.upload.problem:  # its file is gone, or a later release reads it differently
            return replace(self, upload=None, pending=self.pending or self.upload).usable()
        if (dataset := self.dataset) is None:
            return self
        untailored = self.tuning.without()
        for tuning in (self.tuning, untailored, untailored.changed({"hidden": ()}), Tuning()):
            if dataset.task == "regress" != tuning.settings.task:
                tuning = tuning.changed({"task": "regress"})
            with suppress(InputError):
                check_fit(dataset, tuning.settings)
                return replace(self, tuning=tuning)
        return self
