"""The settings in force, and those that wait behind them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from ..core.conflicts import THRESHOLDS
from ..core.dataset import Dataset
from ..core.defaults import loosen, resolve
from ..core.features import scaling_in_force
from ..core.settings import DEFAULTS, LEFT_OUT, SPECS, SUITED, Settings
from ..core.training import prepare
from .cache import cached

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
        return cls(settings, {}, {name: LEFT_OUT[name] for name in _tailored(settings)})

    def changed(self, changes: Mapping[str, Any], *, tailored: bool = False) -> "Tuning":
        asked = self.settings.changed(**changes)
        values = {name: getattr(asked, name) for name in changes}
        if asked.weights != self.settings.weights:  # a first hidden layer can't start from zeros
            values["weights"] = asked.weights
        reshapes = (asked.lift, asked.hidden) != (self.settings.lift, self.settings.hidden)
        if reshapes and _is_typed(self.settings):
            values.setdefault("weights", self.displaced.get("weights", DEFAULTS["weights"]))
        base = (
            self.without(_WITH_TYPED_WEIGHTS)
            if isinstance(values.get("weights"), str) and _is_typed(self.settings)
            else self
        )
        own = {*values} if tailored else {*values} & {*_tailored(asked)}
        displaced = {name: getattr(base.settings, name) for name in own} | base.displaced
        return base._with(
            values, {name: displaced[name] for name in displaced if name in own or name not in values}
        )

    def reaching(self, wanted: Settings, dataset: Dataset, *, tailored: bool = False) -> "Tuning":
        """With exactly that run. A network goes on choosing whatever it would choose anyway."""
        tuning, wanted = self, loosen(dataset, resolve(dataset, wanted))
        for _ in range(2):  # the first change may bring others with it
            tuning = tuning.changed(wanted.differences(tuning.settings), tailored=tailored)
        return tuning if tuning.settings == wanted else Tuning.of(wanted)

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
        wanted = self._wanted | values
        if not self.settings.network and Settings.nearest(wanted).network:  # it chooses its own defaults
            wanted |= {name: None for name in {*SUITED} - {*values} if wanted[name] == DEFAULTS[name]}
        settings = Settings.nearest(wanted)
        given = {name: SPECS[name].read(value) for name, value in wanted.items() if value is not None}
        dormant = {name: value for name, value in given.items() if value != getattr(settings, name)}
        return Tuning(settings, dormant, displaced)


def _is_typed(settings: Settings) -> bool:
    return not isinstance(settings.weights, str)


def _tailored(settings: Settings) -> tuple[str, ...]:
    """Those whose values make sense on one dataset only, whoever chose them."""
    names = (
        _WITH_TYPED_WEIGHTS * _is_typed(settings) + ("lift", "task") + ("epochs",) * (settings.epochs == 0)
    )
    return tuple(name for name in names if getattr(settings, name) != DEFAULTS[name])


def check_fit(dataset: Dataset | None, settings: Settings) -> None:
    """Raises InputError if training would refuse these settings on this data."""
    if dataset is not None and (settings.lift or _is_typed(settings) or settings.network):
        _check_fit(dataset, settings)


@cached(key=lambda dataset, settings: (dataset.digest, settings), size=lambda _: 0)
def _check_fit(dataset: Dataset, settings: Settings) -> None:
    _ = prepare(dataset, settings)[0][0].start


def with_epochs(changes: Values, settings: Settings) -> Values:
    """Step and sign can't learn in a network, so with them it is set by hand. Otherwise it trains."""
    names = ("hidden_activation", "activation")
    if not settings.network or not changes.keys() & names:
        return changes
    if any(changes.get(name) in THRESHOLDS for name in names):
        return changes | {"epochs": 0}
    by_hand = next((name for name in names if getattr(settings, name) in THRESHOLDS), None)
    return changes | {"epochs": None} if by_hand in changes else changes


def starting_at(weights: list[float], dataset: Dataset, settings: Settings) -> Values:
    """The changes that make a dragged line the start. Typed weights alone would switch scaling off."""
    *slopes, bias = weights
    changes: Values = {"weights": slopes} | ({} if settings.bias_mode == "none" else {"bias": bias})
    scaling = scaling_in_force(dataset, settings)
    return changes | ({} if scaling == "none" else {"scale": scaling})
