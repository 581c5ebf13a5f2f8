"""Small data sets that many tests share."""

from types import SimpleNamespace

import numpy as np

from perceptron import Dataset, Settings, train

CORNERS = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
AND = Dataset(CORNERS, [0, 0, 0, 1])
OR = Dataset(CORNERS, [0, 1, 1, 1])
XOR = Dataset(CORNERS, [0, 1, 1, 0])


def by_hand(dataset, **settings):
    """From zero weights, on the numbers as they are."""
    return train(dataset, Settings(**{"weights": "zeros", "scale": "none", **settings}))


def clouds(rows, columns=2, classes=2, spread=1.0, seed=0):
    """A bell-shaped cloud for each class. They overlap at a spread of 1, and are far apart at 0.1."""
    random = np.random.RandomState(seed)
    labels = random.permutation(np.arange(rows) % classes)
    centres = random.normal(size=(classes, columns))
    centres -= centres.mean(axis=0)
    centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    return Dataset(centres[labels] + random.normal(0, spread, (rows, columns)), labels)


def visits(step):
    """Each of a step's rows, with its own numbers."""
    names = ("row", "inputs", "net", "output", "target", "error")
    columns = [getattr(step, name) for name in names]
    rows = zip(*columns, strict=True) if isinstance(step.row, tuple) else [columns]
    return [SimpleNamespace(**dict(zip(names, row, strict=True))) for row in rows]
