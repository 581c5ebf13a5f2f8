"""A trained network, and how well it predicts numbers."""

from typing import Any, NamedTuple, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, Ints
from .errors import InputError
from .layers import Layer
from .model import Model
from .network import Network
from .rounding import tidy


class NetworkModel(Model):
    @property
    def network(self) -> Network:
        return cast(Network, self.learners[0])

    @np.errstate(over="ignore", invalid="ignore")
    def outputs(self, inputs: ArrayLike) -> Floats:
        """A column for each output, in the user's own units. Under softmax, each class's probability."""
        network, (centre, scale) = self.network, self.network.target_scale
        return centre + scale * network.f[-1](network.output_nets(self.kept[0], self.mapped(inputs)[:, :-1]))

    def predict(self, inputs: ArrayLike) -> NDArray[Any]:
        """Each row's class; in regression its number, or a row of them for several outputs."""
        if self.classes:
            return super().predict(inputs)
        numbers = self.outputs(inputs)
        return numbers if numbers.shape[1] > 1 else numbers[:, 0]

    def choose(self, gaps: Floats) -> Ints:
        if not self.classes:
            raise InputError("A regression has no classes or accuracy: it has RMSE and R².")
        return self.network.choose(gaps)

    @property
    def layers(self) -> list[Layer]:
        """The kept weights, for inputs and outputs in the user's own units."""
        layers, (centre, scale) = self.network.layers(self.kept[0]), self.network.target_scale
        first = self.features.in_user_units(np.column_stack(layers[0]))
        layers[0] = Layer(first[:, :-1], first[:, -1])
        layers[-1] = Layer(layers[-1].weights * scale[:, None], layers[-1].bias * scale + centre)
        return layers

    @property
    def in_user_units(self) -> Floats:
        """A row for each output, ending with its bias."""
        if self.network.settings.hidden:
            raise InputError("A network has weights and biases for each neuron: see its layers.")
        return tidy(np.column_stack(self.layers[0]))

    def digits_for(self, inputs: Floats) -> int:
        return 6 if self.network.settings.hidden or not self.classes else super().digits_for(inputs)

    def __repr__(self) -> str:
        return f"Model({'–'.join(map(str, self.network.sizes))}, outputs={self.network.output_names})"


class Fit(NamedTuple):
    """For each output, in the user's own units."""

    rmse: Floats
    r2: Floats  # NaN where the targets don't vary

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, targets: Floats, predicted: Floats) -> Self:
        squares = ((targets - predicted) ** 2).mean(axis=0)
        return cls(
            np.sqrt(squares), np.where(np.ptp(targets, axis=0) > 0, 1 - squares / targets.var(axis=0), np.nan)
        )

    @property
    @np.errstate(over="ignore")
    def overall_rmse(self) -> float:
        return float(np.sqrt(np.mean(self.rmse**2)))

    @property
    def overall_r2(self) -> float | None:
        """The mean over the outputs that have one."""
        known = self.r2[~np.isnan(self.r2)]
        return float(known.mean()) if len(known) else None
