"""The training as a numpy script. Its rule is the very code that the app runs."""

import inspect

import numpy as np

from ..core import rule
from ..core.activations import threshold
from ..core.arrays import Stream
from ..core.dataset import class_name
from ..core.rounding import ROUNDING, on_paper
from ..core.trace import Trace
from ..core.training import OVERFLOW
from .support import require_support

_LIFTS = {
    "squares": "*columns**2",
    "products": "*(a * b for a, b in itertools.combinations(columns, 2))",
    "radius": "(columns**2).sum(axis=0)",
    "sines": "*np.sin(columns)",
}
_SCALINGS = {
    "standard": ("X.mean(axis=0)", "X.std(axis=0)"),
    "minmax": ("X.min(axis=0)", "np.ptp(X, axis=0)"),
}
_ORDERS = {
    "file": """for first in range(0, len(X), BATCH):
        yield first if BATCH == 1 else slice(first, first + BATCH)""",
    "shuffle": f"""order = np.random.RandomState([SEED, {Stream.ORDER:d}, epoch]).permutation(len(X))
    for first in range(0, len(X), BATCH):
        yield order[first] if BATCH == 1 else order[first : first + BATCH]""",
    "random-mistake": """for _ in X:
        wrong = np.flatnonzero(~neuron.is_right(neuron.path[-1]))
        yield wrong[int(neuron.random.random_sample() * len(wrong))] if len(wrong) else 0""",
}
_KEPT = {
    "last": "path[-1]",
    "best": "max((path[k] for k in scored[::-1]), key=lambda w: neuron.is_right(w).sum())  # the pocket",
    "averaged": "np.average(path, axis=0, weights=neuron.in_force) if len(path) > 1 else path[0]",
}
_SCRIPT = '''\
"""Trains a perceptron and prints its weights. Made by Perceptron Lab; it needs only numpy.

x is a row of inputs that ends with a constant 1, so the last of the weights w is the bias.
"""

from __future__ import annotations

import itertools
import sys

import numpy as np

RATE = {settings.rate!r}
BATCH = {neuron.batch_size}
DEAD_BAND = {settings.dead_band!r}
SEED = {settings.seed}


{functions}

class Neuron:
    rate, update, combine = RATE, {neuron.update!r}, {neuron.combine!r}
    {activation}

    def __init__(self, start, targets):
        self.path, self.in_force = [np.array(start)], [0]  # each set of weights, and for how many looks
        self.targets, self.random = targets, np.random.RandomState([SEED, {stream:d}, 0])
        self.learns = np.append(np.ones(len(start) - 1), {learns_bias})
        self.most_rounding = {rounding:g} * np.maximum(np.abs(start), RATE * LARGEST * self.learns)

    def rounding(self, w):
        return np.where(w == self.path[0], {rounding:g} * abs(w), self.most_rounding)

    def dot(self, w, x):
        return {dot}

    def is_right(self, w):
        return {is_right}


def rows_of(epoch, neuron):
    """The row, or batch of rows, for each look."""
    {order}


def train(neuron, most_epochs, most_updates):
    """Returns why it stopped, and after how many epochs."""
    path, travelled, places = neuron.path, 0, {{(0,) * len(LARGEST)}}
    for epoch in range(1, most_epochs + 1):
        before = len(path)
        examples = ((X[rows], neuron.targets[rows]) for rows in rows_of(epoch, neuron))
        for delta, change, w in learn(neuron, path[-1], examples):
            if np.any(delta):
                if not abs(w) @ np.maximum(LARGEST, 1) < {overflow:g}:
                    neuron.in_force[-1] = 1
                    return "diverged", epoch
                path.append(w)
                neuron.in_force.append(0)
                travelled += change * neuron.learns / (RATE * np.where(LARGEST > 0, LARGEST, 1))
            neuron.in_force[-1] += 1
            if len(path) - 1 == most_updates:
                return "reached the limit", epoch
{stops}    return "reached the limit", most_epochs


def show(title, w):
    *weights, bias = (float(f"{{weight:.{digits}g}}") for weight in w)
    print(f"  {{title}}: weights {{weights}}, bias {{bias}}")


FEATURES = {features!r}
CLASSES = {classes!r}
# A line for each training row: its features, then the place of its class in CLASSES.
DATA = """
{data}
"""
table = np.loadtxt(DATA.splitlines(), ndmin=2)
X, classes = table[:, :-1], table[:, -1]
{mapping}X = np.column_stack([X, np.ones(len(X))])
LARGEST = abs(X).max(axis=0)

UNITS = [  # the positive class, the starting weights, and the most epochs and updates
{units}]
if hasattr(sys.stdout, "reconfigure"):  # an old console lacks some letters
    sys.stdout.reconfigure(errors="backslashreplace")
for positive, start, most_epochs, most_updates in UNITS:
    neuron = Neuron(start, np.where(classes == positive, 1.0, {neuron.activation.low}))
    stopped, epochs = train(neuron, most_epochs, most_updates)
    path = neuron.path
    {scored}kept = {kept}
    last, kept = (np.where(abs(w) > neuron.rounding(w), w, 0) for w in (path[-1], kept))
    print(f"{{CLASSES[positive]!r}}: {{stopped}} after {{epochs}} epochs and {{len(path) - 1}} updates")
    {report}
'''
_CONVERGES = '        if len(path) == before:\n            return "converged", epoch\n'
_CYCLES = """\
        if tuple(travelled.round(10)) in places:
            return "cycle", epoch
        places.add(tuple(travelled.round(10)))
"""
_REPORT_SCALED = """show("last, on the scaled columns", last)
    slopes = kept[:-1] / scale
    show("kept, in your units", [*slopes, kept[-1] - slopes @ centre])"""


def script(trace: Trace) -> bytes:
    """Names go in only through `repr`, so that no name can become code."""
    require_support(".py", trace.settings)
    settings, dataset, neuron = trace.settings, trace.dataset, trace.units[0].neuron
    rows = np.column_stack([dataset.inputs, dataset.codes])[~trace.held_out].tolist()
    sample = max(run.pocket_sample or 0 for run in trace.units)
    scored = (
        f"np.linspace(0, len(path) - 1, min(len(path), {sample})).round().astype(int)"
        if sample
        else "range(len(path))"
    )
    report = 'show("last", last)' + '\n    show("kept", kept)' * (settings.keep != "last")
    return _SCRIPT.format(
        settings=settings,
        neuron=neuron,
        **_neuron(trace),
        stream=Stream.ORDER,
        rounding=ROUNDING,
        overflow=OVERFLOW,
        learns_bias=int(neuron.learns[-1]),
        order=_ORDERS[settings.order],
        stops="" if settings.smooth else _CONVERGES + _CYCLES * (settings.order == "file"),
        digits=max(10, trace.digits),
        features=list(dataset.features),
        classes=list(dataset.class_names),
        data="\n".join(" ".join(map(class_name, row)) for row in rows),
        mapping="".join(f"{line}\n" for line in _mapping(trace)),
        units="".join(f"    {unit},\n" for unit in _units(trace)),
        scored=f"scored = {scored}\n    " * (settings.keep == "best"),
        kept=_KEPT[settings.keep],
        report=report if trace.features.scaling == "none" else _REPORT_SCALED,
    ).encode()


def _neuron(trace: Trace) -> dict[str, str]:
    """The functions that are copied from the core, and the lines that tie them together."""
    activation, tie = trace.units[0].neuron.activation, trace.settings.output_at_tie
    net = "on_paper({}, self.rounding(w), DEAD_BAND)[0]".format
    if activation.curve and activation.slope:
        used = [activation.curve.code, activation.slope.code]
        shifted = f"np.append(w[:-1], w[-1] - {activation.cut})" if activation.cut else "w"
        lines = {
            "activation": f"f, slope = staticmethod({used[0].__name__}), staticmethod({used[1].__name__})",
            "dot": "x @ w",
            "is_right": f"({net(f'{shifted}, X')} >= 0) == (self.targets > 0)",
        }
    else:
        used = [threshold]
        lines = {
            "activation": f"f = staticmethod(lambda net: threshold(net, {activation.low}, {tie}, DEAD_BAND))",
            "dot": net("w, x"),
            "is_right": "self.f(self.dot(w, X)) == self.targets",
        }
    functions = [rule.learn, rule.correction, rule.weight_change, *used, on_paper]
    return lines | {"functions": "\n\n".join(map(inspect.getsource, functions))}  # type: ignore[arg-type]


def _mapping(trace: Trace) -> list[str]:
    """From the user's columns to the neuron's inputs."""
    features, lines = trace.features, []
    if lifts := dict.fromkeys(extra.lift for extra in features.extras):
        varying = np.flatnonzero(features.varies[: len(trace.dataset.features)]).tolist()
        lines += [
            f"columns = X.T[{varying}]",
            f"X = np.column_stack([X, {', '.join(map(_LIFTS.__getitem__, lifts))}])",
        ]
    if features.scaling != "none":
        centre, scale = _SCALINGS[features.scaling]
        lines.append(f"centre, scale = {centre if features.centred else 'np.zeros(X.shape[1])'}, {scale}")
        for j in np.flatnonzero(~features.varies):
            size = "np.inf" if features.ignored[j] else features.scale[j]
            lines.append(f"centre[{j}], scale[{j}] = 0, {size}  # the same in every row")
        lines.append("X = (X - centre) / scale")
    return lines


def _units(trace: Trace) -> list[tuple[object, ...]]:
    """The script doesn't count its work, so it is told where the work limit stopped each unit."""
    return [
        (
            run.learner.code,
            run.learner.start.tolist(),
            run.epochs if run.stopped == "work-limit" else trace.settings.epochs,
            run.updates if run.stopped == "work-limit" and run.cut_short else None,
        )
        for run in trace.units
    ]
