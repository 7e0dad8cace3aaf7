"""The phases that a running game reaches, at which the look-ahead asks its valuer.

Training learns the values of these, and the tests hold the look-ahead to them.
"""

from collections.abc import Iterator
from typing import NamedTuple

from advisor.kalahen.advice.knowledge import (
    ARRIVED,
    DONE,
    DRAGON,
    OPENING,
    OVER,
    ROBBED,
    ROBBING,
    START,
    Situation,
)
from advisor.kalahen.advice.position_encoding import rival_number, situation_of
from advisor.kalahen.advice.rivals_ahead import duel_wound
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.turns import targets
from advisor.kalahen.engine.view import View
from advisor.kalahen.position import Decision, Foe, Position
from advisor.kalahen.rules.places import FOREST

_ARRIVAL_DICE = (Luck.GOLD, Luck.EVENT)


class PhaseReached(NamedTuple):
    """What one seat knew, before any chest or hand that was just shown to it."""

    seat: int
    position: Position
    me: Situation


class PhaseWatcher:
    """Call `reached` after every step of the game."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._views = [game.view(seat) for seat in range(len(game.state.warriors))]
        self._remember()

    def reached(self) -> list[PhaseReached]:
        state = self._game.state
        decision, actor, turn, turns, chance = self._before
        phases: list[PhaseReached] = []
        if (state.turns != turns or state.ending) and turns and self._game.winner is None:
            phases += self._living(turn, OVER)
        if state.chance:
            if state.chance.luck in _ARRIVAL_DICE:
                phases += self._living(state.actor, ARRIVED)
        elif not state.ending and not state.newcomers:
            asked_anew = (state.pending.decision, state.actor) != (decision, actor)
            if asked_anew or chance or state.turns != turns:
                phases += self._at_decision()
        self._remember()
        return phases

    def _remember(self) -> None:
        state = self._game.state
        self._before = state.pending.decision, state.actor, state.turn, state.turns, state.chance
        self._memories = [(warrior.chests, warrior.knows) for warrior in state.warriors]

    def _at_decision(self) -> Iterator[PhaseReached]:
        state = self._game.state
        pending, seat = state.pending, state.actor
        decision, warrior = pending.decision, state.warriors[seat]
        if decision is Decision.MOVE:
            # The look-ahead stops at the start of a turn only for a repacking or after a duel.
            if warrior.at == warrior.castle or state.duelled:
                yield from self._living(seat, START)
        elif decision is Decision.CARD:
            yield self._unseen(seat, OPENING)
        elif decision is Decision.STAKE or (
            decision is Decision.RINGS and warrior.at == warrior.castle
        ):
            yield from self._living(seat, ARRIVED)
        elif decision is Decision.FIGHT and pending.foe is Foe.DRAGON:
            yield from self._living(seat, DRAGON)
        elif (decision is Decision.RINGS and warrior.at == FOREST) or (
            decision is Decision.END and targets(state, warrior)
        ):
            yield from self._living(seat, DONE)
        elif decision is Decision.STEAL:
            yield self._unseen(seat, ROBBING)
            yield from self._robbed(state.seat_of(pending.rival), warrior.castle)

    def _living(self, seat: int, phase: int) -> Iterator[PhaseReached]:
        if self._game.state.warriors[seat].life:
            position = self._views[seat].position()
            yield PhaseReached(seat, position, situation_of(position, phase))

    def _unseen(self, seat: int, phase: int) -> PhaseReached:
        state = self._game.state.copy()
        state.warriors[seat].chests, state.warriors[seat].knows = self._memories[seat]
        position = View(state, seat, self._views[seat].random).position()
        return PhaseReached(seat, position, situation_of(position, phase))

    def _robbed(self, seat: int, winner: str) -> Iterator[PhaseReached]:
        state, position = self._game.state, self._views[seat].position()
        attacker = seat == state.turn
        me = situation_of(position, ROBBED).but(
            life=position.life - duel_wound(attacker),
            spared=rival_number(position, winner),
            duelled=True,
            before_move=attacker and state.before_move,
        )
        if me.life > 0:
            yield PhaseReached(seat, position, me)
