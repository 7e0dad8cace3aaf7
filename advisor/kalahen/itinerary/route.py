"""A route for the fewest expected turns: CP-SAT shortlists, and the real odds choose."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.advice.ranking import Option
from advisor.kalahen.itinerary.advised_moves import AdvisedMoves, advised_moves
from advisor.kalahen.itinerary.checker import check
from advisor.kalahen.itinerary.costs import Costs
from advisor.kalahen.itinerary.cp_sat import Budget, OutOfTime
from advisor.kalahen.itinerary.fallbacks import adapted
from advisor.kalahen.itinerary.instructions import steps_of
from advisor.kalahen.itinerary.likely_goal import likely_goal
from advisor.kalahen.itinerary.obstacles import plain_obstacle
from advisor.kalahen.itinerary.plan import USUAL_DICE, FirstMove, Plan, PlanRequest, PlanStep
from advisor.kalahen.itinerary.planning import (
    Found,
    cheapest,
    cheapest_from,
    require_between_turns,
    settle_ties,
)
from advisor.kalahen.itinerary.priced_candidates import PricedCandidates
from advisor.kalahen.itinerary.route_average import RouteAverage, route_average
from advisor.kalahen.position import Decision, Pending, Position
from advisor.kalahen.rules.rings import NO_RINGS, Rings
from advisor.reading.errors import NoSolution

DEFAULT_WORK = 1.0
_REQUEST = PlanRequest(dice=USUAL_DICE)
_ADVISED_MOVES = 2
_WIDEST = 2.5
"""A first move whose best route is priced this many turns above the cheapest is dropped."""
_DEFERENCE = 0.3
"""The advice's own move is kept unless another saves more turns than this."""
_WIN_A_TURN = 0.05
"""The advice sees the rivals, so each such share of games that a move loses counts as a turn."""


class Route(NamedTuple):
    """`position` is the one at the first move.

    `starting_rings` are the colours to choose, if the game is only being set up.
    """

    position: Position
    plan: Plan
    expected: RouteAverage
    advised: AdvisedMoves
    starting_rings: Rings | None = None

    @property
    def own_option(self) -> Option:
        """The advice's figures for the route's first move."""
        return self.advised.option(self.plan.steps[0].as_first_move)

    @property
    def loss(self) -> float:
        return self.advised.loss(self.plan.steps[0].as_first_move)

    @property
    def advised_instead(self) -> Option | None:
        """What the advice would do, if that is an attack or another move."""
        best = self.advised.advice.options[0]
        return best if best != self.own_option and self.loss else None


class _Finalist(NamedTuple):
    steps: tuple[PlanStep, ...]
    expected: RouteAverage
    proved: bool


def find_route(
    position: Position, *, seconds: float | None = None, work: float = DEFAULT_WORK
) -> Route:
    """Without `seconds`, one input always gives one route. Raises as `find_plan` does."""
    budget, starting = Budget(seconds, work), None
    if is_setting_up(position):
        starting = starting_rings(position, budget)
        position = replace(position, rings=starting, pending=Pending())
    require_between_turns(position)
    asked, position = position, _next_move(position)
    candidates, costs = _priced(position, budget)
    best, proved = cheapest(candidates, _REQUEST, costs, budget)

    def finalist(found: Found, proved: bool) -> _Finalist:
        solver = settle_ties(found, candidates, budget)
        steps = adapted(position, steps_of(found.model, solver, candidates))
        return _Finalist(steps, route_average(position, steps), proved)

    first, advised = finalist(best, proved), advised_moves(position)
    finalists = {first.steps[0].as_first_move: first}
    for move in _shortlist(advised):
        if move not in finalists:
            each = Budget(budget.seconds_left(), work / 2)
            found, proved = cheapest_from(move, best.cost + _WIDEST, candidates, costs, each)
            if found:
                finalists[move] = finalist(found, proved)
    chosen = min(finalists, key=lambda it: finalists[it].expected.turns + _handicap(it, advised))
    steps, expected, proved = finalists[chosen]
    plan = Plan(steps, check(position, steps, USUAL_DICE), proved)
    told = advised if asked is position else advised_moves(asked)
    return Route(position, plan, expected, told, starting)


def route_behind(position: Position, first: FirstMove) -> tuple[PlanStep, ...]:
    """The cheapest route that begins with a given move; none if a short search finds none."""
    budget = Budget(None, DEFAULT_WORK / 2)
    try:
        candidates, costs = _priced(position, budget)
        found, _ = cheapest_from(first, inf, candidates, costs, budget)
    except (NoSolution, OutOfTime):
        return ()
    return (
        steps_of(found.model, settle_ties(found, candidates, budget), candidates) if found else ()
    )


def can_estimate(position: Position) -> bool:
    """Whether the board has all that a voyage and the network need; else a plan is a fixed one."""
    return position.board.is_whole and not position.board.village_fault([position.castle])


def is_setting_up(position: Position) -> bool:
    pending = position.pending
    first_rings = pending.decision is Decision.RINGS and pending.due == rules.START_RINGS
    return first_rings and position.at == position.castle and position.rings == NO_RINGS


def starting_rings(position: Position, budget: Budget) -> Rings:
    """The colours with which the cheapest route sets out."""
    candidates, costs = _priced(position, budget)
    found, _ = cheapest(candidates, _REQUEST, costs, budget)
    return Rings(*map(settle_ties(found, candidates, budget).value, found.model.dealt))


def _priced(position: Position, budget: Budget) -> tuple[PricedCandidates, Costs]:
    candidates = PricedCandidates(position, likely_goal(position))
    if reason := plain_obstacle(candidates):
        raise NoSolution(reason)
    return candidates, Costs(candidates, _REQUEST, budget.check)


def _next_move(position: Position) -> Position:
    if position.pending.decision is Decision.END:
        return replace(position, pending=Pending(), attacked=position.pending.duelled)
    return position


def _shortlist(advised: AdvisedMoves) -> list[FirstMove]:
    """The best move, and the next if it is a toss-up."""
    moves = list(advised.moves)[:_ADVISED_MOVES]
    margin = advised.advice.toss_up
    return [move for move in moves if advised.loss(move) - advised.loss(moves[0]) <= margin]


def _handicap(move: FirstMove, advised: AdvisedMoves) -> float:
    if move == next(iter(advised.moves)):
        return 0
    behind = advised.loss(move) - advised.loss(next(iter(advised.moves)))
    return _DEFERENCE + (behind / _WIN_A_TURN if advised.advice.aim.race else 0)
