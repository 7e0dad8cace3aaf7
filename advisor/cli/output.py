"""Everything that reaches the screen goes through here."""

import codecs
import io
import os
import re
import sys
import unicodedata
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from typing import Any

import click

from advisor.reading.errors import Caution
from advisor.sheets.screen import WIDTH, folded, width

_PLAIN = {"•": ".", "×": "x", "±": "+/-", "→": "->", "≥": ">=", "≤": "<=", "≈": "~", "œ": "oe"}
_PLAIN |= {"–": "-", "—": "-", "’": "'", "«": '"', "»": '"', "★": "*", "·": "-", "█": "#"}
_FALLBACK = "advisor-plain"
_BAR_STEPS = 1000
INTERRUPTED = 130
"""The exit status after Ctrl-C."""
_MESSAGE_END = 400
# Each caution of the running command, and whether it has been printed.
_cautions: dict[str, bool] = {}
_closing_notes: list[Callable[[], list[str]]] = []


def say(*lines: str) -> None:
    """Print lines of an answer, folding those that a narrow terminal would cut in mid-word."""
    text = "\n".join(lines)
    if (room := width()) < WIDTH:
        text = "\n".join(part for line in text.split("\n") for part in folded(line, room))
    say_verbatim(text)


def say_verbatim(text: str) -> None:
    """Print text whose lines must stay as they are, such as CSV."""
    _print_cautions()
    # Naming the stream stops click from sending UTF-8 to a console that says it is ASCII.
    click.echo(text, file=sys.stdout)


def say_json(answer: object) -> None:
    """Print an answer for programs; an exact chance or mean becomes a fraction string."""
    import json

    def exact(value: object) -> str:
        if not isinstance(value, Fraction):
            raise TypeError(f"{type(value).__name__} has no JSON form")
        return str(value)

    if isinstance(answer, dict) and (notes := _take_closing_notes()):
        answer = answer | {"notes": [*answer.get("notes", ()), *notes]}
    say_verbatim(json.dumps(answer, default=exact, indent=2, allow_nan=False))


def typeable(path: os.PathLike[str]) -> str:
    """A file's name as it must be typed, in a command that the user is told to run."""
    name = os.fspath(path)
    if re.fullmatch(r"[\w./:+-]+", name.replace(os.sep, "/")):
        return name
    # Every shell knows double quotation marks, but those of Unix still act on a few signs in them.
    if os.name != "nt" and re.search(r'["$`!\\]', name):
        import shlex

        return shlex.quote(name)
    return f'"{name}"'


def close_with(notes: Callable[[], list[str]]) -> None:
    """End the running command's answer with these lines; in JSON they join its `notes`."""
    _closing_notes.append(notes)


def say_closing_notes() -> None:
    """Print those lines now, as a dialogue does before its first question."""
    if notes := _take_closing_notes():
        say(*notes)


def warn_closing_notes() -> None:
    """Put them on standard error instead, when the answer is a document."""
    for note in _take_closing_notes():
        warn(note)


def _take_closing_notes() -> list[str]:
    notes = [line for lines in _closing_notes for line in lines()]
    _closing_notes.clear()
    return notes


def warn(message: str) -> None:
    """Tell the user something beside the answer, in one line on standard error."""
    if len(message) > 2 * _MESSAGE_END:
        message = f"{message[:_MESSAGE_END]}...{message[-_MESSAGE_END:]}"
    # A file's name may hold anything, and must not steer the terminal.
    line = "".join(c if c.isprintable() else "?" for c in " ".join(message.split()))
    click.echo(f"advisor: {line}", file=sys.stderr)


@contextmanager
def cautions_told() -> Iterator[None]:
    """Print each caution raised inside, once, before the next piece of the answer.

    They wait until then so that a command which is refused prints only its one line.
    """
    show_other = warnings.showwarning

    def hold(message: Warning | str, *details: Any) -> None:
        if isinstance(message, Caution):
            _cautions.setdefault(str(message), False)
        else:
            show_other(message, *details)

    with warnings.catch_warnings():
        warnings.simplefilter("always", Caution)
        warnings.showwarning = hold  # type: ignore[assignment]  # Called by position only.
        try:
            yield
            _print_cautions()
            say_closing_notes()
        finally:
            _closing_notes.clear()
            _cautions.clear()


def _print_cautions() -> None:
    for message, printed in _cautions.items():
        if not printed:
            warn(message)
            _cautions[message] = True


def complain(message: str, status: int) -> int:
    """Report why there is no answer, and pass the exit status on."""
    warn(message)
    return status


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A progress callback. Its bar appears on a terminal's standard error at the first call."""
    with ExitStack() as stack:
        bars: list[Any] = []

        def report(done: int, total: int) -> None:
            _print_cautions()
            if not sys.stderr.isatty():
                return
            if not bars:
                bar = click.progressbar(length=_BAR_STEPS, label=label, file=sys.stderr)
                bars.append(stack.enter_context(bar))
            bars[0].update(_BAR_STEPS * done // max(total, 1) - bars[0].pos)

        yield report


def tolerate_legacy_console() -> None:
    """Write plain stand-ins for whatever the console's encoding lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_FALLBACK)


def legible(text: str) -> str:
    """`text` as the console can show it."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, _FALLBACK).decode(encoding)


def _plain(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    plain = "".join(
        _PLAIN.get(c) or unicodedata.normalize("NFKD", c).encode("ascii", "ignore").decode() or "?"
        for c in error.object[error.start : error.end]
    )
    return plain, error.end


codecs.register_error(_FALLBACK, _plain)
