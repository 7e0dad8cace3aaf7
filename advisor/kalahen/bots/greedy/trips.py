"""Choosing the next goal and the way there: straight, or by a village or the castle first."""

from collections.abc import Iterator
from typing import NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.board import may_enter
from advisor.kalahen.bots.greedy import prices
from advisor.kalahen.bots.greedy.kits import Goal, arrival_cost, baskets, best_to_add, best_to_spend
from advisor.kalahen.bots.greedy.ways import steps_to
from advisor.kalahen.cards import KEY, POTION, TELEPORT
from advisor.kalahen.places import FOREST, TOWER, VILLAGES, Place
from advisor.kalahen.position import Position, Trap
from advisor.kalahen.rings import NO_RINGS, Rings
from advisor.kalahen.rules import MAX_LIFE, MAX_RINGS, TELEPORT_RINGS

_MEAN_D6 = 3.5
_WAIT = 2.5
_PASS = act.Pass()
_NO_WAY = (prices.NEVER, 0.0, "")


class Trip(NamedTuple):
    """The estimated turns of a way to a goal, and its first move."""

    cost: float
    move: Action


class Leg(NamedTuple):
    """A way to a place, with the rings and the mean life left on arriving."""

    turns: float
    move: Action
    rings: Rings
    life: float


class Traveller:
    """Weighs trips for one position. A road's toll counts in full now and by half later on."""

    def __init__(self, position: Position, markers_change: bool = False) -> None:
        self._position, self._markers_change = position, markers_change
        self._map = (position.board, position.castle, KEY in position.cards, position.traps)
        potions = sum(card.value for card in position.cards if card.kind == POTION)
        self._life = min(MAX_LIFE, position.life + potions)
        self._has_card = TELEPORT in position.cards
        self._exits = list(self._first_steps())
        self._on_foot: dict[Place, tuple[float, float, Place]] = {}

    def best_trip(self, goal: Goal, impatience: float) -> Trip:
        """`impatience` is charged for any stop on the way."""
        position = self._position
        best = Trip(prices.NEVER, _PASS)
        savings = self._savings(goal, position.gold)
        for leg in self.legs(goal, goal.place):
            cost = leg.turns + arrival_cost(goal, leg.rings, leg.life) - savings
            if leg.life < rules.LIFE_TO_FIGHT and goal.place != position.castle:
                cost += prices.DEATH
            if cost < best.cost:
                best = Trip(cost, leg.move)
        if self._life >= MAX_LIFE - 1 and position.rings.size >= MAX_RINGS - 1:
            return best
        for trip in (*self._by_village(goal), *self._by_castle(goal)):
            if trip.cost + impatience < best.cost:
                best = Trip(trip.cost + impatience, trip.move)
        return best

    def best_basket(
        self, goal: Goal, village: Place, rings: Rings, life: float, gold: int
    ) -> tuple[float, Rings, int]:
        """The turns left after the best purchase at a village, and its rings and life."""
        best = (2 * prices.NEVER, NO_RINGS, 0)
        for count, healing, cost in baskets(gold, rings.size, int(MAX_LIFE - life)):
            bought = best_to_add(goal, rings, count) if count else NO_RINGS
            turns = self._onward(goal, village, rings.plus(bought), life + healing)
            turns -= self._savings(goal, gold - cost)
            if turns < best[0]:
                best = (turns, bought, healing)
        return best

    def legs(self, goal: Goal, to: Place) -> Iterator[Leg]:
        """Ways to arrive at a place: on foot, and by magic where that could be better."""
        position, life = self._position, self._life
        at, rings = position.at, position.rings
        turns, tolls, first = self._walk(to)
        if first:
            # On the last life a warrior waits for each road to be safe.
            waits = max(0, 1 + tolls - life) * _WAIT
            move = _PASS if first == at else act.Walk(first)
            yield Leg(turns + waits, move, rings, max(1, life - tolls))
        if position.rules.levitation and rings.size >= rules.LEVITATION_RINGS:
            yield from self._levitations(goal, to)
        if (turns > 1 or tolls >= life) and (self._has_card or rings.size >= TELEPORT_RINGS):
            fare = NO_RINGS if self._has_card else best_to_spend(goal, rings, TELEPORT_RINGS)
            landing, steps = self._landing(to)
            flight = Leg(
                1 + steps + self._card_cost(goal),
                act.Teleport(landing, fare),
                rings.minus(fare),
                life - steps // 1 / 2,
            )
            if at == TOWER and self._exits:
                delay, toll, gate = min(self._exits)
                yield Leg(flight.turns + delay, act.Walk(gate), flight.rings, flight.life - toll)
            elif at not in (landing, TOWER):
                yield flight

    def _first_steps(self) -> Iterator[tuple[float, int, Place]]:
        position = self._position
        for to, road in position.board.exits.get(position.at, {}).items():
            if may_enter(to, position.castle, self._map[2]):
                toll = rules.TOLL * (road.terrain in position.dangerous)
                if toll >= position.life:
                    continue
                if not position.traps:
                    yield 1, toll, to
                elif Trap(road.ends) in position.traps:
                    if position.life >= rules.LIFE_TO_FIGHT:
                        yield 1 + prices.MONSTER, toll, to
                elif Trap(road.ends, blocks_bridge=True) not in position.traps:
                    yield 1, toll, to

    def _walk(self, to: Place) -> tuple[float, float, Place]:
        """The turns, the mean tolls and the first step of the best way on foot."""
        if to not in self._on_foot:
            best, least = _NO_WAY, prices.NEVER
            steps = steps_to(*self._map, TOWER if to == FOREST else to)
            for delay, toll, first in self._exits:
                if first in steps:
                    turns, tolls = delay + steps[first], toll + steps[first] // 1 / 2
                    # Villages and the magician give something for nothing on the way.
                    perk = 0.3 * (first in VILLAGES or first == self._position.castle)
                    if (cost := turns + tolls * 2 * prices.LIFE - perk) < least:
                        best, least = (turns + (to == FOREST), tolls, first), cost
            at = self._position.at
            last_life = self._life <= rules.TOLL and self._markers_change
            if last_life and at != to and 1 + steps.get(at, prices.NEVER) < best[0]:
                best = (1 + steps[at], steps[at] // 1 / 2, at)
            at_bridge = to == FOREST and at == TOWER
            self._on_foot[to] = (1, 0, FOREST) if at_bridge else best
        return self._on_foot[to]

    def _levitations(self, goal: Goal, to: Place) -> Iterator[Leg]:
        position = self._position
        steps = steps_to(*self._map, TOWER if to == FOREST else to)
        free = [first for delay, toll, first in self._exits if delay == 1 and not toll]
        for first in position.board.exits[position.at]:
            if first in steps and first not in free and may_enter(first, *self._map[1:3]):
                fare = best_to_spend(goal, position.rings, rules.LEVITATION_RINGS)
                turns, life = 1 + steps[first] + (to == FOREST), self._life - steps[first] // 1 / 2
                yield Leg(turns, act.Levitate(first, fare), position.rings.minus(fare), life)

    def _landing(self, to: Place) -> tuple[Place, float]:
        """Where to teleport for a place, and the turns still to walk."""
        if to not in (TOWER, FOREST):
            return to, 0
        steps = steps_to(*self._map, TOWER)
        board, castle = self._map[:2]
        doors = [place for place in board.exits[TOWER] if may_enter(place, castle, False)]
        door = min(doors, key=lambda place: steps.get(place, prices.NEVER), default=castle)
        return door, steps.get(door, prices.NEVER) + (to == FOREST)

    def _onward(self, goal: Goal, start: Place, rings: Rings, life: float) -> float:
        """The rest of a trip after its stop."""
        to = goal.place
        steps = steps_to(*self._map, TOWER if to == FOREST else to).get(start, prices.NEVER)
        cost = (
            steps + (to == FOREST) + arrival_cost(goal, rings, life - min(steps, MAX_LIFE) // 1 / 2)
        )
        if steps > 2 and (self._has_card or sum(rings) >= TELEPORT_RINGS):
            steps = self._landing(to)[1]
            if not self._has_card:
                rings = rings.minus(best_to_spend(goal, rings, TELEPORT_RINGS))
            flight = 1 + steps + self._card_cost(goal)
            return min(cost, flight + arrival_cost(goal, rings, life - min(steps, 1) / 2))
        return cost

    def _card_cost(self, goal: Goal) -> float:
        """Playing a teleport card now forgoes playing it later."""
        return prices.RING * (self._has_card and goal.place not in (self._position.castle, FOREST))

    def _savings(self, goal: Goal, gold: int) -> float:
        return (
            0
            if goal.place == self._position.castle
            else prices.GOLD * min(gold, prices.USEFUL_GOLD)
        )

    def _by_village(self, goal: Goal) -> Iterator[Trip]:
        position = self._position
        gold = position.gold + int(_MEAN_D6)
        onward = steps_to(*self._map, TOWER if goal.place == FOREST else goal.place)
        villages = [village for village in VILLAGES if village in onward]
        if villages:
            village = min(villages, key=lambda v: 1.01 * self._walk(v)[0] + onward[v])
            for leg in self.legs(goal, village):
                if leg.life >= 1:
                    after = self.best_basket(goal, village, leg.rings, leg.life, gold)[0]
                    yield Trip(leg.turns + after, leg.move)

    def _by_castle(self, goal: Goal) -> Iterator[Trip]:
        position, home = self._position, self._position.castle
        if goal.place == home:
            return
        savings = self._savings(goal, position.gold)
        if position.at == home and not position.rested and position.life < MAX_LIFE:
            yield Trip(self._after_rest(goal, position.rings, self._life) - savings, _PASS)
        for leg in self.legs(goal, home):
            due = min(rules.MAGICIAN_RINGS + position.stored_rings.size, MAX_RINGS - leg.rings.size)
            rings = leg.rings.plus(best_to_add(goal, leg.rings, due))
            after = self._onward(goal, home, rings, leg.life)
            if leg.life < MAX_LIFE - 1:
                after = min(after, self._after_rest(goal, rings, leg.life))
            yield Trip(leg.turns + after - savings, leg.move)

    def _after_rest(self, goal: Goal, rings: Rings, life: float) -> float:
        """Being healed once, or twice with a walk out and back for two more rings in between."""
        home = self._position.castle
        cost = 1 + self._onward(goal, home, rings, min(MAX_LIFE, life + _MEAN_D6))
        if life < MAX_LIFE - _MEAN_D6 - 1:
            due = min(rules.MAGICIAN_RINGS, MAX_RINGS - rings.size)
            rings = rings.plus(best_to_add(goal, rings, due))
            cost = min(cost, 4 + self._onward(goal, home, rings, min(MAX_LIFE, life + 6)))
        return cost
