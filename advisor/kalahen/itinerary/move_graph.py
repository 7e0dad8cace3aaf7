"""The moves that could be part of a plan no dearer than a ceiling, turn by turn.

CP-SAT chooses among these. A move is left out only when the bounds show that every plan through it
costs more than the ceiling, or when a turn is too crowded; `floor` records the least such cost.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf
from operator import ge
from typing import NamedTuple

from advisor.kalahen.itinerary.bounds import Means, starting_means
from advisor.kalahen.itinerary.candidates import Candidates, FinalStock
from advisor.kalahen.itinerary.costs import Costs
from advisor.kalahen.itinerary.easier_game import Arc, Markers, Node
from advisor.kalahen.itinerary.plan import FirstMove, Move
from advisor.kalahen.itinerary.setback_costs import PER_LIFE
from advisor.kalahen.rules.places import TERRAINS

_WORK_PER_TRIAL = 5e-6  # About what weighing one move takes, in CP-SAT's units of work.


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


_Spot = tuple[Node, Markers]
_Labels = dict[_Spot, list[_Label]]
_Edge = tuple[_Label, Arc, float, _Label | FinalStock]
"""From a label, by an arc and its risk, to the next label or the end."""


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
                for other in self._costs.game.arcs(arc.start)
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
        game, least_of = self._costs.game, self._costs.least
        for (node, before), ways in labels.items():
            by_way = [game.landings(node, way.means, before) for way in ways]
            for arc, by_arc in zip(game.arcs(node), zip(*by_way, strict=True), strict=True):
                if turn == 1 and not self._may_open(arc):
                    continue
                end = arc.end
                for way, landings in zip(ways, by_arc, strict=True):
                    for added, safe, means, to_go in landings:
                        risk = way.risk + added
                        if end.last:
                            endings = self._endings(end, turn, risk, means, len(safe or ()))
                            edges += [(way, arc, added, ending) for ending in endings]
                        elif self._admits(least := least_of(turn, risk, end, means, to_go)):
                            label = reached[end, safe].setdefault(means, _Label(least, risk, means))
                            label.least, label.risk = min(label.least, least), min(label.risk, risk)
                            edges.append((way, arc, added, label))
        return reached

    def _may_open(self, arc: Arc) -> bool:
        if arc.passes and self._candidates.position.pending.acted:
            return False
        otherwise = arc.travel.plays_card or (arc.travel.move is Move.PASS and not arc.passes)
        return self._first in (None, FirstMove(arc.travel.move, arc.travel.to, otherwise))

    def _admits(self, cost: float) -> bool:
        self._trials += 1
        if cost <= self._ceiling:
            return cost < inf
        if cost < self.floor:
            self.floor = cost
        return False

    def _endings(
        self, node: Node, turn: int, risk: float, means: Means, safe: int
    ) -> Iterator[FinalStock]:
        for ending in self._candidates.endings(node.stage):
            affords = ending.rings <= means.store and PER_LIFE * ending.life <= means.vigour - safe
            if affords and self._admits(cost := self._costs.of(turn, risk + ending.risk)):
                if self._dives:
                    self._ceiling = cost
                yield ending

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
            for way, arc, risk, target in self._turns[turn - 1]:
                if isinstance(target, FinalStock):
                    ending, ahead = target, self._costs.of(turn, target.risk)
                else:
                    ending, ahead = None, (target.stand_in or target).ahead
                if ahead < inf:
                    ahead += self._costs.of(0, risk)
                    if ahead < way.ahead:
                        way.ahead, way.onward = ahead, (arc, target)
                    cost = self._costs.of(0, way.risk) + ahead
                    through[arc, ending] = min(cost, through.get((arc, ending), inf))
            priced.append(through)
        return priced[::-1]
