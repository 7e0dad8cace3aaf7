"""The two ways in which a question goes unanswered."""

from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_QUOTE = 40


class BadInput(ValueError):
    """Input that is malformed, ambiguous, against the rules or past a limit."""


class NoSolution(Exception):
    """A valid question that has no answer; the message gives the reason."""


@contextmanager
def located(where: object) -> Iterator[None]:
    """Put `where` (a file, a line, a key) in front of any complaint raised inside."""
    try:
        yield
    except BadInput as error:
        error.args = (f"{where}: {error}",)
        raise


def quoted(value: object) -> str:
    """A user's value, made safe and short enough for a one-line message."""
    text = str(value)
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")
