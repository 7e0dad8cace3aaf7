"""How far apart places are for one warrior."""

from collections.abc import Iterator
from functools import cache, lru_cache

from advisor.kalahen.bots.greedy import turn_values
from advisor.kalahen.position import Trap
from advisor.kalahen.rules import LIFE_TO_FIGHT, TELEPORT_RINGS, TOLL
from advisor.kalahen.rules.board import Board, may_enter
from advisor.kalahen.rules.places import CHESTS, FOREST, TOWER, VILLAGES, Place, Terrain
from advisor.maps.paths import cheapest_steps

RoadAccess = tuple[Board, Place, bool, tuple[Trap, ...]]
"""What settles the ways open to a warrior: the board, the castle, a key in hand and the traps."""
_NO_WAY = (turn_values.NEVER, 0.0, "")


@lru_cache(maxsize=2048)
def steps_to(
    board: Board, castle: Place, has_key: bool, traps: tuple[Trap, ...], goal: Place
) -> dict[Place, float]:
    """The turns on foot from each place that leads to `goal`; a monster adds a little."""
    delays = {
        trap.road: turn_values.NEVER if trap.blocks_bridge else turn_values.MONSTER
        for trap in traps
    }

    def delay(place: Place, before: Place) -> float:
        return delays.get(board.exits[place][before].ends, 0)

    def ways_in(place: Place) -> Iterator[tuple[Place, float]]:
        for before in board.exits[place] if may_enter(place, castle, has_key) else ():
            if delay(place, before) < turn_values.NEVER:
                yield before, 1 + delay(place, before)

    steps = {goal: 0.0}
    for place, onward in cheapest_steps(goal, ways_in):
        if place != goal:
            steps[place] = steps[onward] + 1 + delay(onward, place)
    return steps


@lru_cache(maxsize=256)
def tower_door(access: RoadAccess) -> tuple[Place, float]:
    """The best place to teleport to for the Tower, and the turns from there."""
    (board, castle, _, _), steps = access, steps_to(*access, TOWER)
    doors = [place for place in board.exits[TOWER] if may_enter(place, castle, False)]
    door = min(doors, key=lambda place: steps.get(place, turn_values.NEVER), default=castle)
    return door, steps.get(door, turn_values.NEVER)


class WalksFrom:
    """The ways on foot from one place. `exits` has the turns, toll and far end of each road."""

    def __init__(
        self,
        access: RoadAccess,
        at: Place,
        dangerous: frozenset[Terrain],
        life: int,
        may_wait: bool,
    ) -> None:
        self._access, self._at, self._may_wait = access, at, may_wait
        self.exits = list(self._first_steps(dangerous, life))
        self._walks: dict[Place, tuple[float, float, Place]] = (
            {FOREST: (1, 0, FOREST)} if at == TOWER else {}
        )

    def _first_steps(
        self, dangerous: frozenset[Terrain], life: int
    ) -> Iterator[tuple[float, int, Place]]:
        board, castle, has_key, traps = self._access
        for to, road in board.exits.get(self._at, {}).items():
            toll = TOLL * (road.terrain in dangerous)
            if toll >= life or not may_enter(to, castle, has_key):
                continue
            if traps and Trap(road.ends) in traps:
                if life >= LIFE_TO_FIGHT:
                    yield 1 + turn_values.MONSTER, toll, to
            elif not traps or Trap(road.ends, blocks_bridge=True) not in traps:
                yield 1, toll, to

    def walk(self, to: Place) -> tuple[float, float, Place]:
        """The turns, the mean tolls and the first step of the best way."""
        if to not in self._walks:
            best, least, at = _NO_WAY, turn_values.NEVER, self._at
            steps = steps_to(*self._access, TOWER if to == FOREST else to)
            for delay, toll, first in self.exits:
                if first in steps:
                    turns, tolls = delay + steps[first], toll + steps[first] // 1 / 2
                    # Villages and the magician give something for nothing on the way.
                    perk = 0.3 * (first in VILLAGES or first == self._access[1])
                    if (cost := turns + tolls * 2 * turn_values.LIFE - perk) < least:
                        best, least = (turns + (to == FOREST), tolls, first), cost
            if self._may_wait and at != to and 1 + steps.get(at, turn_values.NEVER) < best[0]:
                best = (1 + steps[at], steps[at] // 1 / 2, at)
            self._walks[to] = best
        return self._walks[to]


walks_from = lru_cache(maxsize=4096)(WalksFrom)


class Tours:
    """Rough costs of whole quests from one castle, with ordinary luck and supplies."""

    def __init__(self, board: Board, castle: Place) -> None:
        self._board, self._castle = board, castle
        self.leg, self.efforts = cache(self._leg), cache(self._efforts)
        self.cost = cache(self._cost)

    def _leg(self, start: Place, goal: Place) -> float:
        """Arriving anew at `goal`, on foot or by teleport."""
        if goal == FOREST:
            return 1 + (0 if start == TOWER else self.leg(start, TOWER))
        steps = (
            steps_to(self._board, self._castle, True, (), goal).get(start, turn_values.NEVER) or 2
        )
        flight = 1 + TELEPORT_RINGS * turn_values.RING + (TOWER in (start, goal))
        return min(steps * (1 + turn_values.LIFE / 2), flight + 0.5)

    def _efforts(self, start: Place) -> dict[Place, float]:
        """Opening each chest, with half of the way there."""
        return {chest: turn_values.SEARCH[chest] + self.leg(start, chest) / 2 for chest in CHESTS}

    def _cost(self, start: Place, passes: tuple[Place, ...], chests: tuple[Place, ...]) -> float:
        """Searching them all and going home. `passes` hold the key or shield for the inner two."""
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
            self.leg(here, chest) + turn_values.SEARCH[chest] + self.cost(chest, *rest)
            for chest, *rest in onward
        )


tours = lru_cache(maxsize=16)(Tours)
