"""Where a board differs from what the rulebook says of the real one."""

from collections.abc import Iterator

from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.places import (
    FOREST,
    GATES,
    PLACES,
    TERRAINS,
    TOWER,
    VILLAGES,
    place_text,
)
from advisor.wording.figures import counted, listed

_BRIDGES = 4
_INNER_PLACES = ("5", "6")


def differences(board: Board) -> Iterator[str]:
    """One sentence for each stated fact that the board does not keep."""
    if missing := [place for place in PLACES if place not in (*board.places, FOREST)]:
        yield f"No road leads to {listed(missing)}."
    if (bridges := sum(road.bridge for road in board.roads)) != _BRIDGES:
        yield f"It has {counted(bridges, 'bridge')}; the real board has {_BRIDGES}."
    if unused := [t for t in TERRAINS if all(road.terrain != t for road in board.roads)]:
        yield f"The real board also has roads through {listed(unused)}."
    if fault := board.village_fault():
        yield f"{fault[0].upper()}{fault[1:]}; add a road that avoids the Tower."
    yield from _around_the_tower(board)
    if (near := board.exits.get("B")) and (len(near) != 2 or set(near) - set(VILLAGES) != {"2"}):
        yield f"Castle B's roads lead to {listed(list(near))}, not to one village and place 2."
    for castle in board.castles:
        if not set(board.exits[castle]) & set(VILLAGES):
            yield f"Castle {castle} has no village next to it."


def _around_the_tower(board: Board) -> Iterator[str]:
    if others := [place for place in board.exits.get(TOWER, ()) if place not in GATES]:
        yield f"A road joins the Tower to {listed(others)} without passing a gate."
    for gate in GATES:
        near = set(board.exits.get(gate, ()))
        if near and not (TOWER in near and near & set(_INNER_PLACES)):
            yield f"{place_text(gate).capitalize()} is not between the Tower and place 5 or 6."
