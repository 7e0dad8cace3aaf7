"""What goes into the picture of a board."""

from collections.abc import Iterator, Sequence

from advisor.kalahen.position import Trap
from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.board_layout import SIDE
from advisor.kalahen.rules.places import (
    CASTLES,
    CURSED,
    FOREST,
    GATES,
    NUMBERED,
    TOWER,
    VILLAGES,
    Place,
    place_name,
    terrain_text,
)
from advisor.locale.messages import tr, trc
from advisor.maps.drawing import Link, Picture, Spot

# The colours of the printed board's circles, with a shape each for black and white.
_LOOKS = {
    **dict.fromkeys(CASTLES, ("#bfe3b4", 4)),
    **dict.fromkeys(VILLAGES, ("#dddddd", 0)),
    **dict.fromkeys(CURSED, ("#ffe98a", 6)),
    **dict.fromkeys(GATES, ("#e0c3a0", 8)),
    FOREST: ("#cfe6ff", 6),
}
_INKS = {"mountain": "#777777", "steppe": "#d9a520", "forest": "#3c8d40", "marsh": "#3b8bc2"}
_CRYSTAL = "#b9a7e0"


def board_picture(board: Board, notes: Sequence[str], traps: Sequence[Trap] = ()) -> Picture:
    """Every place and road."""
    key = tr(
        "Squares are castles, circles villages and hexagons cursed places. Only the links are to "
        "be trusted, not the distances."
    )
    spots = [_spot(place) for place in board.drawn_places]
    picture = Picture(tr("Kalahen: the board"), spots, list(_links(board, traps)), [key, *notes])
    if not board.layout:
        return picture
    points = {place: complex(x, SIDE - y) / SIDE for place, (x, y) in board.layout.items()}
    return picture._replace(points=points)


def _spot(place: Place) -> Spot:
    caption = place_name(place) if place in NUMBERED else ""
    return Spot(place, _label(place), *_LOOKS[place], caption=caption)


def _label(place: Place) -> str:
    if place == TOWER:
        return trc("on a picture", "Tower")
    if place == FOREST:
        return trc("on a picture", "Forest")
    return place_name(place) if place in GATES else place


def _links(board: Board, traps: Sequence[Trap]) -> Iterator[Link]:
    for road in board.roads:
        label = [terrain_text(road.terrain)]
        if road.bridge:
            label.append(trc("on a picture", "bridge"))
        label += [_trap_label(trap) for trap in traps if trap.road == road.ends]
        yield Link(road.ends, "\n".join(label), _INKS[road.terrain], heavy=road.bridge)
    if TOWER in board.places:
        yield Link((TOWER, FOREST), trc("on a picture", "Crystal\nBridge"), _CRYSTAL)


def _trap_label(trap: Trap) -> str:
    return trc("on a picture", "BLOCKED") if trap.blocks_bridge else trc("on a picture", "MONSTER")
