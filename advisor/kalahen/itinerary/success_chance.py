"""The exact chance that following a plan works, from every way in which the real dice can fall."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from advisor.kalahen import rules
from advisor.kalahen.itinerary.outcomes import (
    Fate,
    StepSetting,
    WarriorState,
    is_ready,
    step_outcomes,
)
from advisor.kalahen.itinerary.plan import PlanStep
from advisor.kalahen.rules.rings import NO_RINGS


def step_chances(steps: Sequence[PlanStep], settings: Sequence[StepSetting]) -> Iterator[Fraction]:
    """For each step, the chance that it works if all before it did, with no fallback.

    A voyage ends the plan, even one that comes back. A step has not worked if it leaves too little
    for the next.
    """
    if not steps:
        return
    warriors = {WarriorState.of(settings[0].before): Fraction(1)}
    still_to_pay, won, before = sum(map(_dearest, steps)), Fraction(0), Fraction(1)
    for number, (step, setting) in enumerate(zip(steps, settings, strict=True), start=1):
        ends = step_outcomes(warriors, step, setting)
        still_to_pay -= _dearest(step)
        warriors = defaultdict(Fraction)
        for warrior, chance in ends[Fate.ON_COURSE].items():
            if number < len(steps) and not is_ready(warrior, steps[number], settings[number]):
                continue
            # Gold beyond all that is still to be bought makes no difference.
            warriors[warrior._replace(gold=min(warrior.gold, still_to_pay))] += chance
        won += sum(ends[Fate.WON].values())
        after = sum(warriors.values(), won)
        yield after / before if before else Fraction(0)
        before = after


def _dearest(step: PlanStep) -> int:
    return rules.price((step.top_up or NO_RINGS).size) + rules.price(step.buy_life)
