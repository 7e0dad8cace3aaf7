"""One player's real game at one moment, and the entries that take it to the next.

The engine referees the player's own steps. Its chests hold just what the player knows of, and
whatever it would draw or decide for a rival is asked of the player, or skipped.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen.engine import arrivals, reports
from advisor.kalahen.engine.chance import Luck, monster_card
from advisor.kalahen.engine.dealing import Deal
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.notation import parse_action, parse_outcome
from advisor.kalahen.engine.record import Step, play_step, replay_step
from advisor.kalahen.engine.reports import ME, parse_monster
from advisor.kalahen.engine.resuming import settled, state_from
from advisor.kalahen.engine.state import Backed, State
from advisor.kalahen.engine.variant import REAL_GAME
from advisor.kalahen.files.position_writer import Values, from_values, position_values
from advisor.kalahen.position import Decision, Foe, Pending, Position
from advisor.kalahen.rules.cards import Card, parse_card
from advisor.kalahen.rules.places import CHESTS, FOREST
from advisor.reading.errors import BadInput

MOVES = (act.Walk, act.Teleport, act.Levitate, act.Pass, act.FaceDragon)
"""The actions that use up a turn."""
_FACE_DOWN = Card("face down")
_FLOW = (
    *("turn", "actor", "pending", "chance", "duelled", "before_move"),
    *("secret", "staked", "monster", "newcomers", "turns"),
)
"""The fields of a state that say where the turn stands, which a correction leaves alone."""


class Due(StrEnum):
    """What the game waits for. Each but a roll, which goes by its luck, is a kind of entry."""

    ACTION = "action"
    ROLL = "roll"
    SAW = "saw"
    """The cards in an open chest, or in a beaten rival's hand."""
    SPENT = "rival_spent"
    TOTAL = "rival_total"
    LOST = "lost"
    JOINED = "rival_joined"
    NOTHING = "nothing"


ATTACKED, INVITED, WON, SET, POSITION = "attacked_by", "invited_by", "won_by", "set", "position"
ENTRY_KINDS = (*Luck, *(set(Due) - {Due.ROLL, Due.NOTHING}), ATTACKED, INVITED, WON, SET, POSITION)
_OF_A_RIVAL = {
    Decision.FIGHT: Due.SPENT,
    Decision.THROW: Due.TOTAL,
    Decision.STEAL: Due.LOST,
    Decision.JOIN: Due.JOINED,
}


class Entry(NamedTuple):
    """A line of the record. `value` is a text, or a position's keys for `set` and `position`."""

    kind: str
    value: Any


@dataclass(frozen=True)
class FollowedGame:
    """`filed` is the position at the last decision: a file cannot hold a die in the air.

    `looked` tells that the cards on offer have been listed, and `counted` that the rings of the
    rival who throws have been.
    """

    game: Game
    filed: Position
    moves: int = 0
    looked: bool = True
    counted: bool = False

    @classmethod
    def at(cls, position: Position, moves: int = 0) -> "FollowedGame":
        """The moment at which a position's pending decision is to be made."""
        position.board.require_whole_game()
        if position.pending.decision is Decision.CASTLE:
            raise BadInput("choose the castle first, with advisor advise; then remove [pending]")
        game = Game(_state(settled(position)))
        return cls(game, game.view(ME).position(), moves)

    @cached_property
    def position(self) -> Position:
        return self.game.view(ME).position()

    @property
    def due(self) -> Due:
        state = self.game.state
        if state.ending or not state.warriors[ME].life:
            return Due.NOTHING
        if state.actor != ME:
            uncounted = _attacker_throws(state) and not self.counted
            return Due.SPENT if uncounted else _OF_A_RIVAL[state.pending.decision]
        if state.chance:
            return Due.ROLL
        return Due.SAW if _shows_cards(state) and not self.looked else Due.ACTION

    @property
    def kind_due(self) -> str:
        """The kind of entry that takes the game on."""
        chance = self.game.chance
        return chance.luck if chance and self.due is Due.ROLL else self.due

    @property
    def decision(self) -> Decision | None:
        """What the player must decide now, if anything."""
        return self.game.state.pending.decision if self.due is Due.ACTION else None

    @property
    def takes_total(self) -> bool:
        """Whether a rival's total may come now. An attacker's rings, due first, may go unsaid."""
        return self.due is Due.TOTAL or (
            self.due is Due.SPENT and _attacker_throws(self.game.state)
        )

    def step_of(self, entry: Entry) -> Step | None:
        """The player's own action or roll, if the entry is one."""
        chance = self.game.chance
        if entry.kind == Due.ACTION:
            return parse_action(entry.value)
        if chance is None or entry.kind != chance.luck:
            return None
        if chance.luck is Luck.MONSTER:
            return parse_monster(entry.value, chance)
        return parse_outcome(entry.value, chance)

    def after(self, entry: Entry, *, stored: bool = False) -> "FollowedGame":
        """The next moment. An entry that does not fit is refused. `stored` ones are a record's."""
        if entry.kind == POSITION:
            return FollowedGame.at(self._read(entry.value), self.moves)
        if self.due is Due.NOTHING:
            raise BadInput("the game is over; undo takes the last line back")
        if entry.kind == SET:
            return self._corrected(entry.value)
        if entry.kind == WON:
            state = self.game.state.copy()
            reports.lose_race(state, entry.value)
            return FollowedGame(Game(state), self.filed, self.moves)
        if entry.kind in (ATTACKED, INVITED):
            if self.decision is not Decision.MOVE:
                raise BadInput("your own turn is not over; finish it, or skip the rest with skip")
        elif entry.kind != self.kind_due and not (entry.kind == Due.TOTAL and self.takes_total):
            raise BadInput(f"{self.kind_due} is due here, not {entry.kind}")
        game, step = self.game.copy(), self.step_of(entry)
        # The table, not the limit on rounds, says when a real game is over.
        game.state.round = 0
        if step is not None:
            _play(game, step, stored)
        elif entry.kind == Due.SAW:
            _see(game.state, tuple(sorted(map(parse_card, filter(None, entry.value.split(", "))))))
        else:
            _ENCOUNTERS[entry.kind](game.state, entry.value)
        reports.skip_rivals(game.state, self.game.state)
        looked = _shows_cards(self.game.state)
        if _shows_cards(game.state) and not looked:
            # The engine has shown the player its own stand-in for cards that are yet to be typed.
            me, was = game.state.warriors[ME], self.game.state.warriors[ME]
            me.chests, me.knows = was.chests, was.knows
        moves = self.moves + isinstance(step, MOVES)
        moment = self._then(game.state, moves, looked, counted=entry.kind == Due.SPENT)
        if entry.kind == Due.SAW:
            self._read(moment.values())
        return moment

    def values(self) -> Values:
        """The position's keys, as a correction finds them."""
        position = self.position
        if self.due is not Due.ACTION:
            waiting = Pending(Decision.SEARCH) if position.at == FOREST else Pending()
            position = replace(position, pending=waiting)
        return position_values(position)

    def _then(self, state: State, moves: int, looked: bool, counted: bool) -> "FollowedGame":
        moment = FollowedGame(Game(state), self.filed, moves, looked, counted)
        if moment.due is not Due.ACTION:
            return moment
        settled(moment.position)  # A correction made in mid-roll may have made this impossible.
        return replace(moment, filed=moment.position)

    def _read(self, values: Mapping[str, Any]) -> Position:
        try:
            return from_values(values, self.filed.board, self.filed.deck, "")
        except BadInput as error:
            # The key at fault is named; there is no file to name before it.
            raise BadInput(str(error).lstrip(",: ")) from None

    def _corrected(self, changes: Mapping[str, Any]) -> "FollowedGame":
        values = {**self.values(), **changes}
        position = self._read({key: value for key, value in values.items() if value is not None})
        if "pending" in changes or self.due is Due.ACTION:
            return FollowedGame.at(position, self.moves)
        old, state = self.game.state, _state(replace(position, pending=Pending()))
        castles = [warrior.castle for warrior in old.warriors]
        reseated = [warrior.castle for warrior in state.warriors][: len(castles)] != castles
        if reseated and (old.pending.rival or old.turn != ME):
            raise BadInput("finish this encounter before changing who plays")
        for field in _FLOW:
            setattr(state, field, getattr(old, field))
        return self._then(state, self.moves, self.looked, self.counted)


_ENCOUNTERS = {
    ATTACKED: reports.be_attacked,
    INVITED: reports.be_invited,
    Due.SPENT: reports.rival_spends,
    Due.TOTAL: reports.rival_totals,
    Due.LOST: reports.be_robbed,
    Due.JOINED: reports.rival_answers,
}


def _state(position: Position) -> State:
    chests = {place: position.chest(place).cards for place in CHESTS}
    hands = {rival.castle: (_FACE_DOWN,) * rival.hidden for rival in position.rivals}
    backs = {
        rival.castle: tuple(Backed(_FACE_DOWN, back) for back in rival.backs)
        for rival in position.rivals
    }
    return state_from(position, Deal(chests, hands, backs), REAL_GAME)


def _attacker_throws(state: State) -> bool:
    return state.pending.decision is Decision.THROW and state.pending.foe is Foe.DEFENDER


def _shows_cards(state: State) -> bool:
    return state.actor == ME and state.pending.decision in (Decision.CARD, Decision.STEAL)


def _play(game: Game, step: Step, stored: bool) -> None:
    state = game.state
    if state.chance and state.chance.luck is Luck.MONSTER:
        # The card drawn at the table need not be in the deck that was typed in.
        state.chance = monster_card((step,))
    (replay_step if stored else play_step)(game, step)


def _see(state: State, cards: tuple[Card, ...]) -> None:
    me = state.warriors[ME]
    if state.pending.decision is Decision.CARD:
        state.chests = {**state.chests, me.at: cards}
        arrivals.open_chest(state, me)
    else:
        loser = state.warrior_of(state.pending.rival)
        loser.cards, loser.backs = cards, ()
        me.knows = {**me.knows, str(state.pending.rival): cards}
        state.pending = state.pending._replace(offer=cards)
