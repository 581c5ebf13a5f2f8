"""How much of a model's error is noise, judged by predicting each row from its nearest neighbours.

Where the neighbours do no better, a larger model could only gain by learning the noise by heart.
"""

import numpy as np

from ..core.arrays import Floats, Ints, spread

FEW_ROWS = 12  # so few classified rows are a puzzle, not a sample
MOST_ASKED = 400
MOST_KNOWN = 2000
VOTERS = (1, 3, 7)


def noise_in_classes(inputs: Floats, codes: Ints) -> float:
    """The share of rows that their neighbours get wrong."""
    if len(inputs) <= FEW_ROWS or _is_truth_table(inputs):
        return 0.0
    asked, nearest = _nearest(inputs)
    votes = np.eye(codes.max() + 1)[codes[nearest]]
    return min(float(np.mean(votes[:, :k].sum(axis=1).argmax(axis=1) != codes[asked])) for k in VOTERS)


def noise_in_numbers(inputs: Floats, targets: Floats) -> float:
    """The share of the targets' variance that the neighbours leave unexplained."""
    if _is_truth_table(inputs):
        return 0.0
    asked, nearest = _nearest(inputs)
    return min(unexplained(targets[asked], targets[nearest[:, :k]].mean(axis=1)) for k in VOTERS)


def unexplained(targets: Floats, predicted: Floats) -> float:
    """1 − R², as the mean over the outputs that vary."""
    varies = np.ptp(targets, axis=0) > 0
    shares = ((targets - predicted)[:, varies] ** 2).mean(axis=0) / targets[:, varies].var(axis=0)
    return float(np.nan_to_num(shares.mean(), nan=np.inf)) if varies.any() else 0.0


def _is_truth_table(inputs: Floats) -> bool:
    """Every combination of yes and no, once. In such a table, as in XOR, neighbours tell nothing."""
    varying = int((np.ptp(inputs, axis=0) > 0).sum())
    if len(inputs) != 2**varying:
        return False
    is_high = inputs == inputs.max(axis=0)
    return bool((is_high | (inputs == inputs.min(axis=0))).all()) and len(np.unique(is_high, axis=0)) == len(
        inputs
    )


def _nearest(inputs: Floats) -> tuple[Ints, Ints]:
    """An even sample of the rows, and for each the others that are nearest to it, in that order."""
    known = spread(len(inputs), MOST_KNOWN)
    asked = spread(len(known), MOST_ASKED)
    points = inputs[known] - inputs[known].mean(axis=0)
    points /= np.where(np.ptp(points, axis=0) > 0, np.ptp(points, axis=0), 1)
    distances = (points**2).sum(axis=1) - 2 * points[asked] @ points.T  # less each asked row's own length²
    distances[np.arange(len(asked)), asked] = np.inf
    count = min(max(VOTERS), len(known) - 1)
    nearest = np.argpartition(distances, count - 1, axis=1)[:, :count]
    order = np.take_along_axis(distances, nearest, axis=1).argsort(axis=1, kind="stable")
    return known[asked], known[np.take_along_axis(nearest, order, axis=1)]
