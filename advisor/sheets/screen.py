"""Paragraphs and columns that fit the screen."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate, zip_longest

from advisor.sheets.blocks import in_blocks

WIDTH = 100
_LEAST_WIDTH = 20
_GAP = "   "
_NARROWEST_CELL = 12


def width() -> int:
    """The room for a line: the usual width, unless the terminal or COLUMNS gives less."""
    room = 0
    with suppress(ValueError):
        room = int(os.environ.get("COLUMNS", ""))
    if room <= 0:
        with suppress(AttributeError, OSError, ValueError):
            room = os.get_terminal_size(sys.stdout.fileno()).columns
    return min(WIDTH, max(_LEAST_WIDTH, room)) if room > 0 else WIDTH


def folded(line: str, room: int) -> list[str]:
    """A line that is too long for `room`, in parts that keep its margin."""
    if len(line) <= room:
        return [line]
    margin = line[: len(line) - len(line.lstrip())][: room // 2]
    return wrapped(margin + re.sub(" {4,}", _GAP, line.lstrip()), margin)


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
