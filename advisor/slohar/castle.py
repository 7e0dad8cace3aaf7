"""The board, from a user's map file."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from advisor.locale.messages import Message, tr
from advisor.maps.map_file import place_names, read_map
from advisor.maps.paths import distances
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import Vocabulary
from advisor.reading.numbers import parse_whole
from advisor.reading.rows import Row
from advisor.slohar.rules import MAX_LEVEL, MAX_STOCK, Item, parse_item

HOSTILE = ("red", "barrier")
_KIND_LABELS = {
    "start": Message("start", "a square in Slohar"),
    "plain": Message("plain", "a square in Slohar"),
    "blue": Message("blue", "a square in Slohar"),
    "red": Message("red", "a square in Slohar"),
    "barrier": Message("barrier", "a square in Slohar"),
    "passage": Message("passage", "a square in Slohar"),
    "shop": Message("shop", "a square in Slohar"),
    "exit": Message("exit", "a square in Slohar"),
}


def kind_label(kind: str) -> str:
    return _KIND_LABELS[kind]()


_KINDS = Vocabulary(
    "kind",
    {
        "start": ("start", "départ", "cell", "cellule"),
        "plain": ("plain", "dalle"),
        "blue": ("blue", "bleue", "case bleue", "bleu", "card", "pioche"),
        "red": ("red", "rouge", "case rouge", "hostile"),
        "barrier": ("barrier", "barrage"),
        "passage": ("passage", "secret passage", "passage secret"),
        "shop": ("shop", "marchand", "boutique", "armurerie"),
        "exit": ("exit", "sortie", "porte"),
    },
    kind_label,
)
_COLUMNS = {
    "level": ("Level", "Niveau"),
    "weapons": ("weapon", "armes", "arme"),
    "shields": ("shield", "boucliers", "bouclier"),
}


class Stock(NamedTuple):
    weapons: tuple[Item, ...]
    shields: tuple[Item, ...]


class Castle(NamedTuple):
    """Each square's kind, where one step from it leads, and any enemy's level or shop's stock."""

    kinds: Mapping[str, str]
    ways: Mapping[str, tuple[str, ...]]
    levels: Mapping[str, int]
    invented: bool = False
    stocks: Mapping[str, Stock] = {}

    def squares_of(self, kind: str) -> list[str]:
        return [square for square, its_kind in self.kinds.items() if its_kind == kind]

    def square(self, name: str) -> str:
        """The square that a user names."""
        return place_names(self.kinds).parse(name)

    def pawn_square(self, name: str | None) -> str:
        """Where a pawn stands: the square named, or else the only start."""
        starts = self.squares_of("start")
        if name is None and len(starts) > 1:
            raise BadInput(
                tr(
                    "the map has {count} starts; name one, such as {start}",
                    count=len(starts),
                    start=quoted(starts[0]),
                )
            )
        square = starts[0] if name is None else self.square(name)
        if self.kinds[square] == "exit":
            raise BadInput(
                tr(
                    "{square} is an exit, so you are out; name another square",
                    square=quoted(square),
                )
            )
        return square

    def square_behind(self, square: str, name: str) -> str:
        """The square named, which must be one from which a step leads to `square`."""
        behind = self.square(name)
        if square not in self.ways[behind]:
            near = ", ".join(other for other, ways in self.ways.items() if square in ways)
            raise BadInput(
                tr(
                    "no step leads from {behind} to {square}; use {squares}",
                    behind=quoted(behind),
                    square=quoted(square),
                    squares=near,
                )
            )
        return behind


def read_castle(path: Path) -> Castle:
    """A map in which every square lies between a start and an exit."""
    plan = read_map(path, _KINDS, _COLUMNS)
    levels = {
        square: level
        for square, row in plan.rows.items()
        if (level := _level(row, plan.kinds[square]))
    }
    stocks = {
        square: stock
        for square, row in plan.rows.items()
        if any(stock := _stock(row, plan.kinds[square]))
    }
    castle = Castle(plan.kinds, plan.exits, levels, plan.invented, stocks)
    for kind in ("start", "exit"):
        if not castle.squares_of(kind):
            raise BadInput(
                tr(
                    "{path}: no square is of the kind {kind}; add one",
                    path=path,
                    kind=kind_label(kind),
                )
            )
    ways_in: dict[str, list[str]] = {square: [] for square in castle.kinds}
    for square, ways in castle.ways.items():
        for way in ways:
            ways_in[way].append(square)
    entered, left = _reached(castle, "start", castle.ways), _reached(castle, "exit", ways_in)
    for square, row in plan.rows.items():
        about = {"where": row.where, "square": quoted(square)}
        if square not in entered:
            raise BadInput(
                tr("{where}: no way leads from a start to {square}; add a link", **about)
            )
        if square not in left:
            raise BadInput(
                tr("{where}: no way leads to an exit from {square}; add a link", **about)
            )
        if castle.kinds[square] == "passage" and set(castle.ways[square]) & set(ways_in[square]):
            raise BadInput(
                tr(
                    "{where}: the secret passage {square} has a two-way link; "
                    "write the ways in and out under one_way",
                    **about,
                )
            )
    return castle


def _level(row: Row, kind: str) -> int:
    if kind in HOSTILE:
        return row.read("level", partial(parse_whole, low=1, high=MAX_LEVEL))
    if row.cells["level"] not in ("", "-", "0"):
        raise BadInput(
            tr(
                "{where}: a {kind} square has no enemy; remove its level, or make it red",
                where=row.where,
                kind=kind_label(kind),
            )
        )
    return 0


def _stock(row: Row, kind: str) -> Stock:
    stock = Stock(row.read("weapons", _items), row.read("shields", _items))
    if any(stock) and kind != "shop":
        raise BadInput(
            tr("{where}: only a shop sells gear; remove it, or make this a shop", where=row.where)
        )
    return stock


def _items(cell: str) -> tuple[Item, ...]:
    texts = [text.strip() for text in cell.split("|") if text.strip(" -")]
    if len(texts) > MAX_STOCK:
        raise BadInput(tr("too many cards; the limit is {limit}", limit=MAX_STOCK))
    for text in texts:
        if "@" not in text:
            raise BadInput(tr("{text} has no price; write axe=1 1 2 3 3 4@15", text=quoted(text)))
    return tuple(map(parse_item, texts))


def _reached(castle: Castle, kind: str, ways: Mapping[str, Sequence[str]]) -> set[str]:
    # No square has an empty name, so that name can stand before all those of the kind.
    return set(distances("", lambda square: ways[square] if square else castle.squares_of(kind)))
