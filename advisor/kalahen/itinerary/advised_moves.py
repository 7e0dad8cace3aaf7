"""What the advice makes of each first move, to set beside a route's."""

from typing import NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen.actions import Action
from advisor.kalahen.advice.action_values import after_aside
from advisor.kalahen.advice.ranking import Advice, Option, advise
from advisor.kalahen.itinerary.plan import FirstMove, Move
from advisor.kalahen.position import Position

_ASIDES = act.Pack | act.Drink | act.Discard
_MOST_ASIDES = 3


class AdvisedMoves(NamedTuple):
    """`moves` has the best option for each first move, best first; it is empty at a turn's end.

    The best of the `advice` is one of them, or an attack, or ending the turn.
    """

    advice: Advice
    moves: dict[FirstMove, Option]

    def option(self, move: FirstMove) -> Option:
        """For a move that is not on offer yet, the best way to go on without attacking."""
        peaceful = (o for o in self.advice.options if not isinstance(o.action, act.Attack))
        return self.moves.get(move) or next(peaceful)

    def loss(self, move: FirstMove) -> float:
        return self.advice.loss(self.option(move))


def advised_moves(position: Position) -> AdvisedMoves:
    """A repacking or a potion that the advice would begin with is looked through."""
    advice = latest = advise(position)
    options = list(advice.options)
    for _ in range(_MOST_ASIDES):
        if isinstance(latest.options[0].action, _ASIDES):
            latest = advise(after_aside(latest.position, latest.options[0].action))
            options += latest.options
    options = sorted((o for o in options if not isinstance(o.action, _ASIDES)), key=advice.loss)
    moves: dict[FirstMove, Option] = {}
    for option in options:
        if move := first_move(option.action, position):
            moves.setdefault(move, option)
    return AdvisedMoves(advice._replace(options=options), moves)


def first_move(action: Action, position: Position) -> FirstMove | None:
    match action:
        case act.Walk(to):
            return FirstMove(Move.ROAD, to)
        case act.Teleport(to, rings):
            return FirstMove(Move.TELEPORT, to, otherwise=not rings.size)
        case act.Levitate(to, _):
            return FirstMove(Move.LEVITATE, to)
        case act.Pass() | act.FaceDragon():
            return FirstMove(Move.PASS, position.at, isinstance(action, act.FaceDragon))
    return None
