"""The bot that plays what `advise` says, except that it ends a standoff."""

from collections.abc import Sequence
from dataclasses import replace

from advisor.kalahen.actions import Action, Attack, Discard, Drink, Pack, Pass
from advisor.kalahen.advice.action_values import choose
from advisor.kalahen.advice.evaluator import Evaluator, aim_of
from advisor.kalahen.advice.evaluators import (
    compiled_evaluator,
    judge_for,
    looking_ahead,
    network_valuer,
)
from advisor.kalahen.advice.network import Network
from advisor.kalahen.advice.weights import network_for
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.engine.variant import Variant
from advisor.kalahen.engine.view import View
from advisor.kalahen.position import DUELLISTS, Decision, Position

PARTS = {
    "rings": (Decision.RINGS, Decision.PACK, Decision.SHOP, Decision.FIGHT, Decision.SPELL),
    "route": (Decision.MOVE, Decision.SEARCH),
    "cards": (Decision.CARD,),
    "rivals": (Decision.STEAL, Decision.TRAP, Decision.INVITE, Decision.JOIN),
}
"""The decisions that make up each part of the advice. All of a duel belongs to the last."""


class AdvisorBot:
    """`without` names a part to leave to the greedy bot, to measure what that part earns.

    A `compiled` bot is slow to start and quick from then on. By default it uses the box's network.
    Compiled, or given a network, it counts turns too roughly in a race to press on when far ahead.
    """

    def __init__(
        self, without: str | None = None, *, compiled: bool = False, network: Network | None = None
    ) -> None:
        self._without, self._compiled, self._network = without, compiled, network
        self._as_advised = not compiled and network is None
        self._greedy = GreedyBot()
        self._passed_in: dict[str, Position] = {}

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        position = view.position()
        # A whole round changed nothing: each player is waiting for another to flip a marker.
        if position.rivals and self._passed_in.get(position.castle) == position:
            moves = [a for a in actions if not isinstance(a, Pass | Pack | Drink | Discard)]
            actions = moves or actions
        action = self._best(view, position, actions)
        if isinstance(action, Pass):
            self._passed_in[position.castle] = position
        return action

    def _best(self, view: View, position: Position, actions: Sequence[Action]) -> Action:
        if self._without and self._without == _part(position):
            return self._greedy.choose(view, actions)
        if self._without == "rivals":
            peaceful = [action for action in actions if not isinstance(action, Attack)]
            if len(peaceful) < len(actions):
                if isinstance(choice := self._greedy.choose(view, actions), Attack):
                    return choice
                actions = peaceful
            position = _alone(position)
        return choose(self._evaluator(position, view.variant), position, actions)

    def _evaluator(self, position: Position, variant: Variant) -> Evaluator:
        racing_move = bool(position.rivals) and position.pending.decision is Decision.MOVE
        if (variant.listed_chests and not self._network) or (racing_move and self._as_advised):
            return judge_for(position, aim_of(position), variant).evaluator
        self._network = self._network or network_for(position.board, position.deck)
        if self._compiled:
            return compiled_evaluator(self._network, variant)
        return looking_ahead(network_valuer(position, self._network), variant)


def _part(position: Position) -> str:
    if position.pending.foe in DUELLISTS:
        return "rivals"
    return next((part for part, asked in PARTS.items() if position.pending.decision in asked), "")


def _alone(position: Position) -> Position:
    shown = [card for rival in position.rivals for card in rival.cards + rival.stored_cards]
    pending = position.pending._replace(rival=None, duelled=None, guest=False)
    return replace(position, rivals=(), gone=(*position.gone, *shown), pending=pending)
