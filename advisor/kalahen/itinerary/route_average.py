"""The turns to expect from following a route and its fallbacks, with the dice at their real odds.

Every fall of the dice is followed until the dragon is slain or the route says to ask again. From
there the network estimates the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from advisor.kalahen.advice.accuracy import turns_interval
from advisor.kalahen.advice.evaluator import Valuer
from advisor.kalahen.advice.evaluators import alone_valuer
from advisor.kalahen.advice.knowledge import DONE, NUMBER_OF, OPENING, OVER
from advisor.kalahen.advice.position_encoding import situation_of
from advisor.kalahen.itinerary.checker import replay
from advisor.kalahen.itinerary.fallbacks import fallback_settings
from advisor.kalahen.itinerary.outcomes import (
    Chances,
    Fate,
    StepSetting,
    WarriorState,
    step_outcomes,
)
from advisor.kalahen.itinerary.plan import USUAL_DICE, PlanStep
from advisor.kalahen.position import Position
from advisor.kalahen.rules import MAX_RINGS
from advisor.kalahen.rules.events import WOUNDS
from advisor.kalahen.rules.places import FOREST, NUMBERED, Place
from advisor.kalahen.rules.rings import NO_RINGS, Rings
from advisor.kalahen.solver.stages import DEATH_PRICE
from advisor.trials.intervals import Interval

_NEGLIGIBLE = 1e-4
"""Once less than this is still retrying, it is taken to ask again."""
_RARE = 1e-5
"""The network is not asked about each case this rare: they share the mean of the others."""


class RouteAverage(NamedTuple):
    """`turns` has death priced in, as the advice's has."""

    turns: float
    interval: Interval
    death: float


def route_average(
    position: Position,
    steps: Sequence[PlanStep],
    valuer_for: Callable[[Position], Valuer] = alone_valuer,
) -> RouteAverage:
    tally = _Tally(valuer_for)
    warriors: Chances = {WarriorState.of(position): 1.0}
    for step, (_, setting) in zip(steps, replay(position, steps, USUAL_DICE), strict=True):
        if warriors:
            warriors = tally.with_fallbacks(warriors, step, setting)
    return tally.total()


class _Tally:
    def __init__(self, valuer_for: Callable[[Position], Valuer]) -> None:
        self._valuer_for = valuer_for
        self._turns = self._death = self._doubt = 0.0

    def total(self) -> RouteAverage:
        turns, doubt = float(self._turns + DEATH_PRICE * self._death), float(self._doubt)
        interval = Interval(max(1, turns - doubt), turns + doubt)
        return RouteAverage(turns, interval, float(self._death))

    def with_fallbacks(self, warriors: Chances, step: PlanStep, setting: StepSetting) -> Chances:
        """Those who get through a step, at the first try or a later one."""
        through, failed = self._play(warriors, step, setting)
        place = setting.after if step.dragon else setting.arrived
        if step.fallback:
            (out, back), (leaving, returning) = step.fallback, fallback_settings(step, setting)
            while sum(failed.values()) > _NEGLIGIBLE:
                more, failed = self._play(self._play(failed, out, leaving)[0], back, returning)
                _add(through, more)
        self._ask_again(failed, place, OVER)
        return through

    def _play(
        self, warriors: Chances, step: PlanStep, setting: StepSetting
    ) -> tuple[dict[WarriorState, float], dict[WarriorState, float]]:
        """Those who stay on course, and those who fail. All others are counted here."""
        if step.to == FOREST and step.ends_in_asking:
            # The rest of the turn hangs on what the chest shows.
            step, setting = (
                step._replace(gift=NO_RINGS, dragon=()),
                setting._replace(ambushed=False),
            )
        ends = step_outcomes(warriors, step, setting)
        for fate, chances in ends.items():
            if fate is not Fate.SHORT:
                self._turns += sum(p * (1 + warrior.retries) for warrior, p in chances.items())
        self._death += sum(ends[Fate.DEAD].values())
        self._ask_again(ends[Fate.SHORT], setting.before, OVER)
        self._ask_again(ends[Fate.BARRED], setting.ready, OVER)
        self._ask_again(ends[Fate.STALLED], setting.arrived, DONE if step.to == FOREST else OVER)
        through: dict[WarriorState, float] = defaultdict(float, ends[Fate.ON_COURSE])
        voyaging = {warrior: p / len(NUMBERED) for warrior, p in ends[Fate.VOYAGE].items()}
        for chest in NUMBERED:
            if chest == step.to:
                _add(through, voyaging)
            else:
                self._ask_again(voyaging, setting.arrived, OPENING, chest)
        if step.ends_in_asking:
            self._ask_again(through, setting.arrived, OPENING)
            through = defaultdict(float)
        return through, self._failed(ends[Fate.FAILED], ends[Fate.REPELLED], step.to)

    def _failed(
        self, unhurt: Chances, repelled: Chances, place: Place
    ) -> dict[WarriorState, float]:
        failed: dict[WarriorState, float] = defaultdict(float)
        for warrior, chance in repelled.items():
            failed[warrior._replace(retries=0)] += chance
        for wound, odds in WOUNDS[place].items() if unhurt else ():
            for warrior, chance in unhurt.items():
                if wound < warrior.life:
                    failed[warrior._replace(life=warrior.life - wound)] += chance * float(odds)
                else:
                    self._death += chance * float(odds)
        return failed

    def _ask_again(
        self, warriors: Chances, counted: Position, phase: int, at: Place | None = None
    ) -> None:
        if not (total := sum(warriors.values())):
            return
        valuer, base = self._valuer_for(counted), situation_of(counted, phase)
        floor = min(_RARE, max(warriors.values()))
        common = {warrior: chance for warrior, chance in warriors.items() if chance >= floor}
        scale = total / sum(common.values())
        for warrior, chance in common.items():
            hand = Rings.of(warrior.rings.colours()[:MAX_RINGS])
            _, turns, death = valuer.evaluate(
                base.but(
                    at=NUMBER_OF[at or counted.at],
                    life=warrior.life,
                    gold=warrior.gold,
                    rings=hand,
                    reserve=warrior.store.plus(warrior.rings).minus(hand),
                    experience=warrior.experience,
                )
            )
            self._turns += scale * chance * turns
            self._death += scale * chance * death
            self._doubt += scale * chance * (turns_interval(turns).high - turns)


def _add(total: dict[WarriorState, float], more: Chances) -> None:
    for warrior, chance in more.items():
        total[warrior] += chance
