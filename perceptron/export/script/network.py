"""The script of a network, a softmax or a regression."""

from typing import cast

from ...core import backprop, layers
from ...core.activations import Activation, threshold
from ...core.arrays import Stream
from ...core.features import extra_feature
from ...core.network import PAPER_DECIMALS, Network
from ...core.network_run import NetworkRun
from ...core.settings import Settings
from ...core.trace import Trace
from . import parts

_OPENING = '''\
"""Trains a network by backpropagation and prints its weights. Made by Perceptron Lab; it needs only numpy.

x has a row for each example in the batch, and so have every net, output and δ, with a column per neuron.
A layer is its weights w, a row per neuron, and its biases b. `join` puts them all in one list.
"""

''' + parts.IMPORTS.format(more=f"from itertools import pairwise\n{parts.DESCENT_IMPORTS}")
_TRAINING = f'''\
def updates(state, epoch):
    """One epoch: the state after each batch."""
    order = np.arange(len(X))
    if ORDER == "shuffle":
        np.random.RandomState([SEED, {Stream.ORDER:d}, epoch]).shuffle(order)
    for first in range(0, len(X), BATCH):
        rows = order[first : first + BATCH]
        g = join(backpropagate(NETWORK, split(state.w, PLACES), X[rows], TARGETS[rows]))
        g = g / len(rows) if REDUCE == "mean" else g
        g = g if BIAS_MODE == "learned" else g * IS_WEIGHT
        state = descend(SETTINGS, state, g, rate_in(epoch), IS_WEIGHT)
        yield state


def train(state):
    """Returns why it stopped, its last state, the weights after each epoch, and the sum of all weights."""
    ends, total = [state.w], 0 * state.w
    largest = max(1e100 ** (1 / (len(SIZES) - 1)), 2 * abs(state.w).max())
    for epoch in range(1, EPOCHS + 1):
        before = state
        for after in updates(before, epoch):
            if not abs(after.w).max() < largest:
                return "diverged", state, ends + [state.w] * (state is not before), total
            state, total = after, total + after.w
            if state.updates == UPDATES:
                break
        ends.append(state.w)
        is_whole = state.updates - before.updates == -(-len(X) // BATCH)
        if GOAL_LOSS is not None and is_whole and loss(state.w) <= GOAL_LOSS:
            return "reached the goal", state, ends, total
        if state.updates == UPDATES:
            break
    return "reached the limit", state, ends, total


def output_nets(w):
    nets, _ = forward(NETWORK, split(w, PLACES), X)
    return nets[-1]


def loss(w):
    return LOSS(output_nets(w), TARGETS).sum() / len(X)


def show(title, layers):
    def rounded(numbers):
        return [float(f"{{number + 0.0:.10g}}") for number in numbers]

    print(f"{{title}}:")
    for number, (w, b) in enumerate(layers, 1):
        print(f"  layer {{number}}: weights {{[rounded(neuron) for neuron in w]}}, bias {{rounded(b)}}")
'''
_CLASSIFYING = '''\
def accuracy(w):
    """Of several outputs, the one with the largest net wins."""
    nets = output_nets(w)
    if SIZES[-1] > 1:
        return np.mean(nets.argmax(axis=1) == LABELS[:, 0])
    return np.mean(F(nets) == TARGETS if CUT is None else (nets >= CUT) == (TARGETS > 0))


def merit(w):
    return accuracy(w), -loss(w)


def quality(w):
    return f"accuracy {accuracy(w):.10g}"
'''
_REGRESSING = """\
def merit(w):
    return -loss(w)


def quality(w):
    errors = (TARGETS - F(output_nets(w))) * TARGET_SCALE
    return "RMSE " + " and ".join(f"{each:.10g}" for each in np.sqrt(np.mean(errors**2, axis=0)))
"""
_READING = f"""\
table = np.loadtxt(DATA.splitlines(), ndmin=2)
X, LABELS = table[:, : len(FEATURES)], table[:, len(FEATURES) :]
{parts.FEATURES}X = np.ascontiguousarray((X - CENTRE) / SCALE)
"""
_CLASS_TARGETS = "TARGETS = np.where(LABELS == np.arange(len(CLASSES))[-SIZES[-1] :], 1.0, LOW)\n"
_NUMBER_TARGETS = "TARGETS = (LABELS - TARGET_CENTRE) / TARGET_SCALE\n"
_ENDING = """\
PLACES = places_of(SIZES)
start = join([(np.array(w), np.array(b)) for w, b in START])
IS_WEIGHT = join([(np.ones_like(w), np.zeros_like(b)) for w, b in START])

np.seterr(over="ignore", invalid="ignore")
stopped, state, ends, total = train(State(start))
kept = max(ends, key=merit) if KEEP == "best" else state.w
if KEEP == "averaged" and state.updates:
    kept = total / state.updates
print(f"{stopped} after {counted(len(ends) - 1, 'epoch')} and {counted(state.updates, 'update')}")
print(f"last loss {loss(state.w):.10g}, {quality(kept)}")
show("last" + ", on the scaled columns" * SCALED, split(state.w, PLACES))
if SCALED or KEEP != "last":
    layers = split(kept, PLACES)
    w, b = layers[0]
    layers[0] = w / SCALE, b - (w / SCALE) @ CENTRE
    w, b = layers[-1]
    layers[-1] = w * np.c_[TARGET_SCALE], b * TARGET_SCALE + TARGET_CENTRE
    show("kept" + ", in your units" * SCALED, layers)
"""


def network_script(trace: Trace) -> str:
    settings, run = trace.settings, cast(NetworkRun, trace.unit)
    network, classifies = run.learner, settings.task == "classify"
    named = ("rate", "update", "reduce", "order", "bias_mode", "keep", "seed", "goal_loss")
    chosen = parts.constants(settings, *named, *parts.DESCENT_SETTINGS) | {
        "BATCH": network.batch_size,
        "UPDATES": run.updates if run.stopped == "work-limit" else settings.updates,  # it doesn't count work
        "SIZES": list(network.sizes),
    }
    if classifies:
        output = network.activation
        chosen |= {"LOW, CUT": (output.low, output.cut if output.smooth else None)}
    data = parts.columns(trace) | {
        "TARGET_CENTRE": network.target_scale.centre.tolist(),
        "TARGET_SCALE": network.target_scale.scale.tolist(),
    }
    start = "".join(f"    {(w.tolist(), b.tolist())},\n" for w, b in network.layers(network.start))
    ending = [
        parts.assigned(data),
        f"START = [  # each layer's weights and biases\n{start}]\n",
        parts.training_rows(trace),
        _READING,
        _CLASS_TARGETS if classifies else _NUMBER_TARGETS,
        _ENDING,
    ]
    pieces = [
        _OPENING + parts.assigned(chosen),
        *parts.sources(backprop.backpropagate, backprop.forward, backprop.backward, backprop.pull),
        *parts.descent_source(),
        *_activations(network),
        *parts.loss_source(settings, squared=network.squared_loss),
        *parts.sources(layers.Layer, layers.places_of, layers.split, layers.join, extra_feature),
        _TRAINING,
        parts.COUNTED,
        _CLASSIFYING if classifies else _REGRESSING,
        "".join(ending),
    ]
    return "\n\n".join(pieces)


def _activations(network: Network) -> list[str]:
    """Their source, and the NETWORK that backpropagation asks for them."""
    formulas = [formula for each in network.activations for formula in (each.curve, each.slope) if formula]
    jumps = not all(each.smooth for each in network.activations)
    f = ", ".join(_function(each, network.settings) for each in network.activations)
    slopes = ", ".join(each.slope.code.__name__ if each.slope else "None" for each in network.activations)
    return [
        *parts.sources(*(formula.code for formula in formulas), *[threshold] * jumps),
        f"NETWORK = SimpleNamespace(f=[{f}], slope=[{slopes}], update=UPDATE)\nF = NETWORK.f[-1]\n",
    ]


def _function(activation: Activation, settings: Settings) -> str:
    if activation.curve:
        return activation.curve.code.__name__
    rule = f"{activation.low}, {activation.at_tie(settings.tie)}, {settings.dead_band}"
    return f"lambda net: threshold(net.round({PAPER_DECIMALS}), {rule})"
