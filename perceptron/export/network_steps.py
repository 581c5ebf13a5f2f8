"""The columns of a network's table of updates."""

from typing import Any

import numpy as np

from ..core import backprop
from ..core.arrays import Floats
from ..core.network import Network
from ..core.network_run import NetworkRun
from ..core.rounding import tidy
from ..core.update import Update


def cell_count(run: NetworkRun, every_row: bool) -> int:
    network = run.learner
    lines = min(run.updates * network.batch_size, run.epochs * len(network.x)) if every_row else run.updates
    seen = len(_row_titles(network)) if every_row or network.batch_size == 1 else 0
    return lines * (6 + seen + 2 * len(network.start))


@np.errstate(over="ignore", invalid="ignore")
def columns(run: NetworkRun, every_row: bool) -> list[tuple[str, Any]]:
    """A line for each update, or for each row of it. A batch's update belongs to its last row."""
    network, by_row = run.learner, every_row or run.learner.batch_size == 1
    titles = _row_titles(network) if by_row else ["loss"]
    path, seen, batches = [network.start], [np.empty((0, len(titles)))], []
    for update in run.replay():
        path.append(update.after)
        seen.append(_row_values(update) if by_row else np.array([[update.loss_before]]))
        batches.append(update.rows)
    sizes, weights = np.array(list(map(len, batches)), np.int64), np.array(path)
    owner = np.repeat(np.arange(run.updates), sizes if by_row else 1)
    is_last = np.diff(owner, append=run.updates) > 0
    epochs, changes = owner // network.looks_per_epoch + 1, np.diff(weights, axis=0)
    changes = np.where(is_last[:, None], tidy(changes, 1e-14 * np.abs(weights[1:]))[owner], 0)
    rows = network.row_numbers[np.concatenate([sizes[:0], *batches])]
    rates = tidy(np.array([network.rate_in(epoch) for epoch in range(run.epochs + 1)]))[epochs]
    return [
        ("epoch", epochs),
        ("update", owner + is_last),
        ("row", rows) if by_row else ("rows", sizes),
        *zip(titles, tidy(np.vstack(seen)).T, strict=True),
        *[("rate", rates)] * (network.settings.final_rate is not None),
        *zip([f"d{name}" for name in network.weight_names], changes.T, strict=True),
        *zip(network.weight_names, tidy(weights)[owner + is_last].T, strict=True),
    ]


def _row_titles(network: Network) -> list[str]:
    """In the order of working: forward, the error, and δ from the output layer back."""
    inputs, *layers = network.neuron_names

    def named(what: str, neurons: list[str]) -> list[str]:
        return [what] if network.sizes[1:] == (1,) else [f"{what}[{neuron}]" for neuron in neurons]

    return [
        *(f"x[{name}]" for name in inputs),
        *(title for layer in layers for what in ("net", "output") for title in named(what, layer)),
        *named("target", layers[-1]),
        *named("error", layers[-1]),
        "loss",
        *(title for layer in reversed(layers) for title in named("delta", layer)),
    ]


def _row_values(update: Update) -> Floats:
    network, x, targets = update.network, update.x, update.targets
    layers = network.layers(update.before)
    nets, outputs = backprop.forward(network, layers, x)
    deltas = backprop.backward(network, layers, nets, outputs, targets)
    losses = [
        [network.loss_of(net[None], target[None])] for net, target in zip(nets[-1], targets, strict=True)
    ]
    forward = [each for pair in zip(nets, outputs, strict=True) for each in pair]
    return np.hstack([x, *forward, targets, targets - outputs[-1], losses, *reversed(deltas)])
