"""What a route says to do when a turn goes wrong, and where it says to ask again."""

from collections.abc import Iterator

from advisor.kalahen import rules
from advisor.kalahen.itinerary.fallbacks import least_to_begin, nearest_haven
from advisor.kalahen.itinerary.plan import USUAL_DICE, Ledger, Plan, PlanStep
from advisor.kalahen.itinerary.plan_answer import PlanAnswer
from advisor.kalahen.itinerary.step_text import hand_text, life_count, ring_count
from advisor.kalahen.position import Position
from advisor.kalahen.rules.events import WOUNDS
from advisor.kalahen.rules.places import FOREST, VILLAGES, Place, place_text
from advisor.locale.figures import listed
from advisor.locale.messages import tr, trc


def fallback_text(answer: PlanAnswer, index: int) -> str:
    """Empty for a step that is sure to work, and for every step of a fixed plan."""
    step, line = answer.plan.steps[index], answer.plan.ledger[index]
    if not step.adapts:
        return ""
    if sentences := list(_setbacks(step, line, answer.position)):
        return " ".join(sentences)
    return _if_short(answer.plan, index) if line.chance < 1 else ""


def asking_text(plan: Plan, index: int) -> str:
    """Empty but for the first step whose card can be chosen only once the chest is open."""
    first = next((n for n, step in enumerate(plan.steps) if step.ends_in_asking), None)
    if index != first:
        return ""
    if index + 1 == plan.turns:
        return tr("Once the chest is open, the advice picks the card.")
    return tr("Then plan again (the advice picks the card). The rest is only an outline.")


def _setbacks(step: PlanStep, line: Ledger, position: Position) -> Iterator[str]:
    if step.monster is not None:
        yield tr("If the monster wins: plan again.")
    if step.to == FOREST:
        lowest = line.life + USUAL_DICE.forest - max(rules.D6.weights)
        if (step.search or step.dragon) and lowest < rules.LIFE_TO_FIGHT:
            life = life_count(rules.LIFE_TO_FIGHT)
            yield tr("If left under {life}: plan again at home.", life=life)
    elif step.search and step.fallback:
        yield _second_search(step.fallback[0], line.life - max(WOUNDS[step.to].weights))
    elif step.search:
        yield _recovery(nearest_haven(step.to, position))
    if step.dragon:
        yield _after_the_dragon(step)


def _second_search(out: PlanStep, lowest_life: int) -> str:
    assert out.least
    place = _short_name(out.to)
    if out.top_up:
        hand = hand_text(out.top_up)
        way = tr("{place}, top up to {rings}, come back", place=place, rings=hand)
    elif out.gift.size:
        way = tr("home for {rings}, come back", rings=hand_text(out.gift))
    else:
        way = tr("{place} and back", place=place)
    needs = [ring_count(out.least.rings)] if out.least.rings else []
    if lowest_life < out.least.life:
        needs.append(life_count(out.least.life))
    if needs:
        return tr("If you fail: {way} (with at least {needs}).", way=way, needs=listed(needs))
    return tr("If you fail: {way}.", way=way)


def _recovery(haven: Place | None) -> str:
    if haven is None:
        return tr("If you fail: plan again.")
    place = _short_name(haven)
    return tr("If you fail: recover first ({place} is nearest); plan again.", place=place)


def _after_the_dragon(step: PlanStep) -> str:
    if not step.fallback:
        return tr("If the dragon stands: plan again, to heal or restock.")
    out, back = step.fallback
    assert out.least
    return tr(
        "If the dragon stands: {place} and back for {rings} (with at least {life}).",
        place=_short_name(out.to),
        rings=ring_count(back.gift.size),
        life=life_count(out.least.life),
    )


def _if_short(plan: Plan, index: int) -> str:
    """The step itself cannot fail, but may leave too little for the next."""
    step, line = plan.steps[index], plan.ledger[index]
    least = least_to_begin(plan.steps[index + 1], plan.ledger[index + 1].toll)
    life = life_count(least.life)
    if line.healed or step.to == FOREST or not least.rings:
        return tr("If left under {life}: plan again.", life=life)
    rings = ring_count(least.rings)
    return tr("If left under {life} or {rings}: plan again.", life=life, rings=rings)


def _short_name(place: Place) -> str:
    return (
        trc("a village, briefly", "{name}", name=place) if place in VILLAGES else place_text(place)
    )
