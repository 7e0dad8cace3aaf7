"""The map: spaces, hidden places, the teleporter, the labyrinth, and the tiles that are known."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from advisor.drachen import rules
from advisor.drachen.names import label, spellings, with_article
from advisor.locale.messages import tr
from advisor.maps.map_file import Map, place_names, read_map
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import Vocabulary, parse_flag
from advisor.reading.numbers import parse_whole

MAX_SPACES = 1_000

_KINDS = Vocabulary(
    "kind", spellings(("plain", "hidden", "island", "teleporter", "labyrinth", "home")), label
)
_VISITS = [visit for weapon in rules.WEAPONS.values() for visit in weapon.visits]
_TILES = Vocabulary("tile", spellings((*_VISITS, "herbalist", "healer")), label)
_COLUMNS = {"number": ("numéro", "chiffre"), "tile": ("tuile",), "desert": ("désert",)}
_FACES = range(1, 7)


class Board(NamedTuple):
    """`teleporter` and `labyrinth` list the spaces that the faces of a d6 lead to, or are empty."""

    home: str
    exits: Mapping[str, tuple[str, ...]]
    tiles: Mapping[str, str]
    hidden: Mapping[str, int] = {}
    desert: frozenset[str] = frozenset()
    island: frozenset[str] = frozenset()
    teleporter: tuple[str, ...] = ()
    labyrinth: tuple[str, ...] = ()
    invented: bool = False

    @property
    def free(self) -> list[str]:
        """The spaces on which a tile from the bag may fall."""
        taken = {self.home, *self.tiles, *self.teleporter}
        return [place for place in self.exits if place not in taken]

    @property
    def names(self) -> Vocabulary[str]:
        return place_names(self.exits)


def read_board(path: Path) -> Board:
    """The map in a CSV file."""
    chart = read_map(path, _KINDS, _COLUMNS, MAX_SPACES)
    for place, row in chart.rows.items():
        if row.cells["number"] and chart.kinds[place] not in ("hidden", "teleporter", "labyrinth"):
            raise BadInput(
                tr(
                    "{where}: a space of the kind {kind} has no number; remove it",
                    where=row.where,
                    kind=label(chart.kinds[place]),
                )
            )
    teleporter, labyrinth = _by_face(chart, "teleporter"), _by_face(chart, "labyrinth")
    home, exits = chart.only("home", label("home")), _exits(chart, teleporter)
    jumps = {place: group for group in (teleporter, labyrinth) for place in group}
    replace(chart, exits={p: (*exits[p], *jumps.get(p, ())) for p in exits}).require_reachable(home)
    number = partial(parse_whole, low=2, high=12)
    return Board(
        home,
        exits,
        _tiles(chart),
        {place: chart.rows[place].read("number", number) for place in chart.places_of("hidden")},
        frozenset(place for place, row in chart.rows.items() if row.read("desert", parse_flag)),
        frozenset(chart.places_of("island")),
        teleporter,
        labyrinth,
        chart.invented,
    )


def _by_face(chart: Map[str], kind: str) -> tuple[str, ...]:
    faces: dict[int, str] = {}
    for place in chart.places_of(kind):
        row = chart.rows[place]
        face = row.read("number", partial(parse_whole, low=1, high=6))
        if faces.setdefault(face, place) != place:
            raise BadInput(
                tr(
                    "{where}: {place} is {kind} {face} too; renumber one",
                    where=row.where,
                    place=quoted(faces[face]),
                    kind=label(kind),
                    face=face,
                )
            )
    if faces and (missing := [face for face in _FACES if face not in faces]):
        raise BadInput(
            tr(
                "{path}: {group} lacks its space number {face}; add it",
                path=chart.path,
                group=with_article(kind),
                face=missing[0],
            )
        )
    return tuple(place for _, place in sorted(faces.items()))


def _exits(chart: Map[str], teleporter: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    if not teleporter:
        return dict(chart.exits)
    city, dump, *gates = teleporter
    for place, exits in chart.exits.items():
        where = chart.rows[place].where
        if exits and place in (city, dump):
            raise BadInput(
                tr(
                    "{where}: only the teleporter serves {place}; remove the links to and from it",
                    where=where,
                    place=quoted(place),
                )
            )
        if city in exits or dump in exits:
            raise BadInput(tr("{where}: no path leads to teleporter 1 or 2", where=where))
    return {**chart.exits, city: tuple(gates)}


def _tiles(chart: Map[str]) -> dict[str, str]:
    places: dict[str, str] = {}
    for place, row in chart.rows.items():
        if row.cells["tile"]:
            tile = row.read("tile", _TILES.parse)
            if places.setdefault(tile, place) != place:
                raise BadInput(
                    tr(
                        "{where}: the {tile} is on {place} too; keep one",
                        where=row.where,
                        tile=label(tile),
                        place=quoted(places[tile]),
                    )
                )
    return {place: tile for tile, place in places.items()}
