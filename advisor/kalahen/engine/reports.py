"""What a player at a real table reports of the others. `engine.observed` plays these."""

from dataclasses import dataclass

from advisor.kalahen.rules.cards import Card
from advisor.kalahen.rules.places import Place, Terrain
from advisor.kalahen.rules.rings import Rings

ME = 0
"""The seat of the player who reports."""
MAX_TOTAL = 999


@dataclass(frozen=True, slots=True)
class RivalMoves:
    """`terrain` is that of the road walked, whose marker flips; None if no road was."""

    castle: Place
    to: Place
    terrain: Terrain | None = None


@dataclass(frozen=True, slots=True)
class RivalAttacks:
    castle: Place


@dataclass(frozen=True, slots=True)
class RivalInvites:
    """A call to the Crystal Bridge."""

    castle: Place


@dataclass(frozen=True, slots=True)
class RivalWins:
    castle: Place


@dataclass(frozen=True, slots=True)
class RivalSpends:
    """The number of rings in the other duellist's hand."""

    count: int


@dataclass(frozen=True, slots=True)
class RivalTotals:
    """What the other duellist threw, with rings and weapons."""

    total: int


@dataclass(frozen=True, slots=True)
class RivalSteals:
    """What a duel's winner took from the player: a card, one ring or nothing."""

    loot: Card | Rings | None


@dataclass(frozen=True, slots=True)
class RivalAnswers:
    """Whether the rival who was called comes to the Crystal Bridge."""

    joins: bool


@dataclass(frozen=True, slots=True)
class CardsShown:
    """All the cards in the open chest, or in the beaten rival's hand."""

    cards: tuple[Card, ...]


Report = (
    RivalMoves | RivalAttacks | RivalInvites | RivalWins | RivalSpends | RivalTotals | RivalSteals
    | RivalAnswers | CardsShown
)  # fmt: skip
