"""The rulebook's numbers, and the gear that it leaves to the cards."""

from typing import NamedTuple

from advisor.locale.messages import tr, trc, trn
from advisor.reading.errors import BadInput, located, quoted
from advisor.reading.names import split_words
from advisor.reading.numbers import parse_whole

STARTING_LIFE = 15
SPOILS = 5
"""The gold won in a fight."""
ESCAPE_TRIES = 3
HAND_LIMIT = 6
"""The cards that may be kept at the end of a turn."""
MOVE_DICE = 2
SIDES = 6

MAX_LIFE = 200
MAX_LEVEL = 100
MAX_TURNS = 5_000
MAX_RIVAL_TURNS = 1_000
MAX_GOLD = 10_000
MAX_HAND = 100
MAX_CELL_DICE = 20
MAX_RIVALS = 5
MAX_STOCK = 6
_MAX_NAME = 30

Faces = tuple[int, ...]


class Item(NamedTuple):
    """A weapon or a shield. One already in hand has no price."""

    name: str
    faces: Faces
    price: int = 0


class Gear(NamedTuple):
    """The wounds that a weapon deals, and those that a shield blocks, on each face of its die."""

    weapon: Faces
    shield: Faces

    def with_items(self, weapon: Item | None, shield: Item | None) -> "Gear":
        return Gear(
            weapon.faces if weapon else self.weapon, shield.faces if shield else self.shield
        )


def parse_faces(text: str) -> Faces:
    """A card's six values."""
    words = split_words(text)
    if len(words) != SIDES:
        raise BadInput(
            trn(
                "{text} has {count} value; give one for each of the 6 faces, as in 0,1,1,2,2,3",
                "{text} has {count} values; give one for each of the 6 faces, as in 0,1,1,2,2,3",
                len(words),
                text=quoted(text),
            )
        )
    return tuple(parse_whole(word, 0, MAX_LEVEL) for word in words)


def parse_item(text: str) -> Item:
    """`axe=1,1,2,2,3,4@12`; the name and the price may be left out."""
    name, _, rest = text.rpartition("=")
    values, priced, price = rest.partition("@")
    name = " ".join(name.split())
    if len(name) > _MAX_NAME or not name.isprintable():
        raise BadInput(
            tr(
                "{name} cannot be a name; use up to {limit} plain characters",
                name=quoted(name),
                limit=_MAX_NAME,
            )
        )
    faces = parse_faces(values)
    with located(trc("Slohar", "price")):
        cost = parse_whole(price, 0, MAX_GOLD) if priced else 0
    return Item(name or ",".join(map(str, faces)), faces, cost)
