"""The sums of a step, worded once. The player, the exercises and the settings' caption lay them out."""

from dataclasses import dataclass
from typing import NamedTuple

from .activations import Activation
from .settings import Settings

MOST_TERMS = 4  # of a net
MOST_WEIGHTS = 60
TIMES, MINUS = "\u202f×\u202f", "\u00a0−\u00a0"  # no line breaks at these


class Delta(NamedTuple):
    """What the rate and the input are multiplied by."""

    words: str
    symbols: str
    working: str


@dataclass(frozen=True)
class Line:
    """name = working = value; or, without a name, a remark.

    In the texts, [net] stands for that number, and {net} for it in brackets where it is negative.
    Beside a learner's `values` there are x0, x1, … for the inputs, w0, w1, … for the weights before the
    update and new0, new1, … after it, pull0, pull1, … for a batch's change over the rate,
    change0, change1, … for the changes themselves, rate, and tie.
    """

    working: str
    question: str = ""  # the working while the answers are kept back; empty to leave the line out
    name: str = ""
    value: str = ""
    updates: bool = False  # whether it belongs to the update, and not to the forward pass


def forward_pass(settings: Settings, features: int) -> list[Line]:
    terms = [f"{{w{j}}}{TIMES}{{x{j}}}" for j in range(min(features, MOST_TERMS))]
    terms += ["…"] * (features > MOST_TERMS) + [f"{{w{features}}}"] * (settings.bias_mode != "none")
    f, error = settings.activation, f"target − output = [target]{MINUS}"
    rule = f"{f}(net)" if settings.smooth else activation_formula(settings).removeprefix("y = ")
    sums = {"net": (" + ".join(terms),) * 2, "output": (f"{f}([net])[tie]", rule)}
    if settings.update != "target":
        sums["error"] = error + "{output}", error + "output"
    lines = [Line(working, question, name, name) for name, (working, question) in sums.items()]
    return lines + [Line("f′([net])", "", "slope", "slope", updates=True)] * (settings.update == "gradient")


def weight_updates(settings: Settings, features: int, combine: str | None) -> list[Line]:
    delta = _delta(settings)
    how = f"{combine} of ({{}})" if combine else "{}"
    given = "The rate is [rate]." + " Only on a mistake:" * (settings.update == "target")
    lines = [Line(f"new = old + rate × {how.format(f'{delta.words} × input')}", given, updates=True)]
    for j in [*range(min(features, MOST_WEIGHTS)), *[features] * (settings.bias_mode == "learned")]:
        name, old = subscripted("w", j) if j < features else "b", f"[w{j}] + {{rate}}{TIMES}"
        x = TIMES + (subscripted("x", j) if combine else f"{{x{j}}}") if j < features else ""
        working = f"{{pull{j}}}" if combine else delta.working + x
        lines.append(Line(old + working, old + how.format(delta.words + x), name, f"new{j}", updates=True))
    more = Line(f"…and {features - MOST_WEIGHTS} more weights.", updates=True)
    return lines + [more] * (features > MOST_WEIGHTS)


def tuned_updates(settings: Settings, features: int, combine: str | None) -> list[Line]:
    """For one unit with momentum, Adam, a penalty or a falling rate."""
    pull = f"{_delta(settings).words} × input"
    pull = (f"{combine} of ({pull})" if combine else pull) + f" − {number(settings.l2)} × old" * bool(
        settings.l2
    )
    how = f"pull = {pull}; change = {step_formula(settings)}"
    lines = [Line(how, how, updates=True)]
    for j in [*range(min(features, MOST_WEIGHTS)), *[features] * (settings.bias_mode == "learned")]:
        name = subscripted("w", j) if j < features else "b"
        lines.append(Line(f"[w{j}] + {{change{j}}}", f"[w{j}] + change", name, f"new{j}", updates=True))
    more = Line(f"…and {features - MOST_WEIGHTS} more weights.", updates=True)
    return lines + [more] * (features > MOST_WEIGHTS)


def step_formula(settings: Settings) -> str:
    """How a pull becomes a change."""
    step = "rate × Adam's m̂ / √v̂ of the pulls" if settings.optimizer == "adam" else "rate × pull"
    step += f" + {number(settings.momentum)} × the previous change" * bool(settings.momentum)
    step += f", then rate × {number(settings.l1)} toward 0" * bool(settings.l1)
    if settings.final_rate is not None:
        step += f"; the rate goes from {number(settings.rate)} to {number(settings.final_rate)}"
    return step


def _delta(settings: Settings) -> Delta:
    to_side = ("target", "t") if settings.activation == "sign" else ("(2 × target − 1)", "(2t − 1)")
    return {
        "error": Delta("error", "(t − y)", "{error}"),
        "target": Delta(*to_side, "{delta}"),
        "gradient": Delta("error × slope", "(t − y) · f′(net)", f"{{error}}{TIMES}{{slope}}"),
    }[settings.update]


def update_formula(settings: Settings) -> str:
    """One line; or two, where the pull g is not simply multiplied by η."""
    pull = "δ · input" if settings.hidden else f"{_delta(settings).symbols} · x"
    pull = f"{settings.reduce} of " * (settings.batch != 1) + pull
    if not (settings.optimizer == "adam" or settings.momentum or settings.l1 or settings.l2):
        return f"w ← w + η · {pull}" + ", on a mistake" * (settings.update == "target")
    pull += f" − {number(settings.l2)}w" * bool(settings.l2)
    step = "η · Adam(g)" if settings.optimizer == "adam" else "η · g"
    step += f" + {number(settings.momentum)} · last Δw" * bool(settings.momentum)
    step += ", then L1" * bool(settings.l1)
    return f"w ← w + {step}\nwith g = {pull}"


def activation_formula(settings: Settings, activation: Activation | None = None) -> str:
    """The output's, unless another is given."""
    activation = activation or settings.output
    if activation.curve:
        return f"y = {activation.curve.written}"
    low, top, bottom = map(number, (activation.low, settings.dead_band, -settings.dead_band))
    if settings.tie == "neither":
        return (
            f"y = 1 if net > {top}, {low} if net < {bottom}, else {number(activation.at_tie(settings.tie))}"
        )
    return f"y = 1 if net {f'≥ {bottom}' if settings.tie == 'positive' else f'> {top}'}, else {low}"


def number(value: float, digits: int = 4) -> str:
    return f"{value + 0.0:.{digits}g}".replace("-", "−")


def subscripted(letter: str, place: int) -> str:
    return letter + str(place + 1).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
