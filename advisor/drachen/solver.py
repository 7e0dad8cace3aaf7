"""The quickest way to a weapon, by value iteration over every position that can arise.

Iterating from zero gives a lower bound on the best score, and playing out the policy gives its
true score. Work stops when the two agree.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.drachen.graph import FINISHED, START, Floats, Graph, Indices
from advisor.drachen.names import label
from advisor.drachen.position import MOVED, Action, Position, Quest
from advisor.drachen.rules import WEAPONS
from advisor.drachen.turns import Cost
from advisor.locale.messages import tr, trn
from advisor.maps.paths import cheapest_path, distances
from advisor.reading.errors import NoSolution

MAX_SWEEPS = 50_000
ERROR = 1e-6
"""How far the score may be from the best possible."""
_NOISE = 1e-6
"""The quests that may be left unfinished in playing a policy out, for each turn of error."""


class Solution(NamedTuple):
    """The mean cost of best play, and that play. `score` is turns, with deaths priced in."""

    cost: Cost
    score: float
    graph: Graph
    chosen: Indices

    def policy(self) -> dict[Position, Action]:
        graph = self.graph
        return {at: graph.actions[n] for at, n in zip(graph.positions, self.chosen, strict=True)}

    def opening(self) -> list[Action]:
        """The first turn's actions, up to the first die."""
        graph, end = self.graph, START
        while self.chosen[end] in (steps := graph.sure_steps(end)):
            end = steps[self.chosen[end]]

        def standing(number: int) -> tuple[Position, bool]:
            at = graph.positions[number]
            return at._replace(steps=0), at.steps == MOVED

        # Spare steps cost the policy nothing, so it may wander on its way there.
        walk = cheapest_path(
            START,
            lambda number: standing(number) == standing(end),
            lambda number: ((to, 1) for to in graph.sure_steps(number).values()),
        )
        places = [graph.positions[number].place for number in (walk or [])[1:]]
        return [*(Action("go", place) for place in places), graph.actions[self.chosen[end]]]


class Obstacle(NamedTuple):
    """Why a weapon cannot be planned for. `tiles` are those that the map lacks."""

    kind: Literal["missing tiles", "no sure way", "too long"]
    tiles: tuple[str, ...] = ()

    def text(self) -> str:
        if self.kind == "missing tiles":
            tiles = ", ".join(map(label, self.tiles))
            return trn(
                "the map does not show {tiles}",
                "the map does not show {tiles}",
                len(self.tiles),
                tiles=tiles,
            )
        if self.kind == "no sure way":
            return tr("no way to it is sure: check the ferry's fare, the desert and the links")
        return tr("it takes too many turns to solve in {limit:,} passes", limit=MAX_SWEEPS)


class OutOfReach(NoSolution):
    """A quest that has no solution."""

    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle.text())
        self.obstacle = obstacle


def solve(quest: Quest, death_turns: float) -> Solution:
    """The play that needs the fewest turns, each death counting as `death_turns` more."""
    if quest.missing:
        raise OutOfReach(Obstacle("missing tiles", tuple(quest.missing)))
    return QuestSolver(quest).solve(death_turns, {}, ERROR)


class QuestSolver:
    """Solves a quest for any places of its missing tiles, on positions that are listed once."""

    def __init__(self, quest: Quest) -> None:
        self._quest, self._graph = quest, Graph(quest)
        self._stages = list(self._graph.stages())
        graph, free = self._graph, set(quest.board.free) if quest.missing else set()
        self._placed = [
            (number, action.verb, at)
            for number, (action, owner) in enumerate(zip(graph.actions, graph.owner, strict=True))
            if action.verb in ("visit", "heal self")
            and (at := graph.positions[owner]).place in free
        ]

    def solve(self, death_turns: float, tiles: Mapping[str, str], error: float) -> Solution:
        """The best play with these `tiles` on their spaces, to within `error` turns."""
        graph, barred = self._graph, self._barred(tiles)
        finishable = graph.finishable(barred)
        if not finishable[START]:
            raise OutOfReach(Obstacle("no sure way"))
        prices = np.array(Cost(turns=1, deaths=death_turns))
        costs = graph.by_action(graph.spent @ prices)
        costs[barred | (graph.by_action(~finishable[graph.to]) > 0)] = np.inf
        # Positions that cannot finish are never entered, and stay at nothing.
        costs[~finishable[graph.owner]] = 0
        scores, staged = np.zeros(len(finishable)), [costs[one.actions] for one in self._stages]
        settled = error / 20
        for _ in range(MAX_SWEEPS):
            before = scores.copy()
            for stage, cost in zip(self._stages, staged, strict=True):
                worths = cost + np.bincount(stage.action, stage.chance * scores[stage.to])
                scores[stage.positions] = np.minimum.reduceat(worths, stage.firsts)
            scores *= finishable
            if (scores - before).max() < settled:
                policy = _first_best(graph, costs + graph.by_action(scores[graph.to]))
                spent = _play_out(graph, policy, error * _NOISE)
                if (score := float(spent @ prices)) - scores[START] < error:
                    return Solution(Cost(*spent.tolist()), score, graph, policy)
                # A long quest creeps up slowly, and playing it out after every sweep takes minutes.
                settled /= 10
        raise OutOfReach(Obstacle("too long"))

    def _barred(self, tiles: Mapping[str, str]) -> NDArray[np.bool_]:
        """The visits to spaces where the tile is not, and the paladin's cure where one is."""
        visits, barred = (
            WEAPONS[self._quest.weapon].visits,
            np.zeros(len(self._graph.actions), bool),
        )
        for number, verb, at in self._placed:
            barred[number] = tiles.get(at.place) != (visits[at.done] if verb == "visit" else None)
        return barred


def _first_best(graph: Graph, worths: Floats) -> Indices:
    numbers, least = np.arange(len(worths)), np.minimum.reduceat(worths, graph.firsts)
    best = np.where(worths <= least[graph.owner] + ERROR / 1000, numbers, len(worths))
    return np.minimum.reduceat(best, graph.firsts)


def _play_out(graph: Graph, policy: Indices, unfinished: float) -> Floats:
    """The mean cost of a policy, over the few positions that it can reach."""
    outcomes = np.searchsorted(graph.action, [policy, policy + 1])

    def following(position: int) -> list[int]:
        return list(graph.to[slice(*outcomes[:, position])].tolist())

    reached = np.array(sorted(distances(START, following)))
    taken = np.concatenate([np.arange(*outcomes[:, at]) for at in reached if at != FINISHED])
    origin = np.searchsorted(reached, graph.owner[graph.action[taken]])
    to, chance = np.searchsorted(reached, graph.to[taken]), graph.chance[taken]
    mass, visits = (reached == START).astype(float), np.zeros(len(reached))
    for _ in range(MAX_SWEEPS):
        visits += mass
        mass = np.bincount(to, mass[origin] * chance, len(reached)) * (reached != FINISHED)
        if mass.sum() < unfinished:
            return np.asarray((visits[origin] * chance) @ graph.spent[taken])
    raise OutOfReach(Obstacle("too long"))
