"""Everything that reaches the screen goes through here."""

import codecs
import io
import os
import re
import sys
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from fractions import Fraction
from itertools import accumulate, zip_longest
from typing import Any

import click

from advisor.reading.errors import Caution
from advisor.sheets.blocks import in_blocks
from advisor.wording.figures import decimal, percent

_PLAIN = {"•": ".", "×": "x", "±": "+/-", "→": "->", "≥": ">=", "≤": "<=", "≈": "~", "œ": "oe"}
_PLAIN |= {"–": "-", "—": "-", "’": "'", "«": '"', "»": '"', "★": "*", "·": "-", "█": "#"}
_FALLBACK = "advisor-plain"
_BAR_STEPS = 1000
_MESSAGE_END = 400
WIDTH = 100
_LEAST_WIDTH = 20
_GAP = "   "
_NARROWEST_CELL = 12
# Each caution of the running command, and whether it has been printed.
_cautions: dict[str, bool] = {}


def width() -> int:
    """The room for a line: the usual width, unless the terminal or COLUMNS gives less."""
    room = 0
    with suppress(ValueError):
        room = int(os.environ.get("COLUMNS", ""))
    if room <= 0:
        with suppress(AttributeError, OSError, ValueError):
            room = os.get_terminal_size(sys.stdout.fileno()).columns
    return min(WIDTH, max(_LEAST_WIDTH, room)) if room > 0 else WIDTH


def say(*lines: str) -> None:
    """Print lines of an answer, folding those that a narrow terminal would cut in mid-word."""
    text = "\n".join(lines)
    if (room := width()) < WIDTH:
        text = "\n".join(part for line in text.split("\n") for part in _folded(line, room))
    say_verbatim(text)


def say_verbatim(text: str) -> None:
    """Print text whose lines must stay as they are, such as CSV."""
    _print_cautions()
    # Naming the stream stops click from sending UTF-8 to a console that says it is ASCII.
    click.echo(text, file=sys.stdout)


def _folded(line: str, room: int) -> list[str]:
    if len(line) <= room:
        return [line]
    margin = line[: len(line) - len(line.lstrip())][: room // 2]
    return wrapped(margin + re.sub(" {4,}", _GAP, line.lstrip()), margin)


def say_json(answer: object) -> None:
    """Print an answer for programs; an exact chance or mean becomes a fraction string."""
    import json

    def exact(value: object) -> str:
        if not isinstance(value, Fraction):
            raise TypeError(f"{type(value).__name__} has no JSON form")
        return str(value)

    say_verbatim(json.dumps(answer, default=exact, indent=2, allow_nan=False))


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
        finally:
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

    return wrap(text, width(), subsequent_indent=indent, break_on_hyphens=False)


def columns(rows: Iterable[Sequence[object]], right: Sequence[int] = ()) -> list[str]:
    """Rows lined up, with the columns numbered in `right` flush right.

    On a narrow terminal, long cells are folded within their columns, or else the table is cut into
    blocks. Quick answers use this, since loading tabulate would double their time.
    """
    cells = [[str(cell) for cell in row] for row in rows]
    if (room := width()) < WIDTH:
        cells = _narrowed(cells, room)
    sizes = _column_sizes(cells)
    lines = [
        _GAP.join(
            cell.rjust(size) if index in right else cell.ljust(size)
            for index, (cell, size) in enumerate(zip(row, sizes, strict=True))
        ).rstrip()
        for row in cells
    ]
    cuts = list(accumulate(size + len(_GAP) for size in sizes[:-1]))
    return in_blocks(lines, cuts, room) if room < WIDTH else lines


def spare_width(rows: Iterable[Sequence[object]]) -> int:
    """The room that these rows leave for one more column, of words."""
    sizes = _column_sizes([[str(cell) for cell in row] for row in rows])
    return max(_NARROWEST_CELL, width() - sum(sizes) - len(_GAP) * len(sizes))


def _column_sizes(cells: list[list[str]]) -> list[int]:
    return [max(map(len, column)) for column in zip(*cells, strict=True)]


def _narrowed(cells: list[list[str]], room: int) -> list[list[str]]:
    """The widest columns give way first. No word is split, so a table may still be too wide."""
    from textwrap import wrap

    sizes = _column_sizes(cells)
    least = _column_sizes([[max(cell.split() or [""], key=len) for cell in row] for row in cells])
    while sum(sizes) + len(_GAP) * (len(sizes) - 1) > room:
        foldable = [index for index, size in enumerate(sizes) if size > least[index]]
        if not foldable:
            return cells
        sizes[max(foldable, key=sizes.__getitem__)] -= 1
    narrowed = []
    for row in cells:
        parts = [
            [cell] if len(cell) <= size else wrap(cell, size, break_on_hyphens=False)
            for cell, size in zip(row, sizes, strict=True)
        ]
        narrowed += [list(line) for line in zip_longest(*parts, fillvalue="")]
    return narrowed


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
