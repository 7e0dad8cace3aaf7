"""All that is true of a game, hidden or not.

Every field holds a value that is replaced and never changed in place, so a shallow copy is a
whole copy.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from advisor.kalahen.engine.chance import Chance
from advisor.kalahen.engine.variant import Variant
from advisor.kalahen.position import Chest, Pending, Trap
from advisor.kalahen.rules import MAX_LIFE, START_GOLD, HouseRules
from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.cards import Card
from advisor.kalahen.rules.deck import Deck, Monster
from advisor.kalahen.rules.places import Place, Terrain
from advisor.kalahen.rules.rings import NO_RINGS, Rings

Cards = tuple[Card, ...]
"""Cards in sorted order."""
NO_CASTLE = ""


class Ending(StrEnum):
    """Why a game is over."""

    VICTORY = "victory"
    ALL_DEAD = "all dead"
    ROUND_LIMIT = "round limit"


class Backed(NamedTuple):
    """A carried card and the colour of its back, which two cards with one face need not share."""

    card: Card
    back: str
    stolen_from: Place | None = None


@dataclass(slots=True)
class Warrior:
    """One seat's kit and memory. The dead keep their cards, which are then out of the game."""

    castle: Place
    at: Place
    life: int = MAX_LIFE
    gold: int = START_GOLD
    rings: Rings = NO_RINGS
    cards: Cards = ()
    experience: int = 0
    stored_rings: Rings = NO_RINGS
    stored_cards: Cards = ()
    rested: bool = False
    attacked: Place | None = None
    chests: Mapping[Place, Chest] = field(default_factory=dict)
    knows: Mapping[Place, Cards] = field(default_factory=dict)
    """The carried cards that this player has seen, by their owner's castle."""
    backs: tuple[Backed, ...] = ()
    """The carried cards, oldest first. A game followed at a real table may lack some."""
    name: str = ""


@dataclass(slots=True)
class State:
    """`turn` is the seat whose turn it is, and `actor` the one who decides or rolls now."""

    board: Board
    deck: Deck
    rules: HouseRules
    variant: Variant
    warriors: list[Warrior]
    chests: Mapping[Place, Cards]
    monsters: tuple[Monster, ...]
    gone: Cards = ()
    dangerous: frozenset[Terrain] = frozenset()
    traps: tuple[Trap, ...] = ()
    newcomers: tuple[int, ...] = ()
    """The seats that have yet to take their first rings."""
    turn: int = 0
    actor: int = 0
    pending: Pending = field(default_factory=Pending)
    chance: Chance | None = None
    duelled: Place | None = None
    before_move: bool = False
    secret: Rings = NO_RINGS
    """The rings in the attacker's closed hand."""
    staked: Rings = NO_RINGS
    monster: Monster | None = None
    ending: Ending | None = None
    first: int = 0
    round: int = 0
    turns: int = 0

    def copy(self) -> "State":
        twin = State(*_ALL_OF_STATE(self))
        twin.warriors = [Warrior(*_ALL_OF_WARRIOR(warrior)) for warrior in self.warriors]
        return twin

    def key(self) -> Hashable:
        """Equal for two states of one game from which the same things can happen."""
        return (
            tuple(map(_KIT, self.warriors)),
            tuple(self.chests.values()),
            _TABLE(self),
            self.chance and self.chance.luck,
        )

    def seat_of(self, castle: Place | None) -> int:
        return [warrior.castle for warrior in self.warriors].index(castle or NO_CASTLE)

    def warrior_of(self, castle: Place | None) -> Warrior:
        return self.warriors[self.seat_of(castle)]


def _getter(of: type, *without: str) -> "attrgetter[tuple]":  # type: ignore[type-arg]
    return attrgetter(*(each.name for each in fields(of) if each.name not in without))


_ALL_OF_STATE, _ALL_OF_WARRIOR = _getter(State), _getter(Warrior)
_KIT = _getter(Warrior, "chests", "knows", "backs", "name")
_FIXED = ("board", "deck", "rules", "variant")
_HISTORY = ("gone", "first", "round", "turns")
_TABLE = _getter(State, *_FIXED, *_HISTORY, "warriors", "chests", "chance")


def with_card(cards: Cards, card: Card) -> Cards:
    return tuple(sorted((*cards, card)))


def split_off(backs: tuple[Backed, ...], card: Card) -> tuple[Backed | None, tuple[Backed, ...]]:
    """The first copy of `card`, if there is one, and all the rest."""
    for index, backed in enumerate(backs):
        if backed.card == card:
            return backed, backs[:index] + backs[index + 1 :]
    return None, backs


def without_card(cards: Cards, card: Card) -> Cards:
    """The cards less one copy of `card`, if they include it."""
    if card not in cards:
        return cards
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
