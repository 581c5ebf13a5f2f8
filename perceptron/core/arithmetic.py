"""The sums of a step, worded once. The player, the exercises and the settings' caption lay them out."""

from dataclasses import dataclass

from .activations import ACTIVATIONS
from .settings import Settings

MOST_TERMS = 4  # of a net
MOST_WEIGHTS = 60
TIMES = "\u202f×\u202f"


@dataclass(frozen=True)
class Line:
    """name = working = value. In the texts, [value] is a number, and {value} one in brackets if negative.

    Beside a learner's `values` there are x0, x1, … for the inputs, w0, w1, … for the weights before the
    update and new0, new1, … after it, pull0, pull1, … for a batch's change divided by the rate, and rate.
    """

    name: str
    value: str
    working: str
    question: str  # the working while the answers are kept back; empty to leave the line out
    weight: int | None = None  # which one it updates


def neuron_arithmetic(settings: Settings, features: int, combine: str | None) -> list[Line]:
    terms = [f"{{w{j}}}{TIMES}{{x{j}}}" for j in range(min(features, MOST_TERMS))]
    net = " + ".join(
        terms + ["…"] * (features > MOST_TERMS) + [f"{{w{features}}}"] * (settings.bias_mode != "none")
    )
    output = (
        f"{settings.activation}(net)"
        if settings.smooth
        else activation_formula(settings).removeprefix("y = ")
    )
    lines = [Line("net", "net", net, net), Line("output", "output", f"{settings.activation}([net])", output)]
    if settings.update != "target":
        error = "target − output = [target] − "
        lines.append(Line("error", "error", error + "{output}", error + "output"))
    if settings.update == "gradient":
        lines.append(Line("slope", "slope", "f′([net])", ""))
    delta = {"error": ["{error}"], "target": ["{delta}"], "gradient": ["{error}", "{slope}"]}[settings.update]
    for j in [*range(min(features, MOST_WEIGHTS)), *[features] * (settings.bias_mode == "learned")]:
        x = [] if j == features else [subscripted("x", j) if combine else f"{{x{j}}}"]
        working, question = TIMES.join(delta + x), TIMES.join([delta_words(settings), *x])
        if combine:
            working, question = f"{{pull{j}}}", f"{combine} of ({question})"
        name, old = "b" if j == features else subscripted("w", j), f"[w{j}] + {{rate}}{TIMES}"
        lines.append(Line(name, f"new{j}", old + working, old + question, j))
    return lines


def delta_words(settings: Settings) -> str:
    target = "target" if settings.activation == "sign" else "(2 × target − 1)"
    return {"error": "error", "target": target, "gradient": "error × slope"}[settings.update]


def update_formula(settings: Settings) -> str:
    delta = delta_words(settings)
    for word, symbol in ("2 × target", "2t"), ("target", "t"), ("error", "(t − y)"), ("× slope", "· f′(net)"):
        delta = delta.replace(word, symbol)
    change = f"{delta} · x" if settings.batch == 1 else f"{settings.reduce} of {delta} · x"
    return f"w ← w + η · {change}" + ", on a mistake" * (settings.update == "target")


def activation_formula(settings: Settings) -> str:
    activation = ACTIVATIONS[settings.activation]
    if activation.curve:
        return f"y = {activation.curve.written}"
    low, top, bottom = map(number, (activation.low, settings.dead_band, -settings.dead_band))
    if settings.tie == "neither":
        return f"y = 1 if net > {top}, {low} if net < {bottom}, else {number(settings.output_at_tie)}"
    return f"y = 1 if net {f'≥ {bottom}' if settings.tie == 'positive' else f'> {top}'}, else {low}"


def number(value: float, digits: int = 4) -> str:
    return f"{value + 0.0:.{digits}g}".replace("-", "−")


def subscripted(letter: str, place: int) -> str:
    return letter + str(place + 1).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
