"""Experiments run, and what they observed set against what was predicted."""

from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from advisor.trials.experiment import Experiment, Progress
from advisor.trials.intervals import Interval, Tally, bernstein_reach, chernoff_range
from advisor.trials.parallel import in_order, seeded

FALSE_ALARM = 1 / 10_000
"""The chance that correct predictions fail any check of a run."""
_BATCHES = 4


class Check(NamedTuple):
    """`allowed` is where the observed mean must lie."""

    experiment: Experiment
    observed: float
    allowed: Interval
    ok: bool


class _Batch(NamedTuple):
    experiment: Experiment
    seed: int
    number: int


def run_checks(
    experiments: Sequence[Experiment], seed: int, workers: int = 1, progress: Progress | None = None
) -> list[Check]:
    """Play every experiment's trials. The false-alarm budget is split evenly among them."""
    batches = [_Batch(each, seed, number) for each in experiments for number in range(_BATCHES)]
    tallies, strays = [Tally()] * len(experiments), [0] * len(experiments)
    with closing(in_order(_play, batches, workers)) as results:
        for done, (tally, stray) in enumerate(results):
            index = done // _BATCHES
            tallies[index] = tallies[index].plus(tally)
            strays[index] += stray
            if progress:
                progress(done + 1, len(batches))
    checks = []
    for experiment, tally, stray in zip(experiments, tallies, strays, strict=True):
        allowed = allowed_range(experiment, tally, FALSE_ALARM / len(experiments))
        # A value outside the stated bounds is itself a failed prediction.
        ok = not stray and allowed.low <= tally.mean <= allowed.high
        checks.append(Check(experiment, tally.mean, allowed, ok))
    return checks


def allowed_range(experiment: Experiment, tally: Tally, risk: float) -> Interval:
    """Where a correct prediction puts the observed mean, but for a chance of `risk`."""
    low, high = experiment.bounds
    span, predicted = high - low, float(experiment.predicted)
    least, most = predicted - experiment.slack, predicted + experiment.slack
    is_chance = experiment.bounds == (0, 1)
    # A mean must pass both bounds, so each gets half of the risk.
    risk = risk if is_chance else risk / 2

    def edges(mean: float) -> Interval:
        share = min(1.0, max(0.0, (mean - low) / span)) if span else 0.0
        return Interval(*(low + span * e for e in chernoff_range(share, tally.trials, risk)))

    floor, ceiling = edges(least).low, edges(most).high
    if is_chance:
        return Interval(floor, ceiling)
    reach = bernstein_reach(tally, span, risk)
    return Interval(max(floor, least - reach), min(ceiling, most + reach))


def _play(batch: _Batch) -> tuple[Tally, int]:
    experiment = batch.experiment
    random = seeded(batch.seed, experiment.name, batch.number)
    trials = range(batch.number, experiment.trials, _BATCHES)
    values = [float(experiment.play(random)) for _ in trials]
    low, high = experiment.bounds
    tally = Tally(len(values), sum(values), sum(value * value for value in values))
    return tally, sum(not low <= value <= high for value in values)
