"""What makes a route adapt: when to stop following it, and what to do after a failure."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from advisor.kalahen import rules
from advisor.kalahen.itinerary.adapting import can_begin, within_reach
from advisor.kalahen.itinerary.checker import replay
from advisor.kalahen.itinerary.exits import exits_from
from advisor.kalahen.itinerary.instructions import with_payments
from advisor.kalahen.itinerary.outcomes import StepSetting, WarriorState
from advisor.kalahen.itinerary.plan import USUAL_DICE, Least, Move, PlannedSearch, PlanStep
from advisor.kalahen.itinerary.setback_costs import dragon_attempts
from advisor.kalahen.odds.searches import Arms, best_kits
from advisor.kalahen.position import Position
from advisor.kalahen.rules.cards import SHIELD, SWORD, has_formula
from advisor.kalahen.rules.events import WOUNDS
from advisor.kalahen.rules.places import CURSED, VILLAGES, Place
from advisor.kalahen.rules.rings import NO_RINGS, Rings, handfuls, kits
from advisor.maps.paths import distances

SHORT_BY = 2
"""A warrior who has this much less life, or this many fewer rings, than the plan asks again."""
_BOLDEST = Fraction(1, 6)
"""A second try is made only if failing again would kill no more often than this."""


def adapted(position: Position, steps: Sequence[PlanStep]) -> tuple[PlanStep, ...]:
    """The steps of a priced plan, each with its `least` and any fallback."""
    settings = [setting for _, setting in replay(position, steps, USUAL_DICE)]
    steps = [*steps[:-1], steps[-1]._replace(dragon=_every_attempt(settings[-1].after))]
    return tuple(
        step._replace(least=_least(setting), fallback=_fallback(step, setting))
        for step, setting in zip(steps, settings, strict=True)
    )


def _every_attempt(home: Position) -> tuple[Rings, ...]:
    """As many as the rings and life allow, whatever the price counted on."""
    stock, attempts = within_reach(home), []
    for size in dragon_attempts(stock.size)[: home.life - rules.LIFE_TO_FIGHT + 1]:
        attempts.append(handfuls(stock, size)[0])
        stock = stock.minus(attempts[-1])
    return tuple(attempts)


def _least(setting: StepSetting) -> Least:
    counted = WarriorState.of(setting.before)
    return Least(counted.life - SHORT_BY + 1, max(0, counted.rings.size - SHORT_BY + 1))


def _fallback(step: PlanStep, setting: StepSetting) -> tuple[PlanStep, PlanStep] | None:
    """Out and back by one road costs one life, and leaves the markers as they were."""
    if step.dragon:
        return _for_the_dragon(setting.after, len(step.dragon))
    if step.search and step.to in CURSED:
        return _for_a_search(step.search, setting.arrived)
    return None


def _ways_out(position: Position) -> list[Place]:
    return [way.to for way in exits_from(position.at, position, has_key=False) if not way.trapped]


def _for_the_dragon(home: Position, attempts: int) -> tuple[PlanStep, PlanStep] | None:
    via = min(_ways_out(home), key=lambda to: to not in VILLAGES, default=None)
    least, gift = Least(rules.LIFE_TO_FIGHT + rules.TOLL), kits(rules.MAGICIAN_RINGS)[0]
    if via is None or home.life - rules.DRAGON_WOUND * attempts < least.life:
        return None
    out = PlanStep(Move.ROAD, via, NO_RINGS, least=least)
    return out, PlanStep(Move.ROAD, home.castle, gift=gift, dragon=(gift,), least=Least())


def _for_a_search(search: PlannedSearch, there: Position) -> tuple[PlanStep, PlanStep] | None:
    wounds = WOUNDS[there.at]
    safe = next(
        life
        for life in range(rules.LIFE_TO_FIGHT, rules.MAX_LIFE + 1)
        if wounds.chance(life.__le__) <= _BOLDEST
    )
    ways = _ways_out(there)
    if not ways or there.life - min(wounds.weights) < safe + rules.TOLL:
        return None
    arms = Arms(SWORD in there.cards, SHIELD in there.cards, there.bonus)
    order, size = there.rules.bonus_order, rules.MAX_FIGHT_RINGS
    kit = search.kit if search.kit.size >= size else best_kits(there.at, size, arms, order)[0]
    again = with_payments(
        search._replace(kit=kit, kept=NO_RINGS), there.at, arms, order, thrifty=True
    )
    back = PlanStep(Move.ROAD, there.at, search=again, least=Least())
    least = Least(safe + rules.TOLL)
    village = next((to for to in ways if to in VILLAGES), None)
    if village and there.gold + USUAL_DICE.gold >= rules.price(size):
        return PlanStep(Move.ROAD, village, top_up=kit, least=least), back
    # A formula brought home would wake the dragon.
    if there.castle in ways and not has_formula(there.owned):
        gift = Rings.of(kit.colours()[: rules.MAGICIAN_RINGS])
        return PlanStep(Move.ROAD, there.castle, gift=gift, least=least), back._replace(carry=kit)
    if village:
        return PlanStep(Move.ROAD, village, top_up=kit, least=least._replace(rings=1)), back
    if there.rings.size < size:
        return None
    return PlanStep(Move.ROAD, ways[0], least=least._replace(rings=size)), back


def nearest_haven(start: Place, position: Position) -> Place | None:
    """The village, or the warrior's own castle, that is the fewest roads away."""

    def onward(at: Place) -> list[Place]:
        return [way.to for way in exits_from(at, position, has_key=True) if not way.blocked]

    havens = (position.castle, *VILLAGES)
    return next((place for place in distances(start, onward) if place in havens), None)


def least_to_begin(step: PlanStep, toll: int) -> Least:
    """All that a route's step needs: its own `least`, its fare, and the life for any fight."""
    assert step.least
    rings, lives = max(step.least.rings, step.pay.size), range(1, rules.MAX_LIFE + 1)
    return Least(next(life for life in lives if can_begin(step, life, rings, toll)), rings)


def fallback_settings(step: PlanStep, setting: StepSetting) -> list[StepSetting]:
    """The fallback replayed under the rules, from the least life that it allows."""
    assert step.fallback
    out, back = step.fallback
    assert out.least
    failed = setting.after if step.dragon else setting.arrived
    kit = back.search.kit if back.search else NO_RINGS
    failed = replace(failed, life=out.least.life, rings=kit)
    return [each for _, each in replay(failed, step.fallback, USUAL_DICE)]
