"""Solutions kept in the user's cache folder, named after everything that they depend on."""

import hashlib
import mmap
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from advisor.kalahen.caching.folder import cache_folder, remove_old_tables
from advisor.kalahen.caching.source_digest import source_digest
from advisor.kalahen.solver.stages import Values
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, caution
from advisor.reading.files import drafts_in, remove_old_drafts, replacing

MAX_BYTES = 4_000_000_000
_SUFFIX = ".quest"
_CHECK_BYTES = 4


def cached(inputs: str, shape: tuple[int, ...], build: Callable[[], Values]) -> Values:
    """The solution for these inputs: read if it is there and whole, else built and saved."""
    # The rules and the solver are inputs too, so a corrected rule cannot leave a stale answer.
    code = source_digest(Path(__file__).with_name("sweeps.py"))
    digest = hashlib.sha256(f"{code}{inputs}{shape}".encode()).hexdigest()
    path = cache_folder() / (digest[:32] + _SUFFIX)
    remove_old_tables()
    # Not only on saving: once a killed solve has been run again, no more saves may come.
    remove_old_drafts(path.parent)
    values = _read(path, shape)
    if values is not None:
        return values
    built = build()
    try:
        _save(path, built)
    except (OSError, BadInput) as error:
        caution(tr("this solution was not cached: {reason}", reason=error))
    # A mapped file is shared between processes, and its pages can be dropped.
    values = _read(path, shape)
    return built if values is None else values


def _checksum(path: Path, data: memoryview) -> bytes:
    return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(_CHECK_BYTES, "little")


def _read(path: Path, shape: tuple[int, ...]) -> Values | None:
    try:
        with path.open("rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        body = data[:-_CHECK_BYTES]
        if _checksum(path, body) != data[-_CHECK_BYTES:]:
            return None
        values = np.frombuffer(body, np.float32).reshape(shape)
    except (OSError, ValueError):
        return None
    with suppress(OSError):
        os.utime(path)
    return values


def _save(path: Path, values: Values) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    _make_room(path.parent, values.nbytes + _CHECK_BYTES)
    data = values.data.cast("B")
    with replacing(path) as file:
        file.write(data)
        file.write(_checksum(path, data))


def _make_room(where: Path, needed: int) -> None:
    """Drop the solutions that were used longest ago. Drafts count towards the cap too."""
    for draft in drafts_in(where):
        with suppress(OSError):
            needed += draft.stat().st_size
    kept = []
    for path in where.glob("[0-9a-f]" * 32 + _SUFFIX):
        with suppress(OSError):  # Another process may be making room too.
            status = path.stat()
            kept.append((status.st_mtime, status.st_size, path))
    for _, size, path in sorted(kept, reverse=True):
        needed += size
        if needed > MAX_BYTES:
            with suppress(OSError):
                path.unlink()
