"""The stages behind advice in a real game: where each card still needed will be fetched.

Whatever the chests hold, what is left to do is a list of errands: a parchment of each back, a key,
and perhaps weapons. Every list is solved once for a board and a castle, as if its cards were sure
to be there. A position is then worth its best list, plus a charge for the cards that may not be.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from advisor.kalahen.board import Board
from advisor.kalahen.deck import BACKS
from advisor.kalahen.places import CASTLES, FOREST, NUMBERED, TOWER, Place
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.strategy.grid import Grid
from advisor.kalahen.strategy.solution import Solution
from advisor.kalahen.strategy.stages import DEATH_PRICE, Prize, Setting, Stage
from advisor.trials.experiment import Progress

GRID = Grid(gold_cap=20, gold_step=5, most_alike=2)
"""Prices are multiples of five, and no spell asks for three rings of a colour."""
_TOLERANCE = 0.02
_MOST_GREEN_CHESTS = 2
PARCHMENT_SOURCES = list(product(*((None, *chests) for chests in BACKS.values())))
"""Each choice of a chest, or None, for the three parchments."""


class Errands(NamedTuple):
    """The chest in which to fetch each parchment, or None for one in hand.

    `gear` lists the chests to open before the Tower: for the key, and for whichever of the sword
    and the shield are not yet in hand. Those weapons count from the start, which is what lets one
    list stand for every way of sharing the gear among its chests.
    """

    one_star: Place | None
    two_stars: Place | None
    three_stars: Place | None
    gear: tuple[Place, ...]
    sword: bool
    shield: bool

    def merged(self) -> "Errands":
        """With much gear to fetch, one parchment is fetched with it; that halves the lists."""
        if self.one_star and len(self.gear) > 1:
            return self._replace(one_star=None, gear=tuple(sorted((*self.gear, self.one_star))))
        return self

    def prizes(self) -> Iterator[Prize]:
        if self.one_star:
            yield Prize(self.one_star, self._replace(one_star=None))
        if self.two_stars:
            yield Prize(self.two_stars, self._replace(two_stars=None))
        if self.three_stars and not self.gear:
            yield Prize(self.three_stars, self._replace(three_stars=None))
        for chest in dict.fromkeys(self.gear):
            first = self.gear.index(chest)
            yield Prize(chest, self._replace(gear=self.gear[:first] + self.gear[first + 1 :]))

    def stage(self) -> Stage:
        return Stage(
            tower=self.three_stars is not None and not self.gear,
            forest=self.shield and not self.gear,
            sword=self.sword,
            shield=self.shield,
            formula=not (self.one_star or self.two_stars or self.three_stars),
            prizes=tuple(self.prizes()),
        )


def _every_list() -> Iterator[Errands]:
    """All lists but the roundabout ones, which a shorter list or another series would beat."""
    for (one, two, three), sword, shield in product(
        PARCHMENT_SOURCES, (False, True), (False, True)
    ):
        if three == FOREST and not shield:
            continue
        # The key, each weapon and the merged parchment. With a shield the Forest is the usual
        # goal, so the Tower's lists fetch one card of gear at most.
        most = 1 if (sword, shield) == (False, False) else 2 + sword + shield
        most = {None: 0, TOWER: 1 if shield else most, FOREST: most}[three]
        for size in range(most + 1 if one is None else min(most, 1) + 1):
            for gear in combinations_with_replacement(NUMBERED, size):
                red = [chest for chest in gear if chest in BACKS["red"]]
                both_red = len(red) > 1 or (size > 1 and two and red and red != [two])
                if not both_red and len(set(gear) - set(red)) <= _MOST_GREEN_CHESTS:
                    yield Errands(one, two, three, gear, sword, shield)


LISTS = {errands: number for number, errands in enumerate(_every_list())}


@lru_cache(maxsize=len(CASTLES))
def _solved(board: Board, castle: Place, order: BonusOrder) -> list[Solution]:
    return []


def errand_tables(
    board: Board, castle: Place, order: BonusOrder, progress: Progress | None = None
) -> Solution:
    """Every list of errands solved, in the order of `LISTS`."""
    # The memory is a list apart from this call, so that `progress` is no part of its key.
    memory = _solved(board, castle, order)
    if not memory:
        board.require_whole_game()
        board.require_village(castle)
        setting = Setting(board, castle, order, 0, GRID, float(DEATH_PRICE), _TOLERANCE)
        stages: dict[Hashable, Stage] = {errands: errands.stage() for errands in LISTS}
        memory.append(Solution(setting, stages, np.dtype(np.uint16), progress))
    return memory[0]
