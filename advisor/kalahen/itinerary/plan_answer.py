"""The answer to `advisor plan`: a route that adapts to the dice, or else a fixed plan."""

from math import inf
from typing import NamedTuple

from advisor.kalahen.advice.worth import ExpectedTurns, expectation
from advisor.kalahen.itinerary.plan import USUAL_DICE, Plan, PlanRequest
from advisor.kalahen.itinerary.planning import find_plan
from advisor.kalahen.itinerary.route import Route, can_estimate, find_route
from advisor.kalahen.position import Position
from advisor.trials.experiment import Progress


class PlanAnswer(NamedTuple):
    """The steps to take from `position`, and all that is told beside them."""

    position: Position
    plan: Plan
    request: PlanRequest
    route: Route | None = None
    """The average and the advice's view, which a fixed plan lacks."""
    board_too_small: bool = False
    """Whether a route was wanted, but the board allows only a fixed plan."""
    adaptive: ExpectedTurns | None = None
    """What following the advice would take, if that was asked."""


def plan_answer(
    position: Position,
    request: PlanRequest | None = None,
    *,
    seconds: float | None = None,
    adaptive: bool = False,
    progress: Progress | None = None,
) -> PlanAnswer:
    """A fixed plan if there is a request for one. Without `seconds`, one input gives one answer."""
    limits = {} if seconds is None else {"seconds": seconds, "work": inf}
    if request is None and can_estimate(position):
        route = find_route(position, **limits)
        answer = PlanAnswer(route.position, route.plan, PlanRequest(dice=USUAL_DICE), route)
    else:
        plan = find_plan(position, request, **limits)
        answer = PlanAnswer(
            position, plan, request or PlanRequest(), board_too_small=request is None
        )
    return answer._replace(adaptive=expectation(position, progress)) if adaptive else answer
