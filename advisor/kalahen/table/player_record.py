"""One player's record, in JSON Lines: the starting position, then one line for each entry."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from random import Random
from typing import NamedTuple

from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.record import (
    FORMAT,
    board_from,
    table_line,
)
from advisor.kalahen.files.position_writer import from_values, position_values
from advisor.kalahen.files.record_files import PLAYER_KIND, json_object, line_of, numbered_lines
from advisor.kalahen.position import Position
from advisor.kalahen.rules.cards import written_card
from advisor.kalahen.rules.deck import DECK_KEYS, deck_from
from advisor.kalahen.table.entries import ENTRY_KINDS, POSITION, SET, Entry
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.history import History
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, located, quoted
from advisor.reading.names import Vocabulary, fold, parse_flag
from advisor.reading.sections import top_section

MAX_ENTRIES = 20_000
_JOINED = "same_line"
_FIRST_KEYS = dict.fromkeys(("kind", "position", "board", "deck"), ())
_ENTRY_KEYS = Vocabulary("key", {key: (key,) for key in sorted((*ENTRY_KINDS, _JOINED))})


class PlayedEntry(NamedTuple):
    """An entry and the game after it. `joined` ties it to the one before, for undo."""

    entry: Entry
    after: FollowedGame
    joined: bool = False

    @property
    def line(self) -> str:
        values = {self.entry.kind: self.entry.value}
        return json.dumps(values | {_JOINED: True} if self.joined else values) + "\n"


class PlayerRecord(NamedTuple):
    """`cut_short` tells that a broken last line was left out."""

    start: FollowedGame
    first_line: str
    entries: History[PlayedEntry]
    cut_short: bool = False

    @classmethod
    def of(
        cls, start: FollowedGame, entries: Sequence[PlayedEntry] = (), *, cut_short: bool = False
    ) -> "PlayerRecord":
        first_line = json.dumps(_first_line(start.filed)) + "\n"
        return cls(start, first_line, History[PlayedEntry]().extended(entries), cut_short)

    @property
    def now(self) -> FollowedGame:
        return self.entries.last.after if self.entries else self.start

    def moments(self) -> Iterator[tuple[FollowedGame, Entry]]:
        """Each entry, with the moment just before it."""
        before = self.start
        for entry, after, _ in self.entries:
            yield before, entry
            before = after

    def with_line(self, entries: Sequence[PlayedEntry]) -> "PlayerRecord":
        """The record with all that some steps, taken together, brought about."""
        if len(self.entries) + len(entries) > MAX_ENTRIES:
            raise BadInput(
                tr(
                    "the record is full at {count:,} steps; move it away to go on",
                    count=MAX_ENTRIES,
                )
            )
        joined = (played._replace(joined=number > 0) for number, played in enumerate(entries))
        return PlayerRecord(self.start, self.first_line, self.entries.extended(joined))

    def undone(self) -> "PlayerRecord":
        """The record without the last entries that came together."""
        if not self.entries:
            raise BadInput(tr("there is nothing to undo"))
        joined = sum(1 for _ in takewhile(lambda played: played.joined, reversed(self.entries)))
        return PlayerRecord(
            self.start, self.first_line, self.entries.cut(len(self.entries) - joined - 1)
        )

    def text(self) -> str:
        return self.first_line + "".join(played.line for played in self.entries)


def _first_line(position: Position) -> dict[str, object]:
    # The board and the deck are written as in a whole game's record, so no other file is needed.
    game = Game.new(1, Random(0), position.rules, position.board, position.deck)
    table = json.loads(table_line(game, [""]))
    box = {key: table[key] for key in ("board", "deck")}
    values = position_values(position, written_card)
    return {"format": FORMAT, "kind": PLAYER_KIND, "position": values, **box}


def is_player_record(path: Path) -> bool:
    """Whether a record is one player's, rather than a whole game's."""
    lines = numbered_lines(path)
    with located(line_of(path, lines[0][0])):
        return _is_mine(json_object(lines[0][1]))


def recorded_start(path: Path) -> Position:
    """The position that a record begins with, which has its board and its cards."""
    number, first = numbered_lines(path)[0]
    return _start(first, line_of(path, number)).filed


def read_player_record(path: Path) -> PlayerRecord:
    """A record, every entry of which has been checked by playing it."""
    (number, first), *lines = numbered_lines(path)
    if len(lines) > MAX_ENTRIES:
        raise BadInput(
            tr(
                "{path}: {count:,} steps are too many; the limit is {most:,}",
                path=path,
                count=len(lines),
                most=MAX_ENTRIES,
            )
        )
    now = start = _start(first, line_of(path, number))
    entries: list[PlayedEntry] = []
    for number, line in lines:
        with located(line_of(path, number)):
            try:
                values = json_object(line)
            except BadInput:
                if number == lines[-1][0] and line.count("{") > line.count("}"):
                    return PlayerRecord.of(start, entries, cut_short=True)
                raise
            entry, joined = _entry(values)
            now = now.after(entry, stored=True)
        entries.append(PlayedEntry(entry, now, joined))
    return PlayerRecord.of(start, entries)


def _start(line: str, where: str) -> FollowedGame:
    with located(where):
        values = json_object(line)
        if not _is_mine(values):
            raise BadInput(tr("this is not one player's record; move it, or name another file"))
    first = top_section(values, _FIRST_KEYS, where, FORMAT)
    deck, listed = deck_from(first.section("deck", DECK_KEYS), where), first.raw("position")
    if not isinstance(listed, Mapping):
        raise BadInput(tr("{where}: position should hold the keys of a position file", where=where))
    position = from_values(listed, board_from(first), deck, f"{where}, position")
    with located(where):
        return FollowedGame.at(position)


def _is_mine(first: Mapping[str, object]) -> bool:
    return any(
        (fold(key), fold(str(value))) == ("kind", PLAYER_KIND) for key, value in first.items()
    )


def _entry(values: Mapping[str, object]) -> tuple[Entry, bool]:
    named = {_ENTRY_KEYS.parse(key): value for key, value in values.items()}
    joined = parse_flag(named.pop(_JOINED, False))
    if len(named) != 1 or len(values) > 2:
        raise BadInput(tr("a line holds one step, not {count}", count=len(named)))
    ((kind, value),) = named.items()
    if kind in (SET, POSITION):
        if not isinstance(value, Mapping):
            raise BadInput(
                tr("{value} should hold the keys of a position file", value=quoted(value))
            )
        return Entry(kind, value), joined
    if isinstance(value, list | Mapping):
        raise BadInput(tr("{value} should be a single text", value=quoted(value)))
    return Entry(kind, str(value)), joined
