"""Where a hero stands in a weapon's quest, and what the hero can be told to do."""

from typing import Literal, NamedTuple

from advisor.drachen.board import Board
from advisor.drachen.hero import Hero
from advisor.drachen.rules import SKILLS, WEAPONS

NEW_TURN, MOVED, BEREAVED = -1, -2, -3
"""Values of `steps`: nothing done yet this turn, no more moving, and an heir's item to choose."""
VISITS = 3
SCROLL = "scroll"


class Position(NamedTuple):
    """`done` counts the visits made, and `cubes` are by skill.

    `seeking` is a hidden place missed last turn, and `offered` the teleporter's faces to pick from.
    A `seasoned` hero still has what lessons and items added to the skill.
    """

    place: str
    life: int
    gold: int
    cubes: tuple[int, ...]
    done: int
    items: frozenset[str]
    seasoned: bool
    steps: int = NEW_TURN
    seeking: str = ""
    offered: tuple[int, ...] = ()


Verb = Literal[
    "go",
    "ride",
    "teleport",
    "land",
    "roll labyrinth",
    "visit",
    "heal",
    "heal self",
    "rest",
    "stop",
    "keep",
]


class Action(NamedTuple):
    """`land` picks a face of the teleporter, `rest` is a whole turn at home, and an heir
    may `keep` an item or the scroll.
    """

    verb: Verb
    to: str = ""


class Quest(NamedTuple):
    board: Board
    hero: Hero
    weapon: str

    @property
    def start(self) -> Position:
        hero = self.hero
        cubes = tuple(hero.skills[skill].cubes for skill in SKILLS)
        done = hero.done.get(self.weapon, 0)
        place, seasoned = (
            hero.at or self.board.home,
            hero.skills[WEAPONS[self.weapon].skill].gained > 0,
        )
        return Position(place, hero.life, hero.gold, cubes, done, hero.items, seasoned)

    @property
    def missing(self) -> list[str]:
        """The tiles still to visit that the map does not show."""
        visits = WEAPONS[self.weapon].visits[self.start.done :]
        return [tile for tile in visits if tile not in self.board.tiles.values()]
