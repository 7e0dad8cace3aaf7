"""The bot that plays exactly what `advise` says."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from advisor.kalahen.actions import Action, Attack
from advisor.kalahen.board import Board
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.deck import Deck
from advisor.kalahen.engine.view import View
from advisor.kalahen.places import Place
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.strategy.advice import advise, part_of
from advisor.kalahen.strategy.errands import errand_tables
from advisor.kalahen.strategy.fights import DUELLISTS
from advisor.trials.experiment import Progress

PARTS = {
    "rings": (Decision.RINGS, Decision.PACK, Decision.SHOP, Decision.FIGHT, Decision.SPELL),
    "route": (Decision.MOVE, Decision.SEARCH),
    "cards": (Decision.CARD,),
    "rivals": (Decision.STEAL, Decision.TRAP, Decision.INVITE, Decision.JOIN),
}
"""The decisions that make up each part of the advice. All of a duel belongs to the last."""


class AdvisorBot:
    """`without` names a part to leave to the greedy bot, to measure what that part earns."""

    def __init__(self, without: str | None = None, *, exactly: bool = True) -> None:
        self._without, self._exactly = without, exactly
        self._greedy = GreedyBot()

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        position = view.position()
        if self._without == _part(position):
            return self._greedy.choose(view, actions)
        if self._without == "rivals":
            peaceful = [action for action in actions if not isinstance(action, Attack)]
            if len(peaceful) < len(actions):
                if isinstance(choice := self._greedy.choose(view, actions), Attack):
                    return choice
                actions = peaceful
            position = _alone(position)
        advice = advise(position, variant=view.variant, actions=actions, exactly=self._exactly)
        return advice.options[0].action


def _part(position: Position) -> str:
    if position.pending.foe in DUELLISTS:
        return "rivals"
    return next((part for part, asked in PARTS.items() if position.pending.decision in asked), "")


def _alone(position: Position) -> Position:
    shown = [card for rival in position.rivals for card in rival.cards + rival.stored_cards]
    pending = position.pending._replace(rival=None, guest=False)
    return replace(position, rivals=(), gone=(*position.gone, *shown), pending=pending)


def prepare(
    board: Board, deck: Deck, rules: HouseRules, castles: Iterable[Place], progress: Progress | None
) -> None:
    """Build the tables once, so that a tournament's workers only have to read them."""
    castles = list(castles)
    for number, castle in enumerate(castles):
        errand_tables(board, castle, rules.bonus_order, part_of(progress, number, len(castles)))
