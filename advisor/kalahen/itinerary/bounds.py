"""A lower bound on what the rest of a plan must cost, from an easier game solved backwards.

The easier game has no ring colours and no markers, and its potions are never wasted. Life and
markers merge into *vigour*: twice the life, plus the number of safe markers. Every road costs
exactly one vigour, since it either turns a safe marker or trades a life for a new safe one.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.kalahen import rules
from advisor.kalahen.itinerary.candidates import Candidates, PlanStage
from advisor.kalahen.itinerary.plan import MAX_TURNS, Move
from advisor.kalahen.itinerary.setback_costs import PER_LIFE, Frailty
from advisor.kalahen.rules.places import FOREST, TERRAINS, TOWER, VILLAGES, Place

FIT = PER_LIFE * rules.LIFE_TO_FIGHT

Table = NDArray[np.int16]
"""Costs by rings, stored rings, gold and vigour. At home the first two axes are one: all rings."""
_RINGS, _GOLD, _VIGOUR = 0, -2, -1
_NEVER = 16_000  # Two of these still add up within 16 bits.
_MOST_RISK = 25
_RICH = 60


class Means(NamedTuple):
    """What a warrior has in the easier game. At home every ring counts as stored."""

    rings: int
    store: int
    gold: int
    vigour: int


def starting_means(candidates: Candidates) -> Means:
    position = candidates.position
    life = position.life + sum(potion.value for potion in candidates.potions)
    vigour = PER_LIFE * life + len(TERRAINS) - len(position.dangerous)
    rings, store = position.rings.size + candidates.rings_due, position.stored_rings.size
    if position.at == candidates.home:
        return Means(0, rings + store, position.gold, vigour)
    return Means(rings, min(store, candidates.most_stored), position.gold, vigour)


def most_vigour(candidates: Candidates) -> int:
    return PER_LIFE * (rules.MAX_LIFE + sum(p.value for p in candidates.potions)) + len(TERRAINS)


class Bound:
    """The least turns + `price` x risk from any point of the easier game, rounded down."""

    def __init__(
        self, candidates: Candidates, price: float, check_time: Callable[[], None]
    ) -> None:
        self.price = price
        self._candidates, self._check_time = candidates, check_time
        self._turn = int(_NEVER / (MAX_TURNS + price * _MOST_RISK))
        # A rich warrior's gold is never used up, which spares the tables an axis.
        self._most_gold = 0 if candidates.position.gold >= _RICH else candidates.most_gold
        shape = (rules.MAX_RINGS + 1, candidates.most_stored + 1, self._most_gold + 1)
        self._never: Table = np.full((*shape, most_vigour(candidates) + 1), _NEVER, np.int16)
        self._all_rings = np.add.outer(np.arange(shape[0]), np.arange(shape[1]))
        self._pool = rules.MAX_RINGS + candidates.most_stored + rules.FOREST_RINGS
        self._by_future: dict[object, dict[tuple[Place, bool], Table]] = {}
        self._frail_ticks = cache(lambda frailty: np.array([*map(self._ticks, frailty)], np.int16))
        self._by_card_at: dict[object, Table] = {}
        """For each stage solved, the best arrival of a teleport card played just before it."""
        self._by_stage: dict[PlanStage, dict[tuple[Place, bool], Table]] = {}

    def to_go(self, stage: PlanStage, place: Place, rested: bool, means: Means) -> float:
        """The bound at the start of a turn; infinite when the goal is out of reach."""
        table = self._tables(stage)[place, rested]
        rings, store, gold, vigour = means
        if place == self._candidates.home:
            ticks = table.item(min(store, self._pool), min(gold, self._most_gold), vigour)
        else:
            ticks = table.item(rings, store, min(gold, self._most_gold), vigour)
        return ticks / self._turn if ticks < _NEVER else float("inf")

    def _tables(self, stage: PlanStage) -> dict[tuple[Place, bool], Table]:
        if stage not in self._by_stage:
            future = self._candidates.future(stage)
            if future not in self._by_future:
                self._by_future[future] = self._solve(stage)
            self._by_stage[stage] = self._by_future[future]
        return self._by_stage[stage]

    def _solve(self, stage: PlanStage) -> dict[tuple[Place, bool], Table]:
        """Improve each place's table from its neighbours' until none changes."""
        candidates, home = self._candidates, self._candidates.home
        exits = {place: self._exits(stage, place) for place in (*candidates.places, FOREST)}
        by_card = self._by_card(stage)
        tables = {(place, False): self._never for place in candidates.places}
        tables[home, False] = tables[home, True] = self._finish_at_home(stage)
        arrivals = {place: self._arrive(place, tables, exits[place]) for place in exits}
        by_road = {place: self._by_road(table) for place, table in arrivals.items()}
        order, changed = list(candidates.places), True
        while changed:
            self._check_time()
            changed = False
            teleport = np.minimum(by_card, _spend(self._anywhere(arrivals), rules.TELEPORT_RINGS))
            for place in order:
                table = self._leave(stage, place, arrivals, by_road, teleport)
                if place == home:
                    table, rested = self._stay_home(
                        np.minimum(self._pack(table), tables[home, True])
                    )
                    changed |= not np.array_equal(rested, tables[home, True])
                    tables[home, True] = rested
                if not np.array_equal(table, tables[place, False]):
                    tables[place, False], changed = table, True
                    for to in (place, FOREST) if place == home else (place,):
                        arrivals[to] = self._arrive(to, tables, exits[to])
                        by_road[to] = self._by_road(arrivals[to])
            order.reverse()
        self._by_card_at[candidates.future(stage)] = self._anywhere(arrivals)
        return tables

    def _leave(
        self,
        stage: PlanStage,
        place: Place,
        arrivals: dict[Place, Table],
        by_road: dict[Place, Table],
        teleport: Table,
    ) -> Table:
        best = (self._never if place == TOWER else teleport).copy()
        for travel in self._candidates.travels(stage, place):
            if travel.move is Move.TELEPORT:
                continue
            onward = by_road[travel.to] if travel.terrain else arrivals[travel.to]
            if travel.monster:
                onward = _if_fit(onward + self._ticks(travel.risk))
            unpaid = best[travel.rings :]
            np.minimum(unpaid, onward[: len(unpaid)], out=unpaid)
        best += self._turn
        return np.minimum(best, self._never, out=best)

    def _anywhere(self, arrivals: dict[Place, Table]) -> Table:
        best = self._never.copy()
        for place, table in arrivals.items():
            if place not in (TOWER, FOREST):
                np.minimum(best, table, out=best)
        return best

    def _by_card(self, stage: PlanStage) -> Table:
        if not stage.teleports:
            return self._never
        after = stage._replace(teleports=stage.teleports - 1)
        self._tables(after)
        return self._by_card_at[self._candidates.future(after)]

    def _by_road(self, arrival: Table) -> Table:
        return _wounded(arrival, 1)

    def _exits(self, stage: PlanStage, place: Place) -> Table:
        """The best way to leave this stage on arriving: by a find, or by ending the plan."""
        candidates, best = self._candidates, self._never
        if candidates.is_complete(stage):
            if place == candidates.goal.end and not candidates.goal.dragon:
                return np.zeros_like(best)
            if candidates.goal.end == candidates.home and place in (candidates.home, FOREST):
                best = self._come_home(self._finish(stage), place)
        cheapest: dict[tuple[int, int], float] = {}
        for search in candidates.tries(stage, place):
            if search.risk >= cheapest.setdefault((search.find, search.rings), np.inf):
                continue
            cheapest[search.find, search.rings] = search.risk
            after = candidates.after(stage, search)
            if place == FOREST:
                onward = self._come_home(self._tables(after)[candidates.home, False], FOREST)
                if candidates.is_complete(after):
                    onward = np.minimum(onward, self._come_home(self._finish(after), FOREST))
            else:
                onward = self._tables(after)[place, False]
            onward = _spend(onward, search.spent) + self._ticks(search.risk)
            onward[: search.rings] = _NEVER
            best = np.minimum(best, _if_fit(self._frail(onward, search.frailty)))
        return best

    def _arrive(self, place: Place, tables: dict[tuple[Place, bool], Table], exits: Table) -> Table:
        candidates = self._candidates
        if place in (candidates.home, FOREST):
            best = np.minimum(exits, self._come_home(tables[candidates.home, False], place))
            if place != FOREST:
                return best
            best = self._frail(best, candidates.crossing.frailty) + self._ticks(
                candidates.crossing.risk
            )
            return _wounded(np.minimum(best, _NEVER), PER_LIFE * candidates.dice.forest)
        best = np.minimum(exits, tables[place, False])
        return self._shop(best) if place in VILLAGES else best

    def _shop(self, table: Table) -> Table:
        # One bundle of each size makes up any number of rings at its price; life can take two 5s.
        offers = [(_RINGS, size, gold) for size, gold in rules.BUNDLES.items()]
        offers += [(_VIGOUR, PER_LIFE * size, gold) for _, size, gold in (*offers, offers[-1])]
        for axis, gain, gold in offers:
            bought = _gain(table, axis, gain)
            paying = table[..., gold if self._most_gold else 0 :, :]
            np.minimum(paying, bought[..., : paying.shape[_GOLD], :], out=paying)
        return _gain(table, _GOLD, self._candidates.dice.gold)

    def _come_home(self, home: Table, by: Place) -> Table:
        gift = rules.FOREST_RINGS if by == FOREST else rules.MAGICIAN_RINGS
        return home.take(self._all_rings + gift, axis=0, mode="clip")

    def _pack(self, leaving: Table) -> Table:
        best = np.full((self._pool + 1, *leaving.shape[2:]), _NEVER, np.int16)
        for rings, by_store in enumerate(leaving):
            packed = best[rings : rings + len(by_store)]
            np.minimum(packed, by_store, out=packed)
        return np.minimum.accumulate(best)

    def _stay_home(self, rested: Table) -> tuple[Table, Table]:
        """The tables before and just after a rest, given what else can be done from home."""
        while True:
            healed = _gain(rested, _VIGOUR, PER_LIFE * self._candidates.dice.healing)
            fresh = np.minimum(rested, healed + self._turn)
            waited = np.minimum(rested, fresh + self._turn)
            if np.array_equal(waited, rested):
                return fresh, rested
            rested = waited

    def _finish(self, stage: PlanStage) -> Table:
        best = np.full((self._pool + 1, *self._never.shape[2:]), _NEVER, np.int16)
        for ending in self._candidates.endings(stage):
            enough = best[ending.rings :, :, PER_LIFE * ending.life :]
            np.minimum(enough, self._ticks(ending.risk), out=enough)
        return best

    def _finish_at_home(self, stage: PlanStage) -> Table:
        """Facing the dragon without moving."""
        finish = self._finish(stage)
        if self._candidates.goal.dragon and self._candidates.is_complete(stage):
            return np.minimum(finish + self._turn, _NEVER)
        return np.full_like(finish, _NEVER)

    def _frail(self, table: Table, frailty: Frailty) -> Table:
        if frailty:
            table = np.minimum(table, _NEVER)
            table[..., : len(frailty)] += self._frail_ticks(frailty)
        return table

    def _ticks(self, risk: float) -> int:
        return min(int(self.price * risk * self._turn), _NEVER)


def _gain(table: Table, axis: int, amount: int) -> Table:
    return table.take(np.arange(amount, amount + table.shape[axis]), axis=axis, mode="clip")


def _spend(table: Table, rings: int) -> Table:
    spent = np.full_like(table, _NEVER)
    spent[rings:] = table[: len(table) - rings]
    return spent


def _wounded(table: Table, vigour: int) -> Table:
    wounded = np.full_like(table, _NEVER)
    wounded[..., PER_LIFE + vigour :] = table[..., PER_LIFE:-vigour]
    return wounded


def _if_fit(table: Table) -> Table:
    table[..., :FIT] = _NEVER
    return table
