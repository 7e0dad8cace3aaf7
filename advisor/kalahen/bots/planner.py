"""The bot that follows `advisor plan`, and asks again where the plan says to."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from advisor.kalahen import actions as act
from advisor.kalahen.actions import Action
from advisor.kalahen.bots.advised import AdvisorBot
from advisor.kalahen.bots.follower import Follower
from advisor.kalahen.engine.view import View
from advisor.kalahen.itinerary.cp_sat import Budget
from advisor.kalahen.itinerary.route import DEFAULT_WORK, find_route, is_setting_up, starting_rings
from advisor.kalahen.position import DUELLISTS, Decision, Position, Trap
from advisor.kalahen.rules.cards import ONE_EACH, Card
from advisor.reading.errors import NoSolution

_OFF_THE_PLAN = (Decision.CASTLE, Decision.TRAP, Decision.JOIN, Decision.STEAL)


class PlannerBot:
    """Moves, purchases and colours come from the plan. The advice picks cards and fights duels.

    `tally` counts its plans by their cause, and the moves for which no plan existed.
    """

    def __init__(self) -> None:
        self._advisor = AdvisorBot()
        self._follower: Follower | None = None
        self._traps: tuple[Trap, ...] = ()
        self._duelled = False
        self._lasting: set[Card] = set()
        self.tally: Counter[str] = Counter()

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        position = view.position()
        pending = position.pending
        if is_setting_up(position):
            with suppress(NoSolution):
                return act.TakeRings(starting_rings(position, Budget(None, DEFAULT_WORK)))
        in_duel = pending.foe in DUELLISTS
        # A warrior too weak to fight is robbed without being asked anything.
        robbed = not self._lasting <= set(position.owned)
        self._lasting = {card for card in position.owned if card.series or card in ONE_EACH}
        self._duelled |= in_duel or robbed or pending.guest
        if in_duel or pending.guest or pending.decision in _OFF_THE_PLAN:
            return self._advisor.choose(view, actions)
        if any(isinstance(action, act.Attack) for action in actions):
            advised = self._advisor.choose(view, actions)
            if isinstance(advised, act.Attack):
                return advised
        return self._planned(position, actions) or self._advisor.choose(view, actions)

    def _planned(self, position: Position, actions: Sequence[Action]) -> Action | None:
        moving, follower = position.pending.decision is Decision.MOVE, self._follower
        upset = moving and (self._duelled or position.traps != self._traps)
        action = follower.next_action(position, actions) if follower and not upset else None
        if action or not moving:
            return action
        self._follower, self._traps, self._duelled = None, position.traps, False
        try:
            self._follower = Follower(find_route(position).plan)
        except NoSolution:
            self.tally["no plan"] += 1
            return None
        self.tally[self._cause(follower)] += 1
        return self._follower.next_action(position, actions)

    def _cause(self, last: Follower | None) -> str:
        if not self.tally:
            return "first"
        return "as told" if last and last.finished else "derailed"
