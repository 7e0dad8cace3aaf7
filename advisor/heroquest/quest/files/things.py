"""What HeroScribe's names for objects stand for."""

import re
from collections.abc import Iterable

from advisor.heroquest.cards import Cards, Figure
from advisor.heroquest.figures import figures_and
from advisor.heroquest.quest.board import Square, Squares, rectangle, square_at
from advisor.heroquest.quest.files.heroscribe import Thing

# Width and height, before any rotation.
FURNITURE = {
    **dict.fromkeys(("AlchemistsBench", "SorcerersTable", "Table"), (3, 2)),
    **dict.fromkeys(("Bookcase", "Cupboard", "Fireplace", "WeaponsRack", "DwarvenForge"), (3, 1)),
    **dict.fromkeys(("Rack", "Tomb"), (2, 3)),
    **dict.fromkeys(("Throne", "OgreThrone", "TreasureChest", "TreasureChestTrap"), (1, 1)),
    "Coffin": (1, 2),
}
CHESTS = ("TreasureChest", "TreasureChestTrap")
BLOCKS = {"SingleBlockedSquare": (1, 1), "DoubleBlockedSquare": (2, 1)}
TRAPS = {"PitTrap": "pit", "SpearTrap": "spear-trap", "FallingRock": "rockfall"}
SECRET_DOORS = ("SecretDoor", "SecretDoorAlternate")
SPECIAL_DOORS = ("DoubleArrowDoor", "StoneDoorway", "DoorTrap", "Portcullis")
DOORS = ("Door", "OpenDoor", "DoorIn", "DoorOut", *SPECIAL_DOORS)
OTHER_MONSTERS = (
    *("OgreChampion", "OgreChieftain", "OgreLord", "OgreWarrior", "DeathMist", "DarkWarrior"),
    *("FrozenHorror", "IceGremlin", "PolarWarbear", "Yeti"),
    *("ElvenArcher", "ElvenWarrior", "GiantWolf"),
)
_SIZES = {**FURNITURE, **BLOCKS, "Stairway": (2, 2)}
_SECRET_SIDES = {"downward": (0, -1), "rightward": (-1, 0), "upward": (0, 1), "leftward": (1, 0)}


def figures_among(objects: Iterable[str], cards: Cards) -> dict[str, Figure]:
    """`ChaosWarrior` is found as `chaos-warrior` is, and so is a monster of the user's own."""
    names = figures_and({}, cards)
    return {it: cards.figures[name] for it in objects if (name := names.find(it))}


def mark_of(thing: Thing) -> str:
    """The letter or number by which a note refers to this place, if it is such a mark."""
    found = re.fullmatch(r"Letter([A-Z])|Number([\d-]{1,5})", thing.name)
    return found[1] or found[2] if found else ""


def covered(thing: Thing) -> Squares:
    width, height = _SIZES.get(thing.name, (1, 1))
    size = (height, width) if thing.sideways else (width, height)
    return rectangle(thing.column, thing.row, *size)


def sides(door: Thing) -> list[Square]:
    """The squares that a door joins: one only, if it leads off the board."""
    across, down = (1, 0) if door.sideways else (0, 1)
    if door.name in SECRET_DOORS:
        across, down = _SECRET_SIDES[door.rotation]
    both = (square_at(door.column, door.row), square_at(door.column + across, door.row + down))
    return sorted(square for square in both if square is not None)
