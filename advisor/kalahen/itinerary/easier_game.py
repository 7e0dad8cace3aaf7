"""The turns of the easier game, played forwards. `bounds` describes that game."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.itinerary.bounds import FIT, Means, most_vigour
from advisor.kalahen.itinerary.candidates import Candidates, PlanStage, Travel, Try
from advisor.kalahen.itinerary.plan import Move
from advisor.kalahen.itinerary.setback_costs import PER_LIFE, frailty_at
from advisor.kalahen.rules.places import FOREST, TERRAINS, VILLAGES, Place, Terrain

_NO_SEARCH = 0, 0, PER_LIFE
Markers = frozenset[Terrain] | None
"""The terrains that are safe, when they are followed."""


class Node(NamedTuple):
    """Where a turn leaves the warrior. `last` marks the end of the plan."""

    stage: PlanStage
    place: Place
    rested: bool = False
    last: bool = False


class Arc(NamedTuple):
    """One turn."""

    start: Node
    travel: Travel
    search: Try | None
    end: Node

    @property
    def passes(self) -> bool:
        """Whether the turn is passed. Staying home to end the plan is facing the dragon."""
        return self.travel.move is Move.PASS and not self.end.last

    @property
    def risk(self) -> float:
        """For a warrior in full health."""
        return self.travel.risk + (self.search.risk if self.search else 0)


Landing = tuple[float, Markers, Means, float]
"""How a turn can end: its risk, the safe markers, what is left, and the bound on the rest."""


class EasierGame:
    """A search meets the same states on many turns and in many graphs, so each is kept."""

    def __init__(
        self, candidates: Candidates, to_go: Callable[[PlanStage, Place, bool, Means], float]
    ) -> None:
        self._candidates, self._to_go = candidates, to_go
        self._most_vigour = most_vigour(candidates)
        self.arcs = cache(lambda node: tuple(self._arcs(node)))
        self._known: dict[tuple[Node, Means, Markers], list[list[Landing]]] = {}

    def landings(self, node: Node, means: Means, before: Markers) -> list[list[Landing]]:
        """Where each of the node's arcs can leave a warrior."""
        key = node, means, before
        if key not in self._known:
            self._known[key] = [self._along(arc, means, before) for arc in self.arcs(node)]
        return self._known[key]

    def _along(self, arc: Arc, means: Means, before: Markers) -> list[Landing]:
        start, travel, search, (stage, place, rested, last) = arc
        needs = travel.rings + (search.rings if search else 0)
        if needs > means.rings and start.place != self._candidates.home:
            return []
        if travel.monster and means.vigour - len(before or ()) < FIT:
            return []
        safe = before ^ {travel.terrain} if travel.terrain and before is not None else before
        risk = self._risk(arc, means.vigour)
        return [
            (risk, safe, left, 0 if last else self._to_go(stage, place, rested, left))
            for left in self._outcomes(arc, means, safe)
        ]

    def _risk(self, arc: Arc, vigour: int) -> float:
        if not self._candidates.priced:
            return arc.risk
        vigour -= self._wound(arc.travel)
        searching = frailty_at(arc.search.frailty, vigour) if arc.search else 0
        return arc.risk + frailty_at(arc.travel.frailty, vigour) + searching

    def _wound(self, travel: Travel) -> int:
        return (
            PER_LIFE * self._candidates.dice.forest if travel.to == FOREST else bool(travel.terrain)
        )

    def _arcs(self, node: Node) -> Iterator[Arc]:
        candidates, home = self._candidates, self._candidates.home
        if node.place == home:
            stay = Travel(Move.PASS, home)
            yield Arc(node, stay, None, Node(node.stage, home, rested=not node.rested))
            if candidates.goal.dragon and candidates.is_complete(node.stage):
                yield Arc(node, stay, None, Node(node.stage, home, last=True))
        for travel in candidates.travels(node.stage, node.place):
            arrived = PlanStage(node.stage.found, node.stage.teleports - travel.plays_card)
            place = home if travel.to == FOREST else travel.to
            for search in (None, *candidates.tries(arrived, travel.to)):
                stage = candidates.after(arrived, search) if search else arrived
                ends = candidates.goal.end in (place, travel.to) and candidates.is_complete(stage)
                if ends:
                    yield Arc(node, travel, search, Node(stage, place, last=True))
                if candidates.goal.dragon or not ends:
                    yield Arc(node, travel, search, Node(stage, place))

    def _outcomes(self, arc: Arc, means: Means, safe: Markers) -> list[Means]:
        """Markers that are not followed count as whatever suits the warrior."""
        lifeless = len(safe or ())
        most = self._most_vigour - (0 if safe is None else len(TERRAINS) - lifeless)
        if arc.travel.move is Move.PASS:
            healing = PER_LIFE * self._candidates.dice.healing * arc.end.rested
            return [means._replace(vigour=min(means.vigour + healing, most))]
        if arc.start.place != self._candidates.home:
            return self._arrivals(arc, means, lifeless, most)
        return [
            arrival
            for packed in _packings(means.store, self._candidates.most_stored)
            for arrival in self._arrivals(arc, Means(*packed, *means[2:]), lifeless, most)
        ]

    def _arrivals(self, arc: Arc, means: Means, lifeless: int, most: int) -> list[Means]:
        """`lifeless` and `most` are the vigour of a warrior with no life, and with all of it."""
        travel, dice = arc.travel, self._candidates.dice
        rings, store, gold, vigour = means
        rings, vigour = rings - travel.rings, vigour - self._wound(travel)
        needs, spent, fit = (arc.search.rings, arc.search.spent, FIT) if arc.search else _NO_SEARCH
        if rings < needs or vigour - lifeless < fit:
            return []
        rings -= spent
        if arc.end.place == self._candidates.home:
            gift = rules.FOREST_RINGS if travel.to == FOREST else rules.MAGICIAN_RINGS
            if not arc.end.last and self._candidates.holds_formula(arc.end.stage):
                # Only a warrior who is fit whatever the potions and markers must lose an attempt.
                unfit = most - PER_LIFE * rules.MAX_LIFE + FIT - PER_LIFE
                vigour = max(vigour - PER_LIFE * rules.DRAGON_WOUND, min(vigour, unfit))
            return [Means(0, rings + store + gift, gold, vigour)]
        if travel.to not in VILLAGES:
            return [Means(rings, store, gold, vigour)]
        gold = min(gold + dice.gold, self._candidates.most_gold)
        room = min(-((vigour - most) // PER_LIFE), rules.MAX_LIFE - 1)
        return [
            Means(rings + more, store, gold - cost, min(vigour + PER_LIFE * life, most))
            for more, life, cost in _baskets(rules.MAX_RINGS - rings, room)
            if cost <= gold
        ]


@cache
def _packings(rings: int, most_stored: int) -> list[tuple[int, int]]:
    most = min(rings, rules.MAX_RINGS)
    least = min(max(rings - most_stored, 0), most)
    return [(hand, min(rings - hand, most_stored)) for hand in range(least, most + 1)]


@cache
def _baskets(ring_room: int, life_room: int) -> list[tuple[int, int, int]]:
    """The most rings and life for each sum of gold."""

    def amounts(room: int) -> list[int]:
        return [n for n in range(room + 1) if n == room or rules.price(n) < rules.price(n + 1)]

    return [
        (rings, life, rules.price(rings) + rules.price(life))
        for rings in amounts(ring_room)
        for life in amounts(life_room)
    ]
