"""One pawn's race: its odds, and those of each end of a move, a purchase or a duel included."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from advisor.locale.messages import tr
from advisor.reading.errors import NoSolution, quoted
from advisor.slohar import defaults
from advisor.slohar.castle import Castle
from advisor.slohar.course import Course, Grid
from advisor.slohar.duels import blows
from advisor.slohar.moves import Pawn, Route, landings
from advisor.slohar.plays import HOPELESS, Outlook, SteadyPlay, TimedPlay, still_on
from advisor.slohar.rules import SPOILS, Gear, Item
from advisor.slohar.shopping import Kit, Purchase, kit_of, purchases

_TIE_DIGITS = 9


class Rival(NamedTuple):
    pawn: Pawn
    gear: Gear
    life: int


class RaceSetting(NamedTuple):
    """With no `rivals` on the map, `rival_turns` is the mean number until one gets out."""

    gear: Gear
    life: int
    rival_turns: int = defaults.RIVAL_TURNS
    walk_on: bool = False
    gold: int = 0
    rivals: tuple[Rival, ...] = ()


class RaceOdds(NamedTuple):
    """The chances of getting out first and at all, and the mean turns of those who do."""

    first: float
    survival: float
    turns: float | None


class Branch(NamedTuple):
    """`duel` is the number of the rival who is attacked at the end of the route."""

    route: Route
    odds: RaceOdds
    buy: Sequence[Item] = ()
    duel: int | None = None


class Runner:
    """A pawn that takes the best ends and purchases. It is the simulator's guide."""

    def __init__(self, course: Course, play: SteadyPlay | TimedPlay) -> None:
        self.course, self.play = course, play
        self._landings: dict[Pawn, dict[int, dict[Pawn, Route]]] = {}
        self._purchases: dict[tuple[str, Gear, int], list[Purchase]] = {}

    def route(
        self, turn: int, at: tuple[str, str | None], roll: int, gear: Gear, gold: int, life: int
    ) -> Route:
        if (pawn := Pawn(*at)) not in self._landings:
            self._landings[pawn] = landings(self.course.castle, pawn)
        ends = self._landings[pawn][roll]
        return ends[max(ends, key=lambda end: self.best(turn, end, gear, gold, life)[0])]

    def buys(
        self, turn: int, at: tuple[str, str | None], gear: Gear, gold: int, life: int
    ) -> tuple[Item | None, Item | None]:
        return self.best(turn, Pawn(*at), gear, gold, life)[1][:2]

    def best(
        self, turn: int, end: Pawn, gear: Gear, gold: int, life: int
    ) -> tuple[float, Purchase]:
        """The worth of ending a move here, and what to buy for that; of equals, the cheaper."""
        castle, key = self.course.castle, (end.square, gear, gold)
        if key not in self._purchases:
            self._purchases[key] = purchases(castle, end.square, kit_of(castle, gear, gold))
        worths = self._worths(turn)
        priced = ((worths[self.course.cell(end, p.kit, life)], p) for p in self._purchases[key])
        return max(priced, key=lambda pair: pair[0])

    def _worths(self, turn: int) -> Grid:
        play = self.play
        return play.worths(turn) if isinstance(play, TimedPlay) else play.turn.landed.first


class Race:
    """Best play from one pawn's position. Rivals run their own best race, and do not shop."""

    def __init__(self, castle: Castle, start: Pawn, setting: RaceSetting) -> None:
        self.castle, self.start, self.setting = castle, start, setting
        _, life, rival_turns, walk_on, _, rivals = setting
        # A duel may bring gold or cost it.
        kits = [self._kit(spoils) for spoils in ((0, SPOILS, -SPOILS) if rivals else (0,))]
        self._course = Course(castle, start, kits, life, walk_on)
        self._steady = SteadyPlay(self._course, rival_turns)
        at = self._course.cell(start, self._kit(), life)
        if not self._steady.turn.free.first[at]:
            raise NoSolution(
                tr(
                    "no exit can be reached alive from {square} with this gear and life",
                    square=quoted(start.square),
                )
            )
        bare = castle._replace(stocks={})
        courses = [Course(bare, p, [Kit(its, 0)], left, walk_on) for p, its, left in rivals]
        self._theirs = [SteadyPlay(course, rival_turns) for course in courses]
        self.rival_runners = list(map(Runner, courses, self._theirs))
        self._timed: dict[tuple[int, ...], TimedPlay] = {}
        self._runners: dict[tuple[int, ...], Runner] = {}
        self.runner = self.runner_against(tuple(rival.life for rival in rivals))
        self.odds = _race_odds(*(grid[at] for grid in self.runner.play.turn.free))

    def runner_against(self, lives: tuple[int, ...]) -> Runner:
        """The pawn's play, if the rivals have so much life."""
        play = self._against(lives) if lives else self._steady
        return self._runners.setdefault(lives, Runner(self._course, play))

    def rival_odds(self) -> list[RaceOdds]:
        """Each rival's own race."""
        pairs = zip(self.setting.rivals, self._theirs, strict=True)
        return [_race_odds(*(grid[0, one.life] for grid in play.turn.free)) for one, play in pairs]

    def branches(self, roll: int) -> list[Branch]:
        """Every end of this move, best first. Equals: no duel, the quicker, then a blue square."""
        gear, life, _, _, gold, _ = self.setting
        branches = []
        for end, route in landings(self.castle, self.start)[roll].items():
            _, bought = self.runner.best(1, end, gear, gold, life)
            at = self._course.cell(end, bought.kit, life)
            odds = _race_odds(*(grid[at] for grid in self.runner.play.turn.landed))
            branches.append(Branch(route, odds, bought.items))
        return sorted(
            [*branches, *self._duels(roll)],
            key=lambda one: (
                -one.odds.first,
                one.duel is not None,
                one.odds.turns or 0,
                self.castle.kinds[one.route[-1]] != "blue",
            ),
        )

    def _kit(self, spoils: int = 0) -> Kit:
        return kit_of(self.castle, self.setting.gear, self.setting.gold + spoils)

    def _against(self, lives: tuple[int, ...]) -> TimedPlay:
        if lives not in self._timed:
            out_by = [
                [by_life[life] for by_life in play.out_by]
                for play, life in zip(self._theirs, lives, strict=True)
            ]
            self._timed[lives] = TimedPlay(self._course, self._steady, still_on(out_by))
        return self._timed[lives]

    def _duels(self, roll: int) -> Iterator[Branch]:
        by_steps, passed = landings(self.castle, self.start), dict[Pawn, Route]()
        for steps in range(roll, 0, -1):
            passed |= by_steps[steps]
        for number, rival in enumerate(self.setting.rivals):
            for pawn, route in passed.items():
                if pawn.square == rival.pawn.square:
                    yield Branch(route, self._duel_odds(pawn, number), duel=number)

    def _duel_odds(self, pawn: Pawn, number: int) -> RaceOdds:
        """The attacker stops on his rival's square, which has no effect."""
        setting, figures = self.setting, np.zeros(len(Outlook._fields))
        for (dealt, taken), chance in blows(setting.gear, setting.rivals[number].gear).items():
            lives = [rival.life for rival in setting.rivals]
            lives[number] = max(lives[number] - dealt, 0)
            spoils = SPOILS * ((dealt > taken) - (dealt < taken and lives[number] > 0))
            at = self._course.cell(pawn, self._kit(spoils), max(setting.life - taken, 0))
            outlook = self._against(tuple(lives)).next_turn.free
            figures += float(chance) * np.array([grid[at] for grid in outlook])
        first, survival, turns, may_trail, may_fail = figures
        return _race_odds(first, survival, turns + survival, may_trail, may_fail)


def _race_odds(
    first: float, survival: float, turns: float, may_trail: float, may_fail: float
) -> RaceOdds:
    mean_turns = round(float(turns / survival), _TIE_DIGITS) if survival else None
    return RaceOdds(_rounded(first, may_trail), _rounded(survival, may_fail), mean_turns)


def _rounded(chance: float, doubt: float) -> float:
    """A chance without the noise that tells equal branches apart, and never certain in doubt."""
    if chance <= 2 * HOPELESS:
        return 0.0
    return min(float(f"{chance:.{_TIE_DIGITS}e}"), 1 - 10**-_TIE_DIGITS if doubt else 1.0)
