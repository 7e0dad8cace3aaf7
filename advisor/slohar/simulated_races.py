"""Races played by the simulator on the solver's advice, set beside what the solver predicts."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from random import Random
from typing import NamedTuple

from advisor.locale.figures import decimal, percent
from advisor.locale.messages import tr, trc, trn
from advisor.sheets.screen import columns
from advisor.slohar import simulator
from advisor.slohar.race import Race
from advisor.slohar.route_advice import race_assumptions
from advisor.trials.experiment import Progress
from advisor.trials.intervals import Interval, Tally, mean_interval, share_interval
from advisor.trials.parallel import cores, in_order, seeded

_BATCH = 10_000


class Comparison(NamedTuple):
    """The interval is the observed figure's, at 95%; too few races leave it out."""

    predicted: float | None
    observed: float | None
    interval: Interval | None

    def cells(self, written: Callable[[float], str]) -> list[str]:
        cells = ["-" if n is None else written(n) for n in (self.predicted, self.observed)]
        if self.interval is None:
            return [*cells, "-"]
        low, high = map(written, self.interval)
        return [*cells, tr("{low} to {high}", low=low, high=high)]


class RaceCheck(NamedTuple):
    """Each of a race's odds, predicted and observed."""

    race: Race
    games: int
    first: Comparison
    survival: Comparison
    turns: Comparison

    def lines(self) -> list[str]:
        observed = trn("In {count:,} race", "In {count:,} races", self.games)
        rows = [
            ("", trc("Slohar", "Predicted"), observed, tr("95% interval")),
            (tr("Out first"), *self.first.cells(percent)),
            (tr("Out alive"), *self.survival.cells(percent)),
            (tr("Turns, if out"), *self.turns.cells(decimal)),
        ]
        notes = race_assumptions(self.race)
        return [*columns(rows, right=[1, 2, 3]), "", *notes]

    def as_json(self) -> dict[str, object]:
        return {
            "games": self.games,
            "invented": self.race.castle.invented,
            "first": self.first._asdict(),
            "survival": self.survival._asdict(),
            "turns": self.turns._asdict(),
        }


def exit_turn(race: Race, random: Random) -> int:
    """The turn on which a pawn that follows the advice gets out, or 0."""
    setting = race.setting
    start = simulator.Start(race.start, setting.gear, setting.life, setting.gold)
    return simulator.run(race.castle, start, setting.walk_on, race.runner, random)


def beats_rivals(race: Race, turns: int, random: Random) -> bool:
    """Whether no rival finishes before a pawn that gets out on this turn."""
    setting = race.setting
    if not (turns and setting.rivals):
        return turns > 0 and all(random.randrange(setting.rival_turns) for _ in range(turns - 1))
    theirs = (
        simulator.run(
            runner.course.castle, simulator.Start(*rival), setting.walk_on, runner, random
        )
        for rival, runner in zip(setting.rivals, race.rival_runners, strict=True)
    )
    return not any(0 < turn < turns for turn in theirs)


def check_race(
    race: Race, games: int, seed: int, workers: int | None, progress: Progress
) -> RaceCheck:
    """Play so many races. The workers change only the speed."""
    # A first race readies the advice once for all the workers, or finds it too large.
    exit_turn(race, seeded(seed))
    batches = [range(start, min(start + _BATCH, games)) for start in range(0, games, _BATCH)]
    results: Counter[tuple[int, bool]] = Counter()
    workers = min(workers or cores(), len(batches))
    with closing(in_order(partial(_play, race, seed), batches, workers)) as played:
        for batch in played:
            results += batch
            progress(results.total(), games)
    firsts = sum(count for (_, is_first), count in results.items() if is_first)
    out = Tally()
    for (turns, _), count in results.items():
        if turns:
            out = out.plus(Tally(count, count * turns, count * turns**2))
    return RaceCheck(
        race,
        games,
        first=Comparison(race.odds.first, firsts / games, share_interval(firsts, games)),
        survival=Comparison(
            race.odds.survival, out.trials / games, share_interval(out.trials, games)
        ),
        turns=Comparison(
            race.odds.turns,
            out.mean if out.trials else None,
            mean_interval(out) if out.trials > 1 else None,
        ),
    )


def _play(race: Race, seed: int, games: range) -> Counter[tuple[int, bool]]:
    random = seeded(seed, "slohar", games.start)
    finishes = [exit_turn(race, random) for _ in games]
    return Counter((turns, beats_rivals(race, turns, random)) for turns in finishes)
