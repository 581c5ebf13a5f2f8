"""A student's working: what each cell should be, going by what they wrote before it, and the usual slips."""

from collections.abc import Iterator

import numpy as np

from ..core import rule
from ..core.arrays import Floats
from .exercise import NET, OUTPUT, WEIGHTS, Exercise

Slips = Iterator[tuple[float, str]]  # what the slip would give, and what to say about it

_STALE = "It looks as if you used older weights. Always go on from the latest ones."


class Working:
    """Follows the table cell by cell. Arrays of inputs end with 1, and arrays of weights with the bias."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.settings = exercise, exercise.settings
        self.neuron = exercise.run.neuron
        self.history = [exercise.run.neuron.start.copy()]  # the weights at the start and after each step
        self.batch: list[tuple[Floats, float]] = []  # inputs and deltas since the last step
        self.row, self.written = 0, list[float]()

    def note(self, value: float) -> None:
        """Takes the current cell's value, and moves on to the next cell that is asked."""
        self.written.append(value)
        if len(self.written) == WEIGHTS:
            net, output = self.written
            self.batch.append(
                (self._inputs, rule.correction(self.neuron, self._true("target") - output, net, output))
            )
        if None in self.exercise.answers[self.row][len(self.written) :][:1]:
            self.row, self.written = self.row + 1, []
        elif len(self.written) == len(self.exercise.answer_columns):
            new = self.written[WEIGHTS:]
            self.history.append(np.array([*new, *self.history[-1][len(new) :]]))
            self.row, self.written, self.batch = self.row + 1, [], []

    def expected(self) -> float:
        """The current cell's value, with the student's own rounding carried forward."""
        column = len(self.written)
        if column == NET:
            return float(self._inputs @ self.history[-1])
        if column == OUTPUT:  # rounding a net must not move it across the jump
            return self.neuron.f(self.written[NET]) if self.settings.smooth else self._true("output")
        return float(self.history[-1][column - WEIGHTS] + self._change(column - WEIGHTS))

    def slips(self) -> Slips:
        column = len(self.written)
        if column == NET:
            return self._net_slips()
        return self._output_slips() if column == OUTPUT else self._weight_slips(column - WEIGHTS)

    def _true(self, name: str) -> float:
        return self.exercise.table[name][self.row]

    @property
    def _inputs(self) -> Floats:
        return np.append(self._true("inputs"), 1)

    def _change(self, place: int) -> float:
        inputs, deltas = map(np.array, zip(*self.batch, strict=True))
        return rule.weight_change(self.neuron, deltas, inputs).ravel()[place]

    def _net_slips(self) -> Slips:
        terms = self._inputs * self.history[-1]
        net = terms.sum()
        yield net - terms[-1], "It looks as if you forgot the bias."
        for weights in reversed(self.history[:-1]):
            yield float(self._inputs @ weights), _STALE
        for flipped in (net, *terms):
            yield net - 2 * flipped, "It looks like a slip with a sign. Check each minus."

    def _output_slips(self) -> Slips:
        if self.settings.smooth:
            yield self._true("target"), "That is the target. The output comes from the net."
            return
        net, low = abs(self._true("net")), self.neuron.activation.low
        if net <= self.settings.dead_band:
            where = "inside the dead band" if net else "exactly 0"
            for output in (1, 0.5, 0, -1):
                yield output, f"This is a tie: the net is {where}. Read again what the output is then."
        if self._true("output") == low:
            yield -1 - low, "The side is right, but books differ on the low output. Read the formula again."
        yield self._true("target"), "That is the target. The output comes from the sign of the net."
        yield self._true("net"), "That is the net. Now put it through the activation."
        for output in (1, low):
            yield output, "Look at the sign of the net again."

    def _weight_slips(self, place: int) -> Slips:
        settings, old, change = self.settings, self.history[-1][place], self._change(place)
        inputs, delta = self.batch[-1]
        if not any(delta for _, delta in self.batch):
            for size in (1, -1, 2, -2):
                moved = old + size * settings.rate * inputs[place]
                yield moved, "It looks as if you updated on a right row. Compare the output with the target."
        yield old, "This is still the old value. Compare the output with the target."
        yield old - change, "It looks like a slip with a sign: the weight moved the wrong way."
        if settings.activation == "sign" and settings.update == "error" and abs(delta) != 1:
            yield (
                old + change / 2,
                "A factor 2 is missing. With targets of ±1, how large is t − y on a mistake?",
            )
        if settings.activation == "sign" and (settings.update == "target" or abs(delta) == 1):
            yield (
                old + change * 2,
                "There is a factor 2 too many. Put this row's values into the update formula.",
            )
        yield old + change / settings.rate, "It looks as if you forgot the learning rate."
        if len(self.batch) == 1:
            yield old + settings.rate * delta, "It looks as if you forgot to multiply by the input."
        elif settings.reduce == "mean":
            yield old + change * len(self.batch), "That uses the sum of the rows' changes. Take their mean."
        else:
            yield old + change / len(self.batch), "That uses the mean of the rows' changes. Take their sum."
        yield change, "That is the change alone. Add it to the old value."
        for weights in reversed(self.history[:-1]):
            yield weights[place] + change, _STALE
