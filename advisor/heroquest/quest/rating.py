"""Many games of a quest, and what they add up to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from advisor.heroquest.quest.board import ROOMS
from advisor.heroquest.quest.engine.state import Ending, State
from advisor.heroquest.quest.party import Heroes
from advisor.heroquest.quest.playing import play
from advisor.heroquest.quest.quest import Quest
from advisor.trials.experiment import Progress
from advisor.trials.intervals import Interval, Tally, mean_interval, share_interval
from advisor.trials.parallel import in_order, seeded

MEASURES = ("deaths", "body_lost", "turns", "gold")
DEATH_IN_BODY = 5
FAILURE_IN_BODY = 20
"""What a death and a failure add to a game's toll, beside the Body lost. Rules of thumb."""
_GAMES_A_JOB = 20


class Result(NamedTuple):
    """`wounds` and `deaths` are by room. `gold` is what the survivors of a success carry out.

    With `cut_off`, they explored all that they could, and left monsters behind fallen rock.
    """

    ending: Ending
    turns: int
    gold: int
    wounds: list[int]
    deaths: list[int]
    cut_off: bool = False
    heroes: float = inf

    @property
    def toll(self) -> int:
        failure = FAILURE_IN_BODY * (self.ending != Ending.WON)
        return sum(self.wounds) + DEATH_IN_BODY * sum(self.deaths) + failure


class Series(NamedTuple):
    """Games `first` and on. A game's dice depend only on `seed` and its number."""

    quest: Quest
    heroes: Heroes
    careful: bool
    seed: str
    games: int
    first: int = 1


@dataclass
class Record:
    """The sum of a series' games."""

    endings: Counter[Ending] = field(default_factory=Counter)
    totals: dict[str, Tally] = field(default_factory=lambda: dict.fromkeys(MEASURES, Tally()))
    toll: Tally = field(default_factory=Tally)
    cut_off: int = 0
    heroes: float = inf
    wounds: list[Tally] = field(default_factory=lambda: [Tally()] * len(ROOMS))
    deaths: list[Tally] = field(default_factory=lambda: [Tally()] * len(ROOMS))

    @property
    def games(self) -> int:
        return self.endings.total()

    @property
    def win(self) -> float:
        return self.endings[Ending.WON] / self.games

    @property
    def interval(self) -> Interval:
        return share_interval(self.endings[Ending.WON], self.games)

    def most(self, measure: str) -> float:
        return self.heroes if measure == "deaths" else inf

    def add(self, result: Result) -> None:
        self.endings[result.ending] += 1
        self.cut_off, self.heroes = self.cut_off + result.cut_off, result.heroes
        values = (sum(result.deaths), sum(result.wounds), result.turns, result.gold)
        for measure, value in zip(MEASURES, values, strict=True):
            self.totals[measure] = self.totals[measure].with_value(value)
        self.toll = self.toll.with_value(result.toll)
        self.wounds = list(map(Tally.with_value, self.wounds, result.wounds))
        self.deaths = list(map(Tally.with_value, self.deaths, result.deaths))

    def worst_rooms(self) -> list[int]:
        """Every place that costs anything: the deadliest first, then by Body."""
        hurt = [room for room, tally in enumerate(self.wounds) if tally.total]
        return sorted(hurt, key=lambda room: (-self.deaths[room].total, -self.wounds[room].total))


def whole_interval(tally: Tally) -> Interval:
    """The 95% interval of a mean of whole numbers. If they never varied, the rule of three."""
    if tally.trials < 2 or not tally.variance:
        return Interval(tally.mean - 3 / tally.trials, tally.mean + 3 / tally.trials)
    return mean_interval(tally)


def count_interval(tally: Tally, most: float = inf) -> Interval:
    low, high = whole_interval(tally)
    return Interval(max(low, 0.0), min(high, float(most)))


def result_of(state: State) -> Result:
    table, ending = state.table, state.ending or Ending.UNFINISHED
    gold = sum(hero.gold for hero in table.heroes) if ending == Ending.WON else 0
    explored = ending == Ending.WON and table.goal == "explore" and bool(state.fallen)
    reach = state.quest.reachable if explored else 0
    cut_off = any(reach >> it.square & 1 for it in (*table.monsters, *state.hidden))
    heroes = len(table.heroes) + sum(state.deaths)
    return Result(ending, table.round, gold, state.wounds, state.deaths, cut_off, heroes)


def play_game(series: Series, number: int, *, told: bool = False) -> State:
    random = seeded("quest", series.seed, number)
    return play(series.quest, series.heroes, random, careful=series.careful, told=told)


def results(
    all_series: Sequence[Series], workers: int, progress: Progress
) -> Iterator[tuple[int, Result]]:
    """Each game's result with the index of its series, in order however many workers play."""
    total, done = sum(series.games for series in all_series), 0
    workers = min(workers, -(-total // _GAMES_A_JOB))
    progress(0, total)
    with closing(in_order(_play_batch, _batches(all_series), workers)) as batches:
        for index, batch in batches:
            yield from ((index, result) for result in batch)
            done += len(batch)
            progress(done, total)


def records(all_series: Sequence[Series], workers: int, progress: Progress) -> list[Record]:
    summed = [Record() for _ in all_series]
    for index, result in results(all_series, workers, progress):
        summed[index].add(result)
    return summed


def _batches(all_series: Sequence[Series]) -> Iterator[tuple[int, Series]]:
    for index, series in enumerate(all_series):
        for done in range(0, series.games, _GAMES_A_JOB):
            games = min(_GAMES_A_JOB, series.games - done)
            yield index, series._replace(first=series.first + done, games=games)


def _play_batch(job: tuple[int, Series]) -> tuple[int, list[Result]]:
    index, series = job
    numbers = range(series.first, series.first + series.games)
    return index, [result_of(play_game(series, number)) for number in numbers]
