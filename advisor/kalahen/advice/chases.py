"""Moves that catch a rival who may hold a formula, which are worth looking one decision further.

The network has seldom seen such a chase, and values the attack only once it is on offer.
"""

from collections.abc import Sequence
from dataclasses import replace

from advisor.kalahen import actions as act
from advisor.kalahen.actions import Action
from advisor.kalahen.advice.knowledge import Knowledge
from advisor.kalahen.advice.threats import progress
from advisor.kalahen.engine.dealing import Deal
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.resuming import state_from
from advisor.kalahen.engine.variant import REAL_GAME
from advisor.kalahen.position import Decision, Pending, Position, Rival
from advisor.kalahen.rules import LIFE_TO_FIGHT, STARS

_MOVES = (act.Walk, act.Teleport, act.Levitate)


def chases(position: Position, knowledge: Knowledge, actions: Sequence[Action]) -> list[list[int]]:
    """The numbers of the moves that reach such a rival, grouped if only their colours differ."""
    places = {
        rival.at
        for number, rival in enumerate(position.rivals)
        if rival.castle != position.attacked and _may_hold_formula(rival, knowledge, number)
    }
    alike: dict[object, list[int]] = {}
    for number, action in enumerate(actions if places and not position.pending.duelled else ()):
        if isinstance(action, _MOVES) and action.to in places:
            fare = 0 if isinstance(action, act.Walk) else action.rings.size
            alike.setdefault((type(action), action.to, fare), []).append(number)
    return list(alike.values())


def _may_hold_formula(rival: Rival, knowledge: Knowledge, number: int) -> bool:
    carried = len(rival.cards) + rival.hidden
    if not carried or carried + len(rival.stored_cards) < len(STARS):
        return False
    _, _, backs_needed = progress(knowledge, number)
    return not backs_needed


def on_arrival(position: Position, move: Action) -> Position | None:
    """The position if the place's business is skipped; None if no attack could follow at once."""
    game = Game(state_from(position, Deal({}, {}), REAL_GAME))
    game.apply(move)
    state, me = game.state, game.state.warriors[0]
    if me.at == position.at or me.life < LIFE_TO_FIGHT or me.at not in position.board.places:
        return None
    return replace(
        position,
        at=me.at,
        life=me.life,
        rings=me.rings,
        cards=me.cards,
        rested=False,
        dangerous=state.dangerous,
        gone=state.gone,
        pending=Pending(Decision.END),
    )
