"""The dialogue that follows one player's real game: steps in, questions and happenings out."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from advisor.kalahen.advice.ranking import Advice
from advisor.kalahen.position import Position
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.places import Place
from advisor.kalahen.table.choices import Adviser
from advisor.kalahen.table.draft import Draft, Happening
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.new_games import FIRST_RINGS, first_game, next_game
from advisor.kalahen.table.player_record import PlayedEntry, PlayerRecord
from advisor.kalahen.table.requests import Request, request_of
from advisor.kalahen.table.steps import Due, FollowStep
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
        return cls(PlayerRecord.of(first_game(castle, box)), adviser, _questions(box))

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
        """Take back the last steps that were taken together.

        An opening question is asked again once its answer has been taken back.
        """
        if not self.record.entries and self.opening:
            if Opening.RIVALS in self.opening:
                raise BadInput(
                    tr("there is nothing to undo; for another castle, quit and follow a new file")
                )
            return Followed(replace(self, opening=_questions(self.now.position)), [])
        earlier = self.record.undone()
        opening = _reopened(earlier.now.position, self.now.position)
        return Followed(replace(self, record=earlier, opening=opening), self.last_happenings())

    def last_happenings(self) -> list[Happening]:
        """What the last steps that were taken together brought about."""
        if not self.record.entries:
            return []
        earlier = self.record.undone()
        before, happenings = earlier.now, []
        for entry, after, _ in self.record.entries.since(len(earlier.entries)):
            happenings.append(Happening(before, entry, after))
            before = after
        return happenings

    def rematch(self) -> "Follow":
        """After a game, a new one with the same castles, friends, rules, board and deck."""
        now = self.now
        if now.due is not Due.NOTHING:
            raise BadInput(tr("this game is not over; for another one, follow a new file"))
        return Follow(PlayerRecord.of(next_game(self.record, now.position)), self.adviser)


def _questions(box: Position) -> tuple[Opening, ...]:
    """What a new game asks once the castle is known."""
    return (Opening.RIVALS, Opening.RULES) if box.rules == HouseRules() else (Opening.RIVALS,)


def _reopened(earlier: Position, later: Position) -> tuple[Opening, ...]:
    """The opening questions that going back to a position leaves unanswered."""
    if earlier.pending != FIRST_RINGS:
        return ()
    if later.rivals and not earlier.rivals:
        return _questions(earlier)
    return (Opening.RULES,) if later.rules != earlier.rules == HouseRules() else ()
