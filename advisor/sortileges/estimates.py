"""What event rolls cost a party. They may draw too many fights to solve, so they are played."""

from random import Random
from typing import NamedTuple

from advisor.locale.figures import agreeing_count, decimal
from advisor.locale.messages import trn
from advisor.sortileges.band import Band
from advisor.sortileges.bowl import Counts
from advisor.sortileges.party import Party
from advisor.sortileges.quick_advice import quick_adviser
from advisor.sortileges.simulator import arrive
from advisor.sortileges.typed import USUAL_LANDING
from advisor.trials.intervals import Tally, mean_interval, share_interval
from advisor.trials.parallel import seeded

TRIALS = 2_000


class Estimate(NamedTuple):
    """An observed share or mean, and its 95% interval."""

    value: float
    low: float
    high: float

    def characters(self) -> str:
        mean, low, high = (decimal(figure, 3) for figure in self)
        return trn(
            "about {mean} characters ({low} to {high})",
            "about {mean} characters ({low} to {high})",
            agreeing_count(self.value, 3),
            mean=mean,
            low=low,
            high=high,
        )


def event_deaths(party: Party, bowl: Counts, point: str, rolls: int = 1) -> Estimate:
    """The characters lost to so many rolls at a point. The same question gets the same dice."""
    dice, tally = seeded("events", point), Tally()
    for _ in range(TRIALS):
        tally = tally.with_value(lost_to_events(party, bowl, point, rolls, dice))
    low, high = mean_interval(tally)
    # With few deaths or none, the usual interval is too short above.
    rare = share_interval(min(int(tally.total), TRIALS), TRIALS).high
    return Estimate(tally.mean, max(low, 0.0), max(high, rare))


def lost_to_events(party: Party, bowl: Counts, point: str, rolls: int, dice: Random) -> int:
    """One trial of that estimate."""
    draws = [arrive(dice, point)[0] for _ in range(rolls)]
    if not any(map(any, draws)):
        return 0
    band = Band(dice, party, bowl, quick_adviser(bowl))
    for draw in draws:
        band.turn += 1
        band.meet(draw, USUAL_LANDING, indoors=False)
    return len(party) - len(band.party)
