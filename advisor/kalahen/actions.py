"""Everything that a player can choose to do. The engine says which actions are legal."""

from dataclasses import dataclass

from advisor.kalahen.position import Goods, Trap
from advisor.kalahen.rules.cards import Card
from advisor.kalahen.rules.places import Place
from advisor.kalahen.rules.rings import NO_RINGS, Rings
from advisor.kalahen.rules.special_dice import Roll


@dataclass(frozen=True, slots=True)
class ChooseCastle:
    castle: Place


@dataclass(frozen=True, slots=True)
class TakeRings:
    """Name the colours of rings received."""

    rings: Rings


@dataclass(frozen=True, slots=True)
class Pack:
    """At home: carry these rings, and leave the rest in store."""

    rings: Rings


@dataclass(frozen=True, slots=True)
class Walk:
    """Take a road, or cross the Crystal Bridge to the Forest."""

    to: Place


@dataclass(frozen=True, slots=True)
class Teleport:
    """Paying no rings means playing a teleport card."""

    to: Place
    rings: Rings = NO_RINGS


@dataclass(frozen=True, slots=True)
class Levitate:
    to: Place
    rings: Rings


@dataclass(frozen=True, slots=True)
class Pass:
    """Stay put for the turn; at home the magician heals."""


@dataclass(frozen=True, slots=True)
class FaceDragon:
    """Spend the turn at home on another attempt."""


@dataclass(frozen=True, slots=True)
class Drink:
    potion: Card


@dataclass(frozen=True, slots=True)
class Discard:
    """Give up every parchment of a series, where the house rules allow it."""

    series: str


@dataclass(frozen=True, slots=True)
class Search:
    """Brave the event table."""


@dataclass(frozen=True, slots=True)
class Counter:
    rings: Rings


@dataclass(frozen=True, slots=True)
class Spend:
    """Commit none, one or two rings to a fight."""

    rings: Rings


@dataclass(frozen=True, slots=True)
class Keep:
    """Throw the other dice again; keeping all three is stopping."""

    dice: Roll


@dataclass(frozen=True, slots=True)
class Take:
    """Pick a card from an open chest or a beaten rival."""

    card: Card


@dataclass(frozen=True, slots=True)
class StealRing:
    ring: Rings


@dataclass(frozen=True, slots=True)
class Buy:
    """A whole visit's purchases, in the cheapest bundles."""

    rings: Rings = NO_RINGS
    life: int = 0


@dataclass(frozen=True, slots=True)
class Stake:
    """`ring` is the one staked, when the goods are a ring."""

    goods: Goods
    ring: Rings = NO_RINGS


@dataclass(frozen=True, slots=True)
class SetTrap:
    """Bring a new marker on to the board, or move the one named by `lifted`."""

    trap: Trap
    lifted: Trap | None = None


@dataclass(frozen=True, slots=True)
class Attack:
    rival: Place


@dataclass(frozen=True, slots=True)
class Invite:
    rival: Place


@dataclass(frozen=True, slots=True)
class Join:
    """Accept a call to the Crystal Bridge."""


@dataclass(frozen=True, slots=True)
class Decline:
    """Do nothing: halt, take the spell's wound, leave the cards, buy nothing, end the turn."""


Action = (
    ChooseCastle | TakeRings | Pack | Walk | Teleport | Levitate | Pass | FaceDragon | Drink
    | Discard | Search | Counter | Spend | Keep | Take | StealRing | Buy | Stake | SetTrap | Attack
    | Invite | Join | Decline
)  # fmt: skip
