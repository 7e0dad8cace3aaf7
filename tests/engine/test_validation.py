"""`advisor validate`, its intervals, and proof that it can fail."""

from dataclasses import replace
from functools import partial
from math import comb
from random import Random

import pytest

from advisor.cli import validate
from advisor.drachen import checks as drachen
from advisor.kalahen import actions as act
from advisor.kalahen.position import Decision
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.validation import dice_checks
from advisor.locale.messages import Message
from advisor.slohar import checks as slohar
from advisor.trials import parallel
from advisor.trials.checking import FALSE_ALARM, allowed_range, run_checks, run_suites
from advisor.trials.experiment import Experiment
from advisor.trials.intervals import Tally, chernoff_range, mean_interval, share_interval

FIGHT = (9, 0, 2, BonusOrder.BEFORE)


class Loaded(Random):
    """One throw in twenty shows the highest faces."""

    def random(self):
        return 0.9999 if super().random() < 0.05 else super().random()


def with_loaded_dice(play, random):
    return play(Loaded(random.random()))


def never_reroll(position):
    if position.pending.decision is Decision.THROW:
        return act.Keep(position.pending.dice)
    return dice_checks.recommended(position)


def run(advisor, monkeypatch, *experiments):
    monkeypatch.setattr(validate, "SUITES", [lambda: experiments])
    return advisor("validate", "--workers", 1)


def test_every_kalahen_check_passes_on_a_tenth_of_its_trials(advisor, monkeypatch):
    experiments = [replace(each, trials=each.trials // 10) for each in dice_checks.experiments()]
    monkeypatch.setattr(validate, "SUITES", [lambda: experiments])
    answer = advisor.json("validate", "--workers", 1)["checks"]
    assert len(answer) >= 12
    assert all(check["ok"] for check in answer)
    assert {"name", "predicted", "observed", "trials", "ok"} <= set(answer[0])


@pytest.mark.parametrize("fault", ["loaded die", "wrong policy"])
def test_a_fault_is_caught_even_with_the_budget_split_a_hundred_ways(advisor, monkeypatch, fault):
    honest = dice_checks.fight_experiment(*FIGHT)
    if fault == "loaded die":
        faulty = replace(honest, play=partial(with_loaded_dice, honest.play))
    else:
        faulty = dice_checks.fight_experiment(*FIGHT, never_reroll)
    padding = [Experiment(Message(f"certain {n}"), 1, lambda _: 1, 4) for n in range(99)]
    answer = run(advisor, monkeypatch, faulty, *padding)
    assert (answer.status, answer.out.splitlines()[0]) == (1, "1 of 100 checks FAILED.")


@pytest.mark.parametrize(("chance", "trials"), [(0.5, 400), (0.03, 900), (0.999, 50), (0, 10)])
def test_the_exact_binomial_tails_are_within_the_budget(chance, trials):
    low, high = chernoff_range(chance, trials, FALSE_ALARM)
    outside = [hits for hits in range(trials + 1) if not low <= hits / trials <= high]
    tails = sum(comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in outside)
    assert tails <= FALSE_ALARM
    assert outside


def test_a_mean_with_little_spread_is_held_tightly_and_slack_widens_it():
    die = Experiment(Message("die"), 3.5, lambda random: random.randint(1, 6), 20_000, (0, 100))
    right, wrong, slack, stray = run_checks(
        [
            die,
            replace(die, predicted=3.9),
            replace(die, predicted=3.9, slack=0.4),
            replace(die, bounds=(1, 5)),
        ],
        0,
    )
    assert [check.ok for check in (right, wrong, slack, stray)] == [True, False, True, False]
    assert allowed_range(die, Tally(1, 3, 9), 0.01).high > 50


def test_the_95_percent_intervals_match_known_values():
    assert share_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert share_interval(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)
    assert mean_interval(Tally(4, 10, 30)) == pytest.approx((1.2348, 3.7652), abs=5e-4)


def test_the_number_of_workers_changes_no_check():
    def figures(workers):
        suites = [slohar.experiments, drachen.experiments]
        return [
            (c.experiment.name, *c[1:]) for c in run_suites(suites, 5, workers, lambda *_: None)
        ]

    assert figures(2) == figures(1)


def test_a_system_without_shared_memory_works_in_one_process(monkeypatch):
    def refuse(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(parallel, "ProcessPoolExecutor", refuse)
    assert list(parallel.in_order(abs, [-1, 2, -3], 2)) == [1, 2, 3]
