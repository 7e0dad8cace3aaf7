"""What a plan comes to: its length and odds, and what the player should be warned of."""

from collections.abc import Iterator

from advisor.kalahen import actions as act
from advisor.kalahen.actions import Action
from advisor.kalahen.advice.accuracy import win_interval
from advisor.kalahen.advice.answer import is_toss_up
from advisor.kalahen.itinerary.advised_moves import first_move
from advisor.kalahen.itinerary.plan import Move, Plan
from advisor.kalahen.itinerary.plan_answer import PlanAnswer
from advisor.kalahen.itinerary.route import Route
from advisor.kalahen.itinerary.step_text import life_count, move_text
from advisor.kalahen.position import Position
from advisor.kalahen.rules.places import place_text
from advisor.locale.figures import agreeing_count, chance_text, decimal, percent
from advisor.locale.messages import tr, trn

_DEADLY = 0.02
"""A risk of death is told from this chance up."""


def summary_text(answer: PlanAnswer, exact: bool = False) -> str:
    """A route's average, or a fixed plan's length and chance."""
    if answer.route:
        return " ".join([_average(answer.route), *_chance_of_winning(answer.route)])
    if not answer.plan.steps:
        return tr("You are there already.")
    proof = tr("Proved best.") if answer.plan.proved else tr("Not proved best: raise --time-limit.")
    return f"{_length_and_chance(answer, exact)} {proof}"


def route_warnings(route: Route) -> Iterator[str]:
    """A real risk of death, other advice for the first move, and a rival where that move ends."""
    position, to = route.position, route.plan.steps[0].to
    if route.expected.death >= _DEADLY:
        yield tr("You die about {chance} of the time.", chance=percent(route.expected.death, 0))
    if other := route.advised_instead:
        action = _advised_action(other.action, position)
        yield tr("The advice says instead: {action} ({gap}).", action=action, gap=_gap(route))
    for rival in position.rivals:
        if rival.at == to != position.at and rival.castle != position.attacked:
            yield tr(
                "Castle {castle}'s warrior is there: on arriving, see if the advice is to attack.",
                castle=rival.castle,
            )


def riskiest_text(plan: Plan) -> str:
    """Empty if no step can fail."""
    if (index := plan.riskiest) is None:
        return ""
    step = plan.steps[index]
    what = place_text(step.to)
    if step.dragon:
        what = tr("the dragon")
    elif step.monster is not None and not step.search:
        what = tr("the wandering monster")
    return tr(
        "Riskiest step: turn {turn}, {what}, which works {chance} of the time.",
        turn=index + 1,
        what=what,
        chance=percent(plan.ledger[index].chance),
    )


def turn_count(count: int) -> str:
    return trn("{count} turn", "{count} turns", count)


def _length_and_chance(answer: PlanAnswer, exact: bool) -> str:
    plan, to = answer.plan, answer.request.to
    turns = turn_count(plan.turns)
    goal = tr("the dragon") if plan.steps[-1].dragon else place_text(to or answer.position.castle)
    if to and plan.chance == 1:
        life = life_count(plan.ledger[-1].life)
        return tr("{turns} to {goal}, with {life} left.", turns=turns, goal=goal, life=life)
    chance = chance_text(plan.chance, exact)
    return tr(
        "{turns} to {goal}; works {chance} of the time.", turns=turns, goal=goal, chance=chance
    )


def _average(route: Route) -> str:
    turns, interval, _ = route.expected
    digits = sum(interval.high - interval.low < width for width in (2, 0.2))
    rounded = round(turns, digits)
    mean, low, high = (decimal(figure, digits) for figure in (turns, *interval))
    average = trn("{mean} turns", "{mean} turns", int(rounded), mean=mean)
    estimate = tr("About {turns} on average", turns=average)
    if low != high:
        estimate = tr(
            "About {turns} on average ({low} to {high})", turns=average, low=low, high=high
        )
    if route.plan.turns >= rounded:
        return f"{estimate}."
    return tr("{estimate}; {least} if all goes well.", estimate=estimate, least=route.plan.turns)


def _chance_of_winning(route: Route) -> Iterator[str]:
    if route.position.rivals:
        win = route.own_option.win
        chance, low, high = (percent(p, 0) for p in (win, *win_interval(win)))
        yield tr(
            "You win about {chance} of games ({low} to {high}).", chance=chance, low=low, high=high
        )


def _gap(route: Route) -> str:
    """How much better the advice thinks its own move."""
    advice = route.advised.advice
    loss = 100 * route.loss if advice.aim.race else route.loss
    if round(loss, 1) == 0:
        return tr("nearly equal")
    figure, whole = decimal(loss, 1), agreeing_count(loss, 1)
    if advice.aim.race:
        gap = trn("{gap} points better", "{gap} points better", whole, gap=figure)
    else:
        gap = trn("{gap} turns better", "{gap} turns better", whole, gap=figure)
    return tr("{gap}, a toss-up", gap=gap) if is_toss_up(advice, route.own_option) else gap


def _advised_action(action: Action, position: Position) -> str:
    if isinstance(action, act.Attack):
        return tr("Attack castle {castle}", castle=action.rival)
    first = first_move(action, position)
    assert first
    if first.move is not Move.PASS:
        return move_text(first.move, first.to, by_card=first.otherwise)
    if first.otherwise:
        return tr("Face the dragon")
    return tr("Rest at home") if position.pass_heals else tr("Wait a turn")
