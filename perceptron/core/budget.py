"""The work limit. It is a count, not a clock, so every machine stops a run at the same place.

One unit is about one multiplication in numpy. Changing a number here changes what old links show.
"""

from dataclasses import dataclass
from itertools import pairwise

from .learner import Learner
from .settings import Settings

WORK_LIMIT = 2_400_000_000  # for a whole job: its units share it
NETWORK_WORK_LIMIT = 5 * WORK_LIMIT
POCKET_LIMIT = 400_000_000
FEW_FEATURES = 4  # up to this many, a row is cheaper
SHORT_FILE = 256  # up to this many rows, every visit is counted


@dataclass(frozen=True)
class Costs:
    epoch: int  # whatever happens in it
    update: int
    visits: int = 0  # visiting every row one by one
    skip: int = 0  # or else, looking ahead to each next mistake
    batch: int = 0

    def of_epoch(self, updates: int) -> int:
        return self.epoch + updates * self.update + min(self.visits, updates * self.skip)


def costs(learner: Learner) -> Costs:
    rows, width = learner.inputs.shape
    settings, scan = learner.settings, rows * (width + 1) * 2 // 3
    if settings.order == "random-mistake":
        return Costs(epoch=30_000 + scan, update=12_000 + scan + 4 * rows)
    shuffling = 15_000 + rows * (20 + 2 * width) if settings.order == "shuffle" else 0
    epoch = (10_000 if settings.smooth else 20_000) + shuffling
    epoch += 0 if settings.goal_loss is None else 20_000 + 20 * rows + scan
    if learner.batch_size > 1 or settings.model == "tuned":
        batch = (
            16_000 + (200 if settings.model == "tuned" else 20) * width + learner.batch_size * (width + 10)
        )
        return Costs(epoch + batch * -(-rows // learner.batch_size), update=0, batch=batch)
    visit, update = (100, 350) if width - 1 <= FEW_FEATURES else (700 + width, 1000 + 8 * width)
    if settings.smooth or rows <= SHORT_FILE:
        return Costs(epoch + rows * visit, update)
    return Costs(epoch + scan, update, visits=rows * visit, skip=10_000 + 200 * width)


def network_costs(sizes: tuple[int, ...], rows: int, batch_size: int, settings: Settings) -> Costs:
    """`sizes` counts the inputs, then each layer's neurons. Each epoch ends by scoring all `rows`."""
    layers, weights = len(sizes) - 1, sum((inputs + 1) * neurons for inputs, neurons in pairwise(sizes))
    row = weights // 12 + 6 * sum(sizes[1:]) + sizes[0]
    optimizer = 8_000 + 10 * weights if settings.optimizer == "adam" else 3 * weights
    return Costs(
        60_000 + 4_000 * layers + rows * (row + 40),
        6_000 + 12_000 * layers + optimizer + 3 * batch_size * row,
    )


def setup_cost(learner: Learner) -> int:
    """The work that a run takes before its first epoch and after its last."""
    return 500_000 + 8 * learner.inputs.size


def scoring_cost(learner: Learner) -> int:
    """The work in finding the accuracy of one set of weights."""
    rows, width = learner.inputs.shape
    return rows * (8 + width) // 10 + 50 * width
