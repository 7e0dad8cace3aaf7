"""A board in words: whether it is fit for a game, and the roads from each place."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.board_facts import differences
from advisor.kalahen.rules.places import FOREST, TOWER, Place, place_code, place_label, terrain_text
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.locale.messages import tr, trn
from advisor.sheets.screen import columns, wrapped

_LIST_WIDTH = 80
_UNBROKEN = "\0"


class BoardCheck(NamedTuple):
    """What a board lacks, and where it is unlike the rulebook's."""

    board: Board

    @property
    def whole_game(self) -> bool:
        return self.board.is_whole and not self.board.village_fault()

    def lines(self) -> list[str]:
        unlike = list(differences(self.board))
        if unlike:
            facts = [tr("Unlike the rulebook's board:")]
            facts += [line for text in unlike for line in wrapped(f"  {text}", "    ")]
        else:
            facts = [tr("It keeps every fact in the rulebook.")]
        notes = stand_in_notes(self.board) or [
            tr("Compare it with your own, road by road: advisor board show FILE -o board.pdf")
        ]
        return [*wrapped(self._verdict()), *facts, *notes]

    def json(self) -> dict[str, object]:
        return {
            "places": len(self.board.places),
            "roads": len(self.board.roads),
            "whole_game": self.whole_game,
            "differences": list(differences(self.board)),
            "notes": stand_in_notes(self.board),
        }

    def _verdict(self) -> str:
        places = trn("{count} place", "{count} places", len(self.board.places))
        roads = trn("{count} road", "{count} roads", len(self.board.roads))
        if fault := self.board.village_fault():
            return tr(
                "Not fit for whole games, since {fault}: {places} and {roads}.",
                fault=fault,
                places=places,
                roads=roads,
            )
        if self.whole_game:
            return tr("Ready to use: {places} and {roads}.", places=places, roads=roads)
        return tr(
            "Part of a board, fit for plans but not whole games: {places} and {roads}.",
            places=places,
            roads=roads,
        )


def road_lines(board: Board) -> list[str]:
    """Each place, with the roads that leave it."""
    rows = []
    for place in board.places:
        # A road's words stay together on one line.
        joined = ", ".join(way.replace(" ", _UNBROKEN) for way in _ways_from(place, board))
        first, *rest = (part.replace(_UNBROKEN, " ") for part in textwrap.wrap(joined, _LIST_WIDTH))
        rows += [(place_label(place), first), *(("", part) for part in rest)]
    return [*columns(rows), *stand_in_notes(board)]


def _ways_from(place: Place, board: Board) -> Iterator[str]:
    for to, road in board.exits[place].items():
        end, terrain = place_code(to), terrain_text(road.terrain)
        if road.bridge:
            yield tr("{place} ({terrain}, bridge)", place=end, terrain=terrain)
        else:
            yield f"{end} ({terrain})"
    if place == TOWER:
        yield tr("{place} (Crystal Bridge)", place=place_code(FOREST))
