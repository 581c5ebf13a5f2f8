"""Everything that a link or an experiment file reopens."""

from dataclasses import dataclass, field

from ..core.dataset import Dataset
from ..core.settings import Settings
from .examples import Example

MAX_TITLE = 120
MAX_NOTE = 1000

Ranges = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Moment:
    """Where the player is, and what it shows."""

    unit: int = 0
    step: int = 0  # the update shown
    look: int = 0  # how many rows that changed nothing have been visited since that update
    picture: str = ""  # empty for the data's usual one
    camera: tuple[float, ...] = ()  # a 3D camera or 2D axis ranges; empty for the usual view
    overlay: bool = False  # whether the widest margin, or the conflicting rows, are shown


@dataclass(frozen=True)
class Experiment:
    data: Example | Dataset = field(default_factory=Example)
    settings: Settings = field(default_factory=Settings)
    moment: Moment = Moment()
    title: str = ""
    note: str = ""
    hide_controls: bool = False
    board: Ranges = ()  # the axes of the drawing board, if the points are on one

    @property
    def dataset(self) -> Dataset:
        return self.data.dataset if isinstance(self.data, Example) else self.data
