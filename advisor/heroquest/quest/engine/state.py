"""A whole game: the table, what Morcar still hides, the dice and the tally."""

from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import NamedTuple

from advisor.heroquest.cards import COMBAT_DIE
from advisor.heroquest.quest.board import ROOMS, Edge, Square, Squares
from advisor.heroquest.quest.engine.table import Piece, Table
from advisor.heroquest.quest.quest import Hoard, Quest, Trap

_PIPS = range(1, 7)


class Ending(StrEnum):
    WON = "won"
    KILLED = "killed"
    FAILED = "failed"
    """They left without the goal, or fallen rock walled them in."""
    UNFINISHED = "unfinished"


class Dice:
    """All the game's chance. A test scripts a game by overriding it."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def combat(self, count: int) -> list[str]:
        return self._random.choices(COMBAT_DIE, k=count)

    def red(self, count: int) -> list[int]:
        return self._random.choices(_PIPS, k=count)

    def card(self, deck: list[int | str]) -> int | str:
        return self._random.choice(deck)


class Event(NamedTuple):
    """One thing that happened, for the story. `what` names a card, a trap or a manner."""

    round: int
    kind: str
    actor: Piece | None
    target: Piece | None
    what: str
    numbers: tuple[int, ...]


class Remains(NamedTuple):
    """A dead hero's belongings. From round `claimable` on, a monster in `place` takes them."""

    hero: Piece
    place: Squares
    claimable: int


@dataclass(eq=False)
class State:
    """`wounds` and `deaths` are counted by room. `events` is None when no story is wanted."""

    quest: Quest
    table: Table
    dice: Dice
    events: list[Event] | None
    hidden: list[Piece]
    wanted: list[Piece]
    refuges: dict[Piece, Square]
    unseen_doors: list[Edge]
    secret_doors: list[Edge]
    traps: dict[Square, Trap]
    hoards: list[Hoard]
    deck: list[int | str]
    fallen: Squares = 0
    remains: list[Remains] = field(default_factory=list)
    wounds: list[int] = field(default_factory=lambda: [0] * len(ROOMS))
    deaths: list[int] = field(default_factory=lambda: [0] * len(ROOMS))
    ending: Ending | None = None

    def tell(
        self,
        kind: str,
        actor: Piece | None = None,
        target: Piece | None = None,
        what: str = "",
        *numbers: int,
    ) -> None:
        if self.events is not None:
            self.events.append(Event(self.table.round, kind, actor, target, what, numbers))
