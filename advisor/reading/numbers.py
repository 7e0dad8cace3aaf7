"""Numbers within stated limits."""

import re
from fractions import Fraction

from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import fold, whole_number


def parse_whole(value: object, low: int, high: int) -> int:
    """A whole number from `low` to `high`. A spreadsheet's `3.0`, `3,0` or `3E+00` is three."""
    number = whole_number(fold(str(value)))
    if number is None:
        raise BadInput(
            tr(
                "{value} is not a whole number; use {low} to {high}",
                value=quoted(value),
                low=low,
                high=high,
            )
        )
    _check_range(number, str(number), low, high)
    return number


def parse_fraction(value: object, low: int | Fraction, high: int | Fraction) -> Fraction:
    """An exact number from `low` to `high`, written `0.25`, `0,25`, `1/4`, `25%` or `2.5e-1`."""
    # The space keeps 1½ from being folded into 11/2.
    text = fold(re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", str(value))).replace("\u2044", "/")
    text = re.sub(r" ?([/%]) ?", r"\1", text)
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        thousands, decimals = text.replace(",", ""), text.replace(",", ".")
        raise BadInput(
            tr(
                "{value} is ambiguous; write {thousands} or {decimals}",
                value=quoted(value),
                thousands=thousands,
                decimals=decimals,
            )
        )
    digits = r"\d{1,30}"
    decimal = rf"(?:{digits}[.,]?|(?:{digits})?[.,]{digits})(?:e[+-]?\d\d?)?"
    if not re.fullmatch(rf"[+-]?(?:{digits}/0{{0,9}}[1-9]\d{{0,30}}|{decimal})%?", text, re.ASCII):
        raise BadInput(
            tr(
                "{value} is not a number; use {low} to {high}",
                value=quoted(value),
                low=low,
                high=high,
            )
        )
    number = Fraction(text.replace(",", ".").removesuffix("%")) / (100 if "%" in text else 1)
    _check_range(number, text, low, high)
    return number


def _check_range(
    number: int | Fraction, shown: str, low: int | Fraction, high: int | Fraction
) -> None:
    if number > high:
        raise BadInput(tr("{shown} is too many; the limit is {high}", shown=shown, high=high))
    if number < low:
        raise BadInput(tr("{shown} is too few; the least is {low}", shown=shown, low=low))
