"""How a step gives way to the rings and gold that the dice have really left.

A fixed plan's step has no `least`, and is taken to the letter.
"""

from collections.abc import Sequence

from advisor.kalahen import rules
from advisor.kalahen.itinerary.plan import PlanStep
from advisor.kalahen.position import Position
from advisor.kalahen.rules.places import FOREST
from advisor.kalahen.rules.rings import NO_RINGS, Rings, kits


def within_reach(position: Position) -> Rings:
    """The hand, and at home the store too."""
    at_home = position.at == position.castle
    return position.rings.plus(position.stored_rings) if at_home else position.rings


def can_begin(step: PlanStep, life: int, rings: int, toll: int) -> bool:
    """`rings` counts all that are `within_reach`."""
    if step.least is None:
        return True
    if life < step.least.life or rings < max(step.least.rings, step.pay.size):
        return False
    arriving = rules.healed(life, sum(potion.value for potion in step.drink_before)) - toll
    fights = (step.search or step.dragon) and step.to != FOREST
    revived = arriving + sum(potion.value for potion in step.drink_after)
    return arriving > 0 and (revived >= rules.LIFE_TO_FIGHT or not fights)


def payment(step: PlanStep, wanted: Rings, hand: Rings) -> Rings:
    """For a colour that is lacking, the most plentiful stands in. A small hand pays what it has."""
    if not step.adapts:
        return wanted
    paid = Rings(*map(min, wanted, hand))
    while paid.size < min(wanted.size, hand.size):
        left = hand.minus(paid)
        paid = paid.plus(kits(1)[left.index(max(left))])
    return paid


def load(step: PlanStep, stock: Rings) -> Rings | None:
    """The hand with which to leave home, if this step does."""
    if not step.adapts or step.carry is None:
        return step.carry
    return full_hand(payment(step, step.carry, stock), stock)


def full_hand(carried: Rings, stock: Rings) -> Rings:
    """Some of a stock's rings, and as many of its others as can be carried."""
    room = rules.MAX_RINGS - carried.size
    return carried.plus(Rings.of(stock.minus(carried).colours()[:room]))


def purchase(step: PlanStep, hand: Rings, life: int, gold: int) -> tuple[Rings, int]:
    """The rings and life to buy. When gold or room is short, life comes first."""
    lacking = Rings(*map(max, hand, step.top_up or NO_RINGS)).minus(hand)
    healing = min(step.buy_life, rules.MAX_LIFE - life)
    if not step.adapts:
        return lacking, healing
    healing = _affordable(healing, gold)
    count = _affordable(min(lacking.size, rules.MAX_RINGS - hand.size), gold - rules.price(healing))
    bought = NO_RINGS
    for _ in range(count):
        # A colour that the hand has least of opens the most.
        wanted = (ring for ring in kits(1) if lacking.minus(bought).covers(ring))
        held = hand.plus(bought)
        bought = bought.plus(min(wanted, key=lambda ring: held[ring.index(1)]))
    return bought, healing


def _affordable(count: int, gold: int) -> int:
    return max(n for n in range(count + 1) if rules.price(n) <= gold)


def spell_payment(step: PlanStep, row: int, prices: Sequence[Rings]) -> Rings | None:
    """What to pay for a row's spell, out of the `prices` that the hand could."""
    listed = step.search.spells.get(row) if step.search else None
    if not step.adapts or listed in prices:
        return listed
    return prices[0] if prices else None


def ambush(step: PlanStep) -> Rings:
    """The rings for a dragon that comes before the plan was ready for it."""
    return kits(rules.MAX_FIGHT_RINGS)[0] if step.adapts else NO_RINGS
