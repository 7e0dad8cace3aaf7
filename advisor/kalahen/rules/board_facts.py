"""Whether a board can be played on, and where it differs from the rulebook's."""

from collections.abc import Iterable, Iterator

from advisor.kalahen.rules.board import Board, stranded_place
from advisor.kalahen.rules.places import (
    FOREST,
    GATES,
    PLACES,
    TERRAINS,
    TOWER,
    VILLAGES,
    Place,
    place_code,
    place_text,
    terrain_text,
)
from advisor.locale.figures import capitalised, listed
from advisor.locale.messages import tr, trn

_BRIDGES = 4
_INNER_PLACES = ("5", "6")


def game_fault(board: Board) -> str:
    """Why no game could be played on a board that is being laid, if anything."""
    if not board.roads:
        return tr("Lay a first road.")
    if not board.is_whole or not board.castles:
        return tr("A game needs roads to the six cursed places, the Tower, a village and a castle.")
    if place := stranded_place(board):
        cut_off = tr("{place} is cut off; no way leads through a castle.", place=place_text(place))
        return capitalised(cut_off)
    if fault := board.village_fault():
        return tr("{fault}; add a road that avoids the Tower.", fault=capitalised(fault))
    return ""


def differences(board: Board) -> Iterator[str]:
    """One sentence for each stated fact that the board does not keep."""
    if missing := [place for place in PLACES if place not in (*board.places, FOREST)]:
        yield tr("No road leads to {places}.", places=_codes(missing))
    if (bridges := sum(road.bridge for road in board.roads)) != _BRIDGES:
        yield trn(
            "It has {count} bridge; the real board has {real}.",
            "It has {count} bridges; the real board has {real}.",
            bridges,
            real=_BRIDGES,
        )
    if unused := [t for t in TERRAINS if all(road.terrain != t for road in board.roads)]:
        terrains = listed([terrain_text(terrain) for terrain in unused])
        yield tr("The real board also has roads through {terrains}.", terrains=terrains)
    if fault := board.village_fault():
        yield tr("{fault}; add a road that avoids the Tower.", fault=capitalised(fault))
    yield from _around_the_tower(board)
    if (near := board.exits.get("B")) and (len(near) != 2 or set(near) - set(VILLAGES) != {"2"}):
        yield tr(
            "Castle B's roads lead to {places}, not to one village and place 2.",
            places=_codes(near),
        )
    for castle in board.castles:
        if not set(board.exits[castle]) & set(VILLAGES):
            yield tr("Castle {castle} has no village next to it.", castle=castle)


def _around_the_tower(board: Board) -> Iterator[str]:
    if others := [place for place in board.exits.get(TOWER, ()) if place not in GATES]:
        yield tr(
            "A road joins the Tower to {places} without passing a gate.", places=_codes(others)
        )
    for gate in GATES:
        near = set(board.exits.get(gate, ()))
        if near and not (TOWER in near and near & set(_INNER_PLACES)):
            yield tr(
                "{gate} is not between the Tower and place 5 or 6.",
                gate=capitalised(place_text(gate)),
            )


def _codes(places: Iterable[Place]) -> str:
    return listed([place_code(place) for place in places])
