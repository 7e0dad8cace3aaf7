"""Running out of memory: how it shows, and what the user can reduce."""

import errno
from collections.abc import Sequence

from advisor.locale.messages import Message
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
_FEWER_WORKERS = Message("not enough memory; use fewer --workers, or close other programs")
_SMALLER_MAP = Message("not enough memory; use a smaller map, or close other programs")
_COMPLAINTS = {
    "solve": Message(
        "not enough memory; lower --gold-cap, list fewer cards in the chests, "
        "or close other programs"
    ),
    "plan": Message(
        "not enough memory; lower --turns, list fewer cards in the chests, or close other programs"
    ),
    "simulate": _FEWER_WORKERS,
    "train": _FEWER_WORKERS,
    "validate": _FEWER_WORKERS,
    "heroquest": Message(
        "not enough memory; name fewer figures or spells, or close other programs"
    ),
    "slohar": _SMALLER_MAP,
    "sortileges": Message("not enough memory; use a smaller party or map, or close other programs"),
    "drachen": _SMALLER_MAP,
}
_ANY_COMMAND = Message("not enough memory; close other programs and try again")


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
    named = (_COMPLAINTS[word] for word in map(fold, arguments[:3]) if word in _COMPLAINTS)
    return next(named, _ANY_COMMAND)()
