"""The rulebook's figures. The exact odds and the simulator both read them here."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

SKILLS = ("magic", "ranged", "melee")
HEROES = ("hobbit", "paladin", "orc")
PLAYERS = 2
FEWEST_DICE, MOST_DICE = 2, 5
TOP_VALUE = 11
DRAGON_MODIFIER = -3
WORST_MODIFIER = -4

# The faces of a d6 on which each thing happens.
HIDES = (1, 2, 3)
CAMEL_STALLS = (1,)
CURES = {"herbalist": (3, 4, 5, 6), "healer": (2, 3, 4, 5, 6), "paladin": (2, 3, 4, 5, 6)}
CITY = 1

LAST_TURNS = 4
"""The turns left to a hero once the dragon has killed the other."""
MARKET_TILES = 4
MOST_ITEMS = 4
SPELL_DICE = {"experience": 4, "great experience": 5}
ARMOURS = ("armour", "shield")
WARES = ("potion", "strengthening", *SPELL_DICE, "rope", *ARMOURS)
"""What may help against the dragon."""

WATER = frozenset({"camel", "waterskin"})
CAMEL_MOVE = 2
FEE = 1
"""What the herbalist and the ferryman charge."""

Forfeit = Literal["nothing", "life", "any cube", "own cube"]
"""What a failed test costs. A cube that the hero lacks is paid with a life."""


class Weapon(NamedTuple):
    """Its skill, the three visits that make it, and what failing the first two costs."""

    skill: str
    visits: tuple[str, str, str]
    forfeits: tuple[Forfeit, Forfeit]


WEAPONS = {
    "bow": Weapon("ranged", ("phoenix", "keeper", "rondel"), ("nothing", "nothing")),
    "lyre": Weapon("magic", ("unicorn", "spectre", "orpheus"), ("nothing", "any cube")),
    "axe": Weapon("melee", ("scorpion", "ghost", "hildebrandt"), ("life", "own cube")),
}


def dice_for(cubes: int, thresholds: Sequence[int]) -> int:
    """The dice of a skill; `thresholds` are the cubes that earn the third, fourth and fifth."""
    return FEWEST_DICE + sum(cubes >= threshold for threshold in thresholds)
