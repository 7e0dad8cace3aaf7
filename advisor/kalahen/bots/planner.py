"""The bot that follows `advisor plan`, and plans again when it is derailed."""

from collections.abc import Sequence

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.bots.follower import Follower
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.engine.view import View
from advisor.kalahen.itinerary.planning import find_plan
from advisor.kalahen.position import Decision, Foe, Position
from advisor.reading.errors import NoSolution

_WORK = 0.3
"""CP-SAT's deterministic seconds for one plan, so that a seed gives one game on any machine."""
_MOVES_BEFORE_RETRYING = 4


class PlannerBot:
    """Plays greedily where no plan applies: set-up, defence, the rest of a derailed turn."""

    def __init__(self) -> None:
        self._greedy = GreedyBot()
        self._follower: Follower | None = None
        self._patience = 0

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        position = view.position()
        action = self._follow(position, actions)
        if action is None and position.pending.decision is Decision.MOVE:
            self._plan(position)
            action = self._follow(position, actions)
        return action or self._greedy.decide(position, actions)

    def _follow(self, position: Position, actions: Sequence[Action]) -> Action | None:
        pending = position.pending
        if self._follower is None or pending.guest or pending.foe is Foe.ATTACKER:
            return None
        action = self._follower.next_action(position, actions)
        if action is None or _is_fatal(action, position):
            self._follower = None
            return None
        return action

    def _plan(self, position: Position) -> None:
        self._patience -= 1
        if self._patience < 0:
            try:
                self._follower = Follower(find_plan(position, work=_WORK))
            except NoSolution:
                self._patience = _MOVES_BEFORE_RETRYING


def _is_fatal(action: Action, position: Position) -> bool:
    """Rivals flip the markers, so a road that the plan thought safe may now take the last life."""
    road = isinstance(action, act.Walk) and position.board.exits[position.at].get(action.to)
    return bool(road and road.terrain in position.dangerous and position.life <= rules.TOLL)
