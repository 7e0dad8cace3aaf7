"""Changing the remembered box. Replacing its one list of contents makes the whole change."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from advisor.kalahen.files.box import (
    COPY_NAME,
    EMPTY_BOX,
    Copy,
    RememberedBox,
    read_box,
    read_box_file,
)
from advisor.kalahen.rules.board import read_board, read_roads
from advisor.kalahen.rules.deck import read_cards, read_deck
from advisor.locale.messages import Language, Message, tr
from advisor.reading.config import box_file, config_folder, has_box
from advisor.reading.errors import BadInput, caution
from advisor.reading.files import read_text, write_atomically
from advisor.reading.names import Vocabulary

_PARTS = {
    "board": (Message("board", "part of the box"), ("plateau",)),
    "deck": (Message("deck", "part of the box"), ("cards", "cartes", "paquet")),
    "rules": (Message("rules", "part of the box"), ("règles",)),
    "language": (Message("language", "part of the box"), ("lang", "langue")),
}
PART_NAMES = Vocabulary(
    "part of the box",
    {part: (part, *others) for part, (_, others) in _PARTS.items()},
    lambda part: _PARTS[part][0](),
)


class Original(NamedTuple):
    """A board or a deck to keep a copy of: the name of its file, and its text."""

    name: str
    text: str


def remember(
    board: Path | None, deck: Path | None, rules: Mapping[str, Any], language: Language | None
) -> RememberedBox:
    """Change what is named, and keep the rest. Nothing changes unless both files can be read."""
    roads, cards = (Original(it.name, read_text(it)) if it else None for it in (board, deck))
    if board and not read_board(board).is_whole:
        caution(tr("{path} is only part of a board: it serves for plans, not games", path=board))
    if deck:
        read_deck(deck)
    return remember_checked(roads, cards, rules, language)


def remember_checked(
    board: Original | None,
    deck: Original | None,
    rules: Mapping[str, Any],
    language: Language | None,
) -> RememberedBox:
    """The same for texts that are known to be a sound board and a sound deck."""
    old = _salvaged()
    config_folder().mkdir(parents=True, exist_ok=True)
    new = RememberedBox(
        _copied("box-board-{}.csv", board) if board else _intact(old.board, read_roads),
        _copied("box-deck-{}.toml", deck) if deck else _intact(old.deck, read_cards),
        old.rules._replace(**rules),
        language or old.language,
    )
    _replace(old, new)
    return new


def forget(parts: Collection[str]) -> RememberedBox:
    """Forget some fields of the box, and return what is left."""
    old = read_box()
    new = old._replace(**{part: getattr(EMPTY_BOX, part) for part in parts})
    new = new._replace(board=_intact(new.board, read_roads), deck=_intact(new.deck, read_cards))
    _replace(old, new)
    return new


def forget_all() -> None:
    """Remove the box's files, in whatever state they are, and no others."""
    if has_box():
        box_file().unlink(missing_ok=True)
    _remove(path for path in config_folder().glob("box-*") if COPY_NAME.fullmatch(path.name))


def _salvaged() -> RememberedBox:
    try:
        return read_box_file(box_file()) if has_box() else EMPTY_BOX
    except BadInput as error:
        caution(tr("{fault}; the box now holds only what you have just given", fault=error))
        return EMPTY_BOX


def _intact(copy: Copy | None, read: Callable[[Path], object]) -> Copy | None:
    if copy is None:
        return None
    try:
        read(copy.path)
    except BadInput:
        caution(
            tr("the copy of {name} was damaged and is forgotten; give it again", name=copy.original)
        )
        return None
    return copy


def _copied(pattern: str, original: Original) -> Copy:
    name, text = "".join(c if c.isprintable() else "?" for c in original.name), original.text
    copy = Copy(pattern.format(hashlib.sha256(text.encode()).hexdigest()[:12]), name)
    write_atomically(copy.path, text)
    return copy


def _replace(old: RememberedBox, new: RememberedBox) -> None:
    if new != EMPTY_BOX:
        write_atomically(box_file(), json.dumps(new.stored(), indent=2) + "\n")
    elif has_box():
        box_file().unlink(missing_ok=True)
    _remove(_copies(old) - _copies(new))


def _copies(box: RememberedBox) -> set[Path]:
    return {copy.path for copy in (box.board, box.deck) if copy}


def _remove(copies: Iterable[Path]) -> None:
    for path in copies:
        # A copy that the box no longer lists does no harm.
        with suppress(OSError):
            path.unlink()
