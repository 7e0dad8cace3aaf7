"""The board, from a user's map file."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from advisor.maps.map_file import place_names, read_map
from advisor.maps.paths import distances
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import Vocabulary
from advisor.reading.numbers import parse_whole
from advisor.reading.rows import Row
from advisor.slohar.rules import MAX_LEVEL
from advisor.wording.slohar import LEVEL, OTHER_NAMES, SQUARES

HOSTILE = ("red", "barrier")
_KINDS = Vocabulary(
    "kind", {kind: (kind, *names, *OTHER_NAMES.get(kind, ())) for kind, names in SQUARES.items()}
)


class Castle(NamedTuple):
    """Each square's kind, where one step from it leads, and its enemy's level if it has one."""

    kinds: Mapping[str, str]
    ways: Mapping[str, tuple[str, ...]]
    levels: Mapping[str, int]
    invented: bool = False

    def squares_of(self, kind: str) -> list[str]:
        return [square for square, its_kind in self.kinds.items() if its_kind == kind]

    def square(self, name: str) -> str:
        """The square that a user names."""
        return place_names(self.kinds).parse(name)


def read_castle(path: Path) -> Castle:
    """A map in which every square lies between a start and an exit."""
    plan = read_map(path, _KINDS, {"level": LEVEL})
    levels = {
        square: level
        for square, row in plan.rows.items()
        if (level := _level(row, plan.kinds[square]))
    }
    castle = Castle(plan.kinds, plan.exits, levels, plan.invented)
    for kind in ("start", "exit"):
        if not castle.squares_of(kind):
            raise BadInput(f"{path}: no square is of the kind {kind}; add one")
    ways_in: dict[str, list[str]] = {square: [] for square in castle.kinds}
    for square, ways in castle.ways.items():
        for way in ways:
            ways_in[way].append(square)
    entered, left = _reached(castle, "start", castle.ways), _reached(castle, "exit", ways_in)
    for square, row in plan.rows.items():
        if square not in entered or square not in left:
            gap = "from a start to" if square not in entered else "to an exit from"
            raise BadInput(f"{row.where}: no way leads {gap} {quoted(square)}; add a link")
        if castle.kinds[square] == "passage" and set(castle.ways[square]) & set(ways_in[square]):
            raise BadInput(
                f"{row.where}: the secret passage {quoted(square)} has a two-way link; "
                "write the ways in and out under one_way"
            )
    return castle


def _level(row: Row, kind: str) -> int:
    if kind in HOSTILE:
        return row.read("level", partial(parse_whole, low=1, high=MAX_LEVEL))
    if row.cells["level"] not in ("", "-", "0"):
        raise BadInput(
            f"{row.where}: a {kind} square has no enemy; remove its level, or make it red"
        )
    return 0


def _reached(castle: Castle, kind: str, ways: Mapping[str, Sequence[str]]) -> set[str]:
    # No square has an empty name, so that name can stand before all those of the kind.
    return set(distances("", lambda square: ways[square] if square else castle.squares_of(kind)))
