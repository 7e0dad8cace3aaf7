"""What one player may know of a game."""

from random import Random

from advisor.kalahen.engine.state import NO_CASTLE, Cards, State, Warrior, split_off
from advisor.kalahen.engine.turns import ASK_MOVE
from advisor.kalahen.engine.variant import Variant
from advisor.kalahen.position import Foe, Pending, Position, Rival
from advisor.kalahen.rules.places import Place
from advisor.kalahen.rules.rings import NO_RINGS


class View:
    """One seat's window on a running game. `random` is that seat's own source of whims."""

    __slots__ = ("_state", "random", "seat")

    def __init__(self, state: State, seat: int, random: Random) -> None:
        self._state = state
        self.seat = seat
        self.random = random

    @property
    def variant(self) -> Variant:
        return self._state.variant

    @property
    def deciding(self) -> bool:
        """Whether the game waits for this player's action."""
        state = self._state
        return state.actor == self.seat and not state.chance and not state.ending

    def position(self) -> Position:
        """All that the player knows now. Rivals are listed in their order of play.

        While another player acts, `pending` is a move. While this player's die is in the air, it
        holds what is known so far of the decision to come.
        """
        state, seat = self._state, self.seat
        me = state.warriors[seat]
        rivals, gone = [], state.gone
        for other in state.warriors[seat + 1 :] + state.warriors[:seat]:
            known = me.knows.get(other.castle, ())
            if not other.life:
                gone = tuple(sorted(gone + known + other.stored_cards))
            elif other.castle != NO_CASTLE:
                rivals.append(_as_seen(other, known, me.castle))
        castle = me.castle or self._vacant_castle()
        return Position(
            castle=castle,
            at=me.at or castle,
            life=me.life,
            gold=me.gold,
            rings=me.rings,
            cards=me.cards,
            experience=me.experience,
            stored_rings=me.stored_rings,
            stored_cards=me.stored_cards,
            rested=me.rested,
            attacked=me.attacked,
            dangerous=state.dangerous,
            traps=state.traps,
            chests=dict(me.chests),
            gone=gone,
            rivals=tuple(rivals),
            pending=self._pending(),
            rules=state.rules,
            board=state.board,
            deck=state.deck,
        )

    def _pending(self) -> Pending:
        state = self._state
        pending = state.pending
        if state.actor != self.seat:
            return ASK_MOVE
        in_duel = pending.foe is Foe.DEFENDER or pending.foe is Foe.ATTACKER
        if in_duel:
            return pending._replace(before_move=state.before_move)
        if state.turn != self.seat:
            return pending._replace(guest=True)
        if state.duelled or state.monster or state.staked != NO_RINGS:
            return pending._replace(
                duelled=state.duelled, monster=state.monster, staked=state.staked
            )
        return pending

    def _vacant_castle(self) -> str:
        """A position needs a castle, even before the player has chosen one."""
        owned = [warrior.castle for warrior in self._state.warriors]
        return next(castle for castle in self._state.board.castles if castle not in owned)


def _as_seen(other: Warrior, known: Cards, viewer: Place) -> Rival:
    hidden = len(other.cards) - len(known)
    return Rival(
        other.castle,
        other.at,
        other.life,
        other.gold,
        other.rings,
        known,
        hidden,
        other.stored_cards,
        other.experience,
        other.stored_rings,
        _hidden_backs(other, known, viewer) if hidden else (),
        other.name,
    )


def _hidden_backs(other: Warrior, known: Cards, viewer: Place) -> tuple[str, ...]:
    backs = other.backs
    if known:
        # Of two copies, the one known is the viewer's own lost card, or else the older. Taking
        # the wrong one would change a colour, and so betray the face of the other.
        backs = tuple(sorted(backs, key=lambda backed: backed.stolen_from != viewer))
        for card in known:
            backs = split_off(backs, card)[1]
    return tuple(sorted([backed.back for backed in backs]))
