"""The training as a numpy script that holds only what the settings in force need."""

from collections.abc import Iterable

import numpy as np

from ..core.activations import ACTIVATIONS
from ..core.arrays import Stream
from ..core.dataset import class_name
from ..core.neuron import ROUNDING
from ..core.settings import Settings
from ..core.trace import Trace
from ..core.training import OVERFLOW
from .model import is_centred, may_overflow

_CURVES = {  # the output, and its slope as a factor
    "sigmoid": (
        "0.5 + 0.5 * np.tanh(0.5 * net)  # 1 / (1 + exp(-net)), without overflow",
        " * (y * (1 - y))",
    ),
    "tanh": ("np.tanh(net)", " * (1 - y * y)"),
    "linear": ("net", ""),
    "relu": ("np.maximum(net, 0)", " * (net >= 0)"),
}
_LIFTS = {
    "squares": "*columns**2",
    "products": "*(a * b for a, b in combinations(columns, 2))",
    "radius": "(columns**2).sum(axis=0)",
    "sines": "*np.sin(columns)",
}
_NET = '''\
def net_of(x, w, noise):
    """The net as on paper, where 0.1 + 0.2 - 0.3 is a tie: what is within rounding error of 0 is 0."""
    noise = np.where(w == start, 1e-12 * abs(w), noise)
    weighted, doubt = x[..., :-1] @ w[:-1], abs(x[..., :-1]) @ noise[:-1]
    has_weighted, has_bias = abs(weighted) > doubt, abs(w[-1]) > noise[-1]
    net = weighted * has_weighted + w[-1] * has_bias
    return net * (abs(net) > {band}doubt * has_weighted + noise[-1] * has_bias)'''
_SHOW = """\
def show(title, w):
    *weights, bias = (float(f"{weight:.{DIGITS}g}") for weight in w)
    print(f"  {title}: weights {weights}, bias {bias}")"""


def script(trace: Trace) -> bytes:
    settings = trace.settings
    parts = [
        _opening(trace),
        f"def activation(net):\n    return {_activation(settings)}",
        *_when(
            not settings.smooth or settings.keep == "best",
            _NET.format(band="DEAD_BAND + " * bool(settings.dead_band)),
        ),
        _function(f"def train(X, T, w, noise, {_limits(trace)}):", _train(trace)),
        *_when(settings.keep == "best", _function("def pocket(X, T, seen, noise):", _pocket(trace))),
        _SHOW,
        "\n".join([*_data(trace), *_features(trace), "", *_units(trace)]),
    ]
    return ("\n\n\n".join(parts) + "\n").encode()


def _when(condition: object, *lines: str) -> list[str]:
    return list(lines) if condition else []


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def _function(signature: str, body: list[str]) -> str:
    return "\n".join([signature, *_indented(body)])


def _capped(trace: Trace) -> bool:
    """Whether the work limit stopped a unit in the middle of an epoch."""
    return any(run.cut_short and run.stopped == "work-limit" for run in trace.units)


def _limits(trace: Trace) -> str:
    return "most_epochs" + ", most_updates" * _capped(trace)


def _opening(trace: Trace) -> str:
    settings = trace.settings
    learns = f"np.append(np.ones({len(trace.features.names)}), 0)"
    return "\n".join(
        [
            '"""Trains a perceptron and prints its weights. Made by Perceptron Lab; it needs only numpy.',
            "",
            "Each row of inputs ends with a constant 1, and the weight on it is the bias.",
            '"""',
            "",
            "import sys",
            *_when("products" in _lifts(trace), "from itertools import combinations"),
            "",
            "import numpy as np",
            "",
            f"RATE = {settings.rate!r}",
            f"DIGITS = {max(10, trace.digits)}",
            *_when(settings.dead_band, f"DEAD_BAND = {settings.dead_band!r}"),
            *_when(trace.units[0].task.batch_size > 1, f"BATCH = {trace.units[0].task.batch_size}"),
            *_when(settings.order != "file", f"SEED = {settings.seed}"),
            *_when(settings.bias_mode != "learned", f"LEARNS = {learns}  # the bias stays as it starts"),
        ]
    )


def _activation(settings: Settings) -> str:
    if settings.smooth:
        return _CURVES[settings.activation][0]
    low = ACTIVATIONS[settings.activation].low
    if settings.tie == "neither":
        return "np.sign(net)" if low else "(np.sign(net) + 1) / 2"
    return f"np.where(net {'>=' if settings.tie == 'positive' else '>'} 0, 1, {low:g})"


def _train(trace: Trace) -> list[str]:
    settings = trace.settings
    can_cycle = settings.order == "file" and not settings.smooth
    can_diverge, capped = any(map(may_overflow, trace.units)), _capped(trace)
    looks = "len(X)" if trace.units[0].task.batch_size == 1 else "np.ceil(len(X) / BATCH)"
    kept = {
        "last": "w",
        "best": "pocket(X, T, seen, noise)",
        "averaged": f"w - lag / (max(epoch, 1) * {looks})",
    }[settings.keep]
    averages = settings.keep == "averaged"
    kept_so_far = "w - lag / looked" if averages else kept
    update = [
        *_when(
            capped,
            "if updates == most_updates:",
            f'    return w, {kept_so_far}, "reached the limit", epoch, updates',
        ),
        f"change = {_change(trace)}",
        *_when(
            can_diverge,
            f"if not abs(w + change) @ np.maximum(largest, 1) < {OVERFLOW:g}:",
            f'    return w, {kept_so_far}, "diverged", epoch, updates',
        ),
        "w = w + change",
        "updates += 1",
        *_when(can_cycle, "travelled += change / (RATE * np.where(largest > 0, largest, 1))"),
        *_when(settings.keep == "best", "seen.append(w)"),
        *_when(averages, f"looked = (epoch - 1) * {looks} + look + 1", "lag += change * (looked - 1)"),
    ]
    loop, *look = _look(trace)
    epoch = [
        *_when(not settings.smooth, "updates_before = updates"),
        *_when(
            settings.order == "shuffle",
            f"order = np.random.RandomState([SEED, {Stream.ORDER:d}, epoch]).permutation(len(X))",
        ),
        loop,
        *_indented([*look, *_indented(update)]),
        *_when(
            not settings.smooth,
            "if updates == updates_before:",
            f'    return w, {kept}, "converged", epoch, updates',
        ),
        *_when(
            can_cycle,
            "if tuple(travelled.round(10)) in epoch_starts:",
            f'    return w, {kept}, "cycle", epoch, updates',
            "epoch_starts.add(tuple(travelled.round(10)))",
        ),
    ]
    return [
        '"""Returns the last weights, the kept ones, why it stopped, and the epochs and updates."""',
        "epoch = updates = 0",
        *_when(can_cycle or can_diverge, "largest = abs(X).max(axis=0)"),
        *_when(can_cycle, "travelled = np.zeros(len(w))", "epoch_starts = {tuple(travelled)}"),
        *_when(settings.keep == "best", "seen = [w]"),
        *_when(averages, "looked, lag = 1, np.zeros(len(w))  # lag: how far the average is behind"),
        *_when(
            settings.order == "random-mistake", f"random = np.random.RandomState([SEED, {Stream.ORDER:d}, 0])"
        ),
        "for epoch in range(1, most_epochs + 1):",
        *_indented(epoch),
        f'return w, {kept}, "reached the limit", epoch, updates',
    ]


def _look(trace: Trace) -> list[str]:
    """The loop over an epoch, and its lines up to the `if` that asks whether to update."""
    settings, task = trace.settings, trace.units[0].task
    inputs, targets = ("X[order]", "T[order]") if settings.order == "shuffle" else ("X", "T")
    names, looks, fetch = "x, t", f"zip({inputs}, {targets})", []
    if task.batch_size > 1:
        rows = "order[first : first + BATCH]" if settings.order == "shuffle" else "first : first + BATCH"
        names, looks, fetch = "first", "range(0, len(X), BATCH)", [f"x, t = X[{rows}], T[{rows}]"]
    elif settings.order == "random-mistake":
        names, looks = "_", "range(len(X))"
        fetch = [
            "wrong = np.flatnonzero(activation(net_of(X, w, noise)) != T)",
            "if len(wrong) == 0:",
            "    break",
            "row = wrong[int(random.random_sample() * len(wrong))]",
            "x, t = X[row], T[row]",
        ]
    if settings.keep == "averaged":
        names, looks = f"look, ({names})" if "," in names else f"look, {names}", f"enumerate({looks})"
    signal = {
        "error": "t - y",
        "target": "np.sign(t - y)",
        "gradient": f"(t - y){_CURVES[settings.activation][1]}" if settings.smooth else "",
    }[settings.update]
    return [
        f"for {names} in {looks}:",
        *fetch,
        f"net = {'x @ w' if settings.smooth else 'net_of(x, w, noise)'}",
        "y = activation(net)",
        f"signal = {signal}",
        f"if signal{'.any()' * (task.batch_size > 1)}:",
    ]


def _change(trace: Trace) -> str:
    change = "RATE * signal * x"
    if trace.units[0].task.batch_size > 1:
        change = f"RATE{' / len(x)' * (trace.settings.reduce == 'mean')} * (signal @ x)"
    return change + " * LEARNS" * (trace.settings.bias_mode != "learned")


def _pocket(trace: Trace) -> list[str]:
    sample = max(run.pocket_sample or 0 for run in trace.units)
    right = "activation(net_of(X, w, noise)) == T"
    if trace.settings.smooth:
        cut = ACTIVATIONS[trace.settings.activation].cut
        shifted = f"np.append(w[:-1], w[-1] - {cut})" if cut else "w"
        right = f"(net_of(X, {shifted}, noise) >= 0) == (T > 0)"
    return [
        '"""The weights that got the most rows right; of equals, the latest."""',
        *_when(
            sample,
            f"if len(seen) > {sample}:  # too many to score them all",
            f"    seen = [seen[int(k)] for k in np.linspace(0, len(seen) - 1, {sample}).round()]",
        ),
        f"return max(reversed(seen), key=lambda w: np.sum({right}))",
    ]


def _data(trace: Trace) -> list[str]:
    """Names go in only through `repr`, so that no name can become code."""
    dataset, training = trace.dataset, ~trace.held_out
    rows = zip(dataset.inputs[training].tolist(), dataset.codes[training].tolist(), strict=True)
    return [
        f"FEATURES = {list(dataset.features)!r}",
        f"CLASSES = {list(dataset.class_names)!r}",
        "# A line for each training row: its features, then the place of its class in CLASSES.",
        'DATA = """',
        *(" ".join(map(class_name, [*inputs, code])) for inputs, code in rows),
        '"""',
        "table = np.loadtxt(DATA.splitlines(), ndmin=2)",
        "X, classes = table[:, :-1], table[:, -1]",
    ]


def _lifts(trace: Trace) -> list[str]:
    return list(dict.fromkeys(extra.lift for extra in trace.features.extras))


def _features(trace: Trace) -> list[str]:
    features, scaling, lifts = trace.features, trace.features.scaling, _lifts(trace)
    centre, size = (
        ("X.mean(axis=0)", "X.std(axis=0)")
        if scaling == "standard"
        else ("X.min(axis=0)", "np.ptp(X, axis=0)")
    )
    return [
        *_when(
            lifts,
            f"columns = X.T[{np.flatnonzero(features.varies[: len(trace.dataset.features)]).tolist()}]",
            f"X = np.column_stack([X, {', '.join(_LIFTS[name] for name in lifts)}])  # extra features",
        ),
        *_when(
            scaling != "none",
            f"centre, scale = {centre if is_centred(trace) else 'np.zeros(X.shape[1])'}, {size}",
            *(
                f"centre[{j}], scale[{j}] = 0, {'np.inf' if features.ignored[j] else features.scale[j]}"
                for j in np.flatnonzero(~features.varies)
            ),
            "X = (X - centre) / scale",
        ),
        "X = np.column_stack([X, np.ones(len(X))])",
    ]


def _units(trace: Trace) -> list[str]:
    settings, scaled = trace.settings, trace.features.scaling != "none"
    units = []
    for code, run in enumerate(trace.units, 1 if len(trace.units) == 1 else 0):
        limited = run.stopped == "work-limit"
        most_updates = [run.updates if limited and run.cut_short else None] * _capped(trace)
        units.append(
            (code, run.task.start.tolist(), run.epochs if limited else settings.epochs, *most_updates)
        )
    steps = "RATE * abs(X).max(axis=0)" + " * LEARNS" * (settings.bias_mode != "learned")
    body = [
        f"T = np.where(classes == positive, 1, {ACTIVATIONS[settings.activation].low:g})",
        f"noise = {ROUNDING:g} * np.maximum(np.abs(start), {steps})  # each weight's rounding error",
        f"last, kept, stopped, epochs, updates = train(X, T, np.array(start), noise, {_limits(trace)})",
        "last, kept = (np.where((abs(w) > noise) | (w == start), w, 0) for w in (last, kept))",
        'print(f"{CLASSES[positive]!r}: {stopped} after {epochs} epochs and {updates} updates")',
        f'show("last{", on the scaled columns" * scaled}", last)',
        *_when(
            scaled,
            "slopes = kept[:-1] / scale",
            'show("kept, in your units", [*slopes, kept[-1] - slopes @ centre])',
        ),
        *_when(not scaled and settings.keep != "last", 'show("kept", kept)'),
    ]
    return [
        "UNITS = [  # the positive class, the starting weights, and when to stop",
        *(f"    {unit}," for unit in units),
        "]",
        'if hasattr(sys.stdout, "reconfigure"):  # an old console lacks some letters',
        '    sys.stdout.reconfigure(errors="backslashreplace")',
        f"for positive, start, {_limits(trace)} in UNITS:",
        *_indented(body),
    ]
