"""Solutions kept in the user's cache folder, named after everything that they depend on."""

import hashlib
import mmap
import os
import warnings
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from advisor.kalahen.strategy.stages import Values
from advisor.reading.errors import BadInput
from advisor.reading.files import drafts_in, remove_old_drafts, replacing

FOLDER_VARIABLE = "ADVISOR_CACHE"
MAX_BYTES = 4_000_000_000
_SUFFIX = ".values"
_CHECK_BYTES = 4
_SOURCES = (
    *("rules.py", "events.py", "board.py", "special_dice.py", "rings.py", "odds/fights.py"),
    *(
        f"strategy/{name}.py"
        for name in ("grid", "stages", "encoding", "vectors", "kernel", "solver")
    ),
)


class CacheWarning(UserWarning):
    """A solution could not be kept for next time."""


def folder() -> Path:
    """Where solutions are kept."""
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111  # Path's own may raise.
    from platformdirs import user_cache_path

    return user_cache_path("kalahen-advisor", appauthor=False)


def cached(
    inputs: str, shape: tuple[int, ...], dtype: np.dtype[Any], build: Callable[[], Values]
) -> Values:
    """The solution for these inputs: read if it is there and whole, else built and saved."""
    digest = hashlib.sha256(f"{_code_digest()}{inputs}{shape}{dtype.str}".encode()).hexdigest()
    path = folder() / (digest[:32] + _SUFFIX)
    # Not only on saving: once a killed solve has been run again, no more saves may come.
    remove_old_drafts(path.parent)
    values = _read(path, shape, dtype)
    if values is not None:
        return values
    built = build()
    try:
        _save(path, built)
    except (OSError, BadInput) as error:
        warnings.warn(f"this solution was not cached: {error}", CacheWarning, stacklevel=2)
    # A mapped file is shared between processes, and its pages can be dropped.
    values = _read(path, shape, dtype)
    return built if values is None else values


@cache
def _code_digest() -> str:
    """The rules and the solver are inputs too, so a corrected rule cannot leave a stale answer."""
    package = Path(__file__).parent.parent
    return hashlib.sha256(b"".join((package / name).read_bytes() for name in _SOURCES)).hexdigest()


def _checksum(path: Path, data: memoryview) -> bytes:
    return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(_CHECK_BYTES, "little")


def _read(path: Path, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Values | None:
    try:
        with path.open("rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        body = data[:-_CHECK_BYTES]
        if _checksum(path, body) != data[-_CHECK_BYTES:]:
            return None
        values = np.frombuffer(body, dtype).reshape(shape)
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
