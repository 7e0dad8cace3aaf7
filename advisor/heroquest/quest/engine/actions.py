"""What a hero or Morcar can do."""

from dataclasses import dataclass

from advisor.heroquest.quest.board import Edge, Square
from advisor.heroquest.quest.engine.table import Piece

SEARCHES = ("traps", "secret-doors", "treasure")
"""In the European game, a search for traps finds secret doors too."""


@dataclass(slots=True)
class Walk:
    """Part or all of a move. It stops early at a trap, or where new monsters come into view.

    A known trap on the way is jumped, and one at the end is stepped into.
    """

    path: tuple[Square, ...]


@dataclass(slots=True)
class Open:
    door: Edge


@dataclass(slots=True)
class Attack:
    """With a named weapon, which may be holy water, or else with the figure's own dice."""

    target: Piece
    weapon: str = ""


@dataclass(slots=True)
class Cast:
    """The Genie may be sent to a door. A spell with no target is cast on the caster."""

    spell: str
    target: Piece | Edge


@dataclass(slots=True)
class Drink:
    """Allowed at any moment, so it names its hero."""

    hero: Piece
    potion: str


@dataclass(slots=True)
class Search:
    kind: str


@dataclass(slots=True)
class Disarm:
    square: Square


@dataclass(slots=True)
class Leave:
    """Take the way out, which ends the quest."""


@dataclass(slots=True)
class GiveUp:
    """The heroes concede, as they must when they are walled in."""


@dataclass(slots=True)
class Activate:
    """Morcar chooses which of his figures goes next."""

    piece: Piece


@dataclass(slots=True)
class EndTurn:
    """End a figure's turn or, between two monsters, Morcar's."""


Action = Walk | Open | Attack | Cast | Drink | Search | Disarm | Leave | GiveUp | Activate | EndTurn
