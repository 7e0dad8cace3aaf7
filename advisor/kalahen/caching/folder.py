"""Where work that can be done again is kept: solved quests and compiled code."""

import os
from contextlib import suppress
from pathlib import Path

FOLDER_VARIABLE = "ADVISOR_CACHE"


def cache_folder() -> Path:
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111  # Path's own may raise.
    from platformdirs import user_cache_path

    return user_cache_path("kalahen-advisor", appauthor=False)


def remove_old_tables() -> None:
    """Version 1.0 kept up to 4 GB of tables, which nothing reads now."""
    with suppress(OSError, ValueError):
        for path in cache_folder().glob("[0-9a-f]" * 32 + ".values"):
            with suppress(OSError):
                path.unlink()
