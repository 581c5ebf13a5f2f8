"""The trace that Python users get. Its extras load pandas and the player only when they are used."""

from html import escape
from typing import TYPE_CHECKING

from .core import trace, training
from .core.dataset import Dataset
from .core.errors import InputError
from .core.settings import Settings

if TYPE_CHECKING:
    import pandas as pd


class Trace(trace.Trace):
    """Everything that training did: a sequence of `Step`s. In Jupyter it shows as the player."""

    def to_frame(self, *, unchanged: bool = False) -> "pd.DataFrame":
        """One row per update; with `unchanged`, also the visits that changed nothing."""
        from .export.steps import to_frame

        return to_frame(self, unchanged=unchanged)

    def _repr_html_(self) -> str:
        from .export.html import page
        from .library.experiment import Experiment

        source = escape(page(Experiment(self.dataset, self.settings), self))
        style = "width:100%;height:640px;border:0"
        # Jupyter takes the frame out of an untrusted notebook, and that uncovers the summary.
        return (
            f'<iframe title="Perceptron Lab" style="{style}" allowfullscreen srcdoc="{source}"></iframe>'
            f'<div class="perceptron-lab-summary">{self._summary_html()}</div>'
            "<style>iframe + .perceptron-lab-summary { display: none }</style>"
        )

    def _summary_html(self) -> str:
        from .views import narration

        tellers = narration.result, narration.equation
        lines = [tell(self, unit) for unit in range(len(self.units)) for tell in tellers]
        lines.append("To watch this run, trust the notebook or run the cell again.")
        return "".join(f"<p>{escape(line)}</p>" for line in lines)


def train(
    dataset: Dataset, settings: Settings | None = None, progress: training.Progress | None = None
) -> Trace:
    """Train a network, one unit, or a unit for each class. `progress` gets the share that is done."""
    if dataset.task == "regress" and settings and settings.task != "regress":
        raise InputError('These rows have numbers to predict, so the settings need task="regress" too.')
    return Trace(**vars(training.train(dataset, settings, progress)))
