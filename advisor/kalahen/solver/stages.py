"""A quest as stages. Cards are only gained or used up, so the stages can be solved last first."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.rules.board import Board, may_enter
from advisor.kalahen.rules.places import FOREST, Place
from advisor.kalahen.solver.grid import KITS, Grid
from advisor.maps.paths import distances

RESTED = "rested"
"""The spot of a warrior who is at home and was healed last turn."""
DEATH_PRICE = 40
"""What a death counts for, in turns, unless the player says otherwise."""


class Prize(NamedTuple):
    """A card worth taking: its chest, the stage that follows, and any life or gold at once."""

    chest: Place
    stage: Hashable
    life: int = 0
    gold: int = 0


class Stage(NamedTuple):
    """Where the cards in hand let a warrior go, and the weapons.

    `teleported` is the stage after playing a teleport card.
    """

    tower: bool
    forest: bool
    sword: bool
    shield: bool
    formula: bool
    prizes: tuple[Prize, ...]
    teleported: Hashable | None = None

    @property
    def sequels(self) -> list[Hashable]:
        after_card = [] if self.teleported is None else [self.teleported]
        return [prize.stage for prize in self.prizes] + after_card


class Setting(NamedTuple):
    """All that a solution depends on, besides its stages."""

    board: Board
    castle: Place
    order: BonusOrder
    experience: int
    grid: Grid
    death_price: float
    tolerance: float

    @property
    def spots(self) -> tuple[Place, ...]:
        """Home, home rested, the other places from the nearest outward, and the Forest."""
        reachable = distances(
            self.castle,
            lambda at: [to for to in self.board.exits[at] if may_enter(to, self.castle, True)],
        )
        home, *rest = reachable
        return (home, RESTED, *rest, FOREST)

    def shape(self, stages: int) -> tuple[int, ...]:
        """A solution's axes: stage, spot, purse, cost or death, kit, life."""
        grid = self.grid
        return (stages, len(self.spots), grid.purses, 2, len(KITS), grid.life_cap)


Stages = Mapping[Hashable, Stage]
Values = NDArray[np.float32]
