"""The route with the fewest expected turns: CP-SAT shortlists, and the real odds choose."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.advice.ranking import Advice, Option, advise
from advisor.kalahen.itinerary.checker import check
from advisor.kalahen.itinerary.costs import Costs
from advisor.kalahen.itinerary.expectation import Expectation, expectation
from advisor.kalahen.itinerary.fallbacks import adapted
from advisor.kalahen.itinerary.likely_goal import likely_goal
from advisor.kalahen.itinerary.network import Opening
from advisor.kalahen.itinerary.obstacles import plain_obstacle
from advisor.kalahen.itinerary.plan import USUAL_DICE, Move, Plan, Request, Step
from advisor.kalahen.itinerary.planning import (
    Found,
    cheapest,
    cheapest_from,
    require_between_turns,
    settle_ties,
)
from advisor.kalahen.itinerary.priced_options import PricedOptions
from advisor.kalahen.itinerary.solver import Budget
from advisor.kalahen.itinerary.steps import steps_of
from advisor.kalahen.position import Decision, Pending, Position
from advisor.kalahen.rings import NO_RINGS, Rings
from advisor.reading.errors import BadInput, NoSolution

DEFAULT_WORK = 1.0
_REQUEST = Request(dice=USUAL_DICE)
_ADVISED_MOVES = 2
_WIDEST = 2.5
"""A first move whose best route is priced this many turns above the cheapest is dropped."""
_DEFERENCE = 0.3
"""The advice sees the rivals, so its move is kept unless another saves more turns than this."""


class Route(NamedTuple):
    """`position` is the one at the first move, and `advice` is for that move.

    `starting_rings` are the colours to choose, if the game is only being set up.
    """

    position: Position
    plan: Plan
    expected: Expectation
    advice: Advice
    starting_rings: Rings | None = None

    @property
    def first_move(self) -> Option:
        """The best of the advice's options that make the route's first move."""
        first = _opening_of(self.plan.steps[0])
        alike = (o for o in self.advice.options if opening(o.action, self.position) == first)
        return next(alike, self.advice.options[0])

    @property
    def advised_instead(self) -> Option | None:
        """What the advice would do, if that is an attack or another move."""
        best = next(
            option
            for option in self.advice.options
            if isinstance(option.action, act.Attack) or opening(option.action, self.position)
        )
        return None if best == self.first_move else best

    @property
    def first_move_loss(self) -> float:
        other = self.advised_instead
        return self.advice.loss(self.first_move) - self.advice.loss(other) if other else 0


class _Candidate(NamedTuple):
    steps: tuple[Step, ...]
    expected: Expectation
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
    position = _next_move(position)
    options, costs = _priced(position, budget)
    best, proved = cheapest(options, _REQUEST, costs, budget)

    def candidate(found: Found, proved: bool) -> _Candidate:
        solver = settle_ties(found, options, budget)
        steps = adapted(position, steps_of(found.model, solver, options))
        return _Candidate(steps, expectation(position, steps), proved)

    first = candidate(best, proved)
    candidates, advice = {_opening_of(first.steps[0]): first}, advise(position)
    advised = list(_advised_moves(advice))
    for move in advised:
        if move not in candidates:
            each = Budget(budget.seconds_left(), work / 2)
            found, proved = cheapest_from(move, best.cost + _WIDEST, options, costs, each)
            if found:
                candidates[move] = candidate(found, proved)
    chosen = min(
        candidates, key=lambda it: candidates[it].expected.turns - _DEFERENCE * (it in advised[:1])
    )
    steps, expected, proved = candidates[chosen]
    plan = Plan(steps, check(position, steps, USUAL_DICE), proved)
    return Route(position, plan, expected, advice, starting)


def can_estimate(position: Position) -> bool:
    """Whether the board has all that a voyage and the network need; else a plan is a fixed one."""
    try:
        position.board.require_whole_game()
        position.board.require_village(position.castle)
    except BadInput:
        return False
    return True


def is_setting_up(position: Position) -> bool:
    pending = position.pending
    first_rings = pending.decision is Decision.RINGS and pending.due == rules.START_RINGS
    return first_rings and position.at == position.castle and position.rings == NO_RINGS


def starting_rings(position: Position, budget: Budget) -> Rings:
    """The colours with which the cheapest route sets out."""
    options, costs = _priced(position, budget)
    found, _ = cheapest(options, _REQUEST, costs, budget)
    return Rings(*map(settle_ties(found, options, budget).value, found.model.dealt))


def _priced(position: Position, budget: Budget) -> tuple[PricedOptions, Costs]:
    options = PricedOptions(position, likely_goal(position))
    if reason := plain_obstacle(options):
        raise NoSolution(reason)
    return options, Costs(options, _REQUEST, budget.check)


def _next_move(position: Position) -> Position:
    if position.pending.decision is Decision.END:
        return replace(position, pending=Pending(), attacked=position.pending.duelled)
    return position


def _advised_moves(advice: Advice) -> Iterator[Opening]:
    """The best move, and the next if it is a toss-up."""
    losses: dict[Opening, float] = {}
    for option in advice.options:
        if move := opening(option.action, advice.position):
            losses.setdefault(move, advice.loss(option))
    least = min(losses.values(), default=0)
    for move in list(losses)[:_ADVISED_MOVES]:
        if losses[move] - least <= advice.toss_up:
            yield move


def _opening_of(step: Step) -> Opening:
    return step.move, step.to


def opening(action: Action, position: Position) -> Opening | None:
    match action:
        case act.Walk(to):
            return Move.ROAD, to
        case act.Teleport(to, _):
            return Move.TELEPORT, to
        case act.Levitate(to, _):
            return Move.LEVITATE, to
        case act.Pass() | act.FaceDragon():
            return Move.PASS, position.at
    return None
