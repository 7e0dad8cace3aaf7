"""The map: points and their shapes, the castle's rooms and fountains."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from advisor.locale.messages import tr
from advisor.maps.map_file import INVENTED_MAP, parse_places, place_names, read_map
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import Vocabulary, parse_flag
from advisor.sortileges.names import label, spellings
from advisor.sortileges.rules import POINTS, ROOMS

MAX_POINTS = 1_000

_KINDS = Vocabulary("kind", spellings(("village", *POINTS)), label)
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

    def parse_rooms(self, text: str) -> list[str]:
        """The rooms in a typed list."""
        places = list(parse_places(text, self.names))
        for place in places:
            if self.points[place] not in ROOMS:
                raise BadInput(tr("{place} is not a room; list only rooms", place=place))
        return places

    def notes(self) -> list[str]:
        return [INVENTED_MAP()] if self.invented else []


def read_board(path: Path) -> Board:
    """The map in a CSV file."""
    chart = read_map(path, _KINDS, _COLUMNS, MAX_POINTS)
    village = chart.only("village", label("village"))
    chart.require_reachable(village)
    indoors, fountains = set(chart.places_of(*ROOMS)), set()
    for place, row in chart.rows.items():
        if row.cells["one_way"]:
            raise BadInput(
                tr("{where}: this game has no one-way paths; list it under links", where=row.where)
            )
        if row.read("castle", parse_flag):
            indoors.add(place)
        elif row.cells["castle"] and place in indoors:
            raise BadInput(
                tr("{where}: a room is always in the castle; write yes or nothing", where=row.where)
            )
        if row.read("fountain", parse_flag):
            if chart.kinds[place] not in ROOMS:
                raise BadInput(
                    tr(
                        "{where}: {place} has a fountain, so make it a room",
                        where=row.where,
                        place=quoted(place),
                    )
                )
            fountains.add(place)
    points = {**chart.kinds, village: "round"}
    return Board(
        village, points, chart.exits, frozenset(indoors), frozenset(fountains), chart.invented
    )
