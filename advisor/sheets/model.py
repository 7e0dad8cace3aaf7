"""What a sheet says, apart from how any format shows it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple


class Chance(NamedTuple):
    """A probability: written in percent, and shaded where the format allows."""

    value: Fraction | float


class Mean(NamedTuple):
    """An average, written with so many decimals."""

    value: Fraction | float
    digits: int = 2


class Dice(NamedTuple):
    """Handfuls of dice, drawn where the format allows. A negative face is shown in pips."""

    handfuls: Sequence[Sequence[int]]


class Paired(NamedTuple):
    """Two figures in one cell, the second in smaller type. The first chance sets the shade."""

    main: int | Chance
    aside: int | Chance


class Ring(NamedTuple):
    """A red, yellow, green or blue ring, around a letter that tells it apart without colour."""

    colour: str
    letter: str


class Symbols(NamedTuple):
    """Words and rings in a row. `text` says the same where the format cannot draw."""

    parts: Sequence[str | Ring]
    text: str


Cell = str | int | Chance | Mean | Dice | Paired | Symbols


class Table(NamedTuple):
    """A titled grid. `note` says how to read it, and `groups` puts a heading over each column."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    groups: Sequence[str] = ()
    labels: int = 1
    """How many columns it takes to name a row."""


class Sheet(NamedTuple):
    """Tables to print together. `notes` are the assumptions that they all rest on."""

    title: str
    tables: Sequence[Table]
    notes: Sequence[str] = ()
