"""The quickest way to a weapon, by value iteration over every position that can arise.

Iterating from zero gives a lower bound on the best score, and playing out the policy gives its
true score. Work stops when the two agree.
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.drachen.names import label
from advisor.drachen.position import NEW_TURN, VISITS, Action, Position, Quest
from advisor.drachen.turns import Cost, Turns
from advisor.locale.messages import tr, trn
from advisor.reading.errors import BadInput, NoSolution

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

MAX_POSITIONS = 400_000
MAX_SWEEPS = 50_000
ERROR = 1e-6
"""How far the score may be from the best possible."""
_NOISE = 1e-12
_FINISHED = 0


class Solution(NamedTuple):
    """The mean cost of best play, and that play. `score` is turns, with deaths priced in."""

    cost: Cost
    score: float
    policy: dict[Position, Action]
    opening: list[Action]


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


class _Graph:
    """Positions, their actions and the actions' outcomes, each numbered in order."""

    def __init__(self, quest: Quest) -> None:
        turns, start = Turns(quest), quest.start
        numbers = {start: 1}
        self.positions = [start._replace(done=VISITS), start]
        self.actions, owners = [Action("stop")], [_FINISHED]
        rows = [(0, _FINISHED, 1.0, *Cost())]
        # The list grows as it is walked.
        for number, position in enumerate(self.positions):
            for action, outcomes in turns.choices(position) if number else ():
                for chance, to, cost in outcomes:
                    if chance:
                        index = self._number(to, numbers)
                        rows.append((len(self.actions), index, chance, *cost))
                self.actions.append(action)
                owners.append(number)
        table = np.array(rows)
        self.owner: Indices = np.array(owners)
        self.firsts: Indices = np.searchsorted(self.owner, np.arange(len(self.positions)))
        self.action, self.to = table[:, 0].astype(np.intp), table[:, 1].astype(np.intp)
        self.chance, self.spent = table[:, 2].copy(), table[:, 3:]

    def _number(self, position: Position, numbers: dict[Position, int]) -> int:
        if position.done == VISITS:
            return _FINISHED
        if position not in numbers:
            if len(self.positions) > MAX_POSITIONS:
                raise BadInput(
                    tr(
                        "this quest has too many positions; the limit is {limit:,}",
                        limit=MAX_POSITIONS,
                    )
                )
            numbers[position] = len(self.positions)
            self.positions.append(position)
        return numbers[position]

    def by_action(self, of_outcomes: NDArray[np.floating] | NDArray[np.bool_]) -> Floats:
        """Each action's mean of something known for every outcome."""
        return np.asarray(np.bincount(self.action, self.chance * of_outcomes), np.float64)

    def finishable(self) -> NDArray[np.bool_]:
        """The positions from which some play is sure to finish."""
        finishable = np.ones(len(self.positions), bool)
        while True:
            safe = self.by_action(~finishable[self.to]) == 0
            reached, count = np.arange(len(finishable)) == _FINISHED, 0
            while count < (count := int(reached.sum())):
                reached[self.owner[safe & (self.by_action(reached[self.to]) > 0)]] = True
            if (reached == finishable).all():
                return finishable
            finishable = reached


def solve(quest: Quest, death_turns: float) -> Solution:
    """The play that needs the fewest turns, each death counting as `death_turns` more."""
    if quest.missing:
        raise OutOfReach(Obstacle("missing tiles", tuple(quest.missing)))
    _check_size(quest)
    graph = _Graph(quest)
    finishable = graph.finishable()
    if not finishable[1]:
        raise OutOfReach(Obstacle("no sure way"))
    prices = np.array(Cost(turns=1, deaths=death_turns))
    costs = graph.by_action(graph.spent @ prices)
    costs[graph.by_action(~finishable[graph.to]) > 0] = np.inf
    scores = np.zeros(len(finishable))
    for _ in range(MAX_SWEEPS):
        worths = costs + graph.by_action(scores[graph.to])
        scores, before = np.where(finishable, np.minimum.reduceat(worths, graph.firsts), 0), scores
        if (scores - before).max() < ERROR / 1000:
            policy = _first_best(graph, worths, np.where(finishable, scores, np.inf))
            cost = _play_out(graph, policy)
            if cost @ prices - scores[1] < ERROR:
                plays = {p: graph.actions[n] for p, n in zip(graph.positions, policy, strict=True)}
                opening = _opening(graph, policy)
                return Solution(Cost(*cost.tolist()), float(cost @ prices), plays, opening)
    raise OutOfReach(Obstacle("too long"))


def _check_size(quest: Quest) -> None:
    board, hero = quest.board, quest.hero
    purses = 1 + hero.gold if board.island or "herbalist" in board.tiles.values() else 1
    cubes = 3 + sum(skill.cubes for skill in hero.skills.values())
    # Each of the five places that teleport has a position for each set of faces on offer.
    stands = len(board.exits) * (hero.move + 1) + 5 * 2 ** len(board.teleporter)
    size = stands * hero.full_life * purses * cubes
    if size > MAX_POSITIONS:
        raise BadInput(
            tr(
                "spaces x move x life x gold x cubes make about {size:,} positions; "
                "the limit is {limit:,}",
                size=size,
                limit=MAX_POSITIONS,
            )
        )


def _first_best(graph: _Graph, worths: Floats, scores: Floats) -> Indices:
    numbers = np.arange(len(worths))
    best = np.where(worths <= scores[graph.owner] + ERROR / 1000, numbers, len(worths))
    return np.minimum.reduceat(best, graph.firsts)


def _play_out(graph: _Graph, policy: Indices) -> Floats:
    """The mean cost of a policy."""
    owners = graph.owner[graph.action]
    taken = (policy[owners] == graph.action) & (owners != _FINISHED)
    origin, to, chance = owners[taken], graph.to[taken], graph.chance[taken]
    mass, visits = np.zeros((2, len(policy)))
    mass[1] = 1
    for _ in range(MAX_SWEEPS):
        visits += mass
        mass = np.bincount(to, mass[origin] * chance, len(policy)).astype(float)
        if mass[1:].sum() < _NOISE:
            return np.asarray((visits[origin] * chance) @ graph.spent[taken])
    raise OutOfReach(Obstacle("too long"))


def _opening(graph: _Graph, policy: Indices) -> list[Action]:
    """The first turn's actions, up to the first die."""
    actions, number = [], 1
    while True:
        actions.append(graph.actions[policy[number]])
        following = graph.to[graph.action == policy[number]]
        if len(following) > 1 or graph.positions[number := following[0]].steps == NEW_TURN:
            return actions
