"""How a trap is written in files and at the prompt."""

from advisor.kalahen.position import Trap
from advisor.kalahen.rules.board import Board, ends, road_code
from advisor.kalahen.rules.places import PLACE_NAMES, place_code
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import fold


def trap_text(trap: Trap) -> str:
    """`A-V1` or `1-5:bridge`, as files and JSON hold it."""
    road = "-".join(trap.road)
    return f"{road}:bridge" if trap.blocks_bridge else road


def named_trap(text: str) -> Trap:
    """`A-V1` is a wandering monster on that road, and `1-5:bridge` a blocked bridge."""
    road, colon, what = fold(text).partition(":")
    one, dash, other = road.partition("-")
    if not dash or (colon and what.strip() not in ("bridge", "pont")):
        raise BadInput(
            tr("{text} is not a trap; write it like A-V1 or 1-5:bridge", text=quoted(text))
        )
    return Trap(ends(PLACE_NAMES.parse(one), PLACE_NAMES.parse(other)), bool(colon))


def parse_trap(text: str, board: Board) -> Trap:
    """A trap that has a place on this board."""
    trap = named_trap(text)
    start, end = map(board.require, trap.road)
    found = board.exits.get(start, {}).get(end)
    if found is None:
        raise BadInput(
            tr(
                "no road joins {start} and {end}; see advisor board show",
                start=place_code(start),
                end=place_code(end),
            )
        )
    if trap.blocks_bridge and not found.bridge:
        raise BadInput(tr("the road {road} has no bridge; write {road}", road=road_code(trap.road)))
    return trap
