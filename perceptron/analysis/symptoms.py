"""What can be read from a run without training again."""

import numpy as np

from ..core.arrays import Bools, spread
from ..core.learner import Learner
from ..core.neuron import Neuron
from ..core.run import Run


def wrong_at_end(run: Run) -> int:
    return int((~run.neuron.correct(run.last)).sum())


def wrong_in_model(run: Run) -> int:
    return int((~run.neuron.correct(run.kept)).sum())


def blew_up(run: Run) -> bool:
    """The weights overflowed, or were on their way."""
    if run.stopped == "diverged":
        return True
    if not run.neuron.activation.unbounded:
        return False
    first, last = np.abs(run.neuron.inputs @ run.epoch_weights[[0, -1]].T).mean(axis=0)
    return bool(last > 100 + 10 * first)


def went_well(run: Run) -> bool:
    return not blew_up(run) and (wrong_at_end(run) == 0 or wrong_in_model(run) == 0)


def flat_where_wrong(run: Run) -> bool:
    """The gradient update has no slope to follow on most of the rows that it still gets wrong."""
    neuron = run.neuron
    nets = neuron.inputs[~neuron.correct(run.last)] @ run.last
    return bool(
        neuron.update == "gradient" and len(nets) and np.mean(neuron.slope(nets, neuron.f(nets)) < 0.01) > 0.5
    )


def overshoots(neuron: Neuron) -> bool:
    """One update can carry a row's net far past where it should be."""
    if (
        not neuron.settings.smooth
    ):  # only a fixed bias or a dead band gives the steps something to be large for
        return neuron.settings.bias_mode == "fixed" and neuron.settings.rate > abs(
            neuron.start[-1]
        ) * calm_rate(neuron)
    return neuron.settings.rate > calm_rate(neuron) * (4 if neuron.settings.activation == "sigmoid" else 1)


def crawls(neuron: Neuron) -> bool:
    """The updates are tiny beside the way to go. From zero, step and sign are alike at every rate."""
    way = 1 if neuron.settings.smooth else max(np.abs(neuron.start).max(), neuron.settings.dead_band)
    return bool(neuron.settings.rate < 0.01 * way * calm_rate(neuron))


def calm_rate(neuron: Neuron) -> float:
    """The rate at which an update moves no row's net by more than its error."""
    summed = neuron.batch_size if neuron.settings.reduce == "sum" else 1
    return 1 / float(summed * np.einsum("ij,ij->i", neuron.inputs, neuron.inputs).max())


def might_reach(neuron: Neuron, share_wrong: float) -> bool:
    """Whether so few rows could be wrong, judged by a quick logistic fit. It spares hopeless trial runs."""
    rows = spread(len(neuron.inputs), 2000)
    inputs, sides = neuron.inputs[rows], neuron.sides[rows]
    if inputs.shape[1] > 30:
        return True
    inputs = inputs - inputs.mean(axis=0)
    inputs /= np.abs(inputs).max(axis=0) + 1e-300
    inputs[:, -1], weights = 1, np.zeros(inputs.shape[1])
    for _ in range(8):  # Newton's method
        doubt = (1 - np.tanh(sides * (inputs @ weights) / 2)) / 2
        curvature = (inputs.T * doubt * (1 - doubt)) @ inputs + 1e-6 * np.eye(len(weights))
        weights += np.linalg.solve(curvature, (sides * doubt) @ inputs)
        if np.mean(sides * (inputs @ weights) <= 0) <= share_wrong:
            return True
    return False


def badly_scaled(neuron: Learner) -> bool:
    """A column is much wider or narrower than the bias's constant 1, or lies far from the origin."""
    columns = neuron.inputs[:, np.ptp(neuron.inputs, axis=0) > 0]
    spreads = columns.std(axis=0)
    awkward = (spreads > 10) | (spreads < 0.05) | (np.abs(columns.mean(axis=0)) > 5 * spreads)
    return bool(awkward.any() or large_constants(neuron).any())


def large_constants(neuron: Learner) -> Bools:
    """The columns that act as a bias whose steps dwarf all others."""
    return (neuron.largest > 5) & (np.ptp(neuron.inputs, axis=0) <= 1e-13 * neuron.largest)
