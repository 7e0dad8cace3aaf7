"""The same moves and searches, when a failure costs the turns to recover and not the plan."""

from fractions import Fraction
from functools import cache

from advisor.kalahen import rules
from advisor.kalahen.itinerary import setback_costs
from advisor.kalahen.itinerary.candidates import (
    DRAGON_RINGS,
    Candidates,
    FinalStock,
    PlanStage,
    Try,
)
from advisor.kalahen.itinerary.goal import PlanGoal
from advisor.kalahen.itinerary.plan import USUAL_DICE
from advisor.kalahen.odds.searches import Arms, best_kits, search_odds
from advisor.kalahen.position import Position
from advisor.kalahen.rules.places import FOREST, Place
from advisor.kalahen.rules.rings import Rings

_SAVED_DICE = 2


class PricedCandidates(Candidates):
    """Every `risk` here is in turns. It hoards less than a fixed plan, which keeps it quick."""

    priced = True

    def __init__(self, position: Position, goal: PlanGoal) -> None:
        super().__init__(position, goal, USUAL_DICE)
        self.most_stored = min(position.stored_rings.size, DRAGON_RINGS)
        self.most_gold = max(position.gold, rules.START_GOLD) + _SAVED_DICE * self.dice.gold
        risk, frailty = setback_costs.crossing_price(self.dice.forest)
        self.crossing = self.crossing._replace(risk=risk, frailty=frailty)
        self._endings: dict[int, tuple[FinalStock, ...]] = {}

    def endings(self, stage: PlanStage) -> tuple[FinalStock, ...]:
        bonus = self.arms(stage).bonus
        if bonus not in self._endings:
            stocks = setback_costs.dragon_prices(bonus, self.position.rules.bonus_order)
            self._endings[bonus] = tuple(FinalStock(*stock) for stock in stocks)
        return self._endings[bonus]

    def _risk(self, wins: Fraction) -> float:
        return setback_costs.monster_price(wins)

    def _try(
        self, find: int, place: Place, arms: Arms, chance: float, kits: tuple[Rings, ...]
    ) -> Try:
        size, miss = kits[0].size, setback_costs.miss_price(self.finds[find].presence_at(place))
        if place == FOREST:
            price, spent = setback_costs.forest_search_price(self.dice.forest), 0
        else:
            price = setback_costs.search_price(place, chance)
            spent = rings_spent(place, size, arms, self.position.rules.bonus_order)
        return Try(find, size, kits, price.turns + miss, spent, price.frailty)


@cache
def rings_spent(place: Place, size: int, arms: Arms, order: rules.BonusOrder) -> int:
    """What the best kit of a size usually pays to open the chest."""
    odds = search_odds(place, best_kits(place, size, arms, order)[0], arms, order)
    return min(size, round(odds.rings_spent / odds.passes))
