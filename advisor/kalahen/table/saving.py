"""Files that a dialogue keeps up to date, while an editor or another process may change them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from advisor.reading.errors import BadInput
from advisor.reading.files import reason, write_atomically

_LONGEST_SAVE = 3.0
"""A lock held for more seconds than this was left by a process that was killed."""
_PAUSE = 0.01


class Watched:
    """A file, and what it held when this process last read or wrote it."""

    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path}: this is not an ordinary file; name one, which may be new")
        self.path = path
        self._known: bytes | None = None

    @property
    def changed(self) -> bool:
        return self._content() != self._known

    def mark_read(self) -> None:
        self._known = self._content()

    def write(self, text: str) -> None:
        if text.encode() != self._known:
            write_atomically(self.path, text)
            self._known = text.encode()

    def _content(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except OSError:
            return None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other dialogues from a file for the moment that it takes to compare and save it.

    Creating a file that must not exist is the one lock that every system and disk has.
    """
    target = path.resolve()
    lock = target.with_name(f".{target.name}.lock")
    holder, since = None, time.monotonic()
    while True:
        try:
            lock.touch(exist_ok=False)
            break
        except FileExistsError:
            with suppress(FileNotFoundError):
                if holder != (stamp := lock.stat().st_mtime_ns):
                    holder, since = stamp, time.monotonic()
                elif time.monotonic() - since > _LONGEST_SAVE:
                    lock.unlink()
            time.sleep(_PAUSE)
        except OSError as error:
            raise BadInput(f"{path}: cannot be written: {reason(error)}") from None
    try:
        yield
    finally:
        lock.unlink(missing_ok=True)
