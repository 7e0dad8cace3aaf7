"""The two ways in which a question goes unanswered, and the doubt that lets it be answered."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from advisor.locale.figures import labelled
from advisor.locale.messages import language, tr

_LONGEST_QUOTE = 40


class BadInput(ValueError):
    """Input that is malformed, ambiguous, against the rules or past a limit."""

    _cause: str | None = None

    @property
    def cause(self) -> str:
        """The complaint without the places that `located` has put in front."""
        return self._cause or str(self)


class UnknownName(BadInput):
    """A word that names nothing, with the known name nearest to it, if one is near."""

    def __init__(self, message: str, word: str = "", nearest: str | None = None) -> None:
        super().__init__(message)
        self.word, self.nearest = word, nearest


class NoSolution(Exception):
    """A valid question that has no answer; the message gives the reason."""


class Caution(UserWarning):
    """Input that is valid, but probably not what was meant."""


@contextmanager
def located(where: object) -> Iterator[None]:
    """Put `where` (a file, a line, a key) in front of any complaint raised inside."""
    try:
        yield
    except BadInput as error:
        error._cause = error.cause
        error.args = (labelled(where, error),)
        raise


def at_line(path: object, line: int) -> str:
    """Where in a file a complaint belongs."""
    return tr("{path}, line {line}", path=path, line=line)


def quoted(value: object) -> str:
    """A user's value, made safe and short enough for a one-line message."""
    text = str(value)
    safe = repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")
    return f"«\u00a0{safe[1:-1]}\u00a0»" if language() == "fr" else safe


def caution(message: str) -> None:
    """Tell the user of something that is probably a slip, and go on.

    A command prints it in one line before its answer; the library raises a Python warning.
    """
    warnings.warn(message, Caution, stacklevel=2)
