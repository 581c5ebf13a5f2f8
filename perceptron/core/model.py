"""A trained classifier."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, Ints
from .dataset import Label, as_inputs
from .errors import InputError
from .features import Features, lift
from .learner import UNDECIDED, Learner
from .rounding import tidy

__all__ = ["UNDECIDED", "Model"]


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    classes: tuple[Label, ...]
    features: Features
    learners: tuple[Learner, ...]
    kept: Floats  # one row of weights per unit, in the units trained on, ending with the bias

    @property
    def columns(self) -> tuple[str, ...]:
        """The user's columns that `predict` needs."""
        return self.features.names[: len(self.features.names) - len(self.features.extras)]

    @property
    def in_user_units(self) -> Floats:
        """`kept` in the user's own units, without rounding dust."""
        units = zip(self.learners, self.kept, strict=True)
        weights = self.features.in_user_units(np.array([learner.tidy(kept) for learner, kept in units]))
        if (np.abs(self.features.centre) > 1000 * self.features.scale)[self.features.varies].any():
            return weights  # far from the origin, the terms all but cancel and every digit counts
        return tidy(weights)

    @property
    def weights(self) -> Floats:
        """One row per unit, in the user's own units."""
        return self.in_user_units[:, :-1]

    @property
    def biases(self) -> Floats:
        return self.in_user_units[:, -1]

    def predict(self, inputs: ArrayLike) -> NDArray[Any]:
        """The class of each row, given in the user's own units; None where `classify` is undecided."""
        codes = self.classify(inputs)
        return np.array([*self.classes, None] if UNDECIDED in codes else self.classes)[codes]

    def classify(self, inputs: ArrayLike) -> Ints:
        """Each row's place in `classes`, or UNDECIDED. Accuracy and every prediction ask this.

        A DataFrame is matched by column name.
        """
        return self.choose(self.gaps(inputs))

    @np.errstate(over="ignore", invalid="ignore")
    def gaps(self, inputs: ArrayLike) -> Floats:
        """How far each unit's net is past its cut: one column per unit."""
        mapped, units = self.mapped(inputs), zip(self.learners, self.kept, strict=True)
        return np.vstack([learner.gaps(kept, mapped) for learner, kept in units]).T

    def mapped(self, inputs: Any) -> Floats:
        """The user's rows as the learners see them."""
        names = {str(column): column for column in getattr(inputs, "columns", ())}
        missing = [column for column in self.columns if column not in names]
        if 0 < len(missing) < len(self.columns):
            raise InputError(f"The rows have no column “{missing[0]}”.")
        rows = as_inputs(inputs if missing else inputs[[names[column] for column in self.columns]])
        if np.ndim(inputs) == 1 and len(self.columns) > 1:
            rows = rows.T
        if rows.shape[1] != len(self.columns):
            raise InputError(f"Each row needs {len(self.columns)} numbers, but has {rows.shape[1]}.")
        return self.features(rows)

    def choose(self, gaps: Floats) -> Ints:
        """`classify`, given the gaps. Of several units, the one with the largest net wins."""
        if gaps.shape[1] == 1:
            return self.learners[0].classify(gaps[:, 0])
        close = gaps >= gaps.max(axis=1, keepdims=True) - 1e-12 * np.abs(gaps).max(axis=1, keepdims=True)
        return close.argmax(axis=1)

    @np.errstate(over="ignore", invalid="ignore")
    def digits_for(self, inputs: Floats) -> int:
        """The fewest digits, from 6, with which the written boundaries treat these rows as the model does."""
        rows = np.column_stack([lift(inputs, self.features.extras), np.ones(len(inputs))])
        gaps, neuron, exact = self.gaps(inputs), self.learners[0], self.in_user_units
        for digits in range(6, 17):
            written = np.array([[float(f"{weight:.{digits}g}") for weight in unit] for unit in exact])
            found = rows @ written.T - neuron.activation.cut
            found *= np.abs(found) > neuron.settings.dead_band + 1e-15 * (np.abs(rows) @ np.abs(written).T)
            if (np.sign(found) == np.sign(gaps)).all() and (self.choose(found) == self.choose(gaps)).all():
                return digits
        return 17

    def __repr__(self) -> str:
        weights, biases = self.weights.tolist(), self.biases.tolist()
        return f"Model(classes={self.classes}, {weights=}, {biases=})"
