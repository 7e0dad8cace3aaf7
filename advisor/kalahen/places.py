"""The places and terrains that any Kalahen board is made of."""

from advisor.reading.names import Vocabulary
from advisor.wording import kalahen as words
from advisor.wording.phrase import Language

Place = str
"""A place as the board file writes it."""
Terrain = str

CASTLES = tuple("ABCDEFGH")
VILLAGES = ("V1", "V2", "V3", "V4")
NUMBERED = tuple("123456")
"""The cursed places that a voyage can reach."""
GATES = ("gate1", "gate2")
TOWER = "tower"
FOREST = "forest"
CURSED = (*NUMBERED, TOWER)
CHESTS = (*CURSED, FOREST)
PLACES = (*CASTLES, *VILLAGES, *NUMBERED, *GATES, TOWER, FOREST)
TERRAINS = tuple(words.TERRAINS)


def place_text(place: Place, language: Language = "en") -> str:
    """`Khéridal (3)`, `village V1`, `the Tower`."""
    name = words.PLACES[place](language)
    return f"{name} ({place})" if place in NUMBERED else name


def spellings(place: Place) -> tuple[str, ...]:
    """Every name under which a place is read."""
    magic = words.MAGIC_FOREST_NAMES if place == FOREST else ()
    return (
        place,
        *words.PLACES[place],
        place_text(place),
        *words.OTHER_NAMES.get(place, ()),
        *magic,
    )


PLACE_NAMES = Vocabulary("place", {place: spellings(place) for place in PLACES})
CASTLE_NAMES = Vocabulary("castle", {place: spellings(place) for place in CASTLES})
CURSED_NAMES = Vocabulary("cursed place", {place: spellings(place) for place in CURSED})
TERRAIN_NAMES = Vocabulary(
    "terrain", {t: (*words.TERRAINS[t], *words.OTHER_NAMES[t]) for t in TERRAINS}
)
