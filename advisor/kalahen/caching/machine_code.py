"""Functions that numba compiles, kept between runs under a digest of all their sources.

numba's own cache looks only at the file that holds the outermost function, and its files outlive
a reinstall. So each version of the sources has a folder of its own in the user's cache.
"""

import os
import pickle
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from advisor.kalahen.caching.folder import cache_folder
from advisor.kalahen.caching.source_digest import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])

_UNUSED_SECONDS = 24 * 3_600
"""Another installation may share the cache, so a folder in recent use is left alone."""
_DAMAGE = (OSError, EOFError, ValueError, pickle.UnpicklingError, RuntimeError)


def entry_point(function: Function, *, one_signature: bool = False, **options: Any) -> Function:
    """A compiled function for Python to call. A damaged or full cache costs only time.

    With `one_signature` the arguments' types are worked out at the first call alone.
    """
    file = Path(function.__code__.co_filename)
    folder = cache_folder() / "compiled" / file.stem / source_digest(file)
    dispatcher = _kept_in(folder, function, options) or numba.njit(**options)(function)
    ready = None

    def call(*arguments: Any) -> Any:
        nonlocal dispatcher, ready
        if ready:
            return ready(*arguments)
        signature = tuple(map(numba.typeof, arguments))
        try:
            code = dispatcher.compile(signature)
        except _DAMAGE:
            shutil.rmtree(folder, ignore_errors=True)
            dispatcher = numba.njit(**options)(function)
            code = dispatcher.compile(signature)
        ready = code if one_signature else None
        return code(*arguments)

    return cast(Function, call)


def _kept_in(folder: Path, function: Callable[..., Any], options: dict[str, Any]) -> Any:
    """None where the folder cannot be written, since numba would then fall back on its own."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        os.utime(folder)
    except OSError:
        return None
    for other in folder.parent.glob("[0-9a-f]" * len(folder.name)):
        with suppress(OSError):
            if time.time() - other.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(other)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return numba.njit(cache=True, **options)(function)
    finally:
        numba.config.CACHE_DIR = usual
