"""How many formulas one unit gets, and where they stand on its Run and Epochs sheets."""

from ...core.rounding import ROUNDING
from ...core.trace import Trace
from ..sheets import Book, letter
from . import descent

MAX_VISITS = 5_000
MAX_FORMULAS = 150_000
MAX_SCORED = 2_000_000  # for random-mistake, whose every pick scores all the data
SPARE_EPOCHS = 20

# Rows. The starting weights stand in START; visit k, or epoch k, stands k rows further down.
LARGEST, NOISE, HEADER, START = 3, 4, 5, 6
POSITIVE = f"$B${LARGEST}"  # the cell of the Run sheet that names the unit's class
FORMULAS_END = "formulas end"


class Layout:
    def __init__(self, book: Book, trace: Trace, unit: int) -> None:
        suffix = f" {unit + 1}" * (len(trace.units) > 1)
        self.run_sheet, self.epochs_sheet = book.sheet(f"Run{suffix}"), book.sheet(f"Epochs{suffix}")
        self.trace, self.run, self.settings = trace, trace.units[unit], trace.settings
        self.positive = trace.dataset.classes[self.run.learner.code]
        self.rows, self.width = len(self.run.neuron.inputs), len(trace.features.names)
        self.picks = self.settings.order == "random-mistake"
        self.can_diverge = self.run.neuron.activation.unbounded or self.run.stopped == "diverged"

        self.inputs = [f"x{column}" for column in range(self.width)]
        self.weight_names = self.run.learner.weight_names[: self.width + (self.settings.bias_mode != "none")]
        self.weights = [f"w{column}" for column in range(len(self.weight_names))]
        self.shown = [
            *("epoch", "row", *self.inputs, "target", "net", "output", "error"),
            *["signal"] * (self.settings.update != "error"),
            *(*self.weights, "updates"),
        ]
        self.stages = [] if descent.is_plain(self.settings) else descent.stages(self.settings)
        self.asides = [
            *(f"{stage} {weight}" for stage in self.stages for weight in self.weights),
            *["weighted", "noise", "doubt"] * (not self.settings.smooth),
            *["wrong", "random", "pick"] * self.picks,
            *["finite"] * self.can_diverge,
        ]
        self.columns = {key: place for place, key in enumerate(self.shown + self.asides)}

        self.length = self._length(len(trace.units))
        self.epochs = -(-self.length // self.rows)
        looks = self.length * self.run.learner.looks_per_epoch // self.rows + 1
        self.table = self.run.table(unchanged=not self.picks, most=looks)
        self.filled = min(self.length, len(self.table.rows))  # the lines that the run itself fills

    def _length(self, units: int) -> int:
        """The visits that get formulas: whole epochs where one fits, and some to spare."""
        wanted = (self.run.epochs + max(SPARE_EPOCHS, self.run.epochs)) * self.rows
        most = min(wanted, MAX_VISITS, MAX_FORMULAS // (units * len(self.columns)))
        if self.picks:
            most = min(most, MAX_SCORED // (units * self.rows * self.width))
        return most - most % self.rows or max(most, 1)

    @property
    def holds_whole_run(self) -> bool:
        if self.picks:  # it takes one more row to see that nothing is wrong
            return self.run.updates + (self.run.stopped not in ("epoch-limit", "update-limit")) <= self.length
        if self.run.stopped == "diverged":
            return self.filled + self.run.neuron.batch_size <= self.length
        return self.run.epochs * self.rows <= self.length

    def cell(self, key: str, row: int) -> str:
        return f"{letter(self.columns[key])}{row}"

    def down(self, key: str, first: int, last: int) -> str:
        return f"{self.cell(key, first)}:{self.cell(key, last)}"

    def across(self, keys: list[str], row: int, fixed: bool = False) -> str:
        ends = (letter(self.columns[key]) for key in keys[:1] + keys[1:][-1:])
        return ":".join(f"${end}${row}" if fixed else f"{end}{row}" for end in ends)

    def noise(self, keys: list[str], weights: str, sheet: str = "") -> str:
        """The rounding error in these weights: less, in one that is still at its start."""
        start, moved = (sheet + self.across(keys, row, fixed=True) for row in (START, NOISE))
        return f"(({weights}<>{start})*{moved}+({weights}={start})*{ROUNDING:G}*ABS({start}))"
