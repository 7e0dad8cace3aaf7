"""What a file that is about to be replaced holds, judged without reading it in full.

Shapes are judged and not rules, so that a board with a typing mistake still counts as one.
"""

import re
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from advisor.locale.messages import Message
from advisor.reading.errors import BadInput
from advisor.reading.files import decode
from advisor.reading.rows import DELIMITERS

_OPENING_BYTES = 20_000
_GAME = Message("a saved game")
_SETTINGS = Message("a position, a deck or other settings")
_TABLE = Message("a board, a map or another table")
_BY_SUFFIX = {
    ".jsonl": _GAME,
    ".toml": _SETTINGS,
    ".py": Message("a program"),
    ".xml": Message("a quest or other data"),
    ".rtf": Message("a document"),
    **dict.fromkeys((".csv", ".tsv", ".xls", ".xlsx", ".ods"), _TABLE),
}
_KEY = re.compile(r"""^[ \t]*+[\w"'.-][\w"'. -]*+=""", re.MULTILINE)


def opening_text(path: Path, most_bytes: int = _OPENING_BYTES) -> str:
    """How a file starts, whatever its encoding, and even if it is not text."""
    with path.open("rb") as file:
        data = file.read(most_bytes)
    with suppress(BadInput):
        return decode(data)
    return data.decode("latin-1")


def users_work(path: Path, opening: str) -> Message | None:
    """What the file seems to hold, if that is something that a user types in or plays."""
    if not opening.strip():
        return None
    if opening.lstrip().startswith('{"'):
        return _GAME
    if named := _BY_SUFFIX.get(path.suffix.lower()):
        return named
    if _KEY.search(opening):
        return _SETTINGS
    rows = pairwise(line for line in opening.split("\n") if line.strip())
    if any(mark in row and mark in below for row, below in rows for mark in DELIMITERS):
        return _TABLE
    return None
