"""One player's real game at one moment, and what each entry of the record makes of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from advisor.kalahen import actions as act
from advisor.kalahen.engine import observed
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.notation import parse_action, parse_outcome
from advisor.kalahen.engine.pending_checks import settled
from advisor.kalahen.engine.record import Step
from advisor.kalahen.engine.reports import ME, RivalAttacks, RivalMoves
from advisor.kalahen.files.position_writer import Values, from_values, position_values
from advisor.kalahen.files.spelling import with_accents
from advisor.kalahen.position import Decision, Foe, Pending, Position
from advisor.kalahen.rules.cards import Card
from advisor.kalahen.rules.places import FOREST, Place
from advisor.kalahen.table.entries import (
    ATTACKED,
    INVITED,
    MOVED,
    POSITION,
    SET,
    WON,
    Entry,
    monster_in,
    report_in,
)
from advisor.kalahen.table.steps import Due
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput

MOVES = (act.Walk, act.Teleport, act.Levitate, act.Pass, act.FaceDragon)
"""The actions that use up a turn."""
TRACKED_TURNS = 3
"""For so many of the player's turns, a named rival is believed to be where last reported."""
GAME_OVER = Message("the game is over; undo takes the last line back")
_OF_A_RIVAL = {
    Decision.FIGHT: Due.SPENT,
    Decision.THROW: Due.TOTAL,
    Decision.STEAL: Due.LOST,
    Decision.JOIN: Due.JOINED,
}


@dataclass(frozen=True)
class FollowedGame:
    game: Game
    filed: Position
    """The position at the last decision: a file cannot hold a die in the air."""
    moves: int = 0
    looked: bool = True
    """Whether the cards on offer have been listed."""
    counted: bool = False
    """Whether the rings of the rival who throws have been."""
    sightings: Mapping[Place, int] = field(default_factory=dict)
    """The player's `moves` when each rival's place was last reported."""

    @classmethod
    def at(cls, position: Position) -> "FollowedGame":
        """The moment at which a position's pending decision is to be made."""
        position.board.require_whole_game()
        if position.pending.decision is Decision.CASTLE:
            raise BadInput(
                tr("choose the castle first, with advisor advise; then remove [pending]")
            )
        game = observed.observed_game(position)
        return cls(game, game.view(ME).position())

    @cached_property
    def position(self) -> Position:
        return self.game.view(ME).position()

    @property
    def due(self) -> Due:
        game = self.game
        if game.ending or not game.state.warriors[ME].life:
            return Due.NOTHING
        if game.actor != ME:
            uncounted = self._attacker_throws and not self.counted
            return Due.SPENT if uncounted else _OF_A_RIVAL[game.state.pending.decision]
        if game.chance:
            return Due.ROLL
        return Due.SAW if observed.shows_cards(game) and not self.looked else Due.ACTION

    @property
    def kind_due(self) -> Due | Luck:
        """The kind of entry that takes the game on."""
        chance = self.game.chance
        return chance.luck if chance and self.due is Due.ROLL else self.due

    @property
    def decision(self) -> Decision | None:
        """What the player must decide now, if anything."""
        return self.game.state.pending.decision if self.due is Due.ACTION else None

    @property
    def opponent(self) -> Place | None:
        """The other warrior in the duel or the crossing that is under way."""
        state = self.game.state
        return state.pending.rival if state.actor == ME else state.warriors[state.actor].castle

    @property
    def takes_total(self) -> bool:
        """Whether a rival's total may come now. An attacker's rings, due first, may go unsaid."""
        return self.due is Due.TOTAL or (self.due is Due.SPENT and self._attacker_throws)

    @property
    def expected_cards(self) -> tuple[Card, ...]:
        """The cards last known to be in the open chest, or in the beaten rival's hand."""
        position = self.position
        if position.pending.decision is Decision.CARD:
            return position.chest(position.at).cards
        return position.rival(position.pending.rival).cards

    @property
    def is_chest_unchanged(self) -> bool:
        """Whether the open chest was seen whole, and no card is known to have left it since."""
        position = self.position
        chest = position.chest(position.at)
        return position.pending.decision is Decision.CARD and chest.seen and not chest.taken

    @property
    def tracked(self) -> list[Place]:
        """The rivals whose places are known from one turn to the next."""
        return [
            rival.castle
            for rival in self.game.state.warriors[1:]
            if rival.name and self.moves - self.sightings.get(rival.castle, 0) <= TRACKED_TURNS
        ]

    def step_of(self, entry: Entry) -> Step | None:
        """The player's own action or roll, if the entry is one."""
        chance = self.game.chance
        if entry.kind == Due.ACTION:
            return parse_action(entry.value)
        if chance is None or entry.kind != chance.luck:
            return None
        if chance.luck is Luck.MONSTER:
            return monster_in(entry.value, chance)
        return parse_outcome(entry.value, chance)

    def after(self, entry: Entry, *, stored: bool = False) -> "FollowedGame":
        """The next moment. An entry that does not fit is refused. `stored` ones are a record's."""
        if entry.kind == POSITION:
            return self._restarted(self._read(entry.value))
        if self.due is Due.NOTHING:
            raise BadInput(GAME_OVER())
        if entry.kind == SET:
            return self._corrected(entry.value)
        self._require_due(entry.kind)
        looked = observed.shows_cards(self.game)
        if (step := self.step_of(entry)) is not None:
            moved = replace(self, moves=self.moves + 1) if isinstance(step, MOVES) else self
            game = observed.after_own_step(self.game, step, moved.tracked, stored=stored)
            return replace(moved, game=game, looked=looked, counted=False)._filed()
        report, seen = report_in(entry), self
        if isinstance(report, RivalMoves | RivalAttacks):
            seen = replace(self, sightings={**self.sightings, report.castle: self.moves})
        after = replace(seen, game=observed.after_report(self.game, report, seen.tracked))
        if entry.kind != MOVED:
            after = replace(after, looked=looked, counted=entry.kind == Due.SPENT)
        if entry.kind == Due.SAW:
            self._read(after.values())
        return after._filed()

    def values(self) -> Values:
        """The position's keys, as a correction finds them."""
        position = self.position
        if self.due is not Due.ACTION:
            waiting = Pending(Decision.SEARCH) if position.at == FOREST else Pending()
            position = replace(position, pending=waiting)
        return position_values(position)

    @property
    def _attacker_throws(self) -> bool:
        pending = self.game.state.pending
        return pending.decision is Decision.THROW and pending.foe is Foe.DEFENDER

    def _require_due(self, kind: str) -> None:
        if kind in (ATTACKED, INVITED):
            if self.decision is not Decision.MOVE:
                raise BadInput(
                    tr("your own turn is not over; finish it, or skip the rest with skip")
                )
        elif kind not in (WON, MOVED, self.kind_due) and not (
            kind == Due.TOTAL and self.takes_total
        ):
            raise BadInput(tr("{due} is due here, not {kind}", due=self.kind_due, kind=kind))

    def _filed(self) -> "FollowedGame":
        if self.due is not Due.ACTION:
            return self
        settled(self.position)  # A correction made in mid-roll may have made this impossible.
        return replace(self, filed=self.position)

    def _read(self, values: Mapping[str, Any]) -> Position:
        position = from_values(values, self.filed.board, self.filed.deck, tr("the position"))
        return with_accents(position, self.filed)

    def _restarted(self, position: Position) -> "FollowedGame":
        sightings = self._sightings_in(position)
        return replace(FollowedGame.at(position), moves=self.moves, sightings=sightings)

    def _sightings_in(self, corrected: Position) -> Mapping[Place, int]:
        places = {rival.castle: rival.at for rival in self.position.rivals}
        placed = (it.castle for it in corrected.rivals if it.at != places.get(it.castle, it.castle))
        return {**self.sightings, **dict.fromkeys(placed, self.moves)}

    def _corrected(self, changes: Mapping[str, Any]) -> "FollowedGame":
        values = {**self.values(), **changes}
        position = self._read({key: value for key, value in values.items() if value is not None})
        if "pending" in changes or self.due is Due.ACTION:
            return self._restarted(position)
        game = observed.corrected(self.game, position)
        return replace(self, game=game, sightings=self._sightings_in(position))._filed()
