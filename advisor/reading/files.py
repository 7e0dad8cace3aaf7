"""Reading a user's text file in any usual encoding, and writing one atomically."""

import codecs
import errno
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput, located
from advisor.reading.paths import refuse_misnamed

MAX_FILE_BYTES = 1_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY_ENCODINGS = ("cp1252", "mac_roman", "cp850")
_LIKELY_LETTERS = frozenset("àâäçéèêëîïôöùûüßÉ’\u00a0")
_REASONS = {
    errno.ENOENT: Message("no such file or directory"),
    errno.EACCES: Message("permission denied"),
    errno.EPERM: Message("operation not permitted"),
    errno.EISDIR: Message("is a directory"),
    errno.ENOTDIR: Message("not a directory"),
    errno.EEXIST: Message("file exists"),
    errno.ENOSPC: Message("no space left on device"),
    errno.EROFS: Message("read-only file system"),
    errno.ENAMETOOLONG: Message("file name too long"),
    errno.EIO: Message("input/output error"),
}
_REPLACE_TRIES = 20
_DRAFT_PREFIX = ".draft-"
_DRAFT_DIGITS = 16
_ABANDONED_SECONDS = 3_600


def read_text(path: Path, max_bytes: int = MAX_FILE_BYTES) -> str:
    """The text of a file, with plain line ends and no byte-order mark."""
    refuse_misnamed(path)
    with located(path):
        try:
            with path.open("rb") as file:
                data = file.read(max_bytes + 1)
        except OSError as error:
            raise BadInput(tr("cannot be read: {reason}", reason=reason(error))) from None
        except ValueError:
            raise BadInput(tr("cannot be read: no file can have this name")) from None
        if len(data) > max_bytes:
            raise BadInput(
                tr("the file is too large; the limit is {limit:,} bytes", limit=max_bytes)
            )
        return decode(data)


def decode(data: bytes) -> str:
    """Text saved as UTF-8, UTF-16, UTF-32, or in a Western Windows, Mac or DOS code page."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput(
            tr("this is a workbook or an archive, not text; save it as CSV or plain text")
        )
    if data.startswith(b"{\\rtf"):
        raise BadInput(
            tr("this is rich text; save it as plain text (in TextEdit: Make Plain Text)")
        )
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        raise BadInput(tr("the text is cut short or damaged; save it again as UTF-8")) from None
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        raise BadInput(tr("this is not a text file; save it as UTF-8 text"))
    return (
        text.replace("\ufeff", "").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    )


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:200]
    if head[1::2].count(0) > len(head) / 4 > head[::2].count(0):
        return "utf-16-le"
    if head[::2].count(0) > len(head) / 4 > head[1::2].count(0):
        return "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # Code pages cannot be told apart for sure: take the one that spells French or German best.
        return max(_LEGACY_ENCODINGS, key=lambda encoding: _plausibility(data, encoding))
    return "utf-8"


def _plausibility(data: bytes, encoding: str) -> int:
    text = data.decode(encoding, errors="replace")
    return -1 if "\ufffd" in text else sum(map(text.count, _LIKELY_LETTERS))


def reason(error: OSError) -> str:
    """Why a read or a write failed. The system's own words are English, so the usual are ours."""
    if error.errno in _REASONS and error.strerror == os.strerror(error.errno):
        return _REASONS[error.errno]()
    return (error.strerror or str(error)).lower()


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace a file's content; a crash or a full disk leaves the old content whole."""
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is complete."""
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must be written to, never swapped for a regular file.
            with path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            # Only Windows would refuse: elsewhere replacing asks the folder, not the file.
            raise PermissionError(errno.EACCES, tr("the file is read-only"))
        remove_old_drafts(target.parent)
        # Not from tempfile, whose files (and on Windows, whatever is in its folders) stay private.
        draft = target.with_name(_DRAFT_PREFIX + os.urandom(_DRAFT_DIGITS // 2).hex())
        try:
            with draft.open("xb") as file:
                if target.exists():
                    # A memory stick or a shared drive may have no permissions to set.
                    with suppress(OSError):
                        shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(
            tr("{path}: cannot be written: {reason}", path=path, reason=reason(error))
        ) from None


class _OnlyTrying(Exception):
    """Abandons a draft."""


def refuse_unwritable(path: Path) -> None:
    """Find out before a long job that its result could not be saved. Nothing is changed."""
    # Opening a pipe would already be an answer to whoever reads it.
    if not os.path.exists(path) or os.path.isfile(path) or os.path.isdir(path):  # noqa: PTH110, PTH112, PTH113
        with suppress(_OnlyTrying), replacing(path):
            raise _OnlyTrying


def drafts_in(folder: Path) -> list[Path]:
    """The unfinished files that `replacing` has in a folder, or that a killed process left."""
    try:
        return list(folder.glob(_DRAFT_PREFIX + "[0-9a-f]" * _DRAFT_DIGITS))
    except OSError:
        return []


def remove_old_drafts(folder: Path) -> None:
    """Remove what killed processes left. A recent draft may belong to a live one, and stays."""
    for draft in drafts_in(folder):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    # Windows refuses while a virus scanner or another reader holds the target open.
    for tries_left in reversed(range(_REPLACE_TRIES)):
        try:
            draft.replace(target)
        except PermissionError:
            if not tries_left:
                raise
            time.sleep(0.025)
        else:
            return
