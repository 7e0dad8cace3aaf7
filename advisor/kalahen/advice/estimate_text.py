"""How the advice's estimates and losses are written."""

from advisor.kalahen.advice.accuracy import win_interval
from advisor.locale.figures import agreeing_count, decimal, percent
from advisor.locale.messages import tr, trc, trn

_NEAR_CERTAIN = 1e-9


def estimate(chance: float, digits: int = 0) -> str:
    """An estimate that rounds to nothing, or to everything, is not known to be so."""
    return percent(min(1 - _NEAR_CERTAIN, max(_NEAR_CERTAIN, chance)), digits)


def about(chance: float) -> str:
    """`about 31%`, but `<1%`."""
    is_bound = not 0.5 <= 100 * chance < 99.5
    return estimate(chance) if is_bound else tr("about {chance}", chance=estimate(chance))


def range_text(low: str, high: str) -> str:
    """`15 to 32`, to stand in brackets."""
    return trc("range of an estimate", "{low} to {high}", low=low, high=high)


def win_range(win: float) -> str:
    """The margin of a chance of winning, in percent."""
    return range_text(*(decimal(100 * end, 0) for end in win_interval(win)))


def points_text(chance: float) -> str:
    """`3.1 points` of the chance of winning."""
    points = 100 * chance
    return trn(
        "{amount} points", "{amount} points", agreeing_count(points, 1), amount=decimal(points, 1)
    )


def turns_text(turns: float, digits: int = 1) -> str:
    """`11.4 turns`."""
    return trn(
        "{amount} turns",
        "{amount} turns",
        agreeing_count(turns, digits),
        amount=decimal(turns, digits),
    )


def loss_text(loss: float, race: bool) -> str:
    """`3.1 points`, `0.45 turns`."""
    return points_text(loss) if race else turns_text(loss, 2)
