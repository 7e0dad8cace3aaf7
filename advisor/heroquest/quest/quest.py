"""A quest as Morcar knows it: what stands where, and what the heroes must do."""

from collections.abc import Mapping
from typing import NamedTuple

from advisor.heroquest.cards import Cards, Figure
from advisor.heroquest.quest.board import BOARD, WALLS, Edge, Square, Squares, Ways, together

GOALS = ("explore", "kill", "find", "reach", "escape")


class Lurker(NamedTuple):
    """A monster on the map. `wanted` ones are the goal, and `refuge` is where Escape leads."""

    figure: Figure
    square: Square
    title: str = ""
    wanted: bool = False
    refuge: Square | None = None


class Trap(NamedTuple):
    """A rockfall `lands` on its own square, or on the one that an arrow marks."""

    kind: str
    lands: Square


class Hoard(NamedTuple):
    """A special treasure. `trap` is the Body that it costs if nobody has searched for traps."""

    square: Square
    gold: int = 0
    items: tuple[str, ...] = ()
    trap: int = 0
    wanted: bool = False


class Quest(NamedTuple):
    """`solid` is rock and blocked squares; `furniture` stops walkers, but not sight.

    Heroes start on their `own_starts`, or else as near to `start` as they can. `destination` is
    what a hero must step on when the goal is to reach a place.
    """

    cards: Cards
    start: Squares
    exits: Squares
    stairs: Squares = 0
    solid: Squares = 0
    furniture: Squares = 0
    doors: tuple[Edge, ...] = ()
    open_doors: tuple[Edge, ...] = ()
    secret_doors: tuple[Edge, ...] = ()
    monsters: tuple[Lurker, ...] = ()
    traps: Mapping[Square, Trap] = {}
    hoards: tuple[Hoard, ...] = ()
    wandering: tuple[Figure, ...] = ()
    own_starts: Mapping[str, Square] = {}
    goal: str = "explore"
    destination: Squares = 0

    @property
    def floor(self) -> Squares:
        return BOARD & ~self.solid & ~self.furniture

    @property
    def all_open(self) -> Ways:
        """The ways once every door and secret door is open."""
        return WALLS.opened((*self.doors, *self.open_doors, *self.secret_doors))

    @property
    def reachable(self) -> Squares:
        own = together(self.own_starts.values())
        return self.all_open.reach(self.start | own, self.floor)
