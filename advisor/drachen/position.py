"""Where a hero stands in a weapon's quest, and what the hero can be told to do."""

from typing import Literal, NamedTuple

from advisor.drachen.board import Board
from advisor.drachen.hero import Hero
from advisor.drachen.rules import SKILLS, WEAPONS

NEW_TURN, MOVED = -1, -2
"""Two values of `steps`: nothing done yet this turn, and no more moving of any kind."""
VISITS = 3


class Position(NamedTuple):
    """`done` counts the visits made, and `cubes` are by skill.

    `seeking` is a hidden place missed last turn, and `offered` the teleporter's faces to pick from.
    """

    place: str
    life: int
    gold: int
    cubes: tuple[int, ...]
    done: int
    steps: int = NEW_TURN
    seeking: str = ""
    offered: tuple[int, ...] = ()


Verb = Literal[
    "go", "ride", "teleport", "land", "roll labyrinth", "visit", "heal", "heal self", "rest", "stop"
]


class Action(NamedTuple):
    """`land` picks a face of the teleporter, and `rest` is a whole turn at home."""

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
        return Position(hero.at or self.board.home, hero.life, hero.gold, cubes, done)

    @property
    def missing(self) -> list[str]:
        """The tiles still to visit that the map does not show."""
        visits = WEAPONS[self.weapon].visits[self.start.done :]
        return [tile for tile in visits if tile not in self.board.tiles.values()]
