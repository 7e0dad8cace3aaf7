"""When to turn home: many expeditions under each of a few plans."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from advisor.sortileges.estimates import Estimate
from advisor.sortileges.expedition import Expedition, Plan, Setup
from advisor.sortileges.quick_advice import quick_adviser
from advisor.trials.experiment import Progress
from advisor.trials.intervals import Tally, mean_interval, share_interval
from advisor.trials.parallel import in_order, seeded

_BATCH = 100
_LIFE_PERCENTS = (75, 50, 25)


class Forecast(NamedTuple):
    """The chances that someone and that everyone comes home, and means over all expeditions."""

    plan: Plan
    someone: Estimate
    everyone: Estimate
    gold: Estimate
    turns: Estimate


def plans(setup: Setup) -> list[Plan]:
    """Plans to compare, the most timid first. Staying in the village is not one."""
    rooms = len(setup.itinerary.rooms)
    away = setup.itinerary.walk[0] != setup.board.village
    counts = sorted({0 if away else 1, min(1, rooms), (rooms + 1) // 2, rooms})
    *short, whole = map(Plan, counts)
    return [*short, *(Plan(rooms, percent) for percent in _LIFE_PERCENTS if rooms), whole]


def forecasts(
    setup: Setup, games: int, seed: int, workers: int, progress: Progress | None = None
) -> list[Forecast]:
    """Each plan's results, the advised one first and the rest by gold.

    All plans get the same dice, so they compare well.
    """
    tallies = {plan: [Tally()] * 4 for plan in plans(setup)}
    batches = [range(first, min(first + _BATCH, games)) for first in range(0, games, _BATCH)]
    jobs = [(plan, batch) for batch in batches for plan in tallies]
    with closing(in_order(partial(_play, setup, seed), jobs, workers)) as results:
        for done, ((plan, _), result) in enumerate(zip(jobs, results, strict=True), 1):
            tallies[plan] = list(map(Tally.plus, tallies[plan], result))
            if progress:
                progress(done, len(jobs))
    found = [_forecast(plan, *tally) for plan, tally in tallies.items()]
    found.sort(key=lambda one: -one.gold.value)
    # Nobody should risk a life for gold that may be only the luck of the sample.
    rich = [one for one in found if one.gold.value >= found[0].gold.low]
    advised = max(rich, key=lambda one: one.someone.value + one.everyone.value)
    return [advised, *(one for one in found if one is not advised)]


def _play(setup: Setup, seed: int, job: tuple[Plan, Sequence[int]]) -> list[Tally]:
    (plan, numbers), adviser = job, quick_adviser(setup.bowl)
    tallies = [Tally()] * 4
    for number in numbers:
        dice = seeded(seed, "expedition", number)
        survivors, gold, turns = Expedition(dice, setup, adviser).play(plan)
        figures = (survivors > 0, survivors == len(setup.party), gold, turns)
        tallies = list(map(Tally.with_value, tallies, figures))
    return tallies


def _forecast(plan: Plan, someone: Tally, everyone: Tally, gold: Tally, turns: Tally) -> Forecast:
    def share(tally: Tally) -> Estimate:
        return Estimate(tally.mean, *share_interval(int(tally.total), tally.trials))

    def mean(tally: Tally) -> Estimate:
        low, high = mean_interval(tally)
        return Estimate(tally.mean, max(low, 0.0), high)

    return Forecast(plan, share(someone), share(everyone), mean(gold), mean(turns))
