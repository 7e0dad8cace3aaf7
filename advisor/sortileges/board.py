"""The map: points and their shapes, the castle's rooms and fountains."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from advisor.maps.map_file import place_names, read_map
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import Vocabulary, parse_flag
from advisor.sortileges.rules import POINTS, ROOMS
from advisor.wording.sortileges import spellings

MAX_POINTS = 1_000

_KINDS = Vocabulary("kind", spellings(("village", *POINTS)))
_COLUMNS = {"castle": ("château", "indoors"), "fountain": ("fontaine",)}


class Board(NamedTuple):
    """The village counts as a round point."""

    village: str
    points: Mapping[str, str]
    exits: Mapping[str, tuple[str, ...]]
    indoors: frozenset[str]
    fountains: frozenset[str] = frozenset()
    invented: bool = False

    @property
    def names(self) -> Vocabulary[str]:
        return place_names(self.points)


def read_board(path: Path) -> Board:
    """The map in a CSV file."""
    chart = read_map(path, _KINDS, _COLUMNS, MAX_POINTS)
    village = chart.only("village")
    chart.require_reachable(village)
    indoors, fountains = set(chart.places_of(*ROOMS)), set()
    for place, row in chart.rows.items():
        if row.cells["one_way"]:
            raise BadInput(f"{row.where}: this game has no one-way paths; list it under links")
        if row.read("castle", parse_flag):
            indoors.add(place)
        elif row.cells["castle"] and place in indoors:
            raise BadInput(f"{row.where}: a room is always in the castle; write yes or nothing")
        if row.read("fountain", parse_flag):
            if chart.kinds[place] not in ROOMS:
                raise BadInput(f"{row.where}: {quoted(place)} has a fountain, so make it a room")
            fountains.add(place)
    points = {**chart.kinds, village: "round"}
    return Board(
        village, points, chart.exits, frozenset(indoors), frozenset(fountains), chart.invented
    )
