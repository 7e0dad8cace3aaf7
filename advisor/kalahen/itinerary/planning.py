"""Finding a plan: widen the move graph until CP-SAT's best path beats everything left out."""

from contextlib import suppress
from functools import lru_cache
from math import inf
from typing import NamedTuple

from ortools.sat.python.cp_model import CpSolver

from advisor.kalahen.itinerary.candidates import Candidates
from advisor.kalahen.itinerary.checker import check
from advisor.kalahen.itinerary.costs import Costs
from advisor.kalahen.itinerary.cp_sat import Budget, OutOfTime, run_solver
from advisor.kalahen.itinerary.goal import goal_for
from advisor.kalahen.itinerary.instructions import steps_of
from advisor.kalahen.itinerary.model import Model
from advisor.kalahen.itinerary.move_graph import Layer, MoveGraph, Reach
from advisor.kalahen.itinerary.obstacles import out_of_reach, plain_obstacle
from advisor.kalahen.itinerary.plan import FirstMove, Plan, PlanRequest, PlanStep
from advisor.kalahen.position import Decision, Position
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, NoSolution

DEFAULT_WORK = 4.0
_QUICK_WORK, _THRIFT_WORK = 0.15, 0.05
_FIRST_STEP, _FIRST_WIDTH = 0.4, 100
_EASY_ROUNDS, _MOST_ROUNDS = 3, 30
_DIVE = Reach(inf, 25, markers=True)
_FLOAT_NOISE = 1e-9


class NoneFound(NoSolution):
    """The budget ran out first: a plan may still exist."""


class Found(NamedTuple):
    cost: float
    units: int
    model: Model
    solver: CpSolver


def find_plan(
    position: Position,
    request: PlanRequest | None = None,
    *,
    seconds: float | None = None,
    work: float = DEFAULT_WORK,
) -> Plan:
    """The best plan, checked. Without `seconds`, one input always gives one plan.

    Raises `NoSolution` with the reason when there is none, or `NoneFound` when the budget ran out.
    """
    request = request or PlanRequest()
    require_between_turns(position)
    if request.to == position.at:
        return Plan((), (), proved=True)
    goal, budget = goal_for(position, request), Budget(seconds, work)
    candidates = Candidates(position, goal, request.dice, fights=not goal.journey)
    try:
        steps, proved = _best_steps(candidates, request, budget)
    except NoSolution as failure:
        if isinstance(failure, NoneFound) or not (goal.journey and position.traps):
            raise
        # A journey fights a wandering monster only when there is no way round.
        steps, proved = _best_steps(Candidates(position, goal, request.dice), request, budget)
    return Plan(steps, check(position, steps, request.dice), proved)


def require_between_turns(position: Position) -> None:
    if position.pending.decision not in (Decision.MOVE, Decision.END):
        raise BadInput(
            tr(
                "a plan starts between turns; settle the [pending] decision first "
                "(see advisor advise)"
            )
        )


def _best_steps(
    candidates: Candidates, request: PlanRequest, budget: Budget
) -> tuple[tuple[PlanStep, ...], bool]:
    if reason := plain_obstacle(candidates):
        raise NoSolution(reason)
    found, proved = cheapest(candidates, request, Costs(candidates, request, budget.check), budget)
    return steps_of(found.model, settle_ties(found, candidates, budget), candidates), proved


def cheapest(
    candidates: Candidates, request: PlanRequest, costs: Costs, budget: Budget
) -> tuple[Found, bool]:
    """The best plan found, and whether it is proved the best."""
    search = _Search(candidates, costs, budget)
    with suppress(OutOfTime):
        search.run()
    if not search.proved:
        with suppress(OutOfTime):
            search.dive()
    if search.best:
        return search.best, search.proved
    if search.proved:
        raise NoSolution(out_of_reach(candidates.goal, request.turns))
    raise NoneFound(tr("no plan found in time, though one may exist; raise --time-limit"))


def cheapest_from(
    first: FirstMove, limit: float, candidates: Candidates, costs: Costs, budget: Budget
) -> tuple[Found | None, bool]:
    """The same among the plans that begin so, if one costs less than a limit."""
    search = _Search(candidates, costs, budget, first, limit)
    with suppress(OutOfTime):
        search.run()
    return search.best, search.proved


class _Search:
    """Each round builds a graph, has CP-SAT search its cheapest part, and widens a limit."""

    def __init__(
        self,
        candidates: Candidates,
        costs: Costs,
        budget: Budget,
        first: FirstMove | None = None,
        limit: float = inf,
    ) -> None:
        self._candidates, self._costs, self._budget, self._limit = candidates, costs, budget, limit
        self.best: Found | None = None
        self.proved = False
        self._reach = Reach(0, _FIRST_WIDTH, first=first)
        self._step = _FIRST_STEP
        self._slack = _FIRST_STEP * costs.per_turn
        self._stalls = 0

    def run(self) -> None:
        candidates, costs = self._candidates, self._costs
        self._raise_ceiling(costs.at_start())
        if self._reach.ceiling == inf:
            self.proved = True
            return
        # Often only the slack changes, and the last graph will do again.
        graph_for = lru_cache(1)(
            lambda reach: MoveGraph(candidates, costs, reach, self._budget.spend)
        )
        for number in range(_MOST_ROUNDS):
            graph = graph_for(self._reach)
            floor = self._explore(graph)
            if floor is not None and self._beats(floor):
                self.proved = True
                return
            if not self._reach.markers and (
                floor is None or graph.crowded or number == _EASY_ROUNDS
            ):
                self._reach = self._reach._replace(markers=True)
                self.dive()
            else:
                self._widen(graph, floor)

    def dive(self) -> None:
        """Look narrowly for any good plan, if there is none yet. Only the clock limits this."""
        if not self.best:
            budget = Budget(self._budget.seconds_left(), inf)
            reach = _DIVE._replace(first=self._reach.first)
            graph = MoveGraph(self._candidates, self._costs, reach, budget.spend)
            for layers in (graph.best_route(), graph.within(graph.least + 1)[0]):
                if layers and not self.best:
                    self._improve(layers, budget)

    @property
    def _to_beat(self) -> float:
        return self.best.cost + _FLOAT_NOISE if self.best else self._limit

    def _beats(self, floor: float) -> bool:
        return self._to_beat <= floor + 2 * _FLOAT_NOISE

    def _explore(self, graph: MoveGraph) -> float | None:
        """The least that any plan not yet examined can cost; None if the search stalled."""
        if graph.least == inf:
            return graph.floor
        if self._reach.markers:
            if not self._beats(graph.least):
                self._improve(graph.best_route(), self._budget)
            if self._beats(graph.least):
                return min(graph.least, graph.floor)
        elif graph.crowded:
            return None
        layers, floor = graph.within(min(graph.least + self._slack, self._to_beat))
        return floor if not layers or self._improve(layers, self._budget) else None

    def _widen(self, graph: MoveGraph, floor: float | None) -> None:
        reach = self._reach._replace(ceiling=min(self._reach.ceiling, self._to_beat))
        if graph.crowded and (self.best or graph.least < inf):
            self._reach = reach._replace(width=3 * reach.width)
        elif floor is None:
            return  # The same search is tried again, with more work allowed.
        elif floor < graph.floor:
            self._slack = max(2 * self._slack + _FIRST_STEP, floor - graph.least)
        else:
            self._reach = reach._replace(width=reach.width * (1 + graph.crowded))
            self._raise_ceiling(floor)

    def _raise_ceiling(self, floor: float) -> None:
        ceiling = max(self._reach.ceiling, floor) + self._step
        self._reach = self._reach._replace(ceiling=min(ceiling, self._to_beat))
        self._step *= 2

    def _improve(self, layers: list[Layer], budget: Budget) -> bool:
        """Keep these layers' best plan if it is the best so far. Whether the search was whole."""
        model = Model(self._candidates, self._costs, layers)
        if self.best:
            model.cp.add(model.cost < self.best.units)
        solver, found, whole = run_solver(model.cp, budget, _QUICK_WORK * (1 + self._stalls) ** 2)
        self._stalls += not whole
        if found:
            units = solver.value(model.cost)
            self.best = Found(self._costs.from_units(units), units, model, solver)
        return whole


def settle_ties(found: Found, candidates: Candidates, budget: Budget) -> CpSolver:
    """The same cost for the least spending, or for a priced plan with the most in hand.

    A quest keeps its route, which makes this quick.
    """
    _, units, model, solver = found
    model.cp.add(model.cost == units)
    for index, value in enumerate(solver.response_proto.solution):
        model.cp.add_hint(model.cp.get_int_var_from_proto_index(index), value)
    if not candidates.goal.journey:
        for turn in model.turns:
            model.cp.add_bool_and(t if solver.value(t) else ~t for t in turn.arcs.values())
    model.cp.minimize(model.shortfall() if candidates.priced else model.thrift())
    with suppress(OutOfTime):
        thrifty, solved, _ = run_solver(model.cp, Budget(budget.seconds_left(), _THRIFT_WORK))
        solver = thrifty if solved else solver
    return solver
