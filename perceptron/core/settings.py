"""Every training choice, declared once: widgets, options and links are all made from these."""

# ruff: noqa: RUF009 (each call makes a field)

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self, TypeAlias

from . import typed
from .activations import HIDDEN_ACTIVATIONS, OUTPUT_ACTIVATIONS, Activation
from .conflicts import conflicts, is_network, needs_tuning, threshold_of
from .errors import InputError
from .typed import (
    LARGEST,
    LIFTS,
    MOST_LAYERS,
    MOST_NEURONS,
    WEIGHT_STARTS,
    Nested,
    number,
    parse_number,
    word,
)

__all__ = ["DEFAULTS", "LARGEST", "LEFT_OUT", "LIFTS", "NETWORK_SETTINGS", "SPECS", "SUITED", "Settings"]
__all__ += ["MOST_EPOCHS", "conflicts", "parse_number", "word"]

MOST_EPOCHS = 1_000_000

# None, in a network's settings, until `defaults.resolve` has chosen a value that suits the data.
# All that reads a trace gets resolved settings, so the type checker isn't told of the None.
Open: TypeAlias = Any


@dataclass(frozen=True)
class Spec:
    """What one setting is called, means and accepts."""

    title: str
    help: str
    expects: str
    parse: Callable[[Any], Any]
    choices: tuple[str, ...] = ()

    def read(self, value: object) -> Any:
        try:
            return self.parse(value)
        except (ValueError, TypeError, OverflowError, RecursionError):
            raise InputError(f"{self.title} must be {self.expects}, not “{str(value)[:40]}”.") from None


def _setting(default: Any, *spec: Any, suited: bool = False) -> Any:
    """A `suited` setting's default is that of one unit. Left out of a network's settings, it stays open."""
    return field(default=None if suited else default, metadata={"spec": Spec(*spec), "default": default})


def _choice(title: str, help: str, *choices: str, optional: bool = False, suited: bool = False) -> Any:
    def parse(value: object) -> str:
        return choices[choices.index(word(value))]

    expects = f"{', '.join(choices[:-1])} or {choices[-1]}"
    return _setting(None if optional else choices[0], title, help, expects, parse, choices, suited=suited)


@dataclass(frozen=True, kw_only=True, repr=False)
class Settings:
    """How to train. Values may be given as text, as they are typed on the command line."""

    activation: str | Open = _choice(
        "Activation", "The function that turns the net into the output.", *OUTPUT_ACTIVATIONS, suited=True
    )
    at_zero: str | None = _choice(
        "At zero",
        "What step or sign gives when the net is exactly 0. “Neither” is halfway, and always a mistake. "
        "Step defaults to positive, sign to neither.",
        *("positive", "negative", "neither"),
        optional=True,
    )
    dead_band: float = _setting(
        0.0, "Dead band", "A net within ± this counts as 0.", "0 or more", number(lambda band: band >= 0)
    )
    update: str = _choice(
        "Update rule",
        "error: Δw = η(t − y)x. target: Δw = ±ηx on a mistake. gradient: Δw = η(t − y)f′(net)x.",
        *("error", "target", "gradient"),
    )
    rate: float | Open = _setting(
        0.1,
        "Learning rate",
        "η: how far each update moves the weights.",
        "a number above 0, up to 1e60",
        number(lambda rate: rate > 0),
        suited=True,
    )
    batch: int | str | Open = _setting(
        1,
        "Rows per update",
        "How many rows share one update: a number, or all.",
        "1 or more, or all",
        typed.batch,
        suited=True,
    )
    reduce: str = _choice("Combine by", "How the changes of a batch's rows combine.", "mean", "sum")
    order: str | Open = _choice(
        "Row order",
        "As in the file, shuffled anew each epoch, or a random misclassified row each time.",
        *("file", "shuffle", "random-mistake"),
        suited=True,
    )
    weights: str | Nested = _setting(
        "symmetric",
        "Starting weights",
        "symmetric is random from −1 to 1, uniform from 0 to 1, normal from a bell curve. "
        "Or type one number per feature, such as 0.5,0.6,0.4. A network's random weights suit each layer's "
        "width, and typed ones are a list of layers, each a list of neurons: [[[1,2],[3,4]],[[5,6]]].",
        f"{', '.join(WEIGHT_STARTS)} or a list of numbers",
        typed.weights,
        WEIGHT_STARTS,
    )
    bias: float | Nested | None = _setting(
        None,
        "Starting bias",
        "Left out, the bias starts as the weights do, or at 0 beside typed weights. "
        "A network takes one number for all, or a list for each layer: [[1,2],[3]].",
        "a number or lists of numbers",
        typed.biases,
    )
    bias_mode: str = _choice(
        "Bias",
        "The bias b shifts the line away from the origin. A threshold θ is a fixed bias of −θ.",
        *("learned", "fixed", "none"),
    )
    epochs: int | Open = _setting(
        1000,
        "Most epochs",
        "An epoch is one pass over the rows. 0 only tries the starting weights.",
        f"a whole number from 0 to {MOST_EPOCHS:,}",
        number(lambda epochs: 0 <= epochs <= MOST_EPOCHS, int),
        suited=True,
    )
    scale: str = _choice(
        "Scaling",
        "Brings the columns to like sizes. auto standardises, except where you might follow by hand.",
        *("auto", "none", "standard", "minmax"),
    )
    seed: int = _setting(
        0,
        "Seed",
        "Every random choice follows from this number.",
        "a whole number from 0 to 4,294,967,295",
        number(lambda seed: 0 <= seed < 2**32, int),
    )
    keep: str | Open = _choice(
        "Weights to keep",
        "Which weights become the model: the best seen (the pocket algorithm), the last, or their average.",
        *("best", "last", "averaged"),
        suited=True,
    )
    lift: tuple[str, ...] = _setting(
        (),
        "Extra features",
        "Features made from your columns, which let the boundary curve: x², x₁x₂, x₁² + x₂², sin x.",
        f"any of {', '.join(LIFTS)}",
        typed.lifts,
        LIFTS,
    )
    holdout: float = _setting(
        0.0,
        "Held-out share",
        "The share of each class that is kept out of training, to test on.",
        "at least 0 and below 1",
        number(lambda share: 0 <= share < 1),
    )
    hidden: tuple[int, ...] = _setting(
        (),
        "Hidden layers",
        "The neurons in each hidden layer, such as 4,2.",
        f"up to {MOST_LAYERS} whole numbers from 1 to {MOST_NEURONS}, or none",
        typed.widths,
    )
    hidden_activation: str = _choice(
        "Hidden activation",
        "The hidden neurons' function. Step and sign can't learn there: they are for a network set by hand.",
        *HIDDEN_ACTIVATIONS,
    )
    task: str = _choice(
        "Task",
        "classify tells classes apart. regress predicts the label's own numbers.",
        "classify",
        "regress",
    )
    optimizer: str | Open = _choice(
        "Optimizer",
        "sgd is plain gradient descent. adam sizes each weight's step by its recent pulls.",
        *("sgd", "adam"),
        suited=True,
    )
    momentum: float = _setting(
        0.0,
        "Momentum",
        "The share of the previous change that is added to the next.",
        "at least 0 and below 1",
        number(lambda share: 0 <= share < 1),
    )
    l1: float = _setting(
        0.0,
        "L1 penalty",
        "λ: after each update, every weight moves η·λ toward 0. Biases don't.",
        "0 or more",
        number(lambda size: size >= 0),
    )
    l2: float = _setting(
        0.0,
        "L2 penalty",
        "λ: λ·w is taken off each weight's pull, which keeps the weights small. Biases are spared.",
        "0 or more",
        number(lambda size: size >= 0),
    )
    final_rate: float | None = _setting(
        None,
        "Final rate",
        "η falls in equal steps, from the learning rate in the first epoch to this in the last.",
        "0 or more",
        number(lambda rate: rate >= 0),
    )
    updates: int | None = _setting(
        None,
        "Most updates",
        "Training stops after this many updates.",
        "a whole number from 1 to 1,000,000,000",
        number(lambda updates: 1 <= updates <= 10**9, int),
    )
    goal_loss: float | None = _setting(
        None,
        "Goal loss",
        "Training stops after the first epoch that ends with a loss of at most this. Not for step or sign.",
        "0 or more",
        number(lambda loss: loss >= 0),
    )

    def __post_init__(self) -> None:
        vars(self).update(_filled(_read(vars(self))))
        for reason in conflicts(vars(self)).values():
            raise InputError(reason)
        if self.at_zero == _USUAL_AT_ZERO.get(threshold_of(vars(self))):
            vars(self)["at_zero"] = None

    @property
    def output(self) -> Activation:
        return OUTPUT_ACTIVATIONS[self.activation]

    @property
    def smooth(self) -> bool:
        """Whether the output has no jump."""
        return self.activation not in _USUAL_AT_ZERO

    @property
    def tie(self) -> str | None:
        """The `at_zero` in force."""
        return self.at_zero or _USUAL_AT_ZERO.get(threshold_of(vars(self)))

    @property
    def output_at_tie(self) -> float:
        return self.output.at_tie(self.tie)

    @property
    def network(self) -> bool:
        """Whether one model learns all outputs at once: with hidden layers, softmax, or in regression."""
        return is_network(vars(self))

    @property
    def model(self) -> str:
        """Which of `training.LEARNERS` these settings ask for."""
        return "network" if self.network else "tuned" if needs_tuning(vars(self)) else "perceptron"

    def rate_in(self, epoch: int) -> float:
        """η in this epoch, counted from 1."""
        if self.final_rate is None or self.epochs < 2:
            return self.rate
        return self.rate + (self.final_rate - self.rate) * (max(epoch - 1, 0) / (self.epochs - 1))

    def changed(self, **changes: Any) -> Self:
        """These settings with `changes`. Others that lose their meaning go back to their defaults."""
        if unknown := changes.keys() - SPECS.keys():
            raise InputError(f"There is no setting called “{min(unknown)[:40]}”.")
        given = _read(changes)
        values: dict[str, Any] = vars(self) | given
        if is_network(values) and not self.network:
            values |= {name: None for name in SUITED if values[name] == DEFAULTS[name]}
            values |= {} if self.smooth else {"activation": None}
        if values["hidden"] != self.hidden:  # typed numbers fit one shape only
            typed_weights = isinstance(self.weights, tuple)
            values |= {"weights": DEFAULTS["weights"]} if typed_weights else {}
            values |= {"bias": None} if typed_weights or isinstance(self.bias, tuple) else {}
        if values["hidden"] and not self.hidden and self.weights == "zeros":  # they could never differ
            values["weights"] = DEFAULTS["weights"]
        return self.nearest(values | given, keep=changes)

    @classmethod
    def nearest(cls, values: Mapping[str, Any], keep: Collection[str] = ()) -> Self:
        """All these values, but for those without meaning. One that is to be kept is refused instead."""
        values = _read(values)
        while lost := conflicts(_filled(values)).keys() - keep:
            values |= {name: LEFT_OUT[name] for name in lost}
        return cls(**values)

    def allows(self, name: str, value: object) -> bool:
        return name not in conflicts(vars(self) | {name: value})

    def differences(self, other: "Settings | None" = None) -> dict[str, Any]:
        """The values that differ from `other`'s, or from the defaults."""
        base = vars(other) if other else LEFT_OUT if self.network else DEFAULTS
        return {name: value for name, value in vars(self).items() if value != base[name]}

    def __repr__(self) -> str:
        return f"Settings({', '.join(f'{name}={value!r}' for name, value in self.differences().items())})"


SPECS: dict[str, Spec] = {setting.name: setting.metadata["spec"] for setting in fields(Settings)}
LEFT_OUT: dict[str, Any] = {setting.name: setting.default for setting in fields(Settings)}
DEFAULTS: dict[str, Any] = {setting.name: setting.metadata["default"] for setting in fields(Settings)}
SUITED = tuple(name for name in SPECS if LEFT_OUT[name] != DEFAULTS[name])
NETWORK_SETTINGS = tuple(SPECS)[list(SPECS).index("hidden") :]  # those that release 1.0 lacks
_WORDS_FOR_NONE = dict.fromkeys((*SUITED, "bias"), "auto") | dict.fromkeys(
    ("final_rate", "updates", "goal_loss"), "none"
)
_USUAL_AT_ZERO: dict[str | None, str] = {"step": "positive", "sign": "neither"}


def _read(values: Mapping[str, Any]) -> dict[str, Any]:
    """None leaves a setting out. So does the word “auto” for one that is suited, and “none” for a limit."""

    def is_left_out(name: str, value: object) -> bool:
        return LEFT_OUT[name] is None and (value is None or word(value) == _WORDS_FOR_NONE.get(name))

    return {
        name: None if is_left_out(name, value) else SPECS[name].read(value) for name, value in values.items()
    }


def _filled(values: dict[str, Any]) -> dict[str, Any]:
    """One unit leaves nothing open, and its typed numbers need no outer lists."""
    if is_network(values):
        return values
    filled = values | {name: DEFAULTS[name] for name in SUITED if values[name] is None}
    for name, wanted in (("weights", 1), ("bias", 0)):
        while typed.depth(filled[name]) > wanted and len(filled[name]) == 1:
            (filled[name],) = filled[name]
    return filled
