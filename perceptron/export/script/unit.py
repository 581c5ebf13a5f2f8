"""The script of a perceptron, or of one for each class."""

from collections.abc import Callable

import numpy as np

from ...core import rule
from ...core.activations import threshold
from ...core.arrays import Stream
from ...core.features import extra_feature
from ...core.rounding import ROUNDING, on_paper
from ...core.run import Run
from ...core.trace import Trace
from ...core.training import OVERFLOW
from . import parts

_OPENING = '''\
"""Trains a perceptron and prints its weights. Made by Perceptron Lab; it needs only numpy.

x is a row of inputs that ends with a constant 1, so the last of the weights w is the bias.
"""

'''
_TUNED_RULE = '''\
def learn(neuron, w, examples):
    """One epoch. The plain rule's change, at a rate of 1, is the pull g from which `descend` moves."""
    neuron.rate, neuron.epoch = 1, neuron.epoch + 1
    is_weight = np.append(np.ones(len(w) - 1), 0)
    for x, target in examples:
        net = neuron.dot(w, x)
        output = neuron.f(net)
        delta = correction(neuron, target - output, net, output)
        moves, change = bool(SLOPE or np.any(delta)), 0 * w  # step and sign move only on a mistake
        if moves:
            g = weight_change(neuron, delta, x) * neuron.learns
            neuron.state = descend(SETTINGS, neuron.state._replace(w=w), g, rate_in(neuron.epoch), is_weight)
            change = neuron.state.w - w
            w = w + change
        yield moves, change, w
'''
# What goes into the marked places of the training loop, where the settings call for it.
_TUNED_STATE = "    epoch, state = 0, State(None)\n"
_GOAL = """\
        if LOSS(X @ path[-1], neuron.targets).mean() <= GOAL_LOSS:
            return "reached the goal", epoch
"""
_TRAINING = f'''\
class Neuron:
    rate, update, combine = RATE, UPDATE, REDUCE if BATCH > 1 else None
    f, slope = staticmethod(F), staticmethod(SLOPE)
<state>
    def __init__(self, start, targets):
        self.path, self.in_force = [np.array(start)], [0]  # each set of weights, and for how many looks
        self.targets, self.random = targets, np.random.RandomState([SEED, {Stream.ORDER:d}, 0])
        self.learns = np.append(np.ones(len(start) - 1), BIAS_MODE == "learned")
        self.most_rounding = {ROUNDING:g} * np.maximum(np.abs(start), RATE * LARGEST * self.learns)

    def rounding(self, w):
        return np.where(w == self.path[0], {ROUNDING:g} * abs(w), self.most_rounding)

    def dot(self, w, x):
        return x @ w if SLOPE else on_paper(w, x, self.rounding(w), DEAD_BAND)[0]

    def is_right(self, w):
        nets, _ = on_paper(np.append(w[:-1], w[-1] - CUT), X, self.rounding(w), DEAD_BAND)
        return (nets >= 0) == (self.targets > 0) if SLOPE else F(nets) == self.targets


def examples(neuron, epoch):
    order = np.arange(len(X))
    if ORDER == "shuffle":
        np.random.RandomState([SEED, {Stream.ORDER:d}, epoch]).shuffle(order)
    for first in range(0, len(X), BATCH):
        rows = order[first] if BATCH == 1 else order[first : first + BATCH]
        if ORDER == "random-mistake" and len(wrong := np.flatnonzero(~neuron.is_right(neuron.path[-1]))):
            rows = wrong[int(neuron.random.random_sample() * len(wrong))]
        yield X[rows], neuron.targets[rows]


def train(neuron, most_epochs, most_updates):
    """Returns why it stopped, and after how many epochs."""
    path, travelled, places = neuron.path, 0 * LARGEST, {{tuple(0 * LARGEST)}}
    for epoch in range(1, most_epochs + 1):
        before = len(path)
        for delta, change, w in learn(neuron, path[-1], examples(neuron, epoch)):
            if np.any(delta):
                if not abs(w) @ np.maximum(LARGEST, 1) < {OVERFLOW:g}:
                    neuron.in_force[-1] = 1
                    return "diverged", epoch
                path.append(w)
                neuron.in_force.append(0)
                travelled += change * neuron.learns / (RATE * np.where(LARGEST > 0, LARGEST, 1))
            neuron.in_force[-1] += 1
            if len(path) - 1 == most_updates:
                return "reached the limit", epoch
        if not SLOPE and len(path) == before:
            return "converged", epoch
<goal>        if not SLOPE and ORDER == "file"<steady>:
            if tuple(travelled.round(10)) in places:
                return "cycle", epoch
            places.add(tuple(travelled.round(10)))
    return "reached the limit", most_epochs


def kept_weights(neuron):
    path = neuron.path
    if KEEP == "best":  # the pocket: the most rows right, and of equals the latest
        scored = np.linspace(0, len(path) - 1, min(len(path), MOST_SCORED)).round().astype(int)
        return max((path[k] for k in scored[::-1]), key=lambda w: neuron.is_right(w).sum())
    return np.average(path, axis=0, weights=neuron.in_force) if KEEP == "averaged" and path[1:] else path[-1]


def show(title, w):
    *weights, bias = (float(f"{{weight:.{{DIGITS}}g}}") for weight in w)
    print(f"  {{title}}: weights {{weights}}, bias {{bias}}")
'''
_READING = f"""\
table = np.loadtxt(DATA.splitlines(), ndmin=2)
X, classes = table[:, :-1], table[:, -1]
{parts.FEATURES}X = np.column_stack([(X - CENTRE) / SCALE, np.ones(len(X))])
LARGEST = abs(X).max(axis=0)

if hasattr(sys.stdout, "reconfigure"):  # an old console lacks some letters
    sys.stdout.reconfigure(errors="backslashreplace")
"""
_ENDING = """\
for positive, start, most_epochs, most_updates in UNITS:
    neuron = Neuron(start, np.where(classes == positive, 1.0, LOW))
    stopped, epochs = train(neuron, most_epochs, most_updates)
    last, kept = (w * (abs(w) > neuron.rounding(w)) + 0.0 for w in (neuron.path[-1], kept_weights(neuron)))
    length = f"{counted(epochs, 'epoch')} and {counted(len(neuron.path) - 1, 'update')}"
    print(f"{CLASSES[positive]!r}: {stopped} after {length}")
    show("last" + ", on the scaled columns" * SCALED, last)
    if SCALED or KEEP != "last":
        slopes = kept[:-1] / SCALE
        show("kept" + ", in your units" * SCALED, [*slopes, kept[-1] - slopes @ CENTRE])
"""


def unit_script(trace: Trace) -> str:
    settings, neuron = trace.settings, trace.units[0].neuron
    activation, tuned, has_goal = neuron.activation, settings.model == "tuned", settings.goal_loss is not None
    functions: list[Callable[..., object]] = [threshold]
    chosen = f"lambda net: threshold(net, LOW, {settings.output_at_tie}, DEAD_BAND), None"
    if activation.curve and activation.slope:
        functions = [activation.curve.code, activation.slope.code]
        chosen = ", ".join(function.__name__ for function in functions)
    named = ("rate", "update", "reduce", "order", "bias_mode", "dead_band", "keep", "seed")
    constants = parts.constants(
        settings, *named, *parts.DESCENT_SETTINGS * tuned, *["goal_loss"] * has_goal
    ) | {
        "BATCH": neuron.batch_size,
        "LOW, CUT": (activation.low, activation.cut),
        "MOST_SCORED": max(run.pocket_sample or 0 for run in trace.units) or np.inf,
        "DIGITS": max(10, trace.digits),
    }
    training = (
        _TRAINING.replace("<state>", _TUNED_STATE * tuned)
        .replace("<goal>", _GOAL * has_goal)
        .replace("<steady>", " and FINAL_RATE is None" * tuned)
    )
    units = "".join(f"    {_unit(run)},\n" for run in trace.units)
    units = (
        f"UNITS = [  # the positive class, the starting weights, and the most epochs and updates\n{units}]\n"
    )
    pieces = [
        _OPENING
        + parts.IMPORTS.format(more="import sys\n" + parts.DESCENT_IMPORTS * tuned)
        + parts.assigned(constants),
        *([_TUNED_RULE, *parts.descent_source()] if tuned else parts.sources(rule.learn)),
        *parts.sources(rule.correction, rule.weight_change, *functions, on_paper, extra_feature),
        f"F, SLOPE = {chosen}\n",
        *(parts.loss_source(settings) if has_goal else []),
        parts.COUNTED,
        training,
        parts.assigned(parts.columns(trace)) + units + parts.training_rows(trace) + _READING + _ENDING,
    ]
    return "\n\n".join(pieces)


def _unit(run: Run) -> tuple[object, ...]:
    """The script doesn't count its work, so it is told where the work limit stopped a unit."""
    settings, limited = run.learner.settings, run.stopped == "work-limit"
    most_epochs = run.epochs if limited else settings.epochs
    most_updates = run.updates if limited and run.cut_short else settings.updates
    return run.learner.code, run.learner.start.tolist(), most_epochs, most_updates
