"""Solving rows @ w ≥ needs: the shortest w that does, or the few rows that rule every w out.

No answer leaves this module unchecked. Both kinds hold up to rounding, relative to each number's own size.
"""

from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats, Ints, spread
from ..core.rounding import ROUNDING

WORK_LIMIT = 1_500_000_000  # multiplications, roughly
ZOOMS = 4


class Undecided(Exception):
    """Neither answer could be proved. The message says why."""


@dataclass
class Inequalities:
    rows: Floats
    needs: Floats  # 0 where a tie will do
    work: int = 0

    def solve(self) -> tuple[Floats | None, Ints]:
        """A solution, or None and the rows that conflict.

        The question doesn't depend on the units, so it is asked in units that suit the solver. Where the
        gap is too thin to see, the space is stretched around the rows that pinch it, and it is asked again.
        """
        sizes = np.abs(self.rows).max(axis=0)
        stretch = np.diag(1 / np.where(sizes > 0, sizes, 1))
        needs = np.sign(self.needs)
        for _ in range(ZOOMS):
            rows = self.rows @ stretch
            lengths = np.abs(rows).max(axis=1)
            lengths[lengths == 0] = 1
            rows /= lengths[:, None]
            weights, support, shares = self._least_distance(rows, needs)
            if (solution := self._checked(stretch @ weights)) is not None:
                return solution, support[:0]
            if self._cancel(support, shares / lengths[support]):
                return None, support
            _, extents, directions = np.linalg.svd(rows[support])
            extents = np.append(extents, np.ones(len(directions) - len(extents)))
            stretch = stretch @ directions.T / np.maximum(extents, 1e-6)
        raise Undecided("The classes come so close that rounding hides the answer.")

    def shortest(self, solution: Floats) -> Floats:
        """The shortest solution, given any one."""
        size = np.linalg.norm(solution)
        weights, support, shares = self._least_distance(self.rows * size, self.needs)
        if (found := self._checked(weights * size)) is not None:
            # No solution is shorter than this, whatever the shares are.
            at_least = shares @ self.needs[support] / np.linalg.norm(shares @ self.rows[support])
            if abs(np.linalg.norm(found) / at_least - 1) < 1e-9:
                return found
            solution = min(solution, found, key=np.linalg.norm)
        if (found := self._checked(self._slide(solution))) is None:
            raise Undecided("Rounding hides the widest margin.")
        return found

    def _checked(self, weights: Floats) -> Floats | None:
        """`weights`, scaled to just meet every need; None if no scale does."""
        gaps, noise = self.rows @ weights, ROUNDING * (np.abs(self.rows) @ np.abs(weights))
        strict = self.needs > 0
        if not np.where(strict, gaps > noise, gaps >= -noise).all():
            return None
        return weights * (self.needs[strict] / gaps[strict]).max()

    def _cancel(self, support: Ints, shares: Floats) -> bool:
        """Whether these rows add up to nothing while their needs don't, which no w can satisfy."""
        rows = self.rows[support]
        vanishes = np.abs(shares @ rows) <= ROUNDING * (shares @ np.abs(rows))
        return bool(vanishes.all() and shares @ self.needs[support] > 0)

    def _least_distance(self, rows: Floats, needs: Floats) -> tuple[Floats, Ints, Floats]:
        """Lawson and Hanson's least-distance method: weights, the rows that hold them, and their shares.

        Few rows matter, so it starts from a sample and takes in those that the answer leaves short.
        """
        from scipy.optimize import nnls

        width = rows.shape[1]
        intake = 500 + 2 * width
        chosen = np.union1d(spread(len(rows), intake), needs.argmax())
        while True:
            self._spend(len(chosen) * width * min(len(chosen), width) + rows.size)
            system = np.vstack([rows[chosen].T, needs[chosen]])
            try:
                shares, distance = nnls(system, np.eye(width + 1)[-1], maxiter=30 * len(chosen) + 100)
            except RuntimeError:
                raise Undecided("The search for a boundary did not settle.") from None
            matters = shares > 1e-14 * shares.max()
            support, shares = chosen[matters], shares[matters]
            weights = np.linalg.lstsq(rows[support], needs[support], rcond=1e-15)[0]
            weights[np.abs(weights) < 1e-14 * np.abs(weights).max()] = 0
            slack = rows @ weights - needs
            slack[chosen] = 0
            short = np.flatnonzero(slack < -1e-11)
            if distance < 1e-13 or not len(short):
                return weights, support, shares
            chosen = np.union1d(chosen, short[np.argsort(slack[short])[:intake]])

    def _slide(self, weights: Floats) -> Floats:
        """The active-set method: head for the origin, and slide along each row that blocks the way.

        Slower than `_least_distance`, but it stays accurate when the columns' units are far apart.
        """
        sizes = np.abs(self.rows)
        largest_first = np.argsort(-sizes.max(axis=0))
        active: list[int] = []
        while True:
            self._spend(1_000_000 + 4 * self.rows.size + 4 * len(weights) * len(active) ** 2)
            goal, pulls = np.zeros(len(weights)), np.zeros(1)
            if active:
                goal[largest_first], pulls = _shortest_on(
                    self.rows[active][:, largest_first], self.needs[active]
                )
            now, then = self.rows @ weights - self.needs, self.rows @ goal - self.needs
            then[active] = 0
            blocking = np.flatnonzero(then < -1e-14 * (sizes @ np.abs(goal)) - 1e-11)
            if len(blocking) and len(active) < len(weights):
                room = np.maximum(now[blocking], 0)
                reach = room / (room - then[blocking])
                weights = (1 - reach.min()) * weights + reach.min() * goal
                active.append(int(blocking[reach.argmin()]))
            elif pulls.min() < -1e-11 * pulls.max():
                weights = goal
                del active[pulls.argmin()]
            else:
                return goal

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > WORK_LIMIT:
            raise Undecided("The data is too large to check.")


def _shortest_on(rows: Floats, needs: Floats) -> tuple[Floats, Floats]:
    """The shortest w with rows @ w = needs, and how hard each row pulls on it."""
    from scipy.linalg import qr, solve_triangular

    basis, triangle, order = qr(rows.T, mode="economic", pivoting=True)
    if not triangle.diagonal().all():
        raise Undecided("Rounding hides the widest margin.")
    along = solve_triangular(triangle, needs[order], trans="T", check_finite=False)
    pulls = np.empty(len(needs))
    pulls[order] = solve_triangular(triangle, along, check_finite=False)
    return basis @ along, pulls
