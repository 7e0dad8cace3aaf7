"""What every writer needs to know of a table's cells and headings."""

from bisect import bisect
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from advisor.locale.figures import decimal, percent
from advisor.sheets.model import Cell, Chance, Dice, Mean, Paired, Symbols, Table

_SHADES_FROM = (0, Fraction(1, 4), Fraction(1, 2), Fraction(3, 4), Fraction(9, 10))
BLANK = "–"
"""Stands where there is no figure."""


def cell_text(cell: Cell, digits: int = 1) -> str:
    """A cell in plain text, its chances with so many decimals."""
    match cell:
        case Chance(value):
            return percent(value, digits)
        case Mean(value, places):
            return decimal(value, places)
        case Dice(handfuls):
            faces = ([str(f) if f > 0 else "•" * -f for f in handful] for handful in handfuls)
            return " / ".join(map(" ".join, faces))
        case Paired(main, aside):
            return f"{cell_text(main, digits)} ({cell_text(aside, digits)})"
        case Symbols(_, text):
            return text
    return str(cell)


def shade(cell: Cell) -> int:
    """From 0 to 5, darker for likelier. Only a chance above zero is shaded."""
    if isinstance(cell, Paired):
        return shade(cell.main if isinstance(cell.main, Chance) else cell.aside)
    if isinstance(cell, Chance) and cell.value:
        return bisect(_SHADES_FROM, cell.value)
    return 0


def figure_columns(table: Table) -> list[bool]:
    """For each column, whether it holds figures rather than words or dice."""
    return [
        any(isinstance(row[column], int | Chance | Mean | Paired) for row in table.rows)
        for column in range(len(table.header))
    ]


def group_spans(table: Table) -> Iterator[tuple[str, int, int]]:
    """Each heading over columns, with its first column and its number of columns."""
    start = 0
    for heading, run in groupby(table.groups):
        width = len(list(run))
        yield heading, start, width
        start += width


def full_header(table: Table) -> list[str]:
    """Column names that carry their group, for formats with one header row."""
    groups = table.groups or [""] * len(table.header)
    return [", ".join(filter(None, pair)) for pair in zip(groups, table.header, strict=True)]
