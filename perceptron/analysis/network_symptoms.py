"""What can be read from a network's run without training again."""

import numpy as np

from ..core.arrays import Floats, spread
from ..core.network import Network, Rows
from ..core.network_run import NetworkRun
from .neighbours import noise_in_classes, noise_in_numbers, unexplained

MOST_ROWS = 1000  # at which the neurons are examined
FLAT = 0.02  # of a function's steepest slope


def error(run: NetworkRun, rows: Rows | None = None) -> float:
    """The kept model's share of wrong rows, or its 1 − R². On the training rows, unless others are given."""
    network, rows = run.learner, rows or run.learner.training
    nets = network.output_nets(run.kept, rows.x)
    if network.settings.task == "regress":
        return unexplained(rows.targets, network.f[-1](nets))
    return float(np.mean(network.classes_of(nets) != rows.codes))


def blind_error(network: Network) -> float:
    """That of the best model that ignores the inputs."""
    if network.settings.task == "regress":
        return unexplained(network.targets, network.targets.mean(axis=0))
    return 1 - float(np.bincount(network.codes).max()) / len(network.codes)


def out_of_reach(network: Network) -> float:
    """The error that the output forces, as it can't leave its range. It is 0 for classes."""
    return unexplained(network.targets, network.activation.nearest(network.targets))


def noise(network: Network) -> float:
    """The error that the rows themselves seem to force."""
    if network.settings.task == "regress":
        return noise_in_numbers(network.x, network.targets)
    return noise_in_classes(network.x, network.codes)


def blew_up(run: NetworkRun) -> bool:
    """The weights overflowed, or were on their way."""
    can_grow = any(activation.unbounded for activation in run.learner.activations)
    return run.stopped == "diverged" or (can_grow and not run.final_loss < 10 + 10 * run.losses[0])


def still_falling(run: NetworkRun) -> bool:
    """The loss was on its way down when the run ended."""
    return bool(run.final_loss < 0.97 * run.losses[len(run.losses) * 3 // 4 - 1])


def has_twins(run: NetworkRun) -> bool:
    """A hidden layer's neurons were all alike from start to end, so that it acts as one."""
    for first, last in zip(*(run.learner.layers(w)[:-1] for w in (run.learner.start, run.last)), strict=True):
        neurons = np.column_stack([*first, *last])
        if len(neurons) > 1 and np.allclose(neurons, neurons[0], rtol=1e-6, atol=1e-12):
            return True
    return False


def dead_relus(run: NetworkRun) -> tuple[int, int]:
    """In the hidden layer that has the largest share of them: how many give 0 for every row, of how many."""
    outputs = _forward(run.learner, run.last)[1][:-1]
    dead = max(((layer == 0).all(axis=0) for layer in outputs), key=np.mean)
    return int(dead.sum()), len(dead)


def hidden_saturated(run: NetworkRun) -> bool:
    """At the start or at the end, a hidden layer has next to no slope at most rows."""
    network = run.learner
    if not network.settings.hidden or network.activations[0].unbounded:
        return False
    nets = (net for weights in (network.start, run.last) for net in _forward(network, weights)[0][:-1])
    return any(_flat_share(network, 0, net) > 0.7 for net in nets)


def output_saturated(run: NetworkRun) -> bool:
    """The gradient update has no slope to follow at most of the outputs that are far off."""
    network = run.learner
    if network.update != "gradient":
        return False
    nets, outputs = _forward(network, run.last)
    far_off = np.abs(network.targets[spread(len(network.x), MOST_ROWS)] - outputs[-1]) > 0.5
    return bool(far_off.any()) and _flat_share(network, -1, nets[-1][far_off]) > 0.5


def overfitted_since(run: NetworkRun) -> int | None:
    """The epoch with the lowest held-out loss, if that loss has since risen well above it."""
    held_out, losses = run.learner.held_out, run.held_out_losses
    if held_out is None or len(held_out.x) < 5:
        return None
    best = 1 + int(losses[1:].argmin())
    has_parted = losses[-1] > 1.3 * losses[best] and losses[-1] > 2 * run.final_loss < 2 * run.losses[best]
    gap = error(run, held_out) - error(run)
    shows = gap > 0.05 and (run.learner.settings.task == "regress" or gap * len(held_out.x) > 1.5)
    return best if has_parted and shows else None


def _forward(network: Network, weights: Floats) -> tuple[list[Floats], list[Floats]]:
    return network.forward(weights, network.x[spread(len(network.x), MOST_ROWS)])


def _flat_share(network: Network, layer: int, nets: Floats) -> float:
    f, slope, zero = network.f[layer], network.slope[layer], np.zeros(1)
    return float(np.mean(slope(nets, f(nets)) < FLAT * slope(zero, f(zero))))
