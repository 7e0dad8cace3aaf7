"""A fixed plan, or a route, as JSON."""

from collections.abc import Mapping

from advisor.kalahen.advice.accuracy import win_interval
from advisor.kalahen.engine.notation import action_text
from advisor.kalahen.itinerary.fallback_text import fallback_text
from advisor.kalahen.itinerary.plan import Ledger, PlanStep
from advisor.kalahen.itinerary.plan_answer import PlanAnswer
from advisor.kalahen.itinerary.plan_notes import plan_notes
from advisor.kalahen.itinerary.route import Route
from advisor.kalahen.rules.rings import Rings


def plan_json(answer: PlanAnswer) -> dict[str, object]:
    plan = answer.plan
    facts: dict[str, object] = {
        "status": "optimal" if plan.proved else "unproved",
        "turns": plan.turns,
        "chance": plan.chance,
        "riskiest": None if plan.riskiest is None else plan.riskiest + 1,
        "steps": [
            _step_json(step, line) | _fallback_json(step, fallback_text(answer, index))
            for index, (step, line) in enumerate(zip(plan.steps, plan.ledger, strict=True))
        ],
    }
    if answer.route:
        facts |= _route_json(answer.route)
    facts["notes"] = plan_notes(answer)
    if adaptive := answer.adaptive:
        facts["adaptive"] = {
            "turns": adaptive.turns,
            "low": adaptive.low,
            "high": adaptive.high,
            "death": adaptive.death,
        }
    return facts


def _route_json(route: Route) -> dict[str, object]:
    facts: dict[str, object] = {
        "expected_turns": round(route.expected.turns, 2),
        "expected_interval": [round(end, 2) for end in route.expected.interval],
        "death": round(route.expected.death, 4),
    }
    if route.position.rivals:
        win = route.own_option.win
        facts |= {"win": win, "win_interval": [round(end, 4) for end in win_interval(win)]}
    if other := route.advised_instead:
        loss = round(route.loss, 5)
        facts["advised_instead"] = {"action": action_text(other.action), "loss": loss}
    if route.starting_rings:
        facts["starting_rings"] = route.starting_rings.colours()
    return facts


def _fallback_json(step: PlanStep, text: str) -> dict[str, object]:
    facts: dict[str, object] = {"ask_again": step.ends_in_asking} if step.adapts else {}
    if text:
        facts |= {"fallback": text, "retry": step.fallback and _retry_json(step.fallback[0])}
    return facts


def _retry_json(out: PlanStep) -> dict[str, object]:
    assert out.least
    return {
        "via": out.to,
        "top_up": out.top_up.colours() if out.top_up else [],
        "gift": out.gift.colours(),
        "least_life": out.least.life,
        "least_rings": out.least.rings,
    }


def _step_json(step: PlanStep, line: Ledger) -> dict[str, object]:
    def spends(rings_by_number: Mapping[int, Rings]) -> dict[int, list[str]]:
        return {number: rings.colours() for number, rings in rings_by_number.items()}

    buy = {
        "rings": line.bought.colours(),
        "top_up": step.top_up.colours() if step.top_up else [],
        "life": step.buy_life,
        "cost": line.cost,
    }
    search = step.search and {
        "kit": step.search.kit.colours(),
        "spells": spends(step.search.spells),
        "fights": spends(step.search.fights),
        "take": str(step.search.take) if step.search.take and not step.search.unnamed else None,
        "presence": step.search.presence,
    }
    return {
        "move": step.move,
        "to": step.to,
        "carry": step.carry and step.carry.colours(),
        "drink_before": list(map(str, step.drink_before)),
        "pay": step.pay.colours(),
        "monster": step.monster and spends(step.monster),
        "toll": line.toll,
        "drink_after": list(map(str, step.drink_after)),
        "buy": buy if line.cost else None,
        "search": search,
        "gift": step.gift.colours(),
        "dragon": [attempt.colours() for attempt in step.dragon],
        "life": line.life,
        "gold": line.gold,
        "rings": line.rings.colours(),
        "store": line.store.colours(),
        "chance": line.chance,
    }
