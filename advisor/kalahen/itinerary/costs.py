"""What a request minimises, as a number for the bounds and as an integer for CP-SAT."""

from collections.abc import Callable
from functools import cached_property
from math import inf

from advisor.kalahen.itinerary.bounds import Bound, Means, starting_means
from advisor.kalahen.itinerary.candidates import Candidates
from advisor.kalahen.itinerary.easier_game import EasierGame, Node
from advisor.kalahen.itinerary.plan import DEFAULT_RISK_PRICE, MAX_TURNS, PlanRequest

UNITS = 10**10
"""CP-SAT counts in these parts of a turn. Each risk is rounded to the nearest."""
_SLIGHT = 40 / UNITS
"""Enough to prefer the shorter of two equally likely plans, and to outweigh their rounding."""
_TIE_BREAK_PRICE = 1e-3
_TRIAL_PRICES = (3, 8, 20, 50, 120)


class Costs:
    """A plan costs `per_turn` x turns + `per_risk` x risk: -ln(chance), or else priced turns."""

    def __init__(
        self, candidates: Candidates, request: PlanRequest, check_time: Callable[[], None]
    ) -> None:
        self.most_turns = request.turns or MAX_TURNS
        self._deadline = request.turns is not None and not request.to
        if self._deadline:
            self.per_turn, self.per_risk = _SLIGHT, float(DEFAULT_RISK_PRICE)
        else:
            price = 1 if candidates.priced else 0 if request.to else request.risk_price
            self.per_turn, self.per_risk = 1.0, max(price, _TIE_BREAK_PRICE)
        self._journey = candidates.goal.journey
        self._candidates, self._check_time = candidates, check_time
        self._bound = self._at_price(0 if self._deadline else self.per_risk)
        self.game = EasierGame(candidates, self._bound.to_go)

    def _at_price(self, price: float) -> Bound:
        return Bound(self._candidates, price, self._check_time)

    @cached_property
    def _risk_bounds(self) -> list[Bound]:
        """Under a deadline: bounds at the prices that come closest to making it just bind."""
        bounds: list[Bound] = []
        best, start = -inf, (*self._candidates.start_spot, starting_means(self._candidates))
        for price in _TRIAL_PRICES:
            bounds = [*bounds[-2:], self._at_price(price)]
            risk = (bounds[-1].to_go(*start) - self.most_turns) / price
            if risk <= best:
                break
            best = risk
        return bounds

    def of(self, turns: int, risk: float) -> float:
        return self.per_turn * turns + self.per_risk * risk

    def units(self, turns: int, risk: float) -> int:
        return round(self.per_turn * UNITS) * turns + round(self.per_risk * risk * UNITS)

    def from_units(self, units: int) -> float:
        """A found plan's cost. A journey must also be compared with all others of its length."""
        return units // UNITS + 0.9 if self._journey else units / UNITS

    def at_start(self) -> float:
        """No plan at all can cost less."""
        spot, means = self._candidates.start_spot, starting_means(self._candidates)
        return self.least(0, 0, Node(*spot), means, self._bound.to_go(*spot, means))

    def least(self, turns: int, risk: float, node: Node, means: Means, to_go: float) -> float:
        """No plan that has come this far can cost less. `to_go` is the bound from there."""
        if not self._deadline:
            return turns + self.per_risk * risk + to_go
        left = self.most_turns - turns
        if to_go > left:
            return inf
        # At any price, turns + price x risk is at least the bound, and turns are at most `left`.
        ahead = max((b.to_go(*node[:3], means) - left) / b.price for b in self._risk_bounds)
        return self.of(turns, risk + max(ahead, 0))
