"""The roads out of a place that a warrior may take, and what lies on each."""

from collections.abc import Iterator
from typing import NamedTuple

from advisor.kalahen.position import Position
from advisor.kalahen.rules.board import may_enter
from advisor.kalahen.rules.places import Place, Terrain


class Exit(NamedTuple):
    """A `trapped` road is either `blocked` at its bridge, or held by a wandering monster."""

    to: Place
    terrain: Terrain
    trapped: bool
    blocked: bool


def exits_from(origin: Place, position: Position, *, has_key: bool) -> Iterator[Exit]:
    """Every road whose far end this position's warrior may enter."""
    traps = {trap.road: trap for trap in position.traps}
    for to, road in position.board.exits[origin].items():
        if may_enter(to, position.castle, has_key):
            trap = traps.get(road.ends)
            yield Exit(to, road.terrain, trap is not None, trap is not None and trap.blocks_bridge)
