"""Experiments run, and what they observed set against what was predicted."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from advisor.trials.experiment import Experiment, Progress
from advisor.trials.intervals import Interval, Tally, bernstein_reach, chernoff_range
from advisor.trials.parallel import in_order, seeded

FALSE_ALARM = 1 / 10_000
"""The chance that correct predictions fail any check of a run."""

Suite = Callable[[], Sequence[Experiment]]
"""Works out some predictions. Both it and its experiments must pickle."""


class Check(NamedTuple):
    """`allowed` is where the observed mean must lie."""

    experiment: Experiment
    observed: float
    allowed: Interval
    ok: bool


class Played(NamedTuple):
    """`strays` counts the trials that fell outside the experiment's bounds."""

    experiment: Experiment
    tally: Tally
    strays: int


def run_checks(experiments: Sequence[Experiment], seed: int) -> list[Check]:
    """Play every experiment's trials in this process."""
    return judged([play_trials(experiment, seed) for experiment in experiments])


def run_suites(suites: Sequence[Suite], seed: int, workers: int, progress: Progress) -> list[Check]:
    """The same with a process for each suite, whose solving then overlaps the others' play."""
    played: list[Played] = []
    progress(0, len(suites))
    with closing(
        in_order(partial(_play_suite, seed), suites, min(workers, len(suites)))
    ) as results:
        for done, result in enumerate(results, start=1):
            played += result
            progress(done, len(suites))
    return judged(played)


def judged(played: Sequence[Played]) -> list[Check]:
    """The false-alarm budget is split evenly among the experiments."""
    checks = []
    for experiment, tally, strays in played:
        allowed = allowed_range(experiment, tally, FALSE_ALARM / len(played))
        # A value outside the stated bounds is itself a failed prediction.
        ok = not strays and allowed.low <= tally.mean <= allowed.high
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


def _play_suite(seed: int, suite: Suite) -> list[Played]:
    return [play_trials(experiment, seed) for experiment in suite()]


def play_trials(experiment: Experiment, seed: int) -> Played:
    random = seeded(seed, experiment.name)
    values = [float(experiment.play(random)) for _ in range(experiment.trials)]
    low, high = experiment.bounds
    tally = Tally(len(values), sum(values), sum(value * value for value in values))
    return Played(experiment, tally, sum(not low <= value <= high for value in values))
