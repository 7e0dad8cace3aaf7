"""Every position that can arise in a quest, with its actions and their outcomes, as arrays."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.drachen.position import BEREAVED, MOVED, NEW_TURN, VISITS, Action, Position, Quest
from advisor.drachen.turns import Cost, Turns
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

MAX_POSITIONS = 400_000
FINISHED, START = 0, 1


class Stage(NamedTuple):
    """The positions at one point of a turn, with their part of the graph, numbered afresh."""

    positions: Indices
    actions: Indices
    firsts: Indices
    action: Indices
    to: Indices
    chance: Floats


class Graph:
    """Positions, their actions and the actions' outcomes, each numbered in order."""

    def __init__(self, quest: Quest) -> None:
        _check_size(quest)
        turns, start = Turns(quest), quest.start
        numbers = {start: START}
        self.positions = [start._replace(done=VISITS), start]
        self.actions, owners = [Action("stop")], [FINISHED]
        rows = [(0, FINISHED, 1.0, *Cost())]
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
            return FINISHED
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

    def stages(self) -> Iterator[Stage]:
        """From the end of a turn back to its start, so that one pass looks a whole turn ahead."""
        moments = np.array([_moment(position) for position in self.positions])
        for moment in np.unique(moments):
            inside = moments == moment
            (positions,), (actions,) = np.nonzero(inside), np.nonzero(inside[self.owner])
            outcomes = inside[self.owner[self.action]]
            firsts = np.searchsorted(self.owner[actions], positions)
            action = np.searchsorted(actions, self.action[outcomes])
            yield Stage(
                positions, actions, firsts, action, self.to[outcomes], self.chance[outcomes]
            )

    def sure_steps(self, position: int) -> dict[int, int]:
        """Where each of a position's actions leads, if it needs no die and the turn goes on."""
        steps = {}
        for action in range(*np.searchsorted(self.owner, [position, position + 1])):
            to, *others = self.to[slice(*np.searchsorted(self.action, [action, action + 1]))]
            if not others and self.positions[to].steps not in (NEW_TURN, BEREAVED):
                steps[action] = int(to)
        return steps

    def by_action(self, of_outcomes: NDArray[np.floating] | NDArray[np.bool_]) -> Floats:
        """Each action's mean of something known for every outcome."""
        return np.asarray(np.bincount(self.action, self.chance * of_outcomes), np.float64)

    def finishable(self, barred: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """The positions from which some play is sure to finish, without the barred actions."""
        finishable = np.ones(len(self.positions), bool)
        while True:
            safe = ~barred & (self.by_action(~finishable[self.to]) == 0)
            reached, count = np.arange(len(finishable)) == FINISHED, 0
            while count < (count := int(reached.sum())):
                reached[self.owner[safe & (self.by_action(reached[self.to]) > 0)]] = True
            if (reached == finishable).all():
                return finishable
            finishable = reached


def _moment(at: Position) -> float:
    if at.steps == MOVED:
        return MOVED + bool(at.offered)
    return np.inf if at.steps == NEW_TURN else at.steps


def _check_size(quest: Quest) -> None:
    board, hero = quest.board, quest.hero
    purses = (
        1 + max(hero.gold, hero.starting_gold)
        if board.island or "herbalist" in board.tiles.values()
        else 1
    )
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
