"""Building a network on its diagram."""

from dataclasses import replace

import msgspec

from ...core.errors import InputError
from ...core.features import scaling_in_force
from ...core.network import Network
from ...core.settings import parse_number
from ...core.training import prepare
from ..action import action
from ..state import Work
from .settings import tuned


class TypedWeight(msgspec.Struct):
    layer: int
    neuron: int
    input: int | None  # None for the bias
    text: str


@action("change the hidden layers")
def shape_network(work: Work, hidden: list[int]) -> Work:
    """A network that was set by hand leaves a perceptron that trains."""
    by_hand = work.bench.settings.epochs == 0 and not hidden
    return tuned(work, {"hidden": hidden} | ({"epochs": None} if by_hand else {}))


@action("type a weight")
def type_weight(work: Work, typed: TypedWeight) -> Work:
    """The others stay as they start now."""
    dataset = work.bench.experiment.dataset
    network = prepare(dataset, work.bench.settings)[0][0]
    if not isinstance(network, Network):
        return work
    layers = network.layers(network.start.copy())
    try:
        weights, biases = layers[typed.layer]
        numbers, place = (
            (biases, typed.neuron) if typed.input is None else (weights[typed.neuron], typed.input)
        )
        numbers[place] = parse_number(typed.text)
    except IndexError:
        raise InputError("That weight is no longer in the network.") from None
    except ValueError:
        raise InputError(f"A weight must be a number, such as 0.5 or −1, not “{typed.text[:40]}”.") from None
    changes: dict[str, object] = {"weights": [layer.weights.tolist() for layer in layers]}
    if typed.input is None or network.settings.bias_mode != "none":
        changes["bias"] = [layer.bias.tolist() for layer in layers]
    scaling = scaling_in_force(dataset, network.settings)
    return tuned(work, changes | ({} if scaling == "none" else {"scale": scaling}), tailored=True)


@action()
def ask_for_detail(work: Work, update: int) -> Work:
    return replace(work, detail=max(0, update))
