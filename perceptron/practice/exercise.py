"""The start of a run, as a table for a student to fill in."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..core.dataset import Dataset
from ..core.lazy import lazy
from ..core.run import Run
from ..core.settings import Settings
from ..core.training import train
from ..views import narration

MOST_VISITS = 8
DECIMALS = 3  # an answer with more than these may be rounded
NET, OUTPUT, WEIGHTS = 0, 1, 2  # places in a row of answers


@dataclass(frozen=True)
class Exercise:
    """Training `dataset` with `settings` plays the solution."""

    dataset: Dataset
    settings: Settings

    @lazy
    def run(self) -> Run:
        return train(self.dataset, self.settings).unit

    @lazy
    def table(self) -> dict[str, list[Any]]:
        """The trace's columns, as far as the exercise goes."""
        columns = self.run.table(unchanged=True, most=MOST_VISITS).by_row
        return {name: column[:MOST_VISITS].tolist() for name, column in columns.items()}

    @property
    def given_columns(self) -> tuple[str, ...]:
        return ("epoch", *self.dataset.features, "target")

    @property
    def given(self) -> tuple[tuple[str, ...], ...]:
        rows = zip(self.table["epoch"], self.table["inputs"], self.table["target"], strict=True)
        return tuple(tuple(map(_text, (epoch, *inputs, target))) for epoch, inputs, target in rows)

    @property
    def answer_columns(self) -> tuple[str, ...]:
        weights = (f"new w{place + 1}" for place in range(len(self.dataset.features)))
        return ("net", "output", *weights, *["new b"] * (self.settings.bias_mode == "learned"))

    @lazy
    def answers(self) -> tuple[tuple[float | None, ...], ...]:
        """None where nothing is asked: inside a batch, the weights wait for its last row."""
        rows = zip(*(self.table[name] for name in ("net", "output", "weights", "is_last")), strict=True)
        return tuple(
            (_clean(net), _clean(output), *(w if is_last else None for w in weights))[
                : len(self.answer_columns)
            ]
            for net, output, weights, is_last in rows
        )

    @property
    def statement(self) -> tuple[str, ...]:
        settings, neuron = self.settings, self.run.neuron
        start = [f"w{place} = {_text(weight)}" for place, weight in enumerate(neuron.start[:-1], 1)]
        terms = [f"w{place} · {name}" for place, name in enumerate(self.dataset.features, 1)]
        if settings.bias_mode != "none":
            start.append(f"b = {_text(neuron.start[-1])}")
            terms.append("b")
        lines = [
            f"Start with {', '.join(start)}. The learning rate is η = {_text(settings.rate)}.",
            f"Net: {' + '.join(terms)}",
            f"Output: {narration.activation_formula(settings)}",
            f"Update, with target t: {narration.update_formula(settings)}",
        ]
        if settings.update == "gradient" and neuron.activation.slope:
            lines.append(f"The slope is f′(net) = {neuron.activation.slope.written}.")
        lines.append(
            {
                "learned": "The bias b is updated like a weight whose input is 1.",
                "fixed": "The bias b never changes.",
                "none": "There is no bias.",
            }[settings.bias_mode]
        )
        if neuron.batch_size > 1:
            rows = (
                "each epoch"
                if neuron.batch_size == len(neuron.inputs)
                else f"every {neuron.batch_size} rows of an epoch"
            )
            lines.append(f"The weights change only at the end of {rows}.")
        if settings.order == "random-mistake":
            lines.append("While any point is misclassified, the next row is one of those, picked at random.")
        if not all(map(is_short, _asked(self.answers))):
            lines.append(f"Round to {DECIMALS} decimals.")
        return tuple(lines)


def is_short(answer: float) -> bool:
    return abs(answer - round(answer, DECIMALS)) < 1e-9


def _clean(value: float) -> float:
    return round(value, 12) + 0.0


def _asked(answers: Iterable[Iterable[float | None]]) -> list[float]:
    return [answer for row in answers for answer in row if answer is not None]


def _text(value: float) -> str:
    return narration.number(value, 10)
