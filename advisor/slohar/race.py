"""The best way to an exit, by value iteration over every pawn position and life total.

A pawn is worth its chance of getting out alive before the rivals, one of whom finishes after any
turn with a fixed chance. That prices turns against life, and never makes dying look attractive.
"""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.locale.messages import tr
from advisor.maps.paths import distances
from advisor.reading.errors import BadInput, NoSolution, quoted
from advisor.slohar import defaults
from advisor.slohar.castle import Castle
from advisor.slohar.fights import losses, win_chance
from advisor.slohar.moves import LONGEST_ROLL, ROLLS, Pawn, Route, halts, landings, onward
from advisor.slohar.rules import MAX_TURNS, Gear

Grid = NDArray[np.float64]
"""A number for each pawn position (rows) and life total (columns, from none)."""

MAX_POSITIONS = 200_000
ERROR = 1e-6
_CONVERGED = 1e-13
_TIE_DIGITS = 9


class RaceSetting(NamedTuple):
    """`rival_turns` is the mean number of turns until a rival gets out."""

    gear: Gear
    life: int
    rival_turns: int = defaults.RIVAL_TURNS
    walk_on: bool = False


class RaceOdds(NamedTuple):
    """The chances of getting out first and at all, and the mean turns of those who do."""

    first: float
    survival: float
    turns: float | None


class Branch(NamedTuple):
    route: Route
    odds: RaceOdds


class Race:
    """Best play from one pawn's position."""

    def __init__(self, castle: Castle, start: Pawn, setting: RaceSetting) -> None:
        self.castle, self.start, self.setting = castle, start, setting
        self._pawns = list(distances(start, self._onward))
        if len(self._pawns) * setting.life > MAX_POSITIONS:
            raise BadInput(
                tr(
                    "{steps:,} steps on the map x {life} life is too many; the limit is {limit:,}",
                    steps=len(self._pawns),
                    life=setting.life,
                    limit=MAX_POSITIONS,
                )
            )
        self._row = {pawn: row for row, pawn in enumerate(self._pawns)}
        self._shape = (len(self._pawns), setting.life + 1)
        self._halts = np.array([[halts(castle, pawn)] for pawn in self._pawns])
        self._exits = [r for p, r in self._row.items() if castle.kinds[p.square] == "exit"]
        self._forks = self._list_forks()
        self._enemies = self._list_enemies()
        before, self._first = self._best_chances()
        first = float(before[0, -1])
        if not first:
            raise NoSolution(
                tr(
                    "no exit can be reached alive from {square} with this gear and life",
                    square=quoted(start.square),
                )
            )
        self._steps, ends = self._best_steps()
        survival, turns = self._follow(before, ends)
        self._survival, self._turns = survival[1], turns[1]
        failing, self._failing = self._failures(before, ends)
        self.odds = _race_odds(first, survival[0][0, -1], turns[0][0, -1], failing[0, -1])

    def branches(self, roll: int) -> list[Branch]:
        """Every end of this move, best first. Equals: a blue square, then the first on the map."""
        branches = []
        for end, route in landings(self.castle, self.start)[roll].items():
            at = self._row[end], -1
            grids = (self._first, self._survival, self._turns, self._failing)
            branches.append(Branch(route, _race_odds(*(grid[at] for grid in grids))))
        return sorted(
            branches,
            key=lambda b: (-b.odds.first, self.castle.kinds[b.route[-1]] != "blue"),
        )

    def step(self, square: str, behind: str | None, steps_left: int, life: int) -> str:
        """The best square to step to next."""
        row = int(self._steps[steps_left - 1][self._row[Pawn(square, behind)], life])
        return self._pawns[row].square

    def _onward(self, pawn: Pawn) -> list[Pawn]:
        return [pawn] if self.castle.kinds[pawn.square] == "exit" else onward(self.castle, pawn)

    def _list_forks(self) -> list[NDArray[np.intp]]:
        """For each first, second, third... way on: the rows that have one, and where it leads."""
        forks = defaultdict(list)
        for pawn, row in self._row.items():
            for way, step in enumerate(self._onward(pawn)):
                forks[way].append((row, self._row[step]))
        return [np.array(pairs).T for pairs in forks.values()]

    def _list_enemies(self) -> list[tuple[NDArray[np.intp], float, list[tuple[int, float]]]]:
        """For each kind of enemy: its rows, the chance of walking on, and the life it may cost."""
        rows = defaultdict(list)
        for pawn, row in self._row.items():
            if level := self.castle.levels.get(pawn.square):
                holds = self.castle.kinds[pawn.square] == "barrier" and not self.setting.walk_on
                rows[level, holds].append(row)
        enemies = []
        for (level, holds), its_rows in rows.items():
            hurts = [(loss, float(p)) for loss, p in losses(self.setting.gear, level).items()]
            passes = float(win_chance(self.setting.gear, level)) if holds else 1.0
            enemies.append((np.array(its_rows), passes, hurts))
        return enemies

    def _landed(self, free: Grid, held: Grid, prize: float) -> Grid:
        """The worth of ending a move, from that of starting the next turn free or at a barrier."""
        worth = free.copy()
        for rows, passes, hurts in self._enemies:
            after = passes * free[rows] + (1 - passes) * held[rows]
            before = np.zeros_like(after)
            for loss, chance in hurts:
                before[:, loss:] += chance * after[:, : -loss or None]
            worth[rows] = before
        worth[self._exits, 1:] = prize
        return worth

    def _best_chances(self) -> tuple[Grid, Grid]:
        """The chance of getting out first, before a roll and on landing."""
        still_on = 1 - 1 / self.setting.rival_turns
        free, landed = np.zeros(self._shape), np.zeros(self._shape)
        for _ in range(MAX_TURNS):
            # A pawn held at a barrier starts its turn as if it had just landed there.
            previous, landed = landed, self._landed(still_on * free, still_on * landed, 1)
            free, best = np.zeros(self._shape), landed
            for steps in range(1, LONGEST_ROLL + 1):
                arriving = np.where(self._halts, landed, best)
                best = arriving[self._forks[0][1]]
                for rows, ways in self._forks[1:]:
                    best[rows] = np.maximum(best[rows], arriving[ways])
                free += ROLLS.weights.get(steps, 0) / ROLLS.total * best
            if (landed - previous <= _CONVERGED * landed).all():
                return free, landed
        raise _too_long()

    def _best_steps(self) -> tuple[list[NDArray[np.intp]], list[NDArray[np.intp]]]:
        """For each number of steps left: the best next row, and the cell where the move ends."""
        lives = np.arange(self._shape[1])
        cells = np.arange(self._first.size).reshape(self._shape)
        steps, ends = [], [cells]
        for _ in range(LONGEST_ROLL):
            end = np.where(self._halts, cells, ends[-1])
            worth = self._first.take(end)
            step = np.repeat(self._forks[0][1][:, None], len(lives), axis=1)
            for rows, ways in self._forks[1:]:
                better = worth[ways] > worth[step[rows], lives]
                step[rows] = np.where(better, ways[:, None], step[rows])
            steps.append(step)
            ends.append(end[step, lives])
        return steps, ends

    def _follow(
        self, first: Grid, ends: list[NDArray[np.intp]]
    ) -> tuple[tuple[Grid, Grid], tuple[Grid, Grid]]:
        """Survival, and turns times survival, under best play: before a roll and on landing."""

        rolled = partial(_rolled, ends)
        survival = turns = (np.zeros(self._shape), np.zeros(self._shape))
        # Those who can still get out and have not yet done so bound the error.
        running = (np.sign(first), np.sign(self._first))
        for _ in range(MAX_TURNS):
            survival = rolled(self._landed(*survival, 1))
            turns = rolled(self._landed(*turns, 0) + survival[1])
            running = rolled(self._landed(*running, 0))
            if (running[1] <= _CONVERGED * survival[1]).all():
                return survival, turns
        raise _too_long()

    def _failures(self, first: Grid, ends: list[NDArray[np.intp]]) -> tuple[Grid, Grid]:
        """1 wherever best play may fail, however rarely: before a roll and on landing."""
        failing = (1 - np.sign(first), 1 - np.sign(self._first))
        while True:
            # `_landed` counts those who survive a fight, so what it leaves out of all has died.
            doubtful = 1 - self._landed(1 - failing[0], 1 - failing[1], 1) > _CONVERGED
            free, landed = _rolled(ends, np.maximum(doubtful, failing[1]))
            failing, before = (np.sign(free), landed), failing
            if np.array_equal(failing, before):
                return failing


def _rolled(ends: list[NDArray[np.intp]], landed: Grid) -> tuple[Grid, Grid]:
    """A figure before the roll, beside the same figure on landing."""
    free = np.zeros(landed.shape)
    for roll, weight in ROLLS.weights.items():
        free += weight / ROLLS.total * landed.take(ends[roll])
    return free, landed


def _rounded(chance: float) -> float:
    """A chance without the noise that would tell equal branches apart."""
    return float(f"{chance:.{_TIE_DIGITS}e}")


def _race_odds(first: float, survival: float, turns: float, failure: float) -> RaceOdds:
    mean_turns = round(float(turns / survival), _TIE_DIGITS) if survival else None
    # Rounding must not turn a remote risk into none.
    most = 1 - 10**-_TIE_DIGITS if failure else 1.0
    return RaceOdds(min(_rounded(first), most), min(_rounded(survival), most), mean_turns)


def _too_long() -> BadInput:
    return BadInput(
        tr("a race on this map can last too long; the limit is {limit:,} turns", limit=MAX_TURNS)
    )
