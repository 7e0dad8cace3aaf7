"""What the picture of the board shows, and where. `templates/board.html` draws it."""

from cmath import rect
from collections import Counter
from collections.abc import Iterator, Sequence
from math import radians
from typing import NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen.actions import Action
from advisor.kalahen.position import Position, Trap, rival_text
from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.board_layout import SIDE, Layout
from advisor.kalahen.rules.places import (
    CASTLES,
    FOREST,
    GATES,
    NUMBERED,
    TOWER,
    VILLAGES,
    Place,
    place_label,
    place_name,
)
from advisor.locale.figures import capitalised, labelled, listed
from advisor.locale.messages import trc

_KINDS = {
    **dict.fromkeys(CASTLES, "castle"),
    **dict.fromkeys(VILLAGES, "village"),
    **dict.fromkeys(NUMBERED, "cursed"),
    **dict.fromkeys(GATES, "gate"),
    TOWER: "tower",
    FOREST: "tree",
}
_RADIUS = 5.2
_PAWN_ANGLES = (-45, -135, 10, 170, -90, 60)
_ROAD_BOW, _MAGIC_BOW = 2.5, 7
_STRIP = 40
"""The height of the part of the board that a phone shows in mid-turn."""


class RoadView(NamedTuple):
    """`trap` is `monster`, `barrier` or nothing. The Crystal Bridge's terrain is `crystal`."""

    ends: tuple[Place, Place]
    start: complex
    end: complex
    terrain: str
    bridge: bool = False
    dangerous: bool = False
    trap: str = ""


class PlaceView(NamedTuple):
    """`name` is for a screen reader, and `mark` and `caption` are drawn."""

    place: Place
    at: complex
    kind: str
    mark: str
    caption: str
    name: str
    owned: bool


class Pawn(NamedTuple):
    """The player's own has no `initial`."""

    castle: Place
    at: complex
    initial: str


class Arrow(NamedTuple):
    """`path` is SVG's. `turn` numbers a route's step, and is 0 for the advised move."""

    path: str
    middle: complex
    magic: bool
    turn: int = 0


class Leg(NamedTuple):
    to: Place
    magic: bool


class BoardView(NamedTuple):
    """`strip` counts the tenths of the board above the part that is around the player."""

    roads: list[RoadView]
    places: list[PlaceView]
    pawns: Sequence[Pawn] = ()
    arrows: Sequence[Arrow] = ()
    strip: int = 0


def bare_board(board: Board, layout: Layout) -> BoardView:
    """Every place of the layout, whether or not a road leads there."""
    places = [_place(place, layout, [], owned=False) for place in _KINDS if place in layout]
    return BoardView(list(_roads(board, layout)), places)


def game_board(position: Position, layout: Layout, advised: Action | None = None) -> BoardView:
    warriors = {position.castle: (position.at, trc("among the warriors", "you"))}
    warriors |= {it.castle: (it.at, rival_text(position, it.castle)) for it in position.rivals}
    places = [
        _place(it, layout, [name for at, name in warriors.values() if at == it], it in warriors)
        for it in position.board.drawn_places
    ]
    roads = [
        road._replace(dangerous=road.terrain in position.dangerous, trap=_trap_on(road, position))
        for road in _roads(position.board, layout)
    ]
    arrows = []
    if isinstance(advised, act.Walk | act.Teleport | act.Levitate):
        magic = not isinstance(advised, act.Walk)
        arrows = [_arrow(_at(position.at, layout), _at(advised.to, layout), magic)]
    top = min(max(layout[position.at][1] - _STRIP / 2, 0), SIDE - _STRIP)
    return BoardView(roads, places, list(_pawns(position, layout)), arrows, round(top / 10))


def route_arrows(position: Position, legs: Sequence[Leg], layout: Layout) -> list[Arrow]:
    """A leg for each turn. The Forest sends a warrior home within the same turn."""
    arrows, at, used = [], position.at, Counter[tuple[Place, Place]]()
    for turn, (to, magic) in enumerate(legs, 1):
        for end, flown in [(to, magic), *([(position.castle, True)] if to == FOREST else [])]:
            if end != at:
                arrow = _arrow(_at(at, layout), _at(end, layout), flown, used[at, end])
                arrows.append(arrow._replace(turn=turn))
                used[at, end] += 1
            at = end
    return arrows


def _at(place: Place, layout: Layout) -> complex:
    return complex(*layout[place])


def _place(place: Place, layout: Layout, warriors: list[str], owned: bool) -> PlaceView:
    name = capitalised(place_label(place))
    mark = "" if place in (TOWER, FOREST) else place[-1] if place in GATES else place
    caption = place_name(place) if place in NUMBERED else ""
    spoken = labelled(name, listed(warriors)) if warriors else name
    return PlaceView(place, _at(place, layout), _KINDS[place], mark, caption, spoken, owned)


def _roads(board: Board, layout: Layout) -> Iterator[RoadView]:
    for (one, other), terrain, bridge in board.roads:
        yield RoadView((one, other), _at(one, layout), _at(other, layout), terrain, bridge)
    if TOWER in layout:
        yield RoadView((TOWER, FOREST), _at(TOWER, layout), _at(FOREST, layout), "crystal")


def _trap_on(road: RoadView, position: Position) -> str:
    if Trap(road.ends, blocks_bridge=True) in position.traps:
        return "barrier"
    return "monster" if Trap(road.ends) in position.traps else ""


def _pawns(position: Position, layout: Layout) -> Iterator[Pawn]:
    warriors = [(position.castle, position.at, "")]
    warriors += [(it.castle, it.at, (it.name or it.castle)[0].upper()) for it in position.rivals]
    there = Counter[Place]()
    for castle, place, initial in warriors:
        at = _at(place, layout) + rect(_RADIUS + 0.6, radians(_PAWN_ANGLES[there[place]]))
        there[place] += 1
        yield Pawn(castle, at, initial)


def _arrow(start: complex, end: complex, magic: bool, earlier: int = 0) -> Arrow:
    """Each bows to its own left, and further for each earlier arrow on the same way."""
    left = -1j * (end - start) / abs(end - start)
    bow = (_MAGIC_BOW if magic else _ROAD_BOW) + 3 * earlier
    middle = (start + end) / 2 + bow * left
    pull = (start + end) / 2 + 2 * bow * left
    tail, tip = (it + (_RADIUS + 0.8) * (pull - it) / abs(pull - it) for it in (start, end))
    # The curve is shorter than the way between the centres, and must still pass through the middle.
    pull = 2 * middle - (tail + tip) / 2
    path = "M{} Q{} {}".format(*(f"{it.real:.1f} {it.imag:.1f}" for it in (tail, pull, tip)))
    return Arrow(path, middle, magic)
