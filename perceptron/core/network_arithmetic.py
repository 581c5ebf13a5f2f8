"""The sums of a network's update, worded once. The player fills in the numbers of any neuron or weight."""

from dataclasses import dataclass

from .activations import Activation
from .arithmetic import MINUS, TIMES, activation_formula, number
from .network import Network
from .settings import Settings


@dataclass(frozen=True)
class Sum:
    """name = words = working = value.

    In the texts, [net] stands for that number, and {net} for it in brackets where it is negative.
    <inputs: …> adds up a term for each input; so do <ahead: …> for each neuron of the next layer,
    <outputs: …> and <rows: …>. The names are those in `web/network/sums/scope.js`.
    """

    name: str
    value: str
    words: str
    working: str = ""


@dataclass(frozen=True)
class Stage:
    """A part of an update, with the sums that it does for each neuron."""

    says: str
    sums: list[Sum]


def forward(network: Network, layer: int) -> Stage:
    settings, name, activation = network.settings, network.activation_names[layer], network.activations[layer]
    has_bias = settings.bias_mode != "none"
    words = "sum of weight × input" + " + bias" * has_bias
    net = Sum("net of [neuron]", "net", words, f"<inputs:{{w}}{TIMES}{{x}}>" + " + {bias}" * has_bias)
    if name == "softmax":
        curve = "exp(net) ÷ sum of every exp(net)"
        output = Sum("[neuron]", "output", curve, "exp([net]) ÷ (<outputs:exp([net])>)")
    else:
        curve = activation_formula(settings, activation).removeprefix("y = ")
        output = Sum("[neuron]", "output", "", f"{name}([net])[tie]")
    return Stage(f"net = {words}. " + f"Output = {curve}.".replace(" ", "\u00a0"), [net, output])


ERROR = Stage(
    "error = target − output. The loss scores how wrong that is.",
    [Sum("error of [neuron]", "error", "target − output", f"[target]{MINUS}{{output}}")],
)


def loss(network: Network) -> Sum:
    """Of one row."""
    activation = network.settings.activation
    if network.squared_loss:
        return Sum("loss", "loss", "½ × sum of error²", f"½{TIMES}(<outputs:{{error}}²>)")
    if activation == "softmax":
        return Sum("loss", "loss", "−ln(the right class's output)", "−ln([right])")
    if activation == "sigmoid":
        term = f"[target]{TIMES}ln([output]) + (1{MINUS}{{target}}){TIMES}ln(1{MINUS}[output])"
        return Sum("loss", "loss", "−sum of t × ln(y) + (1 − t) × ln(1 − y)", f"−(<outputs:{term}>)")
    if activation == "relu":
        return Sum("loss", "loss", "½ × error², plus target × how far the net is below 0")
    sides = (f"(1 {sign} {{target}}){TIMES}ln((1 {sign} {{output}}) ÷ 2)" for sign in "+−")
    factor = f"−½{TIMES}" if activation == "tanh" else "−"
    return Sum("loss", "loss", network.loss_name, f"{factor}(<outputs:{' + '.join(sides)}>)")


BATCH_LOSS = Sum("loss", "loss", "mean of the [size] rows' losses")
LOSS_AFTER = Sum("new loss", "lossAfter", "after the update")


def backward(network: Network, layer: int) -> Stage:
    slope, push = _slope(network.activations[layer]), "δ (delta) is the push on a neuron's net"
    if layer < len(network.settings.hidden):
        working = f"{{slope}}{TIMES}(<ahead:{{w}}{TIMES}{{passed}}>)"
        delta = Sum("δ of [neuron]", "delta", "slope × sum of weight × next δ", working)
        return Stage(f"δ flows back: {delta.words}.", [*slope, delta])
    if network.settings.update == "gradient":
        delta = Sum("δ of [neuron]", "delta", "error × slope", f"{{error}}{TIMES}{{slope}}")
        return Stage(f"{push}: error × slope.", [*slope, delta])
    return Stage(f"{push}. Here it is just the error.", [Sum("δ of [neuron]", "delta", "the error")])


def _slope(activation: Activation) -> list[Sum]:
    if not activation.slope:
        return []
    written = activation.slope.written.replace("y(", f"y{TIMES}(")
    working = written.replace("y", "{output}").replace("net", "[net]")
    return [Sum("slope of [neuron]", "slope", written.replace("y", "output"), working * (working != written))]


def change(network: Network) -> Stage:
    """A plain update takes one line for each weight. Any other has none here, and shows its `chain`."""
    if not _is_plain(network):
        settings = network.settings
        parts = {
            "A weight's pull is δ × input.": True,
            "L2 pulls it toward 0.": settings.l2,
            "Adam keeps a recent mean of the pull (m) and of its square (v).": settings.optimizer == "adam",
            "Momentum adds a share of the last change.": settings.momentum,
            "L1 then moves it toward 0.": settings.l1,
        }
        return Stage(" ".join(text for text, applies in parts.items() if applies), [])
    new = Sum("[wire]", "new", "old + rate × δ × input", f"[w] + {{rate}}{TIMES}{{delta}}{TIMES}{{x}}")
    return Stage(f"new weight = {new.words}." + " A bias's input is 1." * _learns_bias(network), [new])


def chain(network: Network, *, is_bias: bool) -> list[Sum]:
    """From δ to one new weight, as in `descent.descend`."""
    settings = network.settings
    if is_bias and not _learns_bias(network):
        return [Sum("new", "new", "old, as the bias is fixed")]
    words, working = "δ × input", f"{{delta}}{TIMES}{{x}}"
    if _is_plain(network):
        moved = Sum("change", "change", f"rate × {words}", f"{{rate}}{TIMES}{working}")
        return [moved, Sum("new", "new", "old + change", "[w] + {change}")]
    if network.batch_size > 1:
        words = f"{settings.reduce} of {words} over [size] rows"
        working = f"(<rows:{working}>) ÷ [size]" if settings.reduce == "mean" else f"<rows:{working}>"
    sums, pull = [Sum("pull", "pull", words, working)], "pull"
    if settings.l2 and not is_bias:
        working = f"[pull]{MINUS}{_written(settings.l2)}{TIMES}{{w}}"
        sums, pull = [*sums, Sum("with L2", "penalised", "pull − L2 × old", working)], "penalised"
    shrinks = bool(settings.l1) and not is_bias
    step = "step" if shrinks else "change"
    sums += _optimizer(settings, pull, step)
    words, working = f"old + {step}", f"[w] + {{{step}}}"
    if shrinks:
        words += ", then rate × L1 toward 0"
        working += f", then {{rate}}{TIMES}{_written(settings.l1)} toward 0"
    return [*sums, Sum("new", "new", words, working)]


def _optimizer(settings: Settings, pull: str, step: str) -> list[Sum]:
    if settings.optimizer == "adam":
        mean = f"0.9{TIMES}{{lastMean}} + 0.1{TIMES}{{{pull}}}"
        square = f"0.999{TIMES}{{lastSquare}} + 0.001{TIMES}{{{pull}}}²"
        return [
            Sum("m", "newMean", "recent mean of the pull", mean),
            Sum("v", "newSquare", "recent mean of pull²", square),
            Sum("m̂", "mean", "m, corrected", f"[newMean] ÷ (1{MINUS}0.9[power])"),
            Sum("v̂", "square", "v, corrected", f"[newSquare] ÷ (1{MINUS}0.999[power])"),
            Sum(step, step, "rate × m̂ ÷ √v̂", f"{{rate}}{TIMES}{{mean}} ÷ (√[square] + 1e−8)"),
        ]
    words, working = "rate × pull", f"{{rate}}{TIMES}{{{pull}}}"
    if settings.momentum:
        words += f" + momentum × last {step}"
        working += f" + {_written(settings.momentum)}{TIMES}{{carried}}"
    return [Sum(step, step, words, working)]


def _is_plain(network: Network) -> bool:
    settings = network.settings
    is_tuned = settings.optimizer == "adam" or settings.momentum or settings.l1 or settings.l2
    return network.batch_size == 1 and not is_tuned


def _learns_bias(network: Network) -> bool:
    return network.settings.bias_mode == "learned"


def _written(setting: float) -> str:
    return number(setting, 12)
