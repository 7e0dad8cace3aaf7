"""Races played by the simulator on the solver's advice, set beside what the solver predicts."""

from collections import Counter
from contextlib import closing
from functools import partial
from random import Random
from typing import NamedTuple

from advisor.slohar import simulator
from advisor.slohar.race import Race
from advisor.trials.experiment import Progress
from advisor.trials.intervals import Interval, Tally, mean_interval, share_interval
from advisor.trials.parallel import cores, in_order, seeded

_BATCH = 10_000


class Figure(NamedTuple):
    """The interval is the observed figure's, at 95%; too few races leave it out."""

    predicted: float | None
    observed: float | None
    interval: Interval | None


def run(race: Race, random: Random) -> int:
    """The turn on which a pawn that follows the advice gets out, or 0."""
    gear, life, _, walk_on = race.runner
    return simulator.run(race.castle, race.start, gear, life, walk_on, race.step, random)


def beats_rivals(race: Race, turns: int, random: Random) -> bool:
    """Whether no rival finishes before a pawn that gets out on this turn."""
    return turns > 0 and all(random.randrange(race.runner.rival_turns) for _ in range(turns - 1))


def simulate(
    race: Race, games: int, seed: int, workers: int | None, progress: Progress
) -> dict[str, Figure]:
    """A figure for each field of the race's outlook. The workers change only the speed."""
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
    first, survival, mean_turns = race.outlook
    return {
        "first": Figure(first, firsts / games, share_interval(firsts, games)),
        "survival": Figure(survival, out.trials / games, share_interval(out.trials, games)),
        "turns": Figure(
            mean_turns,
            out.mean if out.trials else None,
            mean_interval(out) if out.trials > 1 else None,
        ),
    }


def _play(race: Race, seed: int, games: range) -> Counter[tuple[int, bool]]:
    random = seeded(seed, "slohar", games.start)
    finishes = [run(race, random) for _ in games]
    return Counter((turns, beats_rivals(race, turns, random)) for turns in finishes)
