"""Numbers within stated limits."""

import re
from fractions import Fraction

from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import fold


def parse_whole(value: object, low: int, high: int) -> int:
    """A whole number from `low` to `high`. A spreadsheet's `3.0` or `3,0` is three."""
    # At most two zeros, because 1.000 and 1,000 are a thousand to half of the world.
    match = re.fullmatch(r"([+-]?\d{1,30})(?:[.,]0{1,2})?", fold(str(value)), re.ASCII)
    if match is None:
        raise BadInput(f"{quoted(value)} is not a whole number; use {low} to {high}")
    number = int(match[1])
    _check_range(number, str(number), low, high)
    return number


def parse_fraction(value: object, low: int | Fraction, high: int | Fraction) -> Fraction:
    """An exact number from `low` to `high`, written `0.25`, `0,25`, `1/4` or `25%`."""
    text = fold(str(value)).replace(" ", "").replace(",", ".").replace("\u2044", "/")
    digits = r"\d{1,30}"
    shape = rf"[+-]?(?:{digits}/0*[1-9]\d{{0,30}}|{digits}\.?|(?:{digits})?\.{digits})%?"
    if not re.fullmatch(shape, text, re.ASCII):
        raise BadInput(f"{quoted(value)} is not a number; use {low} to {high}")
    number = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    _check_range(number, text, low, high)
    return number


def _check_range(
    number: int | Fraction, shown: str, low: int | Fraction, high: int | Fraction
) -> None:
    if number > high:
        raise BadInput(f"{shown} is too many; the limit is {high}")
    if number < low:
        raise BadInput(f"{shown} is too few; the least is {low}")
