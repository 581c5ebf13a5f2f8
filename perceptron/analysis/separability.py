"""Can any weights get every training row right? Either answer comes with its proof."""

from dataclasses import dataclass, field

import numpy as np

from ..core.arrays import Floats, Ints, read_only
from ..core.neuron import Neuron
from .inequalities import Inequalities, Undecided

LEAST_BIAS = 0.01  # of the nearest row's net: without a floor, weights beside a fixed bias could be infinite


@dataclass(frozen=True, eq=False)
class Verdict:
    separable: bool | None  # None: undecided
    reason: str = ""  # why it is undecided, or why separable rows have no bound
    weights: Floats | None = None  # of the widest margin, in the units trained on, ending with the bias
    margin: float | None = None  # γ
    radius: float | None = None  # R
    bound: float | None = None  # (R/γ)², the most updates that the convergence theorem allows
    conflict: Ints = field(default_factory=lambda: np.empty(0, np.int64))  # places in `neuron.inputs`


@np.errstate(all="ignore")  # whatever overflows fails its check
def judge(neuron: Neuron) -> Verdict:
    """The verdict under the neuron's features, bias mode, tie rule and dead band."""
    has_bias = neuron.settings.bias_mode == "learned" or _fixed_offset(neuron) != 0
    inputs = neuron.inputs if has_bias else neuron.inputs[:, :-1]
    radius = _tidy(np.linalg.norm(inputs, axis=1).max())
    try:
        for system in _systems(neuron, inputs):
            solution, conflict = system.solve()
            if solution is not None:
                return _separable(neuron, inputs, radius, system, solution)
    except Undecided as why:
        if not len(twins(neuron)):
            return Verdict(None, str(why), radius=radius)
    if len(pair := twins(neuron)):
        conflict = pair[0]
    return Verdict(False, radius=radius, conflict=read_only(np.sort(conflict[conflict < len(inputs)])))


def twins(neuron: Neuron) -> Ints:
    """Pairs of rows with the same inputs and opposite classes, earliest first."""
    inputs = neuron.inputs + 0.0  # −0.0 is 0.0
    sums = inputs.view(np.int64).sum(axis=1)  # a checksum, which rules out most rows at little cost
    suspect = np.isin(sums, np.intersect1d(sums[neuron.positive], sums[~neuron.positive]))
    keys = inputs.view(f"V{8 * inputs.shape[1]}").ravel()
    positive, negative = np.flatnonzero(suspect & neuron.positive), np.flatnonzero(suspect & ~neuron.positive)
    _, first, second = np.intersect1d(keys[positive], keys[negative], return_indices=True)
    pairs = np.sort(np.column_stack([positive[first], negative[second]]), axis=1)
    return pairs[pairs[:, 0].argsort()]


def _fixed_offset(neuron: Neuron) -> float:
    """Without a learned bias, the class changes where w·x plus this is 0."""
    return float(neuron.start[-1] - neuron.edge)


def _systems(neuron: Neuron, inputs: Floats) -> list[Inequalities]:
    """The inequalities that the weights must meet: first with room to spare, then with the help of ties."""
    rows, needs = inputs * neuron.sides[:, None], np.ones(len(inputs))
    if neuron.settings.bias_mode == "learned":
        return [Inequalities(rows, needs)]
    if offset := _fixed_offset(neuron):
        # The last unknown is the bias's size beside the weights. One more row keeps it above 0.
        band = neuron.settings.dead_band * (neuron.settings.tie == "neither")
        rows[:, -1] = (neuron.sides * offset - band) / abs(offset)
        return [Inequalities(np.vstack([rows, np.eye(rows.shape[1])[-1]]), np.append(needs, LEAST_BIAS))]
    # Only a boundary that is pinned to the origin can't be nudged off the rows that lie on it.
    wins_ties = neuron.classify(np.zeros(len(rows))) == neuron.positive
    excused = [wins_ties & ~rows.any(axis=1)] + [wins_ties] * bool(wins_ties.any())
    return [Inequalities(rows, needs * ~each) for each in excused]


def _separable(
    neuron: Neuron, inputs: Floats, radius: float, system: Inequalities, solution: Floats
) -> Verdict:
    try:
        solution, reason = system.shortest(solution), _outside_theorem(neuron)
    except Undecided:
        reason = "This boundary separates the rows, but one with a wider margin may exist."
    if neuron.settings.bias_mode != "learned" and (offset := _fixed_offset(neuron)):
        direction = np.append(solution[:-1] * abs(offset) / solution[-1], offset)
        weights = np.append(direction[:-1], neuron.start[-1])
    else:
        direction = solution * _clear_of_ties(neuron, system, solution)
        learned = neuron.settings.bias_mode == "learned"
        bias = direction[-1] + neuron.activation.cut if learned else neuron.start[-1]
        weights = np.append(direction[: len(neuron.start) - 1], bias)
    if system.needs.all():
        margin = (inputs @ direction * neuron.sides).min() / np.linalg.norm(direction)
    else:
        margin, reason = 0.0, "A row lies on the boundary and is right only by the rule at zero."
    bound = None if reason else _tidy((radius / np.float64(margin)) ** 2, digits=10)
    if bound == np.inf:
        bound, reason = None, "The bound is too large to write down."
    return Verdict(True, reason, read_only(weights + 0.0), _tidy(margin), radius, bound)


def _clear_of_ties(neuron: Neuron, system: Inequalities, solution: Floats) -> float:
    """The scale at which the neuron sees the gaps as gaps, and the ties as ties."""
    strict = system.needs > 0
    least = 2 * (neuron.tolerance / (system.rows[strict] @ solution)).max()
    return max(least, 1.0 if strict.all() else min(1.0, 1e11 * least))


def _outside_theorem(neuron: Neuron) -> str:
    """The theorem counts steps of one size, from zero, each made on one row that is on the wrong side."""
    settings = neuron.settings
    exceptions = (
        (settings.smooth, "the step and sign activations"),
        (neuron.batch_size > 1, "one row per update"),
        (settings.final_rate is not None, "one learning rate throughout"),
        (settings.dead_band, "a neuron without a dead band"),
        (settings.bias_mode == "fixed" and neuron.start[-1], "a learned bias, or none"),
        (neuron.start.any(), "weights and a bias that start at zero"),
        (
            settings.update == "error" and settings.tie == "neither",
            "updates of one size, and here a tie makes half an update",
        ),
    )
    return next((f"The bound is for {what}." for applies, what in exceptions if applies), "")


def _tidy(value: float, digits: int = 13) -> float:
    return float(f"{value:.{digits}g}")
