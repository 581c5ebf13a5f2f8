"""Everything that one visitor has chosen, as one frozen value."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from ..core.dataset import Dataset
from ..core.errors import InputError
from ..core.features import fit_features
from ..core.learner import held_out_rows, starting_weights
from ..core.settings import DEFAULTS, Settings
from ..library.examples import Example
from ..library.experiment import Experiment, Moment
from .board import Board
from .upload import Upload

SOURCES = ("Example", "Upload", "Draw")
MOST_PINS = 4


@dataclass(frozen=True)
class Workspace:
    """Each source keeps its data while another is in use."""

    source: str = "Example"
    example: Example = field(default_factory=Example)
    upload: Upload | None = None
    refused: tuple[Upload, str] | None = None  # a table that awaits a choice, and what is wrong with it
    board: Board = field(default_factory=Board)
    settings: Settings = field(default_factory=Settings)
    pins: tuple[Settings, ...] = ()
    unit: int = 0
    moment: tuple[str, Moment] | None = None  # where a link opens; the player follows each id once
    title: str = ""
    note: str = ""
    hide_controls: bool = False
    pages: Mapping[str, Any] = field(default_factory=dict)  # small JSON values of the other pages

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

    def opening(self, experiment: Experiment, name: str) -> Self:
        data = experiment.data
        source: dict[str, Any]
        if isinstance(data, Example):
            source = {"source": "Example", "example": data}
        elif data.drawn and Board.can_hold(data):
            source = {"source": "Draw", "board": Board.starting_from(data)}
        else:
            source = {"source": "Upload", "upload": Upload.of_dataset(name, data), "refused": None}
        check_fit(experiment.dataset, experiment.settings)
        return replace(
            self,
            **source,
            settings=experiment.settings,
            unit=experiment.moment.unit,
            moment=(secrets.token_hex(8), experiment.moment),
            title=experiment.title,
            note=experiment.note,
            hide_controls=experiment.hide_controls,
        )


def check_fit(dataset: Dataset | None, settings: Settings) -> None:
    """Raises InputError if training would refuse these settings on this data."""
    if dataset is not None and (settings.lift or not isinstance(settings.weights, str)):
        features = fit_features(dataset, np.flatnonzero(~held_out_rows(dataset, settings)), settings)
        starting_weights(settings, features.names, 0)


def fitted(dataset: Dataset | None, settings: Settings) -> Settings:
    """The settings, less any typed weights or extra features that this data can't take."""
    for dropped in ((), ("weights",), ("lift",)):
        attempt = settings.changed(**{name: DEFAULTS[name] for name in dropped}) if dropped else settings
        try:
            check_fit(dataset, attempt)
        except InputError:
            continue
        return attempt
    return settings.changed(weights=DEFAULTS["weights"], lift=())
