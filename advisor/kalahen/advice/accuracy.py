"""The margins shown with the network's figures, set from rollouts by `benchmarks.accuracy`."""

from math import sqrt

from advisor.trials.intervals import Interval

TOSS_UP = 0.02
"""From this size up, gaps between two options' chances of winning come true on average."""
GAP_ERROR = 0.08
"""The error in any one such gap, 19 times in 20."""
TOSS_UP_TURNS = 1.0
"""The error in a gap in turns, when playing alone; a smaller gap may be none."""
_WIN_ERROR = 0.5
"""The error in a chance of winning p, 19 times in 20, as a multiple of sqrt(p(1 - p))."""


def win_interval(win: float) -> Interval:
    margin = max(TOSS_UP / 2, _WIN_ERROR * sqrt(win * (1 - win)))
    return Interval(max(0, win - margin), min(1, win + margin))


def turns_interval(turns: float) -> Interval:
    margin = 1 + turns / 4
    return Interval(max(0, turns - margin), turns + margin)
