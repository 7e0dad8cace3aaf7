"""The margins shown with the network's figures. `benchmarks.accuracy` sets them beside rollouts.

Those for turns hold 19 times in 20. Those for a race are judged, and rollouts do not bear them out.
"""

from math import sqrt

from advisor.trials.intervals import Interval

TOSS_UP = 0.02
"""The error in the gap between two options' chances of winning; a smaller gap may be none."""
TOSS_UP_TURNS = 1.0
"""The same for the gap in turns, when playing alone."""
_WIN_ERROR = 0.2
"""The error in a chance of winning p, as a multiple of sqrt(p(1 - p))."""


def win_interval(win: float) -> Interval:
    margin = max(TOSS_UP / 2, _WIN_ERROR * sqrt(win * (1 - win)))
    return Interval(max(0, win - margin), min(1, win + margin))


def turns_interval(turns: float) -> Interval:
    margin = 1 + turns / 4
    return Interval(max(0, turns - margin), turns + margin)
