"""How far apart places are for one warrior."""

from functools import cache, lru_cache
from heapq import heappop, heappush

from advisor.kalahen.board import Board, may_enter
from advisor.kalahen.bots.greedy import prices
from advisor.kalahen.places import FOREST, TOWER, Place
from advisor.kalahen.position import Trap
from advisor.kalahen.rules import TELEPORT_RINGS


@lru_cache(maxsize=2048)
def steps_to(
    board: Board, castle: Place, has_key: bool, traps: tuple[Trap, ...], goal: Place
) -> dict[Place, float]:
    """The turns on foot from each place that leads to `goal`; a monster adds a little."""
    delays = {trap.road: prices.NEVER if trap.blocks_bridge else prices.MONSTER for trap in traps}
    steps: dict[Place, float] = {}
    waiting = [(0.0, goal)]
    while waiting:
        turns, place = heappop(waiting)
        if place in steps or turns >= prices.NEVER:
            continue
        steps[place] = turns
        if may_enter(place, castle, has_key):
            for before, road in board.exits[place].items():
                heappush(waiting, (turns + 1 + delays.get(road.ends, 0), before))
    return steps


class Tours:
    """Rough costs of whole quests from one castle, with ordinary luck and supplies."""

    def __init__(self, board: Board, castle: Place) -> None:
        self._board, self._castle = board, castle
        self.leg = cache(self._leg)
        self._tours: dict[tuple[Place, tuple[Place, ...], tuple[Place, ...]], float] = {}

    def _leg(self, start: Place, goal: Place) -> float:
        """Arriving anew at `goal`, on foot or by teleport."""
        if goal == FOREST:
            return 1 + (0 if start == TOWER else self.leg(start, TOWER))
        steps = steps_to(self._board, self._castle, True, (), goal).get(start, prices.NEVER) or 2
        flight = 1 + TELEPORT_RINGS * prices.RING + (TOWER in (start, goal))
        return min(steps * (1 + prices.LIFE / 2), flight + 0.5)

    def cost(self, start: Place, passes: tuple[Place, ...], chests: tuple[Place, ...]) -> float:
        """Searching them all and going home. `passes` hold the key or shield for the inner two."""
        known = self._tours.get((start, passes, chests))
        if known is None:
            known = self._tours[start, passes, chests] = self._cost(start, passes, chests)
        return known

    def _cost(self, start: Place, passes: tuple[Place, ...], chests: tuple[Place, ...]) -> float:
        here = self._castle if start == FOREST else start
        if not passes and not chests:
            return 0 if here == self._castle else self.leg(here, self._castle)
        onward = [(p, passes[:i] + passes[i + 1 :], chests) for i, p in enumerate(passes)]
        onward += [
            (chest, passes, chests[:i] + chests[i + 1 :])
            for i, chest in enumerate(chests)
            if not passes or chest not in (TOWER, FOREST)
        ]
        return min(
            self.leg(here, chest) + prices.SEARCH[chest] + self.cost(chest, *rest)
            for chest, *rest in onward
        )


tours = lru_cache(maxsize=16)(Tours)
