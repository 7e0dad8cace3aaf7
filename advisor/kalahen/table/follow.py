"""The dialogue that follows one player's real game: steps in, questions and happenings out."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.advice.ranking import Advice
from advisor.kalahen.engine.reports import ME
from advisor.kalahen.position import Decision, Pending, Position
from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.deck import Deck
from advisor.kalahen.rules.places import Place
from advisor.kalahen.table.choices import Adviser
from advisor.kalahen.table.draft import Draft, Happening
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.player_record import PlayedEntry, PlayerRecord
from advisor.kalahen.table.requests import Request, request_of
from advisor.kalahen.table.steps import Due, FollowStep, ListRival, SetRivals
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput


class Opening(StrEnum):
    """What a new game asks first. `Follow.new` answers the castle, and a correction the others."""

    CASTLE = "castle"
    RIVALS = "rivals"
    RULES = "rules"


class Decide(NamedTuple):
    position: Position
    turn: int
    advice: Advice


class GameOver(NamedTuple):
    """`winner` is a castle; there is none if the player's warrior has died."""

    position: Position
    turn: int
    winner: Place | None


FollowQuestion = Opening | Decide | Request | GameOver


def blank_position(board: Board, deck: Deck, house: rules.HouseRules) -> Position:
    """What is known before a game begins: the box, and a castle that stands for any."""
    board.require_whole_game()
    if not board.castles:
        raise BadInput(tr("the board has no castle; add a road from one"))
    return Position(board.castles[0], board.castles[0], rules=house, board=board, deck=deck)


class Followed(NamedTuple):
    """The dialogue after some steps, and all that they brought about, or took back."""

    follow: "Follow"
    happenings: list[Happening]


@dataclass(frozen=True)
class Follow:
    """Each method leaves this dialogue as it is, and returns the next or raises BadInput.

    To keep a game, give its `record` to `GameFiles.save`.
    """

    record: PlayerRecord
    adviser: Adviser
    opening: tuple[Opening, ...] = ()
    """The opening questions that are still to be asked."""

    @classmethod
    def new(cls, castle: Place, box: Position, adviser: Adviser) -> "Follow":
        """A game before its first rings, with the board, deck and rules of `box`."""
        if castle not in box.board.castles:
            about = {"castle": castle, "castles": ", ".join(box.board.castles)}
            raise BadInput(tr("this board has no castle {castle}; use {castles}", **about))
        first_rings = Pending(Decision.RINGS, due=rules.START_RINGS)
        start = Position(
            castle, castle, pending=first_rings, rules=box.rules, board=box.board, deck=box.deck
        )
        opening = (
            (Opening.RIVALS, Opening.RULES)
            if box.rules == rules.HouseRules()
            else (Opening.RIVALS,)
        )
        return cls(PlayerRecord.of(FollowedGame.at(start)), adviser, opening)

    @property
    def now(self) -> FollowedGame:
        return self.record.now

    def question(self) -> FollowQuestion:
        now = self.now
        if self.opening:
            return self.opening[0]
        if now.due is Due.ACTION:
            return Decide(now.position, now.moves + 1, self.adviser(now.position))
        if now.due is not Due.NOTHING:
            return request_of(now)
        seat = now.game.winner
        winner = None if seat is None else now.game.state.warriors[seat].castle
        return GameOver(now.position, now.moves, winner)

    def take(self, *steps: FollowStep) -> Followed:
        """Play steps, all or none, as one thing to undo. With none, skip an opening question."""
        draft = self.draft()
        for step in steps:
            draft.take(step)
        return self.keep(draft)

    def draft(self) -> Draft:
        """For a caller that must see what each step leads to before it can make the next."""
        return Draft(self.now, self.adviser)

    def keep(self, draft: Draft) -> Followed:
        played = [PlayedEntry(it.entry, it.after) for it in draft.happenings]
        after = replace(self, record=self.record.with_line(played), opening=self.opening[1:])
        return Followed(after, draft.happenings)

    def undo(self) -> Followed:
        """Take back the last steps that were taken together."""
        earlier = self.record.undone()
        before, undone = earlier.now, []
        for entry, after, _ in self.record.entries.since(len(earlier.entries)):
            undone.append(Happening(before, entry, after))
            before = after
        return Followed(replace(self, record=earlier), undone)

    def rematch(self) -> "Follow":
        """After a game, a new one with the same castles, friends, rules, board and deck."""
        now = self.now
        if now.due is not Due.NOTHING:
            raise BadInput(tr("this game is not over; for another one, follow a new file"))
        # Rivals who died have left the position, but sit at the table still.
        seats: dict[Place, str] = {}
        for moment in (self.record.start, *(played.moment for played in self.record.entries)):
            seats |= {it.castle: it.name for it in moment.game.state.warriors[ME + 1 :]}
        rivals = tuple(ListRival(*seat) for seat in seats.items())
        fresh = Follow.new(now.position.castle, now.position, self.adviser)
        seated = fresh.take(SetRivals(rivals[: rules.MAX_PLAYERS - 1])).follow
        return Follow(PlayerRecord.of(seated.now), self.adviser)
