"""The moves that could be part of a plan no dearer than a ceiling, turn by turn.

CP-SAT chooses among these. A move is left out only when the bounds show that every plan through it
costs more than the ceiling, or when a turn is too crowded; `floor` records the least such cost.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from math import inf
from typing import NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.itinerary.bounds import FIT, PER_LIFE, Means, most_vigour, starting_means
from advisor.kalahen.itinerary.costs import Costs
from advisor.kalahen.itinerary.options import Ending, Options, Stage, Travel, Try
from advisor.kalahen.itinerary.plan import Move
from advisor.kalahen.places import FOREST, VILLAGES, Place


class Node(NamedTuple):
    """Where a turn leaves the warrior. `last` marks the end of the plan."""

    stage: Stage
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
    def risk(self) -> float:
        return self.travel.risk + (self.search.risk if self.search else 0)


class Layer(NamedTuple):
    """What may happen on one turn."""

    arcs: list[Arc]
    endings: list[tuple[Node, Ending]]


class _Label(NamedTuple):
    """One way to reach a node in the easier game, and the least that a plan through it costs."""

    least: float
    risk: float
    means: Means


class Network:
    """Found by playing the easier game forwards; `width` limits the ways followed on each turn."""

    def __init__(
        self,
        options: Options,
        costs: Costs,
        ceiling: float,
        width: int,
        check_time: Callable[[], None],
    ) -> None:
        self.floor = inf
        self.layers: list[Layer] = []
        self._options, self._costs, self._ceiling = options, costs, ceiling
        self._most_vigour = most_vigour(options)
        labels = {start_of(options): [_Label(0, 0, starting_means(options))]}
        while labels and len(self.layers) < costs.most_turns:
            check_time()
            labels = self._thinned(self._advance(labels), width)
        self._drop_dead_ends()

    def _advance(self, labels: dict[Node, list[_Label]]) -> dict[Node, dict[Means, _Label]]:
        turn = len(self.layers) + 1
        arcs: dict[Arc, None] = {}
        endings: dict[tuple[Node, Ending], None] = {}
        reached: dict[Node, dict[Means, _Label]] = defaultdict(dict)
        for node, ways in labels.items():
            for arc in self._arcs(node):
                end, arc_risk = arc.end, arc.risk
                for way in ways:
                    risk = way.risk + arc_risk
                    for means in self._outcomes(arc, way.means):
                        if end.last:
                            for ending in self._endings(end, turn, risk, means):
                                arcs[arc] = endings[end, ending] = None
                            continue
                        least = self._costs.least(turn, risk, *end[:3], means)
                        if self._admits(least):
                            arcs[arc] = None
                            label = _Label(least, risk, means)
                            reached[end][means] = min(label, reached[end].get(means, label))
        self.layers.append(Layer(list(arcs), list(endings)))
        return reached

    def _admits(self, cost: float) -> bool:
        if cost > self._ceiling:
            self.floor = min(self.floor, cost)
        return cost <= self._ceiling and cost < inf

    def _endings(self, node: Node, turn: int, risk: float, means: Means) -> Iterator[Ending]:
        for ending in self._options.endings(node.stage):
            affords = ending.rings <= means.store and PER_LIFE * ending.life <= means.vigour
            if affords and self._admits(self._costs.of(turn, risk + ending.risk)):
                yield ending

    def _arcs(self, node: Node) -> Iterator[Arc]:
        options, home = self._options, self._options.home
        if node.place == home:
            stay = Travel(Move.PASS, home)
            yield Arc(node, stay, None, Node(node.stage, home, rested=not node.rested))
            if options.goal.dragon and options.is_complete(node.stage):
                yield Arc(node, stay, None, Node(node.stage, home, last=True))
        for travel in options.travels(node.stage, node.place):
            arrived = Stage(node.stage.found, node.stage.teleports - travel.plays_card)
            place = home if travel.to == FOREST else travel.to
            for search in (None, *options.tries(arrived, travel.to)):
                stage = options.after(arrived, search) if search else arrived
                ends = options.goal.end in (place, travel.to) and options.is_complete(stage)
                if ends:
                    yield Arc(node, travel, search, Node(stage, place, last=True))
                if options.goal.dragon or not ends:
                    yield Arc(node, travel, search, Node(stage, place))

    def _outcomes(self, arc: Arc, means: Means) -> list[Means]:
        if arc.travel.move is Move.PASS:
            healing = PER_LIFE * self._options.dice.healing * arc.end.rested
            return [means._replace(vigour=min(means.vigour + healing, self._most_vigour))]
        if arc.start.place != self._options.home:
            return self._arrivals(arc, *means)
        return [
            arrival
            for rings, store in _packings(means.store, self._options.most_stored)
            for arrival in self._arrivals(arc, rings, store, means.gold, means.vigour)
        ]

    def _arrivals(self, arc: Arc, rings: int, store: int, gold: int, vigour: int) -> list[Means]:
        travel, dice = arc.travel, self._options.dice
        if travel.monster and vigour < FIT:
            return []
        rings -= travel.rings + (arc.search.rings if arc.search else 0)
        vigour -= PER_LIFE * dice.forest if travel.to == FOREST else bool(travel.terrain)
        if rings < 0 or vigour < (FIT if arc.search else PER_LIFE):
            return []
        if arc.end.place == self._options.home:
            gift = rules.FOREST_RINGS if travel.to == FOREST else rules.MAGICIAN_RINGS
            return [Means(0, rings + store + gift, gold, vigour)]
        if travel.to not in VILLAGES:
            return [Means(rings, store, gold, vigour)]
        gold, most = gold + dice.gold, self._most_vigour
        room = min(-((vigour - most) // PER_LIFE), rules.MAX_LIFE - 1)
        return [
            Means(rings + more, store, gold - cost, min(vigour + PER_LIFE * life, most))
            for more, life, cost in _baskets(rules.MAX_RINGS - rings, room)
            if cost <= gold
        ]

    def _thinned(
        self, reached: dict[Node, dict[Means, _Label]], width: int
    ) -> dict[Node, list[_Label]]:
        """A way that another matches in every respect opens no new move, so it is not followed."""
        ranked = sorted(
            (label.least, label.risk, -sum(label.means), node, label)
            for node, labels in reached.items()
            for label in labels.values()
        )
        kept: dict[Node, list[_Label]] = defaultdict(list)
        for least, risk, _, node, label in ranked:
            rings, store, gold, vigour = label.means
            if not any(
                other_risk <= risk and r >= rings and s >= store and g >= gold and v >= vigour
                for _, other_risk, (r, s, g, v) in kept.get(node, ())
            ):
                if not width:
                    self.floor = min(self.floor, least)
                    break
                kept[node].append(label)
                width -= 1
        return kept

    def _drop_dead_ends(self) -> None:
        alive: set[Node] = set()
        for arcs, _ in reversed(self.layers):
            arcs[:] = [arc for arc in arcs if arc.end.last or arc.end in alive]
            alive = {arc.start for arc in arcs}
        self.layers = [layer for layer in self.layers if layer.arcs]


def start_of(options: Options) -> Node:
    position = options.position
    return Node(options.start, position.at, position.rested and position.at == options.home)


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
