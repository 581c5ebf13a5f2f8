"""The work limit. It is a count, not a clock, so every machine stops a run at the same place.

One unit is about one multiplication in numpy. Changing a number here changes what old links show.
"""

from dataclasses import dataclass

from .learner import Learner

WORK_LIMIT = 2_400_000_000  # for a whole job: its units share it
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
    if learner.batch_size > 1:
        batch = 16_000 + 20 * width + learner.batch_size * (width + 10)
        return Costs(epoch + batch * -(-rows // learner.batch_size), update=0, batch=batch)
    visit, update = (100, 350) if width - 1 <= FEW_FEATURES else (700 + width, 1000 + 8 * width)
    if settings.smooth or rows <= SHORT_FILE:
        return Costs(epoch + rows * visit, update)
    return Costs(epoch + scan, update, visits=rows * visit, skip=10_000 + 200 * width)


def setup_cost(learner: Learner) -> int:
    """The work that a run takes before its first epoch and after its last."""
    return 500_000 + 8 * learner.inputs.size


def scoring_cost(learner: Learner) -> int:
    """The work in finding the accuracy of one set of weights."""
    rows, width = learner.inputs.shape
    return rows * (8 + width) // 10 + 50 * width
