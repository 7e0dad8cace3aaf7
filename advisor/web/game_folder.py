"""The games in the server's folder, which are the files that `follow` and `play` keep.

A game is named by its record's stem. No name, link or key in a file leads out of the folder.
"""

import json
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from advisor.kalahen.bots.bot import Bot
from advisor.kalahen.bots.registry import make_bot, parse_bot
from advisor.kalahen.engine.record import HUMAN, KIND, Record
from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.files.record_files import PLAYER_KIND, has_text, record_beside
from advisor.kalahen.files.setup import Setup
from advisor.kalahen.position import Position
from advisor.kalahen.rules.places import Place
from advisor.kalahen.table.game_files import GameFiles
from advisor.kalahen.table.match import Match
from advisor.kalahen.table.match_file import MatchFile, Seating
from advisor.kalahen.table.new_games import blank_position, seated_game
from advisor.kalahen.table.player_record import PlayerRecord, recorded_start
from advisor.locale.messages import tr
from advisor.reading.contents import opening_text
from advisor.reading.errors import BadInput, quoted

T = TypeVar("T")
Kind = Literal["follow", "play", "review"]
"""The page that opens a record. One that nobody can go on with can still be reviewed."""
_NEW_NAME = re.compile(r"kalahen-\d{4}-\d\d-\d\d-[0-9a-f]{4}")
MOST_LISTED, _MOST_OPEN = 100, 3
_LONGEST_FIRST_LINE = 50_000


class NoSuchGame(BadInput):
    def __init__(self, name: str) -> None:
        super().__init__(tr("no game called {name} is in this folder", name=quoted(name)))


class SavedGame(NamedTuple):
    """`friends` are the names that it began with."""

    name: str
    kind: Kind
    saved: datetime
    friends: list[str]

    @property
    def is_named(self) -> bool:
        """Whether a person chose its name."""
        return not _NEW_NAME.fullmatch(self.name)


@dataclass
class BotGame:
    file: MatchFile
    players: Sequence[str]
    bots: Sequence[Bot]
    match: Match

    def keep(self, match: Match) -> None:
        self.file.save(match)
        self.match = match


def new_name() -> str:
    """A form names its game beforehand, so that sending it twice makes only one."""
    return f"kalahen-{date.today()}-{secrets.token_hex(2)}"


class GameFolder:
    """The last few games stay open, so that a tap costs the same however long the game."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._followed: dict[str, GameFiles] = {}
        self._played: dict[str, BotGame] = {}

    def listed(self) -> list[SavedGame]:
        """Latest first."""
        return list(islice(self._saved_games(), MOST_LISTED))

    def record_path(self, name: str) -> Path:
        path = self._folder / f"{name}.jsonl"
        with suppress(OSError, ValueError):
            is_inside = path.parent == self._folder and path.stem == name
            has_link = is_inside and (path.is_symlink() or path.with_suffix(".toml").is_symlink())
            if is_inside and not has_link and path.is_file():
                return path
        raise NoSuchGame(name)

    def kind(self, name: str) -> Kind:
        if game := _saved_game(self.record_path(name)):
            return game.kind
        raise NoSuchGame(name)

    def followed(self, name: str) -> tuple[GameFiles, list[str]]:
        """A real game as its files now stand, with any notes on what opening them found."""
        path, notes = self.record_path(name).with_suffix(".toml"), []
        files = self._followed.pop(name, None)
        if files is None or files.changed:
            if self.kind(name) != "follow":
                raise NoSuchGame(name)
            files = files or GameFiles(path, {})
            notes = files.open(_position_of_record)
        return _kept(self._followed, name, files), notes

    def played(self, name: str) -> BotGame:
        """A game against bots as its file now stands."""
        path, game = self.record_path(name), self._played.pop(name, None)
        if game is None or game.file.changed:
            file = MatchFile(path)
            # With no bots asked for, a record may name only ours.
            record = file.stored(Seating()) if self.kind(name) == "play" else None
            if record is None:
                raise NoSuchGame(name)
            game = _bot_game(file, record)
        return _kept(self._played, name, game)

    def start_following(
        self, name: str, castle: Place, rivals: Mapping[Place, str], switches: Mapping[str, Any]
    ) -> None:
        """Nothing happens if the game has been started already."""
        if (record := self._new_record(name)) is None:
            return
        path = record.with_suffix(".toml")
        with Setup(switches=switches).following(path) as setup:
            box = blank_position(setup.board, setup.deck, setup.rules)
            start = PlayerRecord.of(seated_game(castle, rivals, box))
            files = GameFiles(path, setup.file_names(path))
            files.open()
            files.save(start)
        _kept(self._followed, name, files)

    def start_playing(self, name: str, record: Record) -> None:
        """Likewise."""
        if path := self._new_record(name):
            game = _bot_game(MatchFile(path), record)
            game.keep(game.match)
            _kept(self._played, name, game)

    def _new_record(self, name: str) -> Path | None:
        if not _NEW_NAME.fullmatch(name):
            raise BadInput(tr("{name} cannot be a new game's name", name=quoted(name)))
        is_taken = any(self._folder.glob(f"{name}.jsonl")) or any(self._folder.glob(f"{name}.toml"))
        return None if is_taken else self._folder / f"{name}.jsonl"

    def _saved_games(self) -> Iterator[SavedGame]:
        records = []
        for path in self._folder.glob("*.jsonl"):
            with suppress(OSError, NoSuchGame):
                # A name that is not valid text could be put in no page.
                if path.stem.isprintable():
                    records.append((self.record_path(path.stem).stat().st_mtime, path))
        for _, path in sorted(records, reverse=True):
            if game := _saved_game(path):
                yield game


def _kept(games: dict[str, T], name: str, game: T) -> T:
    games[name] = game
    if len(games) > _MOST_OPEN:
        del games[next(iter(games))]
    return game


def _bot_game(file: MatchFile, record: Record) -> BotGame:
    bots = [make_bot(parse_bot(name)) for name in record.players[1:]]
    return BotGame(file, record.players, bots, Match.of(record))


def _position_of_record(path: Path) -> Position:
    """The record has the board and the cards, so the files that the position names stay shut."""
    start = recorded_start(record_beside(path))
    return read_position(path, start.board, start.deck)


def _saved_game(path: Path) -> SavedGame | None:
    """None unless the first line is a record's."""
    with suppress(OSError, ValueError, RecursionError):
        saved = datetime.fromtimestamp(path.stat().st_mtime)
        match json.loads(_first_line(path)):
            case {"kind": str(kind), "position": dict(position)} if kind == PLAYER_KIND:
                is_live = has_text(path.with_suffix(".toml"))
                friends = _names(position.get("rivals"))
                return SavedGame(path.stem, "follow" if is_live else "review", saved, friends)
            case {"kind": str(kind), "players": list(players)} if kind == KIND:
                is_mine = _names(players[:1]) == [HUMAN]
                return SavedGame(path.stem, "play" if is_mine else "review", saved, [])
    return None


def _first_line(path: Path) -> str:
    return opening_text(path, _LONGEST_FIRST_LINE).lstrip().partition("\n")[0]


def _names(seats: object) -> list[str]:
    listed = seats if isinstance(seats, list) else []
    names = (seat.get("name") for seat in listed if isinstance(seat, dict))
    return [name for name in names if isinstance(name, str) and name.isprintable() and name]
