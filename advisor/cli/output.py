"""Everything that reaches the screen goes through here."""

import codecs
import io
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from typing import Any

import click

from advisor.wording.figures import decimal, percent

_PLAIN = {"•": ".", "×": "x", "±": "+/-", "→": "->", "≥": ">=", "≤": "<=", "≈": "~", "œ": "oe"}
_PLAIN |= {"–": "-", "—": "-", "’": "'", "«": '"', "»": '"', "★": "*", "·": "-"}
_FALLBACK = "advisor-plain"
_BAR_STEPS = 1000
_MESSAGE_END = 400
WIDTH = 100


def say(*lines: str) -> None:
    """Print lines of an answer."""
    # Naming the stream stops click from sending UTF-8 to a console that says it is ASCII.
    click.echo("\n".join(lines), file=sys.stdout)


def say_json(answer: object) -> None:
    """Print an answer for programs; an exact chance or mean becomes a fraction string."""
    import json

    def exact(value: object) -> str:
        if not isinstance(value, Fraction):
            raise TypeError(f"{type(value).__name__} has no JSON form")
        return str(value)

    click.echo(json.dumps(answer, default=exact, indent=2, allow_nan=False))


def warn(message: str) -> None:
    """Tell the user something beside the answer, in one line on standard error."""
    if len(message) > 2 * _MESSAGE_END:
        message = f"{message[:_MESSAGE_END]}...{message[-_MESSAGE_END:]}"
    # A file's name may hold anything, and must not steer the terminal.
    line = "".join(c if c.isprintable() else "?" for c in " ".join(message.split()))
    click.echo(f"advisor: {line}", file=sys.stderr)


def complain(message: str, status: int) -> int:
    """Report why there is no answer, and pass the exit status on."""
    warn(message)
    return status


def chance_text(chance: Fraction | float, exact: bool = False) -> str:
    """A chance in percent, with its fraction under `--exact`."""
    return _with_fraction(percent(chance), chance, exact)


def mean_text(mean: Fraction | float, exact: bool = False, digits: int = 2) -> str:
    """A mean in decimals, with its fraction under `--exact`."""
    return _with_fraction(decimal(mean, digits), mean, exact)


def _with_fraction(text: str, number: Fraction | float, exact: bool) -> str:
    return f"{text} ({number})" if exact and isinstance(number, Fraction) else text


def ranked(deed: str, rank: int, tied: bool) -> str:
    """How a choice is introduced: the best, the runner-up, the rest, or one equal to the best."""
    if not rank:
        return deed[:1].upper() + deed[1:]
    return f"{'As good' if tied else 'Next best' if rank == 1 else 'Or'}: {deed}"


def wrapped(text: str, indent: str = "") -> list[str]:
    """A paragraph within the width of an answer; `indent` starts each line after the first."""
    from textwrap import wrap

    return wrap(text, WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def columns(rows: Iterable[Sequence[object]], right: Sequence[int] = ()) -> list[str]:
    """Rows lined up, with the columns numbered in `right` flush right.

    Quick answers use this, since loading tabulate would double their time.
    """
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "   ".join(
            cell.rjust(width) if index in right else cell.ljust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    ]


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A progress callback. Its bar appears on a terminal's standard error at the first call."""
    with ExitStack() as stack:
        bars: list[Any] = []

        def report(done: int, total: int) -> None:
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
