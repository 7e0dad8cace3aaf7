"""Every state that a pawn can be in, as a grid, and one turn's rules on such grids."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.locale.messages import tr
from advisor.maps.paths import distances
from advisor.reading.errors import BadInput
from advisor.slohar.castle import Castle
from advisor.slohar.fights import win_chance
from advisor.slohar.moves import LONGEST_ROLL, ROLLS, Pawn, halts, onward
from advisor.slohar.rules import SIDES
from advisor.slohar.shopping import Kit, after_win, every_kit, purchases

Grid = NDArray[np.float64]
"""A number for each pawn position (rows), and each kit with each life from none (columns)."""
Cells = NDArray[np.intp]

MAX_POSITIONS = 200_000
MAX_CELLS = 1_000_000


class _Enemy(NamedTuple):
    """The rows of one kind of enemy. By column: the chance to win, and where each block leads."""

    rows: Cells
    holds: bool
    wins: Grid
    won: Cells
    lost: Cells


class Course:
    """What can be reached from `start`, whose position is row 0, with any of some kits."""

    def __init__(
        self, castle: Castle, start: Pawn, kits: Sequence[Kit], life: int, walk_on: bool
    ) -> None:
        self.castle, self._lives = castle, life + 1
        self._rows = {pawn: row for row, pawn in enumerate(distances(start, self._onward))}
        self._kits = {kit: number for number, kit in enumerate(every_kit(castle, kits))}
        _check_size(len(self._rows), life, len(self._kits))
        self._shape = (len(self._rows), len(self._kits) * self._lives)
        self._alive = np.tile(np.arange(self._lives) > 0, len(self._kits))
        self._halts = np.flatnonzero([halts(castle, pawn) for pawn in self._rows])
        self._exits = [r for p, r in self._rows.items() if castle.kinds[p.square] == "exit"]
        self._forks = self._list_forks()
        self._enemies = self._list_enemies(walk_on)
        self._shops = [
            (row, self._purchases(pawn.square))
            for pawn, row in self._rows.items()
            if pawn.square in castle.stocks
        ]

    def cell(self, pawn: Pawn, kit: Kit, life: int) -> tuple[int, int]:
        return self._rows[pawn], self._kits[kit] * self._lives + life

    def zeros(self) -> Grid:
        return np.zeros(self._shape)

    def landed(self, free: Grid, held: Grid, prize: float) -> Grid:
        """The worth of ending a move, from that of starting the next turn free or at a barrier."""
        worth = free.copy()
        for rows, holds, wins, won, lost in self._enemies:
            winner, loser = free[rows][:, won], (held if holds else free)[rows][:, lost]
            worth[rows] = (wins * winner.sum(axis=1) + (1 - wins) * loser.sum(axis=1)) / SIDES
        worth[self._exits] = prize * self._alive
        return worth

    def best(self, landed: Grid) -> Grid:
        """The worth of being about to roll, if the best end is then chosen and the best bought."""
        landed = landed.copy()
        for row, columns in self._shops:
            landed[row] = landed[row, columns].max(axis=0)
        free, best, halted = self.zeros(), landed, landed[self._halts]
        # Two grids take turns, since making a large one costs more than filling it.
        arriving = np.empty_like(best)
        for steps in range(1, LONGEST_ROLL + 1):
            arriving, best = best, arriving
            arriving[self._halts] = halted
            arriving.take(self._forks[0][1], axis=0, out=best, mode="clip")
            for rows, ways in self._forks[1:]:
                best[rows] = np.maximum(best[rows], arriving[ways])
            free += np.multiply(best, ROLLS.weights.get(steps, 0) / ROLLS.total, out=arriving)
        return free

    def best_ends(self, landed: Grid) -> list[Cells]:
        """For each number of steps, the cell where that best move ends, shopping done."""
        cells = np.arange(landed.size).reshape(self._shape)
        for row, columns in self._shops:
            chosen = landed[row, columns].argmax(axis=0)
            cells[row] = cells[row, columns[chosen, np.arange(len(chosen))]]
        ends = [cells]
        for _ in range(LONGEST_ROLL):
            arriving = ends[-1].copy()
            arriving[self._halts] = cells[self._halts]
            end = arriving[self._forks[0][1]]
            for rows, ways in self._forks[1:]:
                better = landed.take(arriving[ways]) > landed.take(end[rows])
                end[rows] = np.where(better, arriving[ways], end[rows])
            ends.append(end)
        return ends

    def rolled(self, ends: list[Cells], landed: Grid) -> Grid:
        """A figure before the roll, from the same figure on landing."""
        free, part = self.zeros(), np.empty_like(landed)
        for roll, weight in ROLLS.weights.items():
            landed.take(ends[roll], out=part, mode="clip")
            part *= weight / ROLLS.total
            free += part
        return free

    def _onward(self, pawn: Pawn) -> list[Pawn]:
        return [pawn] if self.castle.kinds[pawn.square] == "exit" else onward(self.castle, pawn)

    def _list_forks(self) -> list[Cells]:
        """For each first, second, third... way on: the rows that have one, and where it leads."""
        forks = defaultdict(list)
        for pawn, row in self._rows.items():
            for way, step in enumerate(self._onward(pawn)):
                forks[way].append((row, self._rows[step]))
        return [np.array(pairs).T for pairs in forks.values()]

    def _list_enemies(self, walk_on: bool) -> list[_Enemy]:
        rows = defaultdict(list)
        for pawn, row in self._rows.items():
            if level := self.castle.levels.get(pawn.square):
                rows[level, self.castle.kinds[pawn.square] == "barrier" and not walk_on].append(row)
        same = np.arange(len(self._kits))
        richer = np.array([self._kits[after_win(self.castle, kit)] for kit in self._kits])
        blocks = np.array([kit.gear.shield for kit in self._kits]).T
        enemies = []
        for (level, holds), its_rows in rows.items():
            losses = np.maximum(level - blocks, 0)
            left = np.maximum(np.arange(self._lives) - losses[..., None], 0)
            won, lost = (
                (kits[:, None] * self._lives + left).reshape(SIDES, -1) for kits in (richer, same)
            )
            wins = np.repeat(
                [float(win_chance(kit.gear, level)) for kit in self._kits], self._lives
            )
            enemies.append(_Enemy(np.array(its_rows), holds, wins, won, lost))
        return enemies

    def _purchases(self, shop: str) -> Cells:
        """The column that each purchase leads to: [purchase, column]. Short lists buy nothing."""
        lists = [
            [self._kits[p.kit] for p in purchases(self.castle, shop, kit)] for kit in self._kits
        ]
        width = max(map(len, lists))
        kits = np.array([one + one[:1] * (width - len(one)) for one in lists]).T
        return np.asarray(kits[..., None] * self._lives + np.arange(self._lives)).reshape(width, -1)


def _check_size(steps: int, life: int, kits: int) -> None:
    if steps * life > MAX_POSITIONS:
        raise BadInput(
            tr(
                "{steps:,} steps on the map x {life} life is too many; the limit is {limit:,}",
                steps=steps,
                life=life,
                limit=MAX_POSITIONS,
            )
        )
    if steps * life * kits > MAX_CELLS:
        raise BadInput(
            tr(
                "{steps:,} steps on the map x {life} life x {kits} mixes of gear and gold is too "
                "many; the limit is {limit:,}",
                steps=steps,
                life=life,
                kits=kits,
                limit=MAX_CELLS,
            )
        )
