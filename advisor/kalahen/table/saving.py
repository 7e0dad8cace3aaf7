"""Files that a dialogue keeps up to date, while an editor or another process may change them."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from filelock import FileLock, Timeout

from advisor.kalahen.table.history import History
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.reading.files import reason, write_atomically

_LONGEST_WAIT = 10.0
"""The seconds for which a line waits for another process's lock."""
_TAIL_BYTES = 4_096


class Watched:
    """A file, and what it held when this process last read or wrote it."""

    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_file():
            raise BadInput(
                tr("{path}: this is not an ordinary file; name one, which may be new", path=path)
            )
        self.path = path
        self._known: bytearray | None = None
        self._stamp: object = None

    @property
    def changed(self) -> bool:
        stamp = self._read_stamp()
        if stamp != self._stamp and self._content() == self._known:
            self._stamp = stamp  # It was only touched.
        return stamp != self._stamp

    @property
    def version(self) -> str:
        """A short name for the file as it was last read or written, alike in every process."""
        return sha256(repr(self._stamp).encode()).hexdigest()[:16]

    def mark_read(self) -> None:
        self._stamp, self._known = self._read_stamp(), self._content()

    def write(self, text: str) -> None:
        if (data := bytearray(text.encode())) != self._known:
            write_atomically(self.path, text)
            self._stamp, self._known = self._read_stamp(), data

    def _content(self) -> bytearray | None:
        try:
            return bytearray(self.path.read_bytes())
        except OSError:
            return None

    def _read_stamp(self) -> object:
        """A sign of change that is as quick to read for a long file as for a short one."""
        try:
            with self.path.open("rb") as file:
                facts = os.fstat(file.fileno())
                # Some disks keep time in steps of two seconds, within which the end may change.
                file.seek(max(0, facts.st_size - _TAIL_BYTES))
                return facts.st_ino, facts.st_size, facts.st_mtime_ns, file.read(_TAIL_BYTES)
        except OSError:
            return None


class Recorded(Protocol):
    @property
    def line(self) -> str:
        """The step as a record holds it, with its line end."""


T = TypeVar("T", bound=Recorded)


class RecordFile(Watched, Generic[T]):
    """A record. Once it has been saved whole, only its end is written."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._saved: tuple[str, History[T]] | None = None

    def mark_read(self) -> None:
        super().mark_read()
        self._saved = None

    def save(self, first_line: str, steps: History[T]) -> None:
        """Make the file hold these lines, or raise BadInput."""
        if self._saved and self._saved[0] == first_line:
            old = self._saved[1]
            shared = steps.shared_with(old)
            self._replace_end(_encoded(old.since(shared)), _encoded(steps.since(shared)))
        else:
            self.write(first_line + _encoded(steps.since(0)).decode())
        self._saved = first_line, steps

    def _replace_end(self, old: bytes, new: bytes) -> None:
        assert self._known is not None
        if old == new:
            return
        start = len(self._known) - len(old)
        try:
            _write_from(self.path, start, new)
        except OSError as error:
            # A full disk may have taken a part of the line.
            with suppress(OSError):
                _write_from(self.path, start, old)
            raise _unwritable(self.path, error) from None
        self._known[start:] = new
        self._stamp = self._read_stamp()


def _unwritable(path: Path, error: OSError) -> BadInput:
    return BadInput(tr("{path}: cannot be written: {reason}", path=path, reason=reason(error)))


def _encoded(steps: list[T]) -> bytes:
    return "".join(step.line for step in steps).encode()


def _write_from(path: Path, start: int, data: bytes) -> None:
    with path.open("r+b") as file:
        file.truncate(start)
        file.seek(start)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other dialogues from a file for the moment that it takes to compare and save it.

    The system frees the lock of a process that is killed, so none is ever taken by force.
    """
    target = path.resolve()
    lock = FileLock(target.with_name(f".{target.name}.lock"), timeout=_LONGEST_WAIT)
    try:
        if not target.parent.is_dir():
            # filelock would create a folder whose name was mistyped.
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        lock.acquire()
    except Timeout:
        raise BadInput(
            tr("{path} is held by another process; close that, or try again", path=path)
        ) from None
    except OSError as error:
        raise _unwritable(path, error) from None
    try:
        yield
    finally:
        lock.release()
