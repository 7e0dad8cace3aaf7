"""Running out of memory: how it shows, and what the user can reduce."""

import errno
from collections.abc import Sequence

from advisor.reading.names import fold

# With no room left to load a library or start a thread, no MemoryError is raised.
_SYMPTOMS = (
    "cannot allocate memory",
    "failed to map segment",
    "cannot map zero-fill pages",
    "can't start new thread",
    "bad_alloc",
    "paging file is too small",
)
_FEWER_WORKERS = "use fewer --workers"
_REMEDIES = {
    "solve": "lower --gold-cap, list fewer cards in the chests",
    "plan": "lower --turns, list fewer cards in the chests",
    "simulate": _FEWER_WORKERS,
    "train": _FEWER_WORKERS,
    "validate": _FEWER_WORKERS,
    "heroquest": "name fewer figures or spells",
    "slohar": "use a smaller map",
    "sortileges": "use a smaller party or map",
    "drachen": "use a smaller map",
}


def is_out_of_memory(error: BaseException | None) -> bool:
    """Whether a lack of memory is behind this error, which a library may have wrapped."""
    while error is not None:
        if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
            return True
        if any(symptom in str(error).lower() for symptom in _SYMPTOMS):
            return True
        error = error.__context__
    return False


def memory_advice(arguments: Sequence[str]) -> str:
    """The complaint for a command line that ran out of memory."""
    if remedy := _REMEDIES.get(fold(arguments[0]) if arguments else ""):
        return f"not enough memory; {remedy}, or close other programs"
    return "not enough memory; close other programs and try again"
