"""A sentence that spends rings must say which, unless there is no choice."""

from itertools import combinations

from advisor.cli.typed.line_parts import Ambiguous
from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.rules.cards import TELEPORT
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.steps import BestOf, FollowStep
from advisor.locale.messages import tr

_FARES = {act.Teleport: rules.TELEPORT_RINGS, act.Levitate: rules.LEVITATION_RINGS}


def require_colours(step: FollowStep, now: FollowedGame) -> None:
    """The short form leaves them to the advice, but a sentence may tell of rings already paid."""
    if not isinstance(step, BestOf) or step.kind in (act.Buy, act.Drink):
        return
    held = now.position.rings.colours()
    if step.kind in _FARES:
        ways = len(set(combinations(held, _FARES[step.kind])))
        ways += step.kind is act.Teleport and not step.rings and TELEPORT in now.position.cards
        if ways > 1:
            raise Ambiguous(tr("paid with what? Add the rings' colours, or the card, to the move"))
    elif now.decision:
        fitting = {
            action.rings
            for action in now.game.actions()
            if isinstance(action, step.kind)
            and not isinstance(action, act.Drink)
            and step.rings in (None, action.rings.size)
        }
        if len(fitting) > 1:
            raise Ambiguous(tr("which rings? Give their colours, or press Enter for the advice"))
