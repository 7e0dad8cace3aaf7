"""A caller's numbers, made fit for exact arithmetic."""

from fractions import Fraction
from math import isfinite
from typing import Any, TypeVar, cast

from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

T = TypeVar("T")

# By a float's size in bytes: the share of itself by which a few roundings may have moved it.
_NOISE = {2: 2**-9, 4: 2**-21}
_DOUBLES_NOISE = 2**-46


def native(value: T) -> T:
    """Python's own twin of a numpy scalar, whose integers would overflow in silence."""
    twin: Any = value
    # Asked of the type, so that numpy need not be loaded.
    if type(value).__module__ == "numpy":
        twin = twin.item()
    elif type(value) is Fraction and {type(twin.numerator), type(twin.denominator)} != {int}:
        # A fraction that was made of numpy's integers keeps them.
        twin = Fraction(int(twin.numerator), int(twin.denominator))
    return cast(T, twin)


def exact(number: int | Fraction | float) -> Fraction:
    """A number as a fraction of Python's own integers. A float is taken bit for bit."""
    number = native(number)
    if isinstance(number, float) and not isfinite(number):
        raise BadInput(tr("a payoff must be a finite number, not {number}", number=number))
    return Fraction(number)


def rounding_noise(number: int | Fraction | float) -> float:
    """The share of a number that may be rounding error; only a float can have any."""
    twin = native(number)
    if not isinstance(twin, float):
        return 0
    noise = _NOISE.get(getattr(number, "itemsize", 0), _DOUBLES_NOISE)
    # A whole number was not rounded, unless it is too large for its float to hold a fraction.
    return 0 if twin.is_integer() and abs(twin) * noise < 1 else noise
