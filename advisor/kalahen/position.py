"""A position: all that one player knows of a game at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import reduce
from typing import NamedTuple

from advisor.kalahen.rules import MAX_LIFE, START_GOLD, HouseRules, passing_heals
from advisor.kalahen.rules.board import Board, Ends, stand_in_board
from advisor.kalahen.rules.cards import Card, fight_bonus, series_of
from advisor.kalahen.rules.deck import Deck, Monster, stand_in_deck
from advisor.kalahen.rules.places import Place, Terrain
from advisor.kalahen.rules.rings import NO_RINGS, Rings
from advisor.kalahen.rules.special_dice import REROLLS, Roll
from advisor.locale.messages import trc


class Decision(StrEnum):
    """What a player is asked."""

    CASTLE = "castle"
    RINGS = "rings"
    """The colours of rings received: at the start, at home, in the Forest or from the Satyrs."""
    PACK = "pack"
    """Which rings to carry, and which to leave in the castle's store."""
    MOVE = "move"
    SEARCH = "search"
    SPELL = "spell"
    FIGHT = "fight"
    """The rings to spend, on any foe but the Satyrs."""
    THROW = "throw"
    CARD = "card"
    SHOP = "shop"
    STAKE = "stake"
    TRAP = "trap"
    INVITE = "invite"
    JOIN = "join"
    STEAL = "steal"
    END = "end"
    """Whether to attack or drink before the turn ends."""


class Foe(StrEnum):
    """Whom the special dice are thrown against."""

    MONSTER = "monster"
    WANDERER = "wanderer"
    DRAGON = "dragon"
    SATYRS = "satyrs"
    DEFENDER = "defender"
    """A rival whom the player attacks."""
    ATTACKER = "attacker"
    """A rival who attacks the player."""


DUELLISTS = (Foe.DEFENDER, Foe.ATTACKER)


class Goods(StrEnum):
    """What can be staked with the Satyrs."""

    LIFE = "life"
    GOLD = "gold"
    RING = "ring"


class Pending(NamedTuple):
    """The decision in hand, and what the turn has shown so far."""

    decision: Decision = Decision.MOVE
    event: int | None = None
    """The row of the event table."""
    foe: Foe | None = None
    power: int | None = None
    """A monster's power, the Satyrs' target, or the total that an attacker has thrown."""
    spent: int = 0
    """Rings already paid into this fight."""
    dice: Roll = ()
    rerolls_left: int = REROLLS
    offer: tuple[Card, ...] = ()
    """The cards in the open chest, or in the beaten rival's hand."""
    due: int = 0
    """Rings to choose colours for."""
    rival: Place | None = None
    """The castle of the other warrior in a duel or a collaboration."""
    rival_spent: int = 0
    toward: Place | None = None
    """The far end of the road that a wandering monster bars."""
    stake: Goods | None = None
    staked: Rings = NO_RINGS
    """The ring staked with the Satyrs."""
    monster: Monster | None = None
    """The wandering monster's card."""
    duelled: Place | None = None
    """The rival already attacked this turn."""
    before_move: bool = False
    """Whether this duel was declared before moving."""
    guest: bool = False
    """Whether the player is in the Forest as a helper, on `rival`'s turn."""
    acted: bool = False
    """At a move: whether the player has attacked, drunk or discarded, and so may not pass."""


class Chest(NamedTuple):
    """What is known of a chest."""

    cards: tuple[Card, ...] = ()
    seen: bool = False
    """Whether `cards` was all that it held."""
    taken: int = 0
    """Cards that rivals have taken from it, face down, since it was seen (or ever, if never)."""


class Trap(NamedTuple):
    """A blue marker: a wandering monster on the road, or its bridge blocked."""

    road: Ends
    blocks_bridge: bool = False


class Rival(NamedTuple):
    """What the table can see of another living warrior, and what the player remembers."""

    castle: Place
    at: Place
    life: int = MAX_LIFE
    gold: int = START_GOLD
    rings: Rings = NO_RINGS
    cards: tuple[Card, ...] = ()
    """Carried cards whose faces the player knows."""
    hidden: int = 0
    """Further cards carried face down."""
    stored_cards: tuple[Card, ...] = ()
    experience: int = 0
    stored_rings: Rings = NO_RINGS
    backs: tuple[str, ...] = ()
    """The sorted colours of the `hidden` cards' backs, as far as they are known."""
    name: str = ""
    """What the player calls this friend, if anything."""


@dataclass(frozen=True, slots=True)
class Position:
    """One warrior's kit and knowledge. A chest left out of `chests` is unknown."""

    castle: Place
    at: Place
    life: int = MAX_LIFE
    gold: int = START_GOLD
    rings: Rings = NO_RINGS
    cards: tuple[Card, ...] = ()
    experience: int = 0
    stored_rings: Rings = NO_RINGS
    stored_cards: tuple[Card, ...] = ()
    rested: bool = False
    """Whether the magician healed the warrior last turn."""
    attacked: Place | None = None
    """The castle of the rival attacked last turn, who must be left alone this turn."""
    dangerous: frozenset[Terrain] = frozenset()
    traps: tuple[Trap, ...] = ()
    chests: Mapping[Place, Chest] = field(default_factory=dict)
    gone: tuple[Card, ...] = ()
    """Cards known to have left the game."""
    rivals: tuple[Rival, ...] = ()
    pending: Pending = field(default_factory=Pending)
    rules: HouseRules = field(default_factory=HouseRules)
    board: Board = field(default_factory=stand_in_board)
    deck: Deck = field(default_factory=stand_in_deck)

    @property
    def owned(self) -> tuple[Card, ...]:
        """Cards carried and cards deposited."""
        return self.cards + self.stored_cards

    @property
    def bonus(self) -> int:
        return fight_bonus(self.cards, self.experience)

    @property
    def pass_heals(self) -> bool:
        return passing_heals(self.at == self.castle, self.rested, self.life)

    @property
    def monsters(self) -> tuple[Monster, ...]:
        """The pile, less a card for each point of experience, weakest first."""
        kept = self.experience + sum(rival.experience for rival in self.rivals)
        pile = self.deck.monsters
        return reduce(without_monster, [card for card in pile if card.experience][:kept], pile)

    def chest(self, place: Place) -> Chest:
        return self.chests.get(place, _UNKNOWN_CHEST)

    def rival(self, castle: Place | None) -> Rival:
        return next(rival for rival in self.rivals if rival.castle == castle)


_UNKNOWN_CHEST = Chest()


def known_series(position: Position) -> set[str]:
    """The series that the deck or the player has named."""
    piles = [position.deck.cards, position.owned, position.gone]
    piles += [chest.cards for chest in position.chests.values()]
    piles += [rival.cards + rival.stored_cards for rival in position.rivals]
    return series_of(card for pile in piles for card in pile)


def rival_text(position: Position, castle: Place | None) -> str:
    """A rival within a sentence: `Marie`, or `castle C` for one who has no name."""
    named = (rival.name for rival in position.rivals if rival.castle == castle)
    return next(named, "") or trc("a rival", "castle {name}", name=castle)


def without_monster(pile: tuple[Monster, ...], monster: Monster) -> tuple[Monster, ...]:
    """The pile less one such card, if it has any."""
    index = pile.index(monster) if monster in pile else len(pile)
    return pile[:index] + pile[index + 1 :]
