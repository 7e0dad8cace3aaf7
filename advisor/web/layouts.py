"""Where to draw a board's places: as its owner laid them out, or else as tidily as can be found."""

from contextlib import suppress
from functools import lru_cache
from glob import escape
from pathlib import Path

from advisor.kalahen.files.box import read_box
from advisor.kalahen.rules.board import Board, read_roads
from advisor.kalahen.rules.board_layout import SIDE, Layout
from advisor.kalahen.rules.places import FOREST, TOWER
from advisor.maps.layout import layout
from advisor.reading.errors import BadInput

MARGIN = 6
"""The room that a place's picture needs inside the edge."""
# fmt: off
USUAL_LAYOUT: Layout = {
    "V1": (10, 10), "A": (32, 6), "1": (50, 21), "H": (68, 6), "V4": (90, 10),
    "B": (6, 32), "5": (27, 27), "gate1": (38, 38), "forest": (65, 35), "G": (94, 32),
    "2": (21, 50), "tower": (50, 50), "4": (79, 50),
    "C": (6, 68), "gate2": (62, 62), "6": (73, 73), "F": (94, 68),
    "V2": (10, 90), "D": (32, 94), "3": (50, 79), "E": (68, 94), "V3": (90, 90),
}
"""For the stand-in, and as a start for an owner's own."""
# fmt: on


def layout_of(board: Board, record: Path | None = None) -> Layout:
    """A record holds no layout, so it comes from the box, or from the copy beside the `record`."""
    files = []
    with suppress(BadInput):
        files += [copy.path] if (copy := read_box().board) else []
    if record:
        copies = record.parent.glob(f"{escape(record.stem)}.board*.csv")
        files += [path for path in copies if path.is_file() and not path.is_symlink()]
    for path in files:
        with suppress(BadInput, OSError):
            if (twin := _read(path, path.stat().st_mtime_ns)) == board and twin.layout:
                return twin.layout
    return USUAL_LAYOUT if board.stand_in else _tidy_layout(board)


@lru_cache(maxsize=8)
def _read(path: Path, _changed: int) -> Board:
    return read_roads(path)


@lru_cache(maxsize=8)
def _tidy_layout(board: Board) -> Layout:
    bridge = [(TOWER, FOREST)] if TOWER in board.places else []
    room = SIDE - 2 * MARGIN
    return {
        place: (round(MARGIN + room * at.real), round(MARGIN + room * (1 - at.imag)))
        for place, at in layout([*(road.ends for road in board.roads), *bridge]).items()
    }
