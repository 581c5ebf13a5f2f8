"""The updates of a network's run that the player holds: the first and the last exactly, and a sample."""

from collections.abc import Sequence

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.layers import Layer
from ..core.network_run import NetworkRun
from ..core.update import Update
from .frames import LISTED_BATCH
from .packing import Json, pack

# In bytes, before they are written as text, which adds a third.
EXACT_BYTES = 450_000
SAMPLED_BYTES = 1_250_000
LARGE_WEIGHTS = 20_000  # past this an update is megabytes, so exact ones are sent singly, when asked for
MOST_WHOLE = 1200  # a run of up to this many updates is held whole, if they are small
MOST_FIRST, MOST_SAMPLED, MOST_DETAIL = 100, 320, 60  # each takes time to work out
ADAM = ("mean", "square", "lastMean", "lastSquare", "newMean", "newSquare")


def flat(layers: Sequence[Layer]) -> Floats:
    """The player's order: neuron after neuron, each with its weights and then its bias."""
    return np.concatenate([np.column_stack(layer) for layer in layers], axis=None)


def _vectors(run: NetworkRun, exact: bool) -> list[str]:
    """The parts of an update that are sent. Each has a number for every weight."""
    settings = run.learner.settings
    optimizer = [*ADAM] if settings.optimizer == "adam" else ["carried"] * bool(settings.momentum)
    optimizer += ["penalised"] * bool(settings.l2) + ["step"] * bool(settings.l1)
    return ["after", "change", "pull", *optimizer * exact]


def _vector(update: Update, name: str) -> Floats:
    if name.startswith(("last", "new")):  # Adam's running means as the update found them, and left them
        state = update.old if name.startswith("last") else update.new
        means = state.mean if name.endswith("Mean") else state.square
        return flat(update.network.layers(means + np.zeros(len(update.before))))
    return flat([getattr(layer, name) for layer in update.layers])


def _rows_each(run: NetworkRun) -> int:
    return size if (size := run.learner.batch_size) <= LISTED_BATCH else 1


def _affordable(run: NetworkRun, budget: int, *, exact: bool) -> int:
    numbers = len(_vectors(run, exact)) * len(run.last) + 2 * _rows_each(run) * sum(run.learner.sizes[1:])
    return budget // (numbers * (8 if exact else 4) + 8 * _rows_each(run) * run.learner.sizes[0])


class Block:
    """Some updates with all their numbers: in full if `exact`, or else to 7 digits."""

    def __init__(self, run: NetworkRun, updates: Sequence[Update], *, exact: bool) -> None:
        self.run, self.updates, self.exact = run, updates, exact
        self.rows = np.full((len(updates), _rows_each(run)), -1)  # each one's training rows, padded
        for listed, update in zip(self.rows, updates, strict=True):
            listed[: len(update.rows)] = update.rows[: len(listed)]

    @np.errstate(over="ignore")
    def payload(self, place: Ints) -> Json:
        """`place` gives each training row's place among the rows that are sent."""
        updates, kind = self.updates, "f8" if self.exact else "f4"
        vectors = {
            name: pack([_vector(each, name) for each in updates], kind)
            for name in _vectors(self.run, self.exact)
        }
        return {
            "exact": self.exact,
            "updates": pack([update.number for update in updates], "i4"),
            "sizes": pack([len(update.rows) for update in updates], "i4"),
            "rates": pack([update.rate for update in updates]),
            "losses": pack([(update.loss_before, update.loss_after) for update in updates]),
            "after": vectors.pop("after"),
            "vectors": {"pulls": vectors.pop("pull"), **vectors},
            "rowsEach": self.rows.shape[1],
            "rows": pack(np.where(self.rows < 0, -1, place[self.rows]), "i4"),
            "slopes": pack(self._by_neuron("slopes"), kind),
            "deltas": pack(self._by_neuron("deltas"), kind),
        }

    def _by_neuron(self, name: str) -> Floats:
        """For each update, listed row and neuron. Where δ = t − y, the output's slope counts as 1."""
        sizes = self.run.learner.sizes[1:]
        found, starts = np.ones((*self.rows.shape, sum(sizes))), np.cumsum([0, *sizes])
        for table, update in zip(found, self.updates, strict=True):
            for start, layer in zip(starts, update.layers, strict=False):
                if (values := getattr(layer, name)) is not None:
                    table[: len(values), start : start + values.shape[1]] = values[: len(table)]
        return found


def blocks(run: NetworkRun) -> list[Block]:
    if run.updates <= max(3, min(MOST_WHOLE, _affordable(run, EXACT_BYTES + SAMPLED_BYTES, exact=True))):
        return [Block(run, list(run.replay()), exact=True)]
    first = int(np.clip(_affordable(run, EXACT_BYTES, exact=True) - 2, 1, min(MOST_FIRST, run.updates - 2)))
    # The update after a checkpoint needs no replay. Most happens early, so more of those are taken.
    later = run.checkpoints[(run.checkpoints >= first) & (run.checkpoints < run.updates - 2)] + 1
    count = int(np.clip(_affordable(run, SAMPLED_BYTES, exact=False), 6, MOST_SAMPLED))
    if len(later) > count:
        shares = np.linspace(0, 1, count, endpoint=False) ** 2
        later = later[np.arange(count) + (shares * (len(later) - count)).astype(int)]
    return [
        Block(
            run, [*run.replay(1, first), *run.replay(run.updates - 1)], exact=len(run.last) <= LARGE_WEIGHTS
        ),
        Block(run, [run.update(int(number)) for number in later], exact=False),
    ]


def around(run: NetworkRun, update: int) -> Block:
    """This update and its neighbours, exactly."""
    reach = int(np.clip(_affordable(run, EXACT_BYTES, exact=True), 3, MOST_DETAIL)) // 2
    reach *= len(run.last) <= LARGE_WEIGHTS
    update = min(max(update, 1), run.updates)
    return Block(run, list(run.replay(max(1, update - reach), update + reach)), exact=True)
