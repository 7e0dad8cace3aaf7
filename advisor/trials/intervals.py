"""How far an observed share or mean may lie from the true one."""

from collections.abc import Callable
from math import inf, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z_95 = NormalDist().inv_cdf(0.975)
_HALVINGS = 60


class Interval(NamedTuple):
    low: float
    high: float


class Tally(NamedTuple):
    """Enough of a sample to give its mean and its variance."""

    trials: int = 0
    total: float = 0
    squares: float = 0

    def with_value(self, value: float) -> "Tally":
        return Tally(self.trials + 1, self.total + value, self.squares + value * value)

    def plus(self, other: "Tally") -> "Tally":
        return Tally(
            self.trials + other.trials, self.total + other.total, self.squares + other.squares
        )

    @property
    def mean(self) -> float:
        return self.total / self.trials

    @property
    def variance(self) -> float:
        """The unbiased estimate, which takes two trials."""
        return max(0, self.squares - self.total * self.mean) / (self.trials - 1)


def share_interval(hits: int, trials: int) -> Interval:
    """Wilson's 95% interval, which stays sensible for shares near 0 or 1."""
    middle = hits + _Z_95**2 / 2
    reach = _Z_95 * sqrt(hits * (trials - hits) / trials + _Z_95**2 / 4)
    scale = trials + _Z_95**2
    return Interval(
        (middle - reach) / scale if hits else 0.0,
        (middle + reach) / scale if hits < trials else 1.0,
    )


def mean_interval(tally: Tally) -> Interval:
    """The usual 95% interval of a mean of two or more trials, by the normal approximation."""
    reach = _Z_95 * sqrt(tally.variance / tally.trials)
    return Interval(tally.mean - reach, tally.mean + reach)


def chernoff_range(mean: float, trials: int, risk: float) -> Interval:
    """Where the mean of independent trials within [0, 1] falls, but for a chance of `risk`.

    Each tail beyond x weighs at most exp(-trials * KL(x, mean)) (Hoeffding 1963, theorem 1).
    This holds for any number of trials and any distribution.
    """
    budget = log(2 / risk) / trials

    def plausible(observed: float) -> bool:
        return _divergence(observed, mean) <= budget

    return Interval(_furthest(mean, 0.0, plausible), _furthest(mean, 1.0, plausible))


def bernstein_reach(tally: Tally, span: float, risk: float) -> float:
    """How far a sample's mean strays from the truth, but for a chance of `risk`.

    The empirical Bernstein bound (Maurer and Pontil 2009, theorem 4), on both sides. It beats
    Chernoff's when the values seldom use their whole `span`.
    """
    if tally.trials < 2:
        return inf
    rarity = log(4 / risk)
    spread = sqrt(2 * tally.variance * rarity / tally.trials)
    return spread + 7 * span * rarity / (3 * (tally.trials - 1))


def _divergence(observed: float, mean: float) -> float:
    pairs = ((observed, mean), (1 - observed, 1 - mean))
    return sum(seen * log(seen / due) if due > 0 else inf for seen, due in pairs if seen > 0)


def _furthest(start: float, end: float, holds: Callable[[float], bool]) -> float:
    if holds(end):
        return end
    for _ in range(_HALVINGS):
        middle = (start + end) / 2
        start, end = (middle, end) if holds(middle) else (start, middle)
    return start
