"""Choosing the next goal and the way there: straight, or by a village or the castle first."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.bots.greedy import turn_values
from advisor.kalahen.bots.greedy.distances import RoadAccess, steps_to, tower_door, walks_from
from advisor.kalahen.bots.greedy.kit_values import (
    MEAN_HEALING,
    TripGoal,
    arrival_cost,
    baskets,
    best_to_add,
    best_to_spend,
)
from advisor.kalahen.position import Position
from advisor.kalahen.rules import MAX_LIFE, MAX_RINGS, TELEPORT_RINGS
from advisor.kalahen.rules.board import may_enter
from advisor.kalahen.rules.cards import KEY, POTION, TELEPORT
from advisor.kalahen.rules.places import FOREST, TOWER, VILLAGES, Place
from advisor.kalahen.rules.rings import NO_RINGS, Rings

_USUAL_WAGE = int(rules.D6.mean(int))
_WAIT = 2.5
_PASS = act.Pass()
_walk, _teleport = cache(act.Walk), cache(act.Teleport)

TripLeg = tuple[float, Action, Rings, float]
"""A way to a place: its turns and first move, and the rings and mean life left on arriving."""


class Trip(NamedTuple):
    """The estimated turns of a way to a goal, and its first move."""

    cost: float
    move: Action


class Onward(NamedTuple):
    """The rest of a trip after its stop: the turns and tolls on foot, and by teleport."""

    turns: float
    tolls: float
    flight: float | None
    flight_tolls: float
    has_card: bool


@lru_cache(maxsize=4096)
def _onward(access: RoadAccess, has_card: bool, to: Place, start: Place) -> Onward:
    steps = steps_to(*access, TOWER if to == FOREST else to).get(start, turn_values.NEVER)
    flight, last_steps = None, 0.0
    if steps > 2:
        last_steps = _landing(access, to)[1]
        flight = 1 + last_steps + _card_cost(access, has_card, to)
    tolls, flight_tolls = min(steps, MAX_LIFE) // 1 / 2, min(last_steps, 1) / 2
    return Onward(steps + (to == FOREST), tolls, flight, flight_tolls, has_card)


def _landing(access: RoadAccess, to: Place) -> tuple[Place, float]:
    """Where to teleport for a place, and the turns still to walk."""
    if to not in (TOWER, FOREST):
        return to, 0
    door, steps = tower_door(access)
    return door, steps + (to == FOREST)


def _card_cost(access: RoadAccess, has_card: bool, to: Place) -> float:
    """Playing a teleport card now forgoes playing it later."""
    return turn_values.CARD_KEPT * (has_card and to not in (access[1], FOREST))


@lru_cache(maxsize=2**15)
def _onward_cost(goal: TripGoal, way: Onward, rings: Rings, life: float) -> float:
    turns, tolls, flight, flight_tolls, has_card = way
    cost = turns + arrival_cost(goal, rings, life - tolls)
    if flight is None or (not has_card and sum(rings) < TELEPORT_RINGS):
        return cost
    if not has_card:
        rings = rings.minus(best_to_spend(goal, rings, TELEPORT_RINGS))
    return min(cost, flight + arrival_cost(goal, rings, life - flight_tolls))


@lru_cache(maxsize=2**14)
def _purchases(
    goal: TripGoal, rings: Rings, wounds: int, gold: int
) -> list[tuple[Rings, Rings, int, int]]:
    """The rings bought, the rings then held, the life bought and the price of each basket."""
    purchases = []
    for count, life, cost in baskets(gold, rings.size, wounds):
        bought = best_to_add(goal, rings, count) if count else NO_RINGS
        purchases.append((bought, rings.plus(bought), life, cost))
    return purchases


class TripChooser:
    """Weighs trips for one position. A road's toll counts in full now and by half later on."""

    def __init__(self, position: Position, markers_change: bool = False) -> None:
        self._position = position
        self._access = (position.board, position.castle, KEY in position.cards, position.traps)
        potions = sum(card.value for card in position.cards if card.kind == POTION)
        self._life = min(MAX_LIFE, position.life + potions)
        self._has_card = TELEPORT in position.cards
        # Life changes the roads open only at the last one, and where a monster must be fought.
        fit = position.life >= rules.LIFE_TO_FIGHT
        life = rules.LIFE_TO_FIGHT if fit else min(position.life, rules.TOLL + 1)
        waits = markers_change and self._life <= rules.TOLL
        roads = walks_from(self._access, position.at, position.dangerous, life, waits)
        self._exits, self._walk = roads.exits, roads.walk

    def best_trip(self, goal: TripGoal, impatience: float) -> Trip:
        """`impatience` is charged for any stop on the way."""
        position = self._position
        least = turn_values.NEVER
        best: Action = _PASS
        savings = self._savings(goal, position.gold)
        for turns, move, rings, life in self.legs(goal, goal.place):
            cost = turns + arrival_cost(goal, rings, life) - savings
            if life < rules.LIFE_TO_FIGHT and goal.place != position.castle:
                cost += turn_values.DEATH
            if cost < least:
                least, best = cost, move
        if self._life < MAX_LIFE - 1 or position.rings.size < MAX_RINGS - 1:
            for cost, move in (*self._by_village(goal), *self._by_castle(goal, savings)):
                if cost + impatience < least:
                    least, best = cost + impatience, move
        return Trip(least, best)

    def best_basket(
        self, goal: TripGoal, village: Place, rings: Rings, life: float, gold: int
    ) -> tuple[float, Rings, int]:
        """The turns left after the best purchase at a village, and its rings and life."""
        best = (2 * turn_values.NEVER, NO_RINGS, 0)
        way, thrifty = (
            _onward(self._access, self._has_card, goal.place, village),
            goal.place != self._position.castle,
        )
        price, wounds = rules.price(1), int(MAX_LIFE - life)
        for bought, held, healing, cost in _purchases(goal, rings, wounds, gold // price * price):
            turns = _onward_cost(goal, way, held, life + healing)
            if thrifty:
                turns -= turn_values.GOLD * min(gold - cost, turn_values.USEFUL_GOLD)
            if turns < best[0]:
                best = (turns, bought, healing)
        return best

    def legs(self, goal: TripGoal, to: Place) -> Iterator[TripLeg]:
        """Ways to arrive at a place: on foot, and by magic where that could be better."""
        position, life = self._position, self._life
        at, rings = position.at, position.rings
        turns, tolls, first = self._walk(to)
        if first:
            # On the last life a warrior waits for each road to be safe.
            waits = max(0, 1 + tolls - life) * _WAIT
            move = _PASS if first == at else _walk(first)
            yield turns + waits, move, rings, max(1, life - tolls)
        if position.rules.levitation and rings.size >= rules.LEVITATION_RINGS:
            yield from self._levitations(goal, to)
        if (turns > 1 or tolls >= life) and (self._has_card or rings.size >= TELEPORT_RINGS):
            fare = NO_RINGS if self._has_card else best_to_spend(goal, rings, TELEPORT_RINGS)
            landing, steps = _landing(self._access, to)
            turns = 1 + steps + _card_cost(self._access, self._has_card, goal.place)
            rings, left = rings.minus(fare), life - steps // 1 / 2
            if at == TOWER and self._exits:
                delay, toll, gate = min(self._exits)
                yield turns + delay, _walk(gate), rings, left - toll
            elif at not in (landing, TOWER):
                yield turns, _teleport(landing, fare), rings, left

    def _levitations(self, goal: TripGoal, to: Place) -> Iterator[TripLeg]:
        position = self._position
        steps = self._steps(to)
        free = [first for delay, toll, first in self._exits if delay == 1 and not toll]
        for first in position.board.exits[position.at]:
            if first in steps and first not in free and may_enter(first, *self._access[1:3]):
                fare = best_to_spend(goal, position.rings, rules.LEVITATION_RINGS)
                turns, life = 1 + steps[first] + (to == FOREST), self._life - steps[first] // 1 / 2
                yield turns, act.Levitate(first, fare), position.rings.minus(fare), life

    def _steps(self, to: Place) -> dict[Place, float]:
        return steps_to(*self._access, TOWER if to == FOREST else to)

    def _savings(self, goal: TripGoal, gold: int) -> float:
        return (
            0
            if goal.place == self._position.castle
            else turn_values.GOLD * min(gold, turn_values.USEFUL_GOLD)
        )

    def _by_village(self, goal: TripGoal) -> Iterator[tuple[float, Action]]:
        gold, onward = self._position.gold + _USUAL_WAGE, self._steps(goal.place)
        if detours := [(1.01 * self._walk(v)[0] + onward[v], v) for v in VILLAGES if v in onward]:
            village = min(detours)[1]
            for turns, move, rings, life in self.legs(goal, village):
                if life >= 1:
                    yield turns + self.best_basket(goal, village, rings, life, gold)[0], move

    def _by_castle(self, goal: TripGoal, savings: float) -> Iterator[tuple[float, Action]]:
        position, home = self._position, self._position.castle
        if goal.place == home:
            return
        way = _onward(self._access, self._has_card, goal.place, home)
        if position.pass_heals:
            yield _after_rest(goal, way, position.rings, self._life) - savings, _PASS
        due = rules.MAGICIAN_RINGS + position.stored_rings.size
        for turns, move, rings, life in self.legs(goal, home):
            yield turns + _after_magician(goal, way, rings, due, life) - savings, move


@lru_cache(maxsize=2**14)
def _after_magician(goal: TripGoal, way: Onward, rings: Rings, due: int, life: float) -> float:
    rings = rings.plus(best_to_add(goal, rings, min(due, MAX_RINGS - rings.size)))
    cost = _onward_cost(goal, way, rings, life)
    return min(cost, _after_rest(goal, way, rings, life)) if life < MAX_LIFE - 1 else cost


def _after_rest(goal: TripGoal, way: Onward, rings: Rings, life: float) -> float:
    """Being healed once, or twice with a walk out and back for two more rings in between."""
    cost = 1 + _onward_cost(goal, way, rings, min(MAX_LIFE, life + MEAN_HEALING))
    if life < MAX_LIFE - MEAN_HEALING - 1:
        due = min(rules.MAGICIAN_RINGS, MAX_RINGS - rings.size)
        rings = rings.plus(best_to_add(goal, rings, due))
        cost = min(cost, 4 + _onward_cost(goal, way, rings, min(MAX_LIFE, life + 6)))
    return cost
