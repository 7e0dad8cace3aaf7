"""A followed game keeps its own board and cards beside it, and so outlives any box."""

import os
import re
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from advisor.reading.contents import opening_text
from advisor.reading.errors import BadInput
from advisor.reading.files import read_text, write_atomically

_PLAYER_RECORD = re.compile(r'"kind"\s*:\s*"player"', re.IGNORECASE)


def has_text(path: Path) -> bool:
    """Whether this is an ordinary file that is not blank."""
    with suppress(OSError, ValueError):
        return path.is_file() and bool(opening_text(path).strip())
    return False


def is_followed(position: Path) -> bool:
    """Whether `follow` keeps this position, which its record beside it shows."""
    if not has_text(position) or not has_text(record := position.with_suffix(".jsonl")):
        return False
    return bool(_PLAYER_RECORD.search(opening_text(record).lstrip().partition("\n")[0]))


def copy_beside(position: Path, part: str, source: Path) -> tuple[Path, bool]:
    """`friday.board.csv`, and whether it is new. A file with other contents is never replaced."""
    text = read_text(source)
    for number in chain([""], (f"-{n}" for n in count(2))):
        copy = position.parent / f"{position.stem}.{part}{number}{source.suffix}"
        if not os.path.lexists(copy):
            break
        with suppress(BadInput):
            if has_text(copy) and read_text(copy) == text:
                return copy, False
    write_atomically(copy, text)
    return copy, True


def seen_from(position: Path, other: Path) -> str:
    """How a position file names another file."""
    try:
        return Path(os.path.relpath(other.resolve(), position.parent.resolve())).as_posix()
    except ValueError:  # Windows has no relative path to another drive.
        return other.resolve().as_posix()
