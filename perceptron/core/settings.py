"""Every training choice, declared once: widgets, options and links are all made from these."""

import math
import numbers
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from .activations import ACTIVATIONS
from .errors import InputError

WEIGHT_STARTS = ("symmetric", "zeros", "uniform", "normal")
LIFTS = ("squares", "products", "radius", "sines")
LARGEST = 1e60
MOST_EPOCHS = 1_000_000


def parse_number(typed: object) -> float:
    """A number as people type it: 0.5, 0,5, 1/2, 50% and −3 all work. Anything else raises ValueError."""
    if isinstance(typed, str):
        top, slash, bottom = typed.replace("−", "-").replace(",", ".").partition("/")
        top, percent, rest = top.partition("%")
        if rest.strip():
            raise ValueError(typed)
        divisor = (float(bottom) if slash else 1.0) * (100 if percent else 1)
        value = float(top) / divisor if divisor else math.nan
    elif isinstance(typed, numbers.Real) and not isinstance(typed, bool):
        value = float(typed)
    else:
        value = math.nan
    if not abs(value) <= LARGEST:
        raise ValueError(typed)
    return value + 0.0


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
        except (ValueError, TypeError, OverflowError):
            raise InputError(f"{self.title} must be {self.expects}, not “{str(value)[:40]}”.") from None


def _setting(default: Any, *spec: Any) -> Any:
    return field(default=default, metadata={"spec": Spec(*spec)})


def word(typed: object) -> str:
    """A setting's word, whatever its case and blanks: “ Random mistake” is random-mistake."""
    return "-".join(re.split(r"[\s_-]+", typed.strip().lower())) if isinstance(typed, str) else ""


def _choice(title: str, help: str, *choices: str, optional: bool = False) -> Any:
    expects = f"{', '.join(choices[:-1])} or {choices[-1]}"
    default = None if optional else choices[0]
    return _setting(default, title, help, expects, lambda value: choices[choices.index(word(value))], choices)


def _number(allowed: Callable[[float], bool], kind: type = float) -> Callable[[object], Any]:
    def parse(typed: object) -> Any:
        if kind is int and isinstance(typed, str) and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", typed.strip()):
            typed = typed.replace(",", "")  # in a whole number, 1,000 is a thousand
        value = parse_number(typed)
        if not allowed(value) or kind(value) != value:
            raise ValueError(typed)
        return kind(value)

    return parse


def _batch(value: object) -> int | str:
    return "all" if word(value) == "all" else _number(lambda size: size >= 1, int)(value)


def _weights(value: str | float | Iterable[object]) -> str | tuple[float, ...]:
    if isinstance(value, str):
        if word(value) in WEIGHT_STARTS:
            return word(value)
        typed = value.strip("()[] ")
        # With semicolons or blanks between the numbers and no point in them, a comma is a decimal comma.
        decimal_commas = "." not in typed and (" " in typed or ";" in typed)
        value = re.split(r"\s*;\s*|\s*,\s+|\s+,?" if decimal_commas else r"\s*[,;]\s*|\s+", typed)
    return tuple(map(parse_number, value if isinstance(value, Iterable) else [value]))


def _lifts(value: str | Iterable[str] | None) -> tuple[str, ...]:
    names = {*map(word, re.findall(r"[^,;\s]+", value) if isinstance(value, str) else value or ())} - {"none"}
    return tuple(sorted(names, key=LIFTS.index))


@dataclass(frozen=True, kw_only=True, repr=False)
class Settings:
    """How to train. Values may be given as text, as they are typed on the command line."""

    activation: str = _choice("Activation", "The function that turns the net into the output.", *ACTIVATIONS)
    at_zero: str | None = _choice(
        "At zero",
        "What step or sign gives when the net is exactly 0. “Neither” is halfway, and always a mistake. "
        "Step defaults to positive, sign to neither.",
        *("positive", "negative", "neither"),
        optional=True,
    )
    dead_band: float = _setting(
        0.0, "Dead band", "A net within ± this counts as 0.", "0 or more", _number(lambda band: band >= 0)
    )
    update: str = _choice(
        "Update rule",
        "error: Δw = η(t − y)x. target: Δw = ±ηx on a mistake. gradient: Δw = η(t − y)f′(net)x.",
        *("error", "target", "gradient"),
    )
    rate: float = _setting(
        0.1,
        "Learning rate",
        "η: how far each update moves the weights.",
        "a number above 0, up to 1e60",
        _number(lambda rate: rate > 0),
    )
    batch: int | str = _setting(
        1, "Rows per update", "How many rows share one update: a number, or all.", "1 or more, or all", _batch
    )
    reduce: str = _choice("Combine by", "How the changes of a batch's rows combine.", "mean", "sum")
    order: str = _choice(
        "Row order",
        "As in the file, shuffled anew each epoch, or a random misclassified row each time.",
        *("file", "shuffle", "random-mistake"),
    )
    weights: str | tuple[float, ...] = _setting(
        "symmetric",
        "Starting weights",
        "symmetric is random from −1 to 1, uniform from 0 to 1, normal from a bell curve. "
        "Or type one number per feature, such as 0.5,0.6,0.4.",
        f"{', '.join(WEIGHT_STARTS)} or a list of numbers",
        _weights,
        WEIGHT_STARTS,
    )
    bias: float | None = _setting(
        None,
        "Starting bias",
        "Left out, the bias starts as the weights do, or at 0 beside typed weights.",
        "a number",
        parse_number,
    )
    bias_mode: str = _choice(
        "Bias",
        "The bias b shifts the line away from the origin. A threshold θ is a fixed bias of −θ.",
        *("learned", "fixed", "none"),
    )
    epochs: int = _setting(
        1000,
        "Most epochs",
        "An epoch is one pass over the rows. 0 only tries the starting weights.",
        f"a whole number from 0 to {MOST_EPOCHS:,}",
        _number(lambda epochs: 0 <= epochs <= MOST_EPOCHS, int),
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
        _number(lambda seed: 0 <= seed < 2**32, int),
    )
    keep: str = _choice(
        "Weights to keep",
        "Which weights become the model: the best seen (the pocket algorithm), the last, or their average.",
        *("best", "last", "averaged"),
    )
    lift: tuple[str, ...] = _setting(
        (),
        "Extra features",
        "Features made from your columns, which let the boundary curve: x², x₁x₂, x₁² + x₂², sin x.",
        f"any of {', '.join(LIFTS)}",
        _lifts,
        LIFTS,
    )
    holdout: float = _setting(
        0.0,
        "Held-out share",
        "The share of each class that is kept out of training, to test on.",
        "at least 0 and below 1",
        _number(lambda share: 0 <= share < 1),
    )

    def __post_init__(self) -> None:
        for name, spec in SPECS.items():
            if not (getattr(self, name) is None and DEFAULTS[name] is None):
                object.__setattr__(self, name, spec.read(getattr(self, name)))
        for reason in conflicts(vars(self)).values():
            raise InputError(reason)
        if self.at_zero == _USUAL_AT_ZERO.get(self.activation):
            object.__setattr__(self, "at_zero", None)

    @property
    def smooth(self) -> bool:
        return ACTIVATIONS[self.activation].smooth

    @property
    def tie(self) -> str | None:
        """The `at_zero` in force."""
        return self.at_zero or _USUAL_AT_ZERO.get(self.activation)

    @property
    def output_at_tie(self) -> float:
        low = ACTIVATIONS[self.activation].low
        return {"negative": low, "neither": (low + 1) / 2}.get(str(self.tie), 1.0)

    @property
    def model(self) -> str:
        """Which of `training.LEARNERS` these settings ask for."""
        return "perceptron"

    def changed(self, **changes: Any) -> Self:
        """These settings with `changes`. Others that lose their meaning go back to their defaults."""
        if unknown := changes.keys() - SPECS.keys():
            raise InputError(f"There is no setting called “{min(unknown)[:40]}”.")
        read = {name: value if value is None else SPECS[name].read(value) for name, value in changes.items()}
        values: dict[str, Any] = vars(self) | read
        return type(self)(**values | {name: DEFAULTS[name] for name in conflicts(values).keys() - changes})

    def allows(self, name: str, value: object) -> bool:
        return name not in conflicts(vars(self) | {name: value})

    def differences(self, other: "Settings | None" = None) -> dict[str, Any]:
        """The values that differ from `other`'s, or from the defaults."""
        base = DEFAULTS if other is None else vars(other)
        return {name: value for name, value in vars(self).items() if value != base[name]}

    def __repr__(self) -> str:
        return f"Settings({', '.join(f'{name}={value!r}' for name, value in self.differences().items())})"


SPECS: dict[str, Spec] = {setting.name: setting.metadata["spec"] for setting in fields(Settings)}
DEFAULTS: dict[str, Any] = {setting.name: setting.default for setting in fields(Settings)}
_USUAL_AT_ZERO = {"step": "positive", "sign": "neither"}


def conflicts(values: Mapping[str, Any]) -> dict[str, str]:
    """The settings that have no meaning beside the others, each with the reason."""
    name = values["activation"]
    smooth = ACTIVATIONS[name].smooth
    picks_mistakes = values["order"] == "random-mistake"
    only_jumps = f"is for step and sign, but {name} is smooth."
    checks = (
        ("at_zero", smooth and values["at_zero"], f"The rule at zero {only_jumps}"),
        ("dead_band", smooth and values["dead_band"], f"A dead band {only_jumps}"),
        ("update", smooth and values["update"] == "target", f"The target update {only_jumps}"),
        ("order", smooth and picks_mistakes, f"The random-mistake order {only_jumps}"),
        (
            "update",
            not smooth and values["update"] == "gradient",
            f"The gradient update needs a smooth activation: the slope of {name} is 0, so nothing moves.",
        ),
        (
            "batch",
            not smooth and picks_mistakes and values["batch"] != 1,
            "The random-mistake order picks one row at a time, so it can't be used with a batch.",
        ),
        (
            "bias",
            values["bias_mode"] == "none" and values["bias"],
            "A starting bias has no meaning when the bias mode is none.",
        ),
    )
    return {setting: reason for setting, clashes, reason in checks if clashes}
