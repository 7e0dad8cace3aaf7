"""Finding a plan: widen the network until CP-SAT's best path beats everything left out of it."""

from contextlib import suppress
from math import inf
from typing import NamedTuple

from ortools.sat.python.cp_model import CpSolver

from advisor.kalahen.itinerary.bounds import starting_means
from advisor.kalahen.itinerary.checker import check
from advisor.kalahen.itinerary.costs import Costs
from advisor.kalahen.itinerary.goal import goal_for
from advisor.kalahen.itinerary.model import Model
from advisor.kalahen.itinerary.network import Network, start_of
from advisor.kalahen.itinerary.obstacles import plain_obstacle
from advisor.kalahen.itinerary.options import Options
from advisor.kalahen.itinerary.plan import Plan, Request, Step
from advisor.kalahen.itinerary.solver import Budget, OutOfTime, solve
from advisor.kalahen.itinerary.steps import steps_of
from advisor.kalahen.places import place_text
from advisor.kalahen.position import Decision, Position
from advisor.reading.errors import BadInput, NoSolution
from advisor.wording.figures import counted

DEFAULT_WORK = 10.0
_FIRST_SLACK = 0.4
_FIRST_WIDTH = 60
_MOST_ROUNDS = 12
_WORK_PER_ARC = 2e-5
_THRIFT_WORK = 0.05
_FLOAT_NOISE = 1e-9


class NoneFound(NoSolution):
    """The budget ran out first: a plan may still exist."""


class _Found(NamedTuple):
    cost: float
    units: int
    model: Model
    solver: CpSolver


def find_plan(
    position: Position,
    request: Request | None = None,
    *,
    seconds: float | None = None,
    work: float = DEFAULT_WORK,
) -> Plan:
    """The best plan, checked. Without `seconds`, one input always gives one plan.

    Raises `NoSolution` with the reason when there is none, or `NoneFound` when the budget ran out.
    """
    request = request or Request()
    if position.pending.decision not in (Decision.MOVE, Decision.END):
        raise BadInput(
            "a plan starts between turns; settle the [pending] decision first (see advisor advise)"
        )
    if request.to == position.at:
        return Plan((), (), proved=True)
    goal, budget = goal_for(position, request), Budget(seconds, work)
    options = Options(position, goal, request.dice, fights=not goal.journey)
    try:
        steps, proved = _best_steps(options, request, budget)
    except NoSolution as failure:
        if isinstance(failure, NoneFound) or not (goal.journey and position.traps):
            raise
        # A journey fights a wandering monster only when there is no way round.
        steps, proved = _best_steps(Options(position, goal, request.dice), request, budget)
    return Plan(steps, check(position, steps, request.dice), proved)


def _best_steps(
    options: Options, request: Request, budget: Budget
) -> tuple[tuple[Step, ...], bool]:
    if reason := plain_obstacle(options):
        raise NoSolution(reason)
    search = _Search(options, Costs(options, request, budget.check), budget)
    with suppress(OutOfTime):
        search.run()
    if search.best:
        return _thriftiest(search.best, options, budget), search.proved
    if search.proved:
        raise NoSolution(_out_of_reach(options, request))
    raise NoneFound("no plan found in time, though one may exist; raise --time-limit")


class _Search:
    def __init__(self, options: Options, costs: Costs, budget: Budget) -> None:
        self._options, self._costs, self._budget = options, costs, budget
        self.best: _Found | None = None
        self.proved = False

    def run(self) -> None:
        options, costs, budget = self._options, self._costs, self._budget
        floor = costs.least(0, 0, *start_of(options)[:3], starting_means(options))
        ceiling, slack, width = floor, _FIRST_SLACK, _FIRST_WIDTH
        for _ in range(_MOST_ROUNDS):
            known = self.best.cost + _FLOAT_NOISE if self.best else inf
            ceiling = min(max(ceiling, floor) + slack, known)
            network = Network(options, costs, ceiling, width, budget.check)
            if not self._improve(network):
                return
            floor = network.floor
            if floor == inf or (self.best and self.best.cost <= floor):
                self.proved = True
                return
            if floor <= ceiling:
                width *= 3
            slack *= 2

    def _improve(self, network: Network) -> bool:
        """Keep the network's best plan if it is the best so far. Whether the search was whole."""
        if not network.layers:
            return True
        self._budget.work -= _WORK_PER_ARC * sum(len(layer.arcs) for layer in network.layers)
        model = Model(self._options, self._costs, network.layers)
        if self.best:
            model.cp.add(model.cost < self.best.units)
        solver, found, whole = solve(model.cp, self._budget)
        if found:
            units = solver.value(model.cost)
            self.best = _Found(self._costs.from_units(units), units, model, solver)
        return whole


def _thriftiest(found: _Found, options: Options, budget: Budget) -> tuple[Step, ...]:
    """The same cost for the least spending. A quest keeps its route, which makes this quick."""
    _, units, model, solver = found
    model.cp.add(model.cost == units)
    for index, value in enumerate(solver.response_proto.solution):
        model.cp.add_hint(model.cp.get_int_var_from_proto_index(index), value)
    if not options.goal.journey:
        for turn in model.turns:
            model.cp.add_bool_and(t if solver.value(t) else ~t for t in turn.arcs.values())
    model.cp.minimize(model.thrift())
    with suppress(OutOfTime):
        thrifty, solved, _ = solve(model.cp, Budget(budget.seconds_left(), _THRIFT_WORK))
        solver = thrifty if solved else solver
    return steps_of(model, solver, options)


def _out_of_reach(options: Options, request: Request) -> str:
    goal = options.goal
    aim = place_text(goal.end) if goal.journey else "the dragon" if goal.dragon else "those chests"
    if request.turns:
        return f"no plan reaches {aim} within {counted(request.turns, 'turn')}; allow more"
    return f"no plan reaches {aim} alive: life, rings or open roads are lacking"
