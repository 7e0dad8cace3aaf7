"""The places and terrains that any Kalahen board is made of."""

from advisor.locale.messages import Message, tr, trc
from advisor.reading.names import Vocabulary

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
TERRAINS = ("mountain", "steppe", "forest", "marsh")

_PROPER_NAMES = dict(
    zip(NUMBERED, ("Bardhural", "Urgehal", "Khéridal", "Irkhal", "Arakhen", "Mériden"), strict=True)
)
_TERRAIN_WORDS = {
    "mountain": Message("mountain"),
    "steppe": Message("steppe"),
    "forest": Message("forest"),
    "marsh": Message("marsh"),
}
# What is read, whatever the language spoken.
_PLACE_SPELLINGS: dict[Place, tuple[str, ...]] = {
    **{c: (f"castle {c}", f"château {c}") for c in CASTLES},
    **{v: (f"village {v}", f"village {v[1:]}") for v in VILLAGES},
    **{
        n: (name, f"{name} ({n})", f"place {n}", f"lieu {n}", f"{n}.0", f"{n},0")
        for n, name in _PROPER_NAMES.items()
    },
    **{gate: (f"gate {gate[-1]}", f"porte {gate[-1]}") for gate in GATES},
    TOWER: ("the Tower", "la Tour", "tour", "cursed tower", "tour maudite", "la tour maudite"),
    FOREST: ("the Forest", "la Forêt", "forêt", "magic forest", "forêt magique"),
}
_TERRAIN_SPELLINGS = {
    "mountain": ("mountain", "montagne", "mountains", "montagnes"),
    "steppe": ("steppe", "steppes"),
    "forest": ("forest", "forêt"),
    "marsh": ("marsh", "marais", "marshes", "swamp"),
}


def place_text(place: Place) -> str:
    """A place within a sentence, with any article: `Khéridal (3)`, `village V1`, `the Tower`."""
    if place in CASTLES:
        return trc("in a sentence", "castle {name}", name=place)
    if place in VILLAGES:
        return trc("in a sentence", "village {name}", name=place)
    if place in GATES:
        return trc("in a sentence", "gate {name}", name=place[-1])
    return place_label(place)


def place_label(place: Place) -> str:
    """A place on its own, in a table or a list."""
    return f"{place_name(place)} ({place})" if place in NUMBERED else place_name(place)


def place_name(place: Place) -> str:
    """The same, without a cursed place's number."""
    if place in CASTLES:
        return tr("castle {name}", name=place)
    if place in VILLAGES:
        return tr("village {name}", name=place)
    if place in GATES:
        return tr("gate {name}", name=place[-1])
    return _PROPER_NAMES.get(place) or (tr("the Tower") if place == TOWER else tr("the Forest"))


def place_code(place: Place) -> str:
    """A place in one word that may be typed: `B`, `V1`, `3`, `gate1`, `tower`."""
    if place in GATES:
        return trc("place in one word", "gate{number}", number=place[-1])
    if place == TOWER:
        return trc("place in one word", "tower")
    return trc("place in one word", "forest") if place == FOREST else place


def terrain_text(terrain: Terrain) -> str:
    """`mountain`, with no article."""
    return _TERRAIN_WORDS[terrain]()


def spellings(place: Place) -> tuple[str, ...]:
    """Every name under which a place is read."""
    return (place, *_PLACE_SPELLINGS[place])


PLACE_NAMES = Vocabulary("place", {place: spellings(place) for place in PLACES}, place_code)
CASTLE_NAMES = Vocabulary("castle", {place: spellings(place) for place in CASTLES})
CURSED_NAMES = Vocabulary("cursed place", {place: spellings(place) for place in CURSED}, place_code)
TERRAIN_NAMES = Vocabulary("terrain", _TERRAIN_SPELLINGS, terrain_text)
