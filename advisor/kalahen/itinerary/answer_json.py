"""A fixed plan, or a route, as JSON."""

from collections.abc import Mapping

from advisor.kalahen.advice.accuracy import win_interval
from advisor.kalahen.engine.notation import action_text
from advisor.kalahen.itinerary.plan import Ledger, Plan, PlanStep
from advisor.kalahen.itinerary.plan_text import Telling
from advisor.kalahen.itinerary.route_text import RouteTelling
from advisor.kalahen.rules.rings import Rings


def answer_json(telling: Telling) -> dict[str, object]:
    return _route_json(telling) if isinstance(telling, RouteTelling) else _plan_json(telling.plan)


def _plan_json(plan: Plan) -> dict[str, object]:
    return {
        "status": "optimal" if plan.proved else "unproved",
        "turns": plan.turns,
        "chance": plan.chance,
        "riskiest": None if plan.riskiest is None else plan.riskiest + 1,
        "steps": list(map(_step_json, plan.steps, plan.ledger)),
    }


def _route_json(telling: RouteTelling) -> dict[str, object]:
    route, plan = telling.route, telling.plan
    steps = [
        _step_json(step, line) | {"ask_again": step.ends_in_asking} | _fallback(telling, index)
        for index, (step, line) in enumerate(zip(plan.steps, plan.ledger, strict=True))
    ]
    answer = _plan_json(plan) | {
        "steps": steps,
        "expected_turns": round(route.expected.turns, 2),
        "expected_interval": [round(end, 2) for end in route.expected.interval],
        "death": round(route.expected.death, 4),
    }
    if route.position.rivals:
        win = route.own_option.win
        answer |= {"win": win, "win_interval": [round(end, 4) for end in win_interval(win)]}
    if other := route.advised_instead:
        loss = round(route.loss, 5)
        answer["advised_instead"] = {"action": action_text(other.action), "loss": loss}
    if route.starting_rings:
        answer["starting_rings"] = route.starting_rings.colours()
    return answer


def _fallback(telling: RouteTelling, index: int) -> dict[str, object]:
    if not (text := telling.fallback(index)):
        return {}
    retry = None
    if fallback := telling.plan.steps[index].fallback:
        out = fallback[0]
        assert out.least
        retry = {
            "via": out.to,
            "top_up": out.top_up.colours() if out.top_up else [],
            "gift": out.gift.colours(),
            "least_life": out.least.life,
            "least_rings": out.least.rings,
        }
    return {"fallback": text, "retry": retry}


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
