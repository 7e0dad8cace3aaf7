"""Chance as a mover: what is being rolled, and every way that it can fall."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache
from itertools import compress, product
from random import Random

from advisor.dice.distribution import Distribution
from advisor.kalahen.rules import D6, D10, HEALING
from advisor.kalahen.rules.deck import Monster
from advisor.kalahen.rules.events import EVENTS, WOUNDS, Fight
from advisor.kalahen.rules.places import TERRAINS, Place, Terrain
from advisor.kalahen.rules.special_dice import DICE, FACES, Roll
from advisor.locale.messages import Message

Outcome = int | Roll | Monster | frozenset[Terrain]
"""A die's face, the special dice just thrown, a monster's card, or the dangerous terrains."""


class Luck(StrEnum):
    """What chance decides."""

    FIRST = "first"
    """The seat that starts, counted from 1."""
    MARKERS = "markers"
    GOLD = "gold"
    HEALING = "healing"
    EVENT = "event"
    """The row of the event table, so a d10's 0 is 10."""
    VOYAGE = "voyage"
    POWER = "power"
    WOUND = "wound"
    FOREST = "forest"
    TARGET = "target"
    MONSTER = "monster"
    DICE = "dice"


_ROLLS = {
    Luck.FIRST: Message("the roll for who starts"),
    Luck.MARKERS: Message("the toss of the markers"),
    Luck.GOLD: Message("the roll for gold"),
    Luck.HEALING: Message("the roll for healing"),
    Luck.EVENT: Message("the roll for the event"),
    Luck.VOYAGE: Message("the roll for the voyage"),
    Luck.POWER: Message("the roll for power"),
    Luck.WOUND: Message("the roll for the wound"),
    Luck.FOREST: Message("the roll for the Forest"),
    Luck.TARGET: Message("the roll for the Satyrs' target"),
    Luck.MONSTER: Message("the draw of a monster"),
    Luck.DICE: Message("the throw of the special dice"),
}


def roll_name(luck: Luck) -> str:
    """`the roll for gold`."""
    return _ROLLS[luck]()


class Chance:
    """A roll or a draw. A die's outcome is the face shown, before anything is added to it."""

    __slots__ = ("_faces", "luck", "outcomes")

    def __init__(self, luck: Luck, faces: Iterable[Outcome]) -> None:
        self.luck = luck
        self._faces = tuple(faces)
        self.outcomes: Distribution[Outcome] = Distribution(self._faces)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chance) and (self.luck, self._faces) == (other.luck, other._faces)

    def __hash__(self) -> int:
        return hash(self.luck)

    def __repr__(self) -> str:
        return f"Chance({self.luck}, {len(self.outcomes.weights)} outcomes)"

    def draw(self, random: Random) -> Outcome:
        """A fair outcome. Only `Random.random` gives the same numbers in every Python."""
        return self._faces[int(random.random() * len(self._faces))]


def _faces(die: Distribution[int], less: int = 0) -> list[int]:
    return [face - less for face in sorted(die.weights) for _ in range(die.weights[face])]


GOLD_DIE = Chance(Luck.GOLD, _faces(D6))
HEALING_DIE = Chance(Luck.HEALING, _faces(HEALING))
VOYAGE_DIE = Chance(Luck.VOYAGE, _faces(D6))
FOREST_DIE = Chance(Luck.FOREST, _faces(D6))
TARGET_DIE = Chance(Luck.TARGET, _faces(D10))
COINS = Chance(
    Luck.MARKERS,
    (frozenset(compress(TERRAINS, reds)) for reds in product((0, 1), repeat=len(TERRAINS))),
)
THROWS = {
    dice: Chance(Luck.DICE, (tuple(sorted(roll)) for roll in product(FACES, repeat=dice)))
    for dice in range(1, DICE + 1)
}
EVENT_DICE = {place: Chance(Luck.EVENT, range(1, len(EVENTS[place]) + 1)) for place in EVENTS}
ADDED_TO_WOUND: dict[Place, int] = {place: min(WOUNDS[place].weights) - 1 for place in WOUNDS}
WOUND_DICE = {
    place: Chance(Luck.WOUND, _faces(wounds, ADDED_TO_WOUND[place]))
    for place, wounds in WOUNDS.items()
}
POWER_DICE = {
    (place, row): Chance(Luck.POWER, _faces(event.die))
    for place, column in EVENTS.items()
    for row, event in enumerate(column, 1)
    if isinstance(event, Fight)
}


@cache
def first_player(players: int) -> Chance:
    """The highest d10 starts and ties are thrown again, so every seat is as likely."""
    return Chance(Luck.FIRST, range(1, players + 1))


@lru_cache(maxsize=256)
def monster_card(pile: tuple[Monster, ...]) -> Chance:
    """A card from the shuffled pile of wandering monsters."""
    return Chance(Luck.MONSTER, pile)
