"""A board's roads, where a warrior may go, and the board file."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from advisor.kalahen.rules.board_layout import Layout, layout_in, layout_lines
from advisor.kalahen.rules.places import (
    CASTLES,
    FOREST,
    NUMBERED,
    PLACE_NAMES,
    PLACES,
    TERRAIN_NAMES,
    TOWER,
    VILLAGES,
    Place,
    Terrain,
    place_code,
    terrain_text,
)
from advisor.locale.messages import tr, trn
from advisor.maps.paths import distances
from advisor.reading.errors import BadInput, caution, located
from advisor.reading.files import read_text
from advisor.reading.names import parse_flag
from advisor.reading.rows import Row, rows_in

STAND_IN_FILE = Path(__file__).parent.parent / "data" / "board.csv"
_COLUMNS = {
    "from": ("de", "départ", "depuis", "origine"),
    "to": ("à", "vers", "arrivée", "destination"),
    "terrain": ("paysage",),
    "bridge": ("pont",),
}

Ends = tuple[Place, Place]
"""A road's two places, in the order of `PLACES`."""


def ends(one: Place, other: Place) -> Ends:
    """The name of the road between two places, whichever way it is walked."""
    return (one, other) if PLACES.index(one) < PLACES.index(other) else (other, one)


def road_code(road: Ends) -> str:
    """`A-V1`, as it may be typed."""
    return "-".join(map(place_code, road))


class Road(NamedTuple):
    ends: Ends
    terrain: Terrain
    bridge: bool = False


class Board:
    """Roads between places. The Forest hangs from the Tower by rule, and has no road.

    `layout` is where its owner put the places, if they put them all. It is no part of the game, so
    boards that differ only in it are equal.
    """

    def __init__(self, roads: Iterable[Road], layout: Layout | None = None) -> None:
        self.roads = tuple(sorted(roads, key=lambda road: tuple(map(PLACES.index, road.ends))))
        self.places = tuple(p for p in PLACES if any(p in road.ends for road in self.roads))
        self.castles = tuple(place for place in self.places if place in CASTLES)
        self.exits: dict[Place, dict[Place, Road]] = {place: {} for place in self.places}
        for road in self.roads:
            one, other = road.ends
            self.exits[one][other] = self.exits[other][one] = road
        self._hash = hash(self.roads)
        spots = {it: layout[it] for it in self.drawn_places if layout and it in layout}
        # No road or arrow could be drawn between two places on one spot.
        self.layout = spots if spots and len({*spots.values()}) == len(self.drawn_places) else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.roads == other.roads

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type["Board"], tuple[tuple[Road, ...], Layout | None]]:
        # Another process hashes strings differently, so the stored hash must not travel.
        return Board, (self.roads, self.layout)

    @property
    def drawn_places(self) -> tuple[Place, ...]:
        """The places of a picture, which shows the Forest too."""
        return (*self.places, FOREST) if TOWER in self.places else self.places

    @property
    def stand_in(self) -> bool:
        """Whether these are the invented roads that ship with the product."""
        return self == stand_in_board()

    def require(self, place: Place) -> Place:
        """The place, once it is known to be on this board."""
        if place != FOREST and place not in self.places:
            raise BadInput(
                tr(
                    "{place} is not on this board, which has {places}",
                    place=place_code(place),
                    places=", ".join(map(place_code, self.places)),
                )
            )
        return place

    def require_village(self, castle: Place) -> None:
        """Refuse a quest whose warrior needs a key to reach any village."""
        if fault := self.village_fault([castle]):
            raise BadInput(
                tr("on this board {fault}; add a road that avoids the Tower", fault=fault)
            )

    def village_fault(self, castles: Iterable[Place] = CASTLES) -> str | None:
        """Which of these castles' warriors could not buy a ring until they found a key, if any.

        A part of a board that has no village at all is not at fault.
        """
        villages = set(VILLAGES) & set(self.places)
        cut_off = [
            c for c in castles if c in self.exits and villages.isdisjoint(self._keyless_reach(c))
        ]
        if not villages or not cut_off:
            return None
        return trn(
            "no village can be reached from castle {names} without a key",
            "no village can be reached from castles {names} without a key",
            len(cut_off),
            names=", ".join(cut_off),
        )

    def _keyless_reach(self, castle: Place) -> Iterable[Place]:
        def onward(place: Place) -> Iterable[Place]:
            return (to for to in self.exits[place] if may_enter(to, castle, has_key=False))

        return distances(castle, onward)

    @property
    def is_whole(self) -> bool:
        """Whether it has every cursed place, and a village."""
        return {*NUMBERED, TOWER} <= set(self.places) and not set(VILLAGES).isdisjoint(self.places)

    def require_whole_game(self) -> None:
        """Refuse a part of a board, on which a voyage could land nowhere or a quest never end."""
        if missing := [place for place in (*NUMBERED, TOWER) if place not in self.places]:
            names = ", ".join(map(place_code, missing))
            raise BadInput(
                trn(
                    "the board lacks {places}; add its roads",
                    "the board lacks {places}; add their roads",
                    len(missing),
                    places=names,
                )
            )
        if not set(VILLAGES) & set(self.places):
            raise BadInput(tr("the board lacks a village; add its roads"))


def may_enter(place: Place, castle: Place, has_key: bool) -> bool:
    """Whether the warrior of `castle` may end a move at `place`."""
    return has_key if place == TOWER else place == castle or place not in CASTLES


def may_teleport(origin: Place, to: Place, castle: Place) -> bool:
    """Whether rings or a card can carry the warrior of `castle` between two places."""
    return origin not in (TOWER, to) and to != FOREST and may_enter(to, castle, has_key=False)


@cache
def stand_in_board() -> Board:
    """The invented board that keeps every fact the rulebook states."""
    return read_board(STAND_IN_FILE)


def read_board(path: Path) -> Board:
    """A board to play on, from a CSV file with a road on each row."""
    board = read_roads(path)
    if fault := board.village_fault():
        caution(tr("{path}: {fault}; see advisor board check", path=path, fault=fault))
    return board


def read_roads(path: Path) -> Board:
    """A board from its file, with no word on whether it is fit for a game."""
    text = read_text(path)
    roads: dict[Ends, tuple[Road, Row]] = {}
    for row in rows_in(text, path, _COLUMNS, required=("from", "to", "terrain")):
        road = _road(row)
        first, first_row = roads.setdefault(road.ends, (road, row))
        if road != first:
            raise BadInput(
                tr(
                    "{where}: the road {road} is {kind} here but {other} on line {line}; keep one",
                    where=row.where,
                    road=road_code(road.ends),
                    kind=_kind(road),
                    other=_kind(first),
                    line=first_row.line,
                )
            )
    board = Board((road for road, _ in roads.values()), layout_in(text))
    if stranded := stranded_place(board):
        row = next(row for road, row in roads.values() if stranded in road.ends)
        raise BadInput(
            tr(
                "{where}: {place} cannot be reached from the rest of the board; "
                "add a road to it (no way leads through a castle)",
                where=row.where,
                place=place_code(stranded),
            )
        )
    return board


def board_file_text(board: Board) -> str:
    """What `read_roads` reads back as this board, with its layout."""
    rows = [",".join([*it.ends, it.terrain, "yes" if it.bridge else ""]) for it in board.roads]
    return "\n".join([",".join(_COLUMNS), *rows, *layout_lines(board.layout or {}), ""])


def _road(row: Row) -> Road:
    one, other = row.read("from", PLACE_NAMES.parse), row.read("to", PLACE_NAMES.parse)
    with located(row.where):
        if FOREST in (one, other):
            raise BadInput(tr("the Forest hangs from the Tower by rule; remove this road"))
        if one == other:
            raise BadInput(
                tr(
                    "this road leads from {place} to itself; name its other end",
                    place=place_code(one),
                )
            )
    terrain = row.read("terrain", TERRAIN_NAMES.parse)
    return Road(ends(one, other), terrain, row.read("bridge", parse_flag))


def _kind(road: Road) -> str:
    terrain = terrain_text(road.terrain)
    return tr("{terrain} with a bridge", terrain=terrain) if road.bridge else terrain


def stranded_place(board: Board) -> Place | None:
    """A place that no way joins to the rest of the board, if there is one."""

    def onward(place: Place) -> Iterable[Place]:
        return () if place in CASTLES else board.exits[place]

    mainland = max((distances(place, onward) for place in board.places), key=len, default=())
    return next((place for place in board.places if place not in mainland), None)
