"""The moves that could be part of a plan no dearer than a ceiling, turn by turn.

CP-SAT chooses among these. A move is left out only when the bounds show that every plan through it
costs more than the ceiling, or when a turn is too crowded; `floor` records the least such cost.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import inf
from operator import ge
from typing import NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.itinerary.bounds import FIT, Means, most_vigour, starting_means
from advisor.kalahen.itinerary.candidates import Candidates, FinalStock, PlanStage, Travel, Try
from advisor.kalahen.itinerary.costs import Costs
from advisor.kalahen.itinerary.plan import FirstMove, Move
from advisor.kalahen.itinerary.setback_costs import PER_LIFE, frailty_at
from advisor.kalahen.rules.places import FOREST, TERRAINS, VILLAGES, Place, Terrain

_WORK_PER_TRIAL = 5e-6  # About what weighing one move takes, in CP-SAT's units of work.
_NO_SEARCH = 0, 0, PER_LIFE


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


class Layer(NamedTuple):
    """What may happen on one turn."""

    arcs: list[Arc]
    endings: list[tuple[Node, FinalStock]]


@dataclass(slots=True)
class _Label:
    """One way to reach a node in the easier game.

    `least` bounds the cost of any plan through it. `ahead` is what the cheapest such plan in the
    graph costs, beyond the risk taken so far.
    """

    least: float
    risk: float
    means: Means
    ahead: float = inf
    onward: "tuple[Arc, _Label | FinalStock] | None" = None
    stand_in: "_Label | None" = None
    """The label that is followed in place of this one, being as good in every respect."""

    def matches(self, other: "_Label") -> bool:
        return self.risk <= other.risk and all(map(ge, self.means, other.means))


_Markers = frozenset[Terrain] | None
"""The terrains that are safe, when they are followed."""
_Spot = tuple[Node, _Markers]
_Labels = dict[_Spot, list[_Label]]
_Edge = tuple[_Label, Arc, _Label | FinalStock]


class Reach(NamedTuple):
    """How far a graph looks: the dearest plan, and the most ways followed on each turn.

    Following the `markers` too is slower, but leaves CP-SAT far fewer false trails on a long plan.
    With no ceiling, it dives for one good plan: each that it finds becomes the ceiling. With a
    `first` move, it holds only the plans that begin so.
    """

    ceiling: float
    width: int
    markers: bool = False
    first: FirstMove | None = None


class MoveGraph:
    """Found by playing the easier game forwards.

    `least` is the cost of its best plan in the easier game, and `crowded` says that the width
    was not enough.
    """

    def __init__(
        self, candidates: Candidates, costs: Costs, reach: Reach, spend: Callable[[float], None]
    ) -> None:
        self.floor, self.crowded, self._trials = inf, False, 0
        self._candidates, self._costs, self._ceiling = candidates, costs, reach.ceiling
        self._dives, self._first = reach.ceiling == inf, reach.first
        self._most_vigour = most_vigour(candidates)
        self._turns: list[list[_Edge]] = []
        self._start = _Label(0, 0, starting_means(candidates))
        safe = frozenset(TERRAINS) - candidates.position.dangerous if reach.markers else None
        labels = {(Node(*candidates.start_spot), safe): [self._start]}
        while labels and len(self._turns) < costs.most_turns:
            spend(_WORK_PER_TRIAL * self._trials)
            self._trials = 0
            labels = self._thinned(self._advance(labels), reach.width)
        self._priced = self._price_edges()
        self.least = self._start.ahead

    def best_route(self) -> list[Layer]:
        """The moves of the easier game's best plan. Its kits may not fit, so all are offered."""
        layers: list[Layer] = []
        label = self._start
        while label.onward:
            arc, target = label.onward
            arcs = [
                other
                for other in self._arcs(arc.start)
                if (other.travel[:2], other.end) == (arc.travel[:2], arc.end)
            ]
            if isinstance(target, FinalStock):
                endings = self._candidates.endings(arc.end.stage)
                return [*layers, Layer(arcs, [(arc.end, ending) for ending in endings])]
            layers.append(Layer(arcs, []))
            label = target.stand_in or target
        return []

    def within(self, ceiling: float) -> tuple[list[Layer], float]:
        """The turns of the plans that may cost no more, and the least cost of any other plan."""
        layers, floor = [], self.floor
        for edges in self._priced:
            kept = [(arc, ending) for (arc, ending), cost in edges.items() if cost <= ceiling]
            floor = min([floor, *(cost for cost in edges.values() if cost > ceiling)])
            if kept:
                endings = dict.fromkeys((arc.end, ending) for arc, ending in kept if ending)
                layers.append(Layer(list(dict.fromkeys(arc for arc, _ in kept)), list(endings)))
        return layers, floor

    def _advance(self, labels: _Labels) -> dict[_Spot, dict[Means, _Label]]:
        edges: list[_Edge] = []
        self._turns.append(edges)
        turn = len(self._turns)
        reached: dict[_Spot, dict[Means, _Label]] = defaultdict(dict)
        for (node, before), ways in labels.items():
            for arc, way in product(self._arcs(node), ways):
                if turn == 1 and not self._may_open(arc):
                    continue
                end, risk, terrain = arc.end, way.risk + self._risk(arc, way), arc.travel.terrain
                safe = before ^ {terrain} if terrain and before is not None else before
                if arc.travel.monster and way.means.vigour - len(before or ()) < FIT:
                    continue
                for means in self._outcomes(arc, way.means, safe):
                    if end.last:
                        endings = self._endings(end, turn, risk, means, len(safe or ()))
                        edges += [(way, arc, ending) for ending in endings]
                    elif self._admits(least := self._costs.least(turn, risk, *end[:3], means)):
                        label = reached[end, safe].setdefault(means, _Label(least, risk, means))
                        label.least, label.risk = min(label.least, least), min(label.risk, risk)
                        edges.append((way, arc, label))
        return reached

    def _may_open(self, arc: Arc) -> bool:
        if arc.passes and self._candidates.position.pending.acted:
            return False
        otherwise = arc.travel.plays_card or (arc.travel.move is Move.PASS and not arc.passes)
        return self._first in (None, FirstMove(arc.travel.move, arc.travel.to, otherwise))

    def _risk(self, arc: Arc, way: _Label) -> float:
        if not self._candidates.priced:
            return arc.risk
        vigour = way.means.vigour - self._wound(arc.travel)
        searching = frailty_at(arc.search.frailty, vigour) if arc.search else 0
        return arc.risk + frailty_at(arc.travel.frailty, vigour) + searching

    def _wound(self, travel: Travel) -> int:
        return (
            PER_LIFE * self._candidates.dice.forest if travel.to == FOREST else bool(travel.terrain)
        )

    def _admits(self, cost: float) -> bool:
        self._trials += 1
        if cost > self._ceiling:
            self.floor = min(self.floor, cost)
        return cost <= self._ceiling and cost < inf

    def _endings(
        self, node: Node, turn: int, risk: float, means: Means, safe: int
    ) -> Iterator[FinalStock]:
        for ending in self._candidates.endings(node.stage):
            affords = ending.rings <= means.store and PER_LIFE * ending.life <= means.vigour - safe
            if affords and self._admits(cost := self._costs.of(turn, risk + ending.risk)):
                if self._dives:
                    self._ceiling = cost
                yield ending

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

    def _outcomes(self, arc: Arc, means: Means, safe: _Markers) -> list[Means]:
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

    def _thinned(self, reached: dict[_Spot, dict[Means, _Label]], width: int) -> _Labels:
        """A way that another matches opens no new move, so it is not followed."""
        ranked = [(node, label) for node, labels in reached.items() for label in labels.values()]
        ranked.sort(key=lambda pair: (pair[1].least, pair[1].risk, -sum(pair[1].means)))
        kept: _Labels = defaultdict(list)
        for node, label in ranked:
            label.stand_in = next((k for k in kept.get(node, ()) if k.matches(label)), None)
            if not label.stand_in:
                if not width:
                    self.floor, self.crowded = min(self.floor, label.least), True
                    break
                kept[node].append(label)
                width -= 1
        return kept

    def _price_edges(self) -> list[dict[tuple[Arc, FinalStock | None], float]]:
        """For each turn, the cost of the cheapest plan through each arc and ending."""
        priced = []
        for turn in range(len(self._turns), 0, -1):
            through: dict[tuple[Arc, FinalStock | None], float] = {}
            for way, arc, target in self._turns[turn - 1]:
                if isinstance(target, FinalStock):
                    ending, ahead = target, self._costs.of(turn, target.risk)
                else:
                    ending, ahead = None, (target.stand_in or target).ahead
                if ahead < inf:
                    ahead += self._costs.of(0, self._risk(arc, way))
                    if ahead < way.ahead:
                        way.ahead, way.onward = ahead, (arc, target)
                    cost = self._costs.of(0, way.risk) + ahead
                    through[arc, ending] = min(cost, through.get((arc, ending), inf))
            priced.append(through)
        return priced[::-1]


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
