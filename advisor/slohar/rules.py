"""The rulebook's numbers, and the gear that it leaves to the cards."""

from typing import NamedTuple

from advisor.locale.messages import trn
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import split_words
from advisor.reading.numbers import parse_whole

STARTING_LIFE = 15
SPOILS = 5
"""The gold won in a fight."""
ESCAPE_TRIES = 3
MOVE_DICE = 2
SIDES = 6

MAX_LIFE = 200
MAX_LEVEL = 100
MAX_TURNS = 5_000
MAX_RIVAL_TURNS = 1_000
MAX_GOLD = 10_000
MAX_HAND = 100
MAX_CELL_DICE = 20

Faces = tuple[int, ...]


class Gear(NamedTuple):
    """The wounds that a weapon deals, and those that a shield blocks, on each face of its die."""

    weapon: Faces
    shield: Faces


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
