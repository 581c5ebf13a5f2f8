"""The cure that turns a perceptron into a network."""

import numpy as np

from ..core.defaults import resolve
from ..core.errors import InputError
from ..core.network_run import NetworkRun
from ..core.settings import SUITED
from ..core.trace import Trace
from .advice import Changes, Cure
from .network_trials import NetworkTrials, larger


def hidden_layer(trace: Trace, unit: int, wrong: int) -> Cure | None:
    """The smallest network tried that leaves at most a third of the unit's `wrong` rows wrong."""
    neuron, trials = trace.units[unit].neuron, NetworkTrials(trace)

    def mistakes(run: NetworkRun) -> int:
        network = run.learner
        classes = network.classes_of(network.output_nets(run.kept, network.x))
        return int(np.count_nonzero((classes == neuron.code) != neuron.positive))

    for hidden in larger((), len(trace.features.names)):
        changes = _as_network(trace, hidden)
        if trials.works(
            changes, lambda run: mistakes(run) <= wrong / 3, lambda run: mistakes(run) <= wrong / 2
        ):
            return Cure("Add a hidden layer" if len(hidden) == 1 else "Add two hidden layers", changes)
    return None


def _as_network(trace: Trace, hidden: tuple[int, ...]) -> Changes:
    """The layers, and a network's usual values in place of those that were set for one unit."""
    settings = trace.settings
    changes: Changes = {"hidden": hidden}
    if settings.weights == "zeros":  # the neurons would stay alike
        changes["weights"] = "symmetric"
    if settings.bias_mode != "learned":
        changes["bias_mode"] = "learned"
    try:
        network = settings.changed(**changes)
        usual = resolve(trace.dataset, network.changed(**dict.fromkeys(SUITED)))
        return changes | usual.differences(resolve(trace.dataset, network))
    except InputError:
        return {}
