"""What a network's diagram and sums need beside the numbers: the wording, the code and the limits."""

from dataclasses import asdict

from ..core import backprop, descent
from ..core import network_arithmetic as arithmetic
from ..core.network import Network
from ..core.typed import MOST_LAYERS, MOST_NEURONS
from .common import code_beside
from .packing import Json

FIRST_WIDTH = 4  # of a first hidden layer


def sums(network: Network) -> Json:
    layers = range(len(network.sizes) - 1)
    return {
        "forward": [asdict(arithmetic.forward(network, layer)) for layer in layers],
        "error": asdict(arithmetic.ERROR),
        "loss": asdict(arithmetic.loss(network)),
        "batchLoss": asdict(arithmetic.BATCH_LOSS),
        "backward": [asdict(arithmetic.backward(network, layer)) for layer in layers],
        "change": asdict(arithmetic.change(network)),
        "weight": [asdict(each) for each in arithmetic.chain(network, is_bias=False)],
        "bias": [asdict(each) for each in arithmetic.chain(network, is_bias=True)],
        "lossAfter": asdict(arithmetic.LOSS_AFTER),
        "code": _code(network),
        "limits": {"layers": MOST_LAYERS, "width": MOST_NEURONS, "firstWidth": FIRST_WIDTH},
    }


def _code(network: Network) -> list[Json]:
    """Each line of the source, the phases in which it is marked, and the values that are shown beside it."""
    settings = network.settings
    is_gradient, is_adam = settings.update == "gradient", settings.optimizer == "adam"
    step = "rate * m" if is_adam else "rate * g +" if settings.momentum else "rate * g  #"
    marked = {  # by how the line begins
        "def backward": (["start"], ""),
        "net = ": (["forward"], "net"),
        "x = f(": (["forward"], "output"),
        "delta = target": (["error", *["output"] * (not is_gradient)], "error"),
        "delta = delta": (["output"] * is_gradient, "delta"),
        "blame = ": (["backward"], ""),
        "delta = network": (["backward"], "delta"),
        "g = g - ": (["change"] * bool(settings.l2), ""),
        f"step = {step}": (["change"], ""),
        "w = w + ": (["change"], ""),
        "w = w - ": (["change"] * bool(settings.l1), ""),
    }
    lines = []
    for text in [*code_beside(backprop.backpropagate), "", *code_beside(descent.descend)]:
        marks, shows = next((it for start, it in marked.items() if text.lstrip().startswith(start)), ([], ""))
        lines.append({"text": text, "marks": marks, "shows": shows})
    return lines
