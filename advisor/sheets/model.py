"""What a sheet says, apart from how any format shows it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from advisor.wording.phrase import Language


class Chance(NamedTuple):
    """A probability: written in percent, and shaded where the format allows."""

    value: Fraction | float


class Mean(NamedTuple):
    """An average, written with so many decimals."""

    value: Fraction | float
    digits: int = 2


Cell = str | int | Chance | Mean


class Table(NamedTuple):
    """A titled grid. `note` says how to read it."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""


class Sheet(NamedTuple):
    """Tables to print together. `notes` are the assumptions that they all rest on."""

    title: str
    language: Language
    tables: Sequence[Table]
    notes: Sequence[str] = ()
