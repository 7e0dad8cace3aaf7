"""A followed game keeps its own board and cards beside it, and so outlives any box."""

import os
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from advisor.kalahen.files.record_files import has_text
from advisor.reading.errors import BadInput
from advisor.reading.files import read_text, write_atomically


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
