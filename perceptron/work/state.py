"""Everything that one visitor has done, as one frozen value. The browser tab owns it."""

from dataclasses import dataclass, field
from typing import Literal

from ..analysis.sweep import SWEEPABLE
from ..core.settings import Settings
from ..library.experiment import Moment
from .bench import Bench
from .upload import Upload


@dataclass(frozen=True)
class Snapshot:
    """A bench that Undo or Redo can bring back."""

    action: str  # what came between it and its neighbour, such as "clear the board"
    parcels: tuple[str, ...]  # its own, then those of its files
    own_data: dict[str, str]  # its `Bench.own_data`


@dataclass(frozen=True)
class Sweep:
    """One that was asked for. Running it again gives the same outcomes."""

    digest: str  # of the data
    unit: int
    base: Settings
    setting: str
    count: int


@dataclass(frozen=True)
class Comparing:
    mode: Literal["Side by side", "Sweep"] = "Side by side"
    setting: str = SWEEPABLE[0]
    count: str = "50"  # as typed
    sweep: Sweep | None = None
    opened: Settings | None = None  # those of the run that was last opened from it


@dataclass(frozen=True)
class Practising:
    preset: str = "hagan"
    seed: int = 1
    worksheets: str = "30"  # how many, as typed
    solution: str = ""  # the exercise whose solution is shown


@dataclass(frozen=True)
class Sharing:
    moment: Moment = field(default_factory=Moment)
    hide_controls: bool = False


@dataclass(frozen=True)
class Predicting:
    tab: Literal["scores", "point", "sheet"] = "scores"
    point: dict[str, str] = field(default_factory=dict)  # as typed, by column
    sheet: Upload | None = None


@dataclass(frozen=True)
class Work:
    version: Literal[1] = 1
    clock: int = 0  # the number of the last action
    bench: Bench = field(default_factory=Bench)
    past: tuple[Snapshot, ...] = ()  # the nearest is last
    future: tuple[Snapshot, ...] = ()
    shelved: tuple[Snapshot, ...] = ()  # out of their reach, but with data that can be brought back
    unit: int = 0
    detail: int | None = None  # the update of a network that the player last asked for
    dialog: Literal["", "share", "model"] = ""
    sharing: Sharing = field(default_factory=Sharing)
    predicting: Predicting = field(default_factory=Predicting)
    first_row: int = 0  # of the grid
    plotted: tuple[str, ...] | None = None  # the scatter matrix's columns, once chosen
    preset: str = ""  # the last one chosen; two books may share one convention
    comparing: Comparing = field(default_factory=Comparing)
    lesson: str = ""
    practising: Practising = field(default_factory=Practising)
