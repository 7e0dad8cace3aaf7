"""A followed game on disk: the position file, and the record beside it.

The record is written first and is the authority, so a kill between the two writes leaves only a
position that lags. A position that the record never led to has been edited, and is believed.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path

from advisor.kalahen.engine.pending_checks import settled
from advisor.kalahen.engine.reports import ME
from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.files.position_writer import changed_values, position_values, rewritten
from advisor.kalahen.files.record_files import CUT_SHORT, record_beside
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.rings import NO_RINGS
from advisor.kalahen.table.entries import POSITION, SET, Entry
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.new_games import next_game
from advisor.kalahen.table.player_record import PlayedEntry, PlayerRecord, read_player_record
from advisor.kalahen.table.saving import RecordFile, Watched, locked
from advisor.kalahen.table.steps import Due
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, located
from advisor.reading.files import read_text, reason


class GameFiles:
    """`record` is None until the game has a position. Methods return notes for the player."""

    def __init__(self, path: Path, files: Mapping[str, str]) -> None:
        """`files` names the board and deck that the position file is to refer to."""
        if path.suffix.lower() == ".jsonl":
            raise BadInput(
                tr(
                    "{path} would be a record; name the position, {stem}.toml",
                    path=path,
                    stem=path.stem,
                )
            )
        self._position_file = Watched(path)
        self._record_file = RecordFile[PlayedEntry](record_beside(path))
        self._files = files
        self.path, self.record_path = path, self._record_file.path
        self.record: PlayerRecord | None = None

    @property
    def version(self) -> str:
        """Changes with every step, and with every undo."""
        return self._record_file.version

    @property
    def changed(self) -> bool:
        """Whether an editor or another process has been at the files since the last line."""
        return self._position_file.changed or self._record_file.changed

    def open(self, read: Callable[[Path], Position] = read_position) -> list[str]:
        """Take up the game where its files leave it."""
        folder = self.path.parent
        if not self.path.exists() and folder.is_dir() and os.access(folder, os.W_OK):
            return self._start_afresh()  # A game that never starts leaves no lock file either.
        with locked(self.path):
            return self._load(read)

    def catch_up(self) -> list[str]:
        """Take in what an editor or another process has done since the last line."""
        return self.open() if self.changed else []

    def save(self, record: PlayerRecord, *, new_game: bool = False) -> list[str]:
        """Make this the game, or raise BadInput and leave it as it was.

        The record of an earlier game is kept under another name.
        """
        with locked(self.path):
            if self.changed:
                raise BadInput(
                    tr("{path} has just been changed from elsewhere; try again", path=self.path)
                )
            notes = self._shelve_record() if new_game or self.record is None else []
            return notes + self._write(record)

    def _start_afresh(self) -> list[str]:
        self.record = None
        self._mark_read()
        return []

    def _load(self, read: Callable[[Path], Position]) -> list[str]:
        if not self.path.exists() or not read_text(self.path).strip():
            return self._start_afresh()
        position = read(self.path)
        with located(self.path):
            filed = FollowedGame.at(position)
        record = self.record
        if record is None or self._record_file.changed:
            has_record = self.record_path.exists() and self.record_path.stat().st_size
            record = read_player_record(self.record_path) if has_record else None
        notes = [CUT_SHORT(path=self.record_path)] if record and record.cut_short else []
        if record and _is_set_for_another(record.now, filed.filed):
            with located(self.path):
                record = PlayerRecord.of(next_game(record, position))
            notes.append(
                tr("That game was over, so the new board, cards or rules begin the next one.")
            )
            notes += self._shelve_record()
        elif record is None or _setting(record.now.filed) != _setting(position):
            notes += self._shelve_record()
            record = PlayerRecord.of(filed)
        elif self.record is None and _lacks_later_keys(filed.filed, record.now.filed):
            notes += self._keys_restored(filed.filed, record.now)
        elif self._is_edited(record, filed.filed):
            entry = _edit(record.now, filed.filed)
            record = record.with_line([PlayedEntry(entry, record.now.after(entry))])
            notes.append(
                tr("{path} differs from the record; going on from what it says.", path=self.path)
            )
        self._mark_read()
        return notes + self._write(record)

    def _keys_restored(self, filed: Position, now: FollowedGame) -> Iterator[str]:
        """A key that the player deleted looks like one that version 1.0 never wrote, so tell."""
        if filed.rivals != now.filed.rivals:
            yield tr(
                "{path} lacked a rival's reserve; the record's has been added.", path=self.path
            )
        if now.decision is Decision.MOVE and filed.pending != now.filed.pending:
            yield tr(
                "By the record you have acted this turn, and cannot pass; {path} now says so too. "
                "If that is wrong, say set acted no.",
                path=self.path,
            )

    def _mark_read(self) -> None:
        self._position_file.mark_read()
        self._record_file.mark_read()

    def _is_edited(self, record: PlayerRecord, position: Position) -> bool:
        values = position_values(position)
        if values == position_values(record.now.filed):
            return False
        older = self.path.stat().st_mtime_ns < self.record_path.stat().st_mtime_ns
        return not (older and any(values == position_values(m.filed) for m, _ in record.moments()))

    def _shelve_record(self) -> list[str]:
        """Keep the record of an earlier game out of the way of a new one."""
        old = self.record_path
        if not old.exists() or not old.stat().st_size:
            return []
        shelves = (old.with_name(f"{old.stem}-{number}.jsonl") for number in count(1))
        shelf = next(path for path in shelves if not path.exists())
        try:
            old.rename(shelf)
        except OSError as error:
            raise BadInput(
                tr("{path}: cannot be moved aside: {reason}", path=old, reason=reason(error))
            ) from None
        self._record_file.mark_read()
        return [tr("This starts a new record; the old one is now {path}.", path=shelf)]

    def _write(self, record: PlayerRecord) -> list[str]:
        old = read_text(self.path) if self.path.exists() else ""
        text = rewritten(old, record.now.filed, self._files)
        self._record_file.save(record.first_line, record.entries)
        self.record = record._replace(cut_short=False)
        try:
            self._position_file.write(text)
        except BadInput as error:
            if not old.strip():
                self.record = None
                raise
            return [
                tr(
                    "{error}. The step is safe in the record, and the position will catch up.",
                    error=error,
                )
            ]
        return []


def _setting(position: Position) -> object:
    return position.castle, position.board, position.deck


def _is_set_for_another(now: FollowedGame, filed: Position) -> bool:
    """Whether a finished game's file, or the options, change only its board, deck or rules."""
    played = now.filed
    if now.due is not Due.NOTHING:
        return False
    if (_setting(filed), filed.rules) == (_setting(played), played.rules):
        return False
    # Turning traps off lifts them.
    as_played = replace(filed, rules=played.rules, traps=played.traps)
    return position_values(as_played) == position_values(played)


def _lacks_later_keys(filed: Position, recorded: Position) -> bool:
    """Whether a file is as version 1.0 saved it, without the keys that its record now leads to."""
    rivals = tuple(rival._replace(stored_rings=NO_RINGS) for rival in recorded.rivals)
    older = replace(recorded, rivals=rivals, pending=recorded.pending._replace(acted=False))
    return position_values(filed) == position_values(settled(older))


def _edit(now: FollowedGame, edited: Position) -> Entry:
    """An edit that leaves the place and the decision alone need not lose a die in the air."""
    new = position_values(edited)
    changes = changed_values(position_values(now.filed), new)
    state = now.game.state
    in_encounter = state.actor != ME or state.pending.rival
    restarting = {"at", "pending", "rivals"} if in_encounter else {"at", "pending"}
    if now.due in (Due.ACTION, Due.NOTHING) or changes.keys() & restarting:
        return Entry(POSITION, new)
    return Entry(SET, changes)
