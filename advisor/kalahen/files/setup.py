"""The board, cards and rules of an answer: the options', else the file's, else the box's."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from advisor.kalahen.files.box import RememberedBox, box_notes, read_box
from advisor.kalahen.files.box_contents import box_board, box_deck
from advisor.kalahen.files.defaults import Defaults
from advisor.kalahen.files.game_copies import copy_beside, seen_from
from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.files.record_files import has_text, is_followed
from advisor.kalahen.position import Position
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import Board, read_board
from advisor.kalahen.rules.deck import Deck, read_deck
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput


class _BoxDefaults(Defaults):
    """The remembered box. It is read when first needed, and keeps track of what it gave."""

    def __init__(self) -> None:
        self.given_files: dict[str, Path] = {}
        self.given_rules: dict[str, Any] = {}

    @cached_property
    def _box(self) -> RememberedBox:
        return read_box()

    def board(self) -> Board:
        if self._box.board:
            self.given_files["board"] = self._box.board.path
        return box_board(self._box) or super().board()

    def deck(self) -> Deck:
        if self._box.deck:
            self.given_files["deck"] = self._box.deck.path
        return box_deck(self._box) or super().deck()

    def rules(self, stated: Mapping[str, Any]) -> HouseRules:
        self.given_rules = self._box.rules_beside(stated)
        return HouseRules(**self.given_rules, **stated)


class Setup:
    """The files and switches that were asked for, and the box for whatever they leave open."""

    def __init__(
        self,
        board: Path | None = None,
        deck: Path | None = None,
        switches: Mapping[str, Any] | None = None,
        *,
        with_box: bool = True,
    ) -> None:
        self._files = {key: path for key, path in (("board", board), ("deck", deck)) if path}
        self._board = read_board(board) if board else None
        self._deck = read_deck(deck) if deck else None
        self._switches = dict(switches or {})
        self._box = _BoxDefaults()
        self._defaults = self._box if with_box else Defaults()

    @cached_property
    def board(self) -> Board:
        return self._board or self._defaults.board()

    @cached_property
    def deck(self) -> Deck:
        return self._deck or self._defaults.deck()

    @property
    def rules(self) -> HouseRules:
        return self._defaults.rules(self._switches)

    def position(self, path: Path) -> Position:
        """A position file, in which the options have the last word.

        A followed game was set up when it began, so no later box has a say in it.
        """
        defaults = Defaults() if is_followed(path) else self._defaults
        position = read_position(path, self._board, self._deck, defaults)
        rules = position.rules._replace(**self._switches)
        return replace(position, rules=rules, traps=position.traps if rules.traps else ())

    def notes(self) -> list[str]:
        """What has been taken from the box so far, in one line or none."""
        rules = {k: value for k, value in self._box.given_rules.items() if k not in self._switches}
        return box_notes(rules, list(self._box.given_files))

    def without_box(self) -> "Setup":
        """Only what was asked for, as a game that has begun needs."""
        files = self._files
        return Setup(files.get("board"), files.get("deck"), self._switches, with_box=False)

    def file_names(self, position: Path) -> dict[str, str]:
        """The `board` and `deck` keys by which a position file refers to the files asked for."""
        return {key: seen_from(position, path) for key, path in self._files.items()}

    @contextmanager
    def following(self, position: Path) -> Iterator["Setup"]:
        """The same for a followed game, with all that the box gives turned into options.

        The box's files are copied beside the game, and taken back if it never begins.
        """
        if has_text(position):
            self.position(position)
        else:
            _ = self.board, self.deck, self.rules
        files, new_copies = dict(self._files), []
        try:
            for key, source in self._box.given_files.items():
                files[key], is_new = copy_beside(position, key, source)
                if is_new:
                    new_copies.append(files[key])
            switches = self._box.given_rules | self._switches
            yield Setup(files.get("board"), files.get("deck"), switches, with_box=False)
        finally:
            if not is_followed(position):
                for copy in new_copies:
                    with suppress(OSError):
                        copy.unlink()


def missed_box_notes(played: Position) -> list[str]:
    """For a finished game: a warning if the next at its table would go without part of the box."""
    try:
        box = read_box()
        parts = [(box_board(box), played.board), (box_deck(box), played.deck)]
    except BadInput:
        return []  # A game that has begun does not depend on the box.
    rules = played.rules._replace(**box.rules_beside({}))
    if rules == played.rules and all(owned in (None, used) for owned, used in parts):
        return []
    return [
        tr(
            "this game was not played with all that your box now holds; "
            "for one that is, follow a new file"
        )
    ]
