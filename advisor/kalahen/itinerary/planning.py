"""Finding a plan: widen the network until CP-SAT's best path beats everything left out of it."""

from contextlib import suppress
from functools import lru_cache
from math import inf
from typing import NamedTuple

from ortools.sat.python.cp_model import CpSolver

from advisor.kalahen.itinerary.bounds import starting_means
from advisor.kalahen.itinerary.candidates import Options
from advisor.kalahen.itinerary.checker import check
from advisor.kalahen.itinerary.costs import Costs
from advisor.kalahen.itinerary.cp_sat import Budget, OutOfTime, solve
from advisor.kalahen.itinerary.goal import goal_for
from advisor.kalahen.itinerary.instructions import steps_of
from advisor.kalahen.itinerary.model import Model
from advisor.kalahen.itinerary.move_graph import Layer, Network, Reach
from advisor.kalahen.itinerary.obstacles import plain_obstacle
from advisor.kalahen.itinerary.plan import FirstMove, Plan, Request, Step
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.places import place_text
from advisor.reading.errors import BadInput, NoSolution
from advisor.wording.figures import counted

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
    request: Request | None = None,
    *,
    seconds: float | None = None,
    work: float = DEFAULT_WORK,
) -> Plan:
    """The best plan, checked. Without `seconds`, one input always gives one plan.

    Raises `NoSolution` with the reason when there is none, or `NoneFound` when the budget ran out.
    """
    request = request or Request()
    require_between_turns(position)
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


def require_between_turns(position: Position) -> None:
    if position.pending.decision not in (Decision.MOVE, Decision.END):
        raise BadInput(
            "a plan starts between turns; settle the [pending] decision first (see advisor advise)"
        )


def _best_steps(
    options: Options, request: Request, budget: Budget
) -> tuple[tuple[Step, ...], bool]:
    if reason := plain_obstacle(options):
        raise NoSolution(reason)
    found, proved = cheapest(options, request, Costs(options, request, budget.check), budget)
    return steps_of(found.model, settle_ties(found, options, budget), options), proved


def cheapest(
    options: Options, request: Request, costs: Costs, budget: Budget
) -> tuple[Found, bool]:
    """The best plan found, and whether it is proved the best."""
    search = _Search(options, costs, budget)
    with suppress(OutOfTime):
        search.run()
    if not search.proved:
        with suppress(OutOfTime):
            search.dive()
    if search.best:
        return search.best, search.proved
    if search.proved:
        raise NoSolution(_out_of_reach(options, request))
    raise NoneFound("no plan found in time, though one may exist; raise --time-limit")


def cheapest_from(
    first: FirstMove, limit: float, options: Options, costs: Costs, budget: Budget
) -> tuple[Found | None, bool]:
    """The same among the plans that begin so, if one costs less than a limit."""
    search = _Search(options, costs, budget, first, limit)
    with suppress(OutOfTime):
        search.run()
    return search.best, search.proved


class _Search:
    """Each round builds a network, has CP-SAT search its cheapest part, and widens a limit."""

    def __init__(
        self,
        options: Options,
        costs: Costs,
        budget: Budget,
        first: FirstMove | None = None,
        limit: float = inf,
    ) -> None:
        self._options, self._costs, self._budget, self._limit = options, costs, budget, limit
        self.best: Found | None = None
        self.proved = False
        self._reach = Reach(0, _FIRST_WIDTH, first=first)
        self._step = _FIRST_STEP
        self._slack = _FIRST_STEP * costs.per_turn
        self._stalls = 0

    def run(self) -> None:
        options, costs = self._options, self._costs
        self._raise_ceiling(costs.least(0, 0, *options.start_spot, starting_means(options)))
        if self._reach.ceiling == inf:
            self.proved = True
            return
        # Often only the slack changes, and the last network will do again.
        network_for = lru_cache(1)(lambda reach: Network(options, costs, reach, self._budget.spend))
        for number in range(_MOST_ROUNDS):
            network = network_for(self._reach)
            floor = self._explore(network)
            if floor is not None and self._beats(floor):
                self.proved = True
                return
            if not self._reach.markers and (
                floor is None or network.crowded or number == _EASY_ROUNDS
            ):
                self._reach = self._reach._replace(markers=True)
                self.dive()
            else:
                self._widen(network, floor)

    def dive(self) -> None:
        """Look narrowly for any good plan, if there is none yet. Only the clock limits this."""
        if not self.best:
            budget = Budget(self._budget.seconds_left(), inf)
            reach = _DIVE._replace(first=self._reach.first)
            network = Network(self._options, self._costs, reach, budget.spend)
            for layers in (network.best_route(), network.within(network.least + 1)[0]):
                if layers and not self.best:
                    self._improve(layers, budget)

    @property
    def _to_beat(self) -> float:
        return self.best.cost + _FLOAT_NOISE if self.best else self._limit

    def _beats(self, floor: float) -> bool:
        return self._to_beat <= floor + 2 * _FLOAT_NOISE

    def _explore(self, network: Network) -> float | None:
        """The least that any plan not yet examined can cost; None if the search stalled."""
        if network.least == inf:
            return network.floor
        if self._reach.markers:
            if not self._beats(network.least):
                self._improve(network.best_route(), self._budget)
            if self._beats(network.least):
                return min(network.least, network.floor)
        elif network.crowded:
            return None
        layers, floor = network.within(min(network.least + self._slack, self._to_beat))
        return floor if not layers or self._improve(layers, self._budget) else None

    def _widen(self, network: Network, floor: float | None) -> None:
        reach = self._reach._replace(ceiling=min(self._reach.ceiling, self._to_beat))
        if network.crowded and (self.best or network.least < inf):
            self._reach = reach._replace(width=3 * reach.width)
        elif floor is None:
            return  # The same search is tried again, with more work allowed.
        elif floor < network.floor:
            self._slack = max(2 * self._slack + _FIRST_STEP, floor - network.least)
        else:
            self._reach = reach._replace(width=reach.width * (1 + network.crowded))
            self._raise_ceiling(floor)

    def _raise_ceiling(self, floor: float) -> None:
        ceiling = max(self._reach.ceiling, floor) + self._step
        self._reach = self._reach._replace(ceiling=min(ceiling, self._to_beat))
        self._step *= 2

    def _improve(self, layers: list[Layer], budget: Budget) -> bool:
        """Keep these layers' best plan if it is the best so far. Whether the search was whole."""
        model = Model(self._options, self._costs, layers)
        if self.best:
            model.cp.add(model.cost < self.best.units)
        solver, found, whole = solve(model.cp, budget, _QUICK_WORK * (1 + self._stalls) ** 2)
        self._stalls += not whole
        if found:
            units = solver.value(model.cost)
            self.best = Found(self._costs.from_units(units), units, model, solver)
        return whole


def settle_ties(found: Found, options: Options, budget: Budget) -> CpSolver:
    """The same cost for the least spending, or for a priced plan with the most in hand.

    A quest keeps its route, which makes this quick.
    """
    _, units, model, solver = found
    model.cp.add(model.cost == units)
    for index, value in enumerate(solver.response_proto.solution):
        model.cp.add_hint(model.cp.get_int_var_from_proto_index(index), value)
    if not options.goal.journey:
        for turn in model.turns:
            model.cp.add_bool_and(t if solver.value(t) else ~t for t in turn.arcs.values())
    model.cp.minimize(model.shortfall() if options.priced else model.thrift())
    with suppress(OutOfTime):
        thrifty, solved, _ = solve(model.cp, Budget(budget.seconds_left(), _THRIFT_WORK))
        solver = thrifty if solved else solver
    return solver


def _out_of_reach(options: Options, request: Request) -> str:
    goal = options.goal
    aim = place_text(goal.end) if goal.journey else "the dragon" if goal.dragon else "those chests"
    if request.turns:
        return f"no plan reaches {aim} within {counted(request.turns, 'turn')}; allow more"
    return f"no plan reaches {aim} alive: life, rings or open roads are lacking"
