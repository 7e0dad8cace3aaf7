"""How chances, means and lists are written."""

from collections.abc import Sequence
from fractions import Fraction

from advisor.locale.messages import language, tr, trc

_DECIMAL_MARKS = {"en": ".", "fr": ","}
_PERCENT_SIGNS = {"en": "%", "fr": "\u00a0%"}


def decimal(number: Fraction | float, digits: int = 2) -> str:
    """A number rounded half up, with the language's decimal mark and no negative zero."""
    units = _last_places(number, digits)
    whole, part = divmod(units, 10**digits)
    sign = "-" if number < 0 and units else ""
    decimals = f"{_DECIMAL_MARKS[language()]}{part:0{digits}d}" if digits else ""
    return f"{sign}{whole}{decimals}"


def agreeing_count(number: Fraction | float, digits: int) -> int:
    """What a noun agrees with after that decimal: French says `1,9 tour` and `2,0 tours`."""
    return int(_last_places(number, digits) // 10**digits)


def _last_places(number: Fraction | float, digits: int) -> int:
    return int(abs(Fraction(number)) * 10**digits + Fraction(1, 2))


def percent(chance: Fraction | float, digits: int = 1) -> str:
    """A chance in percent. Only the certain is 100%, and only the impossible 0%."""
    return percentage(chance, digits) + _PERCENT_SIGNS[language()]


def percentage(chance: Fraction | float, digits: int = 1) -> str:
    """The same without its sign, for the low end of a range."""
    if chance in (0, 1):
        return str(int(chance) * 100)
    step = Fraction(1, 10**digits)
    if chance * 100 < step / 2:
        return f"<{decimal(step, digits)}"
    if chance * 100 >= 100 - step / 2:
        return f">{decimal(100 - step, digits)}"
    return decimal(chance * 100, digits)


def chance_text(chance: Fraction | float, exact: bool = False) -> str:
    """A chance in percent, with its fraction under `--exact`."""
    return _with_fraction(percent(chance), chance, exact)


def mean_text(mean: Fraction | float, exact: bool = False, digits: int = 2) -> str:
    """A mean in decimals, with its fraction under `--exact`."""
    return _with_fraction(decimal(mean, digits), mean, exact)


def _with_fraction(text: str, number: Fraction | float, exact: bool) -> str:
    return f"{text} ({number})" if exact and isinstance(number, Fraction) else text


def listed(items: Sequence[str]) -> str:
    """`a, b and c`."""
    if len(items) < 2:
        return "".join(items)
    return trc("list", "{others} and {last}", others=", ".join(items[:-1]), last=items[-1])


def either(items: Sequence[str]) -> str:
    """`a, b or c`."""
    if len(items) < 2:
        return "".join(items)
    return trc("list", "{others} or {last}", others=", ".join(items[:-1]), last=items[-1])


def labelled(label: object, text: object) -> str:
    """`label: text`, with the language's own spacing."""
    return tr("{label}: {text}", label=label, text=text)


def in_series(clauses: Sequence[str]) -> str:
    """`a; b; c`, with the language's own spacing."""
    return trc("between clauses", "; ").join(clauses)


def capitalised(text: str) -> str:
    """Text that opens a sentence. Unlike `str.capitalize`, this leaves names alone."""
    return text[:1].upper() + text[1:]


def ranked(deed: str, rank: int, tied: bool) -> str:
    """How a choice is introduced: the best, the runner-up, the rest, or one equal to the best."""
    if not rank:
        return capitalised(deed)
    if tied:
        return tr("As good: {deed}", deed=deed)
    return tr("Next best: {deed}", deed=deed) if rank == 1 else tr("Or: {deed}", deed=deed)
