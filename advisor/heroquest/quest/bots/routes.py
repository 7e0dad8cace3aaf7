"""Ways to a place, and the part of one that a turn's move can walk."""

from functools import lru_cache
from itertools import pairwise

from advisor.heroquest.quest.board import Square, Squares, Ways, first
from advisor.heroquest.quest.engine.actions import Walk
from advisor.heroquest.quest.engine.table import Table, Turn

Rings = tuple[Squares, ...]


@lru_cache(maxsize=256)
def rings_round(middle: Squares, ways: Ways, floor: Squares, hazards: Squares) -> Rings:
    """The floor by its distance from `middle`, any way round a trap being nearer than over it."""
    rings: list[Squares] = []
    ring, left = middle, floor & ~middle
    while ring:
        rings += ways.rings(ring, left & ~hazards)
        reached = sum(rings)
        left &= ~reached
        ring = ways.beside(reached) & left
    return tuple(rings)


def route_to(table: Table, middle: Squares) -> Rings:
    return rings_round(middle, table.ways, table.floor, table.hazards)


def rank(rings: Rings, square: Square) -> int | None:
    """Which ring a square is in."""
    bit = 1 << square
    return next((index for index, ring in enumerate(rings) if ring & bit), None)


def next_traps(table: Table, rings: Rings, square: Square) -> Squares:
    """The traps of which one must be crossed first on the way in, and any that adjoin them."""
    if not table.hazards:
        return 0
    inside = rings[1 : rank(rings, square) or 0]
    traps = next((ring for ring in reversed(inside) if ring & table.hazards), 0) & table.hazards
    return table.ways.reach(traps, table.hazards) if traps else 0


class Moves:
    """Where the rest of this turn's move can end, crossing only the traps `over`."""

    def __init__(self, table: Table, turn: Turn, over: Squares = 0, within: Squares = -1) -> None:
        self._ways, self.here = table.ways, turn.piece.square
        floor = table.open_floor(turn) & ~(table.hazards & ~over) & within
        self.rings = table.ways.rings(1 << self.here, floor, turn.steps)
        while over and (taken := self._landings(over) & table.occupied):
            floor &= ~taken
            self.rings = table.ways.rings(1 << self.here, floor, turn.steps)
        self.with_traps = sum(self.rings) & ~table.occupied | 1 << self.here
        self.ends = self.with_traps & ~table.hazards | 1 << self.here

    def _landings(self, traps: Squares) -> Squares:
        return sum(
            self._ways.beside(ring & traps) & after for ring, after in pairwise(self.rings[1:])
        )

    def nearest(self, squares: Squares) -> Square | None:
        """Of these ends, the one that takes the fewest steps."""
        return next((first(ring & squares) for ring in self.rings if ring & squares), None)

    def towards(self, rings: Rings, among: Squares = -1) -> Square | None:
        """The end that is furthest in."""
        ends = self.ends & among
        return next((self.nearest(ring & ends) for ring in rings if ring & ends), None)

    def walk(self, end: Square | None) -> list[Walk]:
        """The walk there, if it is anywhere else."""
        return [] if end in (None, self.here) else [Walk(self._ways.path(self.rings, end or 0))]
