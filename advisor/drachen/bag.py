"""Tiles still in the bag: how long exploring takes to bring a whole quest into sight.

Each quest's length is estimated over places drawn for its missing tiles. When to stop exploring
is then solved exactly, over the tiles that are left.
"""

from collections.abc import Mapping
from functools import cache
from statistics import fmean, stdev
from typing import NamedTuple

from advisor.drachen.position import Quest
from advisor.drachen.solver import OutOfReach, QuestSolver
from advisor.trials.parallel import seeded

PLACINGS = 12
_STUDENT = 2.201
"""The 95% point of Student's t, for that many placings."""
_MOST_TRIES = 3 * PLACINGS
_ERROR = 0.01
"""How far each placing's score may be from the best; far less than the interval."""


class Bag(NamedTuple):
    """Its tiles, and how many leave it in a round while the hero explores."""

    tiles: int
    draws: float


class Estimate(NamedTuple):
    """A mean, and its 95% interval."""

    value: float
    low: float
    high: float

    def plus(self, more: float) -> "Estimate":
        return Estimate(*(figure + more for figure in self))


class Hope(NamedTuple):
    """A weapon's tiles in the bag, and its quest's turns once they are out."""

    missing: int
    turns: Estimate


def quest_turns(quest: Quest, death_turns: float) -> Estimate:
    """The score of a quest whose missing tiles fall on any free spaces that can be reached."""
    solver, dice, scores = QuestSolver(quest), seeded("bag", quest.weapon), []
    for tries in range(1, _MOST_TRIES + 1):
        places = dice.sample(quest.board.free, len(quest.missing))
        try:
            placing = dict(zip(places, quest.missing, strict=True))
            scores.append(solver.solve(death_turns, placing, _ERROR).score)
        except OutOfReach:
            if _MOST_TRIES - tries < PLACINGS - len(scores):
                raise
        if len(scores) == PLACINGS:
            break
    mean, reach = fmean(scores), _STUDENT * stdev(scores) / PLACINGS**0.5 + _ERROR
    return Estimate(mean, max(mean - reach, 0), mean + reach)


class Explorer:
    """The best moment to stop exploring, for quests of known length."""

    def __init__(self, bag: Bag, turns: tuple[float, ...]) -> None:
        self._bag, self._turns = bag, turns
        self.exploring = cache(self._exploring)

    def in_sight(self, missing: tuple[int, ...]) -> float:
        """The turns of the quickest quest with no tile in the bag."""
        ready = (turns for turns, count in zip(self._turns, missing, strict=True) if not count)
        return min(ready, default=float("inf"))

    def stops(self, tiles: int, missing: tuple[int, ...]) -> bool:
        return not any(missing) or self.in_sight(missing) <= self.exploring(tiles, missing)

    def _exploring(self, tiles: int, missing: tuple[int, ...]) -> float:
        """The mean turns to a weapon, after waiting for at least one more tile."""
        draws = [(tiles - sum(missing), missing)]
        draws += [(n, (*missing[:i], n - 1, *missing[i + 1 :])) for i, n in enumerate(missing)]
        later = sum(count * self._best(tiles - 1, left) for count, left in draws if count)
        return 1 / self._bag.draws + later / tiles

    def _best(self, tiles: int, missing: tuple[int, ...]) -> float:
        if not any(missing):
            return self.in_sight(missing)
        return min(self.in_sight(missing), self.exploring(tiles, missing))


def exploring_turns(bag: Bag, hopes: Mapping[str, Hope]) -> Estimate:
    """The turns to a weapon for a hero who explores until one of these quests is worth starting.

    Longer quests never shorten it, so the ends of their intervals bound it.
    """
    missing = tuple(hope.missing for hope in hopes.values())
    by_end = zip(*(hope.turns for hope in hopes.values()), strict=True)
    return Estimate(*(Explorer(bag, turns).exploring(bag.tiles, missing) for turns in by_end))
