"""A ring's share of a win in a position, for `fight` and `duel`."""

from fractions import Fraction

from advisor.kalahen.advice.worth import TYPICAL_HAND, duel_ring_worth, ring_worth
from advisor.kalahen.odds.ring_share import RingShare, ShareEstimate
from advisor.kalahen.position import Position
from advisor.trials.experiment import Progress

_DIGITS = 4


def estimated_share(
    position: Position, in_duel: bool, progress: Progress | None = None
) -> RingShare:
    """The share is rounded, so that stating the figure shown gives the same answer."""
    found = (duel_ring_worth if in_duel else ring_worth)(position, progress)
    share, low, high = (
        round(float(each), _DIGITS) for each in (found.ring / found.win, found.low, found.high)
    )
    hand = TYPICAL_HAND if in_duel and not position.rivals else None
    estimate = ShareEstimate(position, found.race, found.ring, found.win, (low, high), hand)
    return RingShare(Fraction(str(share)), estimate=estimate)
