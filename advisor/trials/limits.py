"""Limits on seeded and parallel runs. Every command reads them, so this stays light."""

import gc

MAX_WORKERS = 61
"""The most that a process pool takes on Windows."""
FRESH_SEEDS = 1_000_000
"""A seed that nobody chose is below this, and so short enough to type again."""
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def collect_seldom() -> None:
    """Our work makes many short-lived tuples and few cycles, so frequent collections cost time."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
