"""A map saved from a spreadsheet: a place on each row, with its kind and its links."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from advisor.locale.messages import Message, tr
from advisor.maps.paths import distances
from advisor.reading.errors import BadInput, quoted
from advisor.reading.files import read_text
from advisor.reading.names import Vocabulary, fold, whole_number
from advisor.reading.rows import Row, rows_in

Kind = TypeVar("Kind")

MAX_PLACES = 2_000
MAX_LINKS = 20
"""The most ways out of one place."""
MAX_NAME = 40

INVENTED_MAP = Message("The map is invented, not the game's own.")

_COLUMNS = {
    "place": ("name", "point", "space", "lieu", "case", "nom"),
    "kind": ("type", "shape", "genre", "forme", "sorte"),
    "links": ("link", "neighbours", "neighbors", "liens", "lien", "voisins", "voisines"),
    "one_way": ("sens unique",),
}
_SEPARATORS = re.compile(r"[,;/|]")
_INVENTED = re.compile(r"""^[ \t,;"']*#\s+invent[eé]""", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Map(Generic[Kind]):
    """Places in the order of their file, under the names written there.

    `exits` lists where one step leads from each place, and `rows` holds the game's own columns.
    """

    path: Path
    kinds: Mapping[str, Kind]
    exits: Mapping[str, tuple[str, ...]]
    rows: Mapping[str, Row]
    names: Vocabulary[str]
    invented: bool

    def places_of(self, *kinds: Kind) -> list[str]:
        """The places of any of these kinds."""
        return [place for place, kind in self.kinds.items() if kind in kinds]

    def only(self, kind: Kind, shown: str = "") -> str:
        """The one place of a kind. A map with none, or several, is refused by the word `shown`."""
        places, word = self.places_of(kind), shown or kind
        if not places:
            raise BadInput(
                tr("{path}: no place is of the kind {kind}; add one", path=self.path, kind=word)
            )
        if len(places) > 1:
            raise BadInput(
                tr(
                    "{where}: {place} is a second {kind}, after {first}; keep one",
                    where=self.rows[places[1]].where,
                    place=quoted(places[1]),
                    kind=word,
                    first=quoted(places[0]),
                )
            )
        return places[0]

    def require_reachable(self, start: str) -> None:
        """Refuse a map with a place to which no way leads from `start`."""
        reached = distances(start, self.exits.__getitem__)
        for place, row in self.rows.items():
            if place not in reached:
                raise BadInput(
                    tr(
                        "{where}: no way leads from {start} to {place}; add a link",
                        where=row.where,
                        start=quoted(start),
                        place=quoted(place),
                    )
                )


def read_map(
    path: Path,
    kinds: Vocabulary[Kind],
    columns: Mapping[str, Sequence[str]] | None = None,
    max_places: int = MAX_PLACES,
) -> Map[Kind]:
    """The map in a file. `columns` gives the game's own columns, with their other headings.

    A link runs both ways and may be written at either end; `one_way` lists ways out only.
    A comment that starts `# Invented` marks a map that is not the published one.
    """
    text = read_text(path)
    table = rows_in(text, path, {**_COLUMNS, **(columns or {})}, ("place", "kind", "links"))
    if len(table) > max_places:
        raise BadInput(
            tr(
                "{path}: {count:,} places are too many; the limit is {limit:,}",
                path=path,
                count=len(table),
                limit=max_places,
            )
        )
    rows = {row.read("place", _name): row for row in table}
    names = place_names(rows)
    _refuse_twins(table, names)
    return Map(
        path,
        {place: row.read("kind", kinds.parse) for place, row in rows.items()},
        _exits(rows, names),
        rows,
        names,
        invented=bool(_INVENTED.search(text)),
    )


def place_names(places: Iterable[str]) -> Vocabulary[str]:
    """Places under their own names, however these are typed."""
    return Vocabulary("place", {place: (place,) for place in places})


def _refuse_twins(table: Sequence[Row], names: Vocabulary[str]) -> None:
    seen: dict[str, Row] = {}
    for row in table:
        name = row.cells["place"]
        first = seen.setdefault(names.parse(name), row)
        if first is not row:
            raise BadInput(
                tr(
                    "{where}: {place} is already on line {line}; rename or remove one",
                    where=row.where,
                    place=quoted(name),
                    line=first.line,
                )
            )


def _is_written(text: str) -> bool:
    return bool(fold(text).strip(" -_'\""))


def _name(text: str) -> str:
    if "," in text and (number := whole_number(fold(text))) is not None:
        return str(number)
    if not _is_written(text):
        raise BadInput(tr("this place has no name; give it one"))
    if len(text) > MAX_NAME:
        raise BadInput(
            tr(
                "{name} is too long a name; the limit is {limit} characters",
                name=quoted(text),
                limit=MAX_NAME,
            )
        )
    if _SEPARATORS.search(text) or not fold(text).isprintable():
        raise BadInput(
            tr(
                "{name} cannot be a name; leave out , ; / | and control characters",
                name=quoted(text),
            )
        )
    return text


def _exits(rows: Mapping[str, Row], names: Vocabulary[str]) -> dict[str, tuple[str, ...]]:
    exits: dict[str, set[str]] = {place: set() for place in rows}
    for place, row in rows.items():
        for other in _linked(place, row, "links", names):
            exits[place].add(other)
            exits[other].add(place)
    for place, row in rows.items():
        for other in _linked(place, row, "one_way", names):
            if place in exits[other]:
                raise BadInput(
                    tr(
                        "{where}: the way to {place} is one-way here, but the way back "
                        "is listed too; keep one",
                        where=row.where,
                        place=quoted(other),
                    )
                )
            exits[place].add(other)
        if len(exits[place]) > MAX_LINKS:
            raise BadInput(
                tr(
                    "{where}: too many links; the limit is {limit} for a place",
                    where=row.where,
                    limit=MAX_LINKS,
                )
            )
    # The order of the rows settles ties, whichever end a link was written at.
    order = {place: index for index, place in enumerate(rows)}
    return {place: tuple(sorted(ways, key=order.__getitem__)) for place, ways in exits.items()}


def _linked(place: str, row: Row, column: str, names: Vocabulary[str]) -> list[str]:
    def parse(cell: str) -> list[str]:
        others = list(parse_places(cell, names))
        if place in others:
            raise BadInput(tr("{place} is linked to itself; remove that link", place=quoted(place)))
        return others

    return row.read(column, parse)


def parse_places(text: str, names: Vocabulary[str]) -> Iterator[str]:
    """The places in a list written with commas, semicolons, slashes or spaces."""
    # A French spreadsheet writes a lone 2 as 2,0, which is a list only beside a place 0.
    if "," in text and whole_number(fold(text)) is not None and names.find("0") is None:
        yield names.parse(text)
        return
    for item in filter(_is_written, _SEPARATORS.split(text)):
        whole = names.find(item)
        words = item.split()
        known = [word for word in words if names.find(word) is not None]
        # "1 2" is two places even beside a place 12, but "great hall" is one.
        if whole is not None and (fold(whole) == fold(item) or known != words):
            yield whole
        else:
            yield from map(names.parse, words if known else [item])
