"""How chances, means and counts are written."""

from collections.abc import Sequence
from fractions import Fraction

from advisor.wording.phrase import Language, Phrase

_AND = Phrase("and", "et")


def decimal(number: Fraction | float, digits: int = 2, language: Language = "en") -> str:
    """A number rounded half up, with the language's decimal mark and no negative zero."""
    units = int(abs(Fraction(number)) * 10**digits + Fraction(1, 2))
    whole, part = divmod(units, 10**digits)
    mark = "," if language == "fr" else "."
    sign = "-" if number < 0 and units else ""
    return f"{sign}{whole}{mark}{part:0{digits}d}" if digits else f"{sign}{whole}"


def percent(chance: Fraction | float, digits: int = 1, language: Language = "en") -> str:
    """A chance in percent. Only the certain is 100%, and only the impossible 0%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    step = Fraction(1, 10**digits)
    if chance * 100 < step / 2:
        return f"<{decimal(step, digits, language)}%"
    if chance * 100 >= 100 - step / 2:
        return f">{decimal(100 - step, digits, language)}%"
    return f"{decimal(chance * 100, digits, language)}%"


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 ring`, `2 rings`."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], language: Language = "en") -> str:
    """`a, b and c`."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {_AND(language)} {items[-1]}"
