"""The settings in force, and those that wait behind them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from ..core.dataset import Dataset
from ..core.features import fit_features, scaling_in_force
from ..core.learner import held_out_rows, starting_weights
from ..core.settings import DEFAULTS, SPECS, Settings, conflicts

Values = dict[str, Any]
_WITH_TYPED_WEIGHTS = ("weights", "bias", "scale")  # together they fix the starting line


@dataclass(frozen=True)
class Tuning:
    """A *tailored* setting was made for the data in use, and doesn't follow the visitor to other data."""

    settings: Settings = field(default_factory=Settings)
    dormant: Values = field(default_factory=dict)  # without meaning beside the others, until these change
    displaced: Values = field(default_factory=dict)  # for each tailored setting, the value it stands in for

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings, {}, {name: DEFAULTS[name] for name in _tailored(settings)})

    def changed(self, changes: Mapping[str, Any], *, tailored: bool = False) -> "Tuning":
        asked = self.settings.changed(**changes)
        values = {name: getattr(asked, name) for name in changes}
        base = self
        if isinstance(values.get("weights"), str) or ("lift" in values and "weights" not in values):
            base = self.without(_WITH_TYPED_WEIGHTS) if _is_typed(self.settings) else self
        own = {*values} if tailored else {*values} & {*_tailored(asked)}
        displaced = {name: getattr(base.settings, name) for name in own} | base.displaced
        return base._with(
            values, {name: displaced[name] for name in displaced if name in own or name not in values}
        )

    @property
    def tailored(self) -> Values:
        return {name: self._wanted[name] for name in self.displaced}

    def without(self, names: tuple[str, ...] = tuple(SPECS)) -> "Tuning":
        """These tailored settings give way to what they displaced."""
        back = {name: value for name, value in self.displaced.items() if name in names}
        return self._with(back, {name: value for name, value in self.displaced.items() if name not in back})

    def tailoring(self, values: Values) -> "Tuning":
        """The way back from `without`."""
        return self._with(values, {name: self._wanted[name] for name in values})

    @property
    def _wanted(self) -> Values:
        return vars(self.settings) | self.dormant

    def _with(self, values: Values, displaced: Values) -> "Tuning":
        wanted: Values = {
            name: value if value is None else SPECS[name].read(value)
            for name, value in (self._wanted | values).items()
        }
        settings = Settings(**wanted | {name: DEFAULTS[name] for name in conflicts(wanted)})
        dormant = {name: value for name, value in wanted.items() if value != getattr(settings, name)}
        return Tuning(settings, dormant, displaced)


def _is_typed(settings: Settings) -> bool:
    return not isinstance(settings.weights, str)


def _tailored(settings: Settings) -> tuple[str, ...]:
    """Those whose values make sense on one dataset only, whoever chose them."""
    names = _WITH_TYPED_WEIGHTS * _is_typed(settings) + ("lift",) + ("epochs",) * (not settings.epochs)
    return tuple(name for name in names if getattr(settings, name) != DEFAULTS[name])


def check_fit(dataset: Dataset | None, settings: Settings) -> None:
    """Raises InputError if training would refuse these settings on this data."""
    if dataset is not None and (settings.lift or _is_typed(settings)):
        features = fit_features(dataset, np.flatnonzero(~held_out_rows(dataset, settings)), settings)
        starting_weights(settings, features.names, 0)


def starting_at(weights: list[float], dataset: Dataset, settings: Settings) -> Values:
    """The changes that make a dragged line the start. Typed weights alone would switch scaling off."""
    *slopes, bias = weights
    changes: Values = {"weights": slopes} | ({} if settings.bias_mode == "none" else {"bias": bias})
    scaling = scaling_in_force(dataset, settings)
    return changes | ({} if scaling == "none" else {"scale": scaling})
