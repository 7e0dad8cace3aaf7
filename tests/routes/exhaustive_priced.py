"""The exhaustive search again, where a setback costs its price and unspent rings carry on."""

import heapq
from itertools import count

from advisor.kalahen.itinerary import setback_costs
from advisor.kalahen.itinerary.plan import USUAL_DICE
from advisor.kalahen.itinerary.priced_candidates import rings_spent
from advisor.kalahen.odds.searches import search_odds
from advisor.kalahen.rules.cards import has_formula, may_take
from advisor.kalahen.rules.rings import handfuls, kits
from tests.routes.exhaustive import Exhaustive, drinking, parts, searches_left, wealth


def owed(price, state):
    vigour = 2 * state.life + 4 - len(state.dangerous)
    return price.turns + setback_costs.frailty_at(price.frailty, vigour)


class PricedExhaustive(Exhaustive):
    def __init__(self, position):
        super().__init__(position, USUAL_DICE)
        self.most_stored = position.stored_rings.size

    def cheapest(self, limit):
        """The least turns and prices of any play that costs no more than the limit."""
        order = count()
        waiting = [(0, 0, next(order), self.start(wild=False))]
        while waiting:
            cost, _, _, state = heapq.heappop(waiting)
            if state is None:
                return cost
            if self.started.add(state, 0):
                for after, price in set(self.turn(state)):
                    total = cost + 1 + price
                    if total + searches_left(after) <= limit:
                        heapq.heappush(waiting, (total, -wealth(after), next(order), after))
        return None

    def turn(self, state):
        if state.at == self.home:
            yield from ((None, price) for s in drinking(state) for price in self.dragon(s))
        for arrived, crossing in self.arrivals(state):
            for searched, price in self.searches(arrived):
                after = self.settled(searched)
                if after.at == self.home and state.at != self.home:
                    yield from ((None, crossing + price + end) for end in self.dragon(after))
                    if has_formula(after.cards) and after.life >= 5:
                        after = after._replace(life=after.life - 1)
                yield after, crossing + price

    def arrivals(self, start):
        """The Forest's price falls on the life before any potion, so its crossings go apart."""
        yield from ((state, 0) for state in self.moves(start, 0) if state.at != "forest")
        for state in drinking(start) if start.at == "tower" else ():
            for there in self.ways_out(state):
                if there.at == "forest" and there.life > 0:
                    price = owed(setback_costs.crossing_price(self.dice.forest), there)
                    yield from ((revived, price) for revived in drinking(there))

    def dragon(self, state):
        if has_formula(state.cards):
            bonus, order = self.arms(state).bonus, self.position.rules.bonus_order
            for rings, life, price in setback_costs.dragon_prices(bonus, order):
                if sum(state.hand + state.store) >= rings and state.life >= life:
                    yield price

    def searches(self, state):
        yield state, 0
        for card in self.position.chest(state.at).cards:
            if state.life >= 5 and card not in state.cards and may_take(card, state.cards):
                richer = state._replace(cards=tuple(sorted((*state.cards, card))))
                if state.at == "forest":
                    yield richer, owed(setback_costs.forest_search_price(self.dice.forest), state)
                else:
                    yield from self.tries(state, richer)

    def tries(self, state, richer):
        """A wild ring takes a colour when it joins a kit, and keeps it if it is not spent."""
        arms, order = self.arms(state), self.position.rules.bonus_order
        for part, rest in parts(state.hand):
            for wild in kits(part[4]) if sum(part) <= 4 else ():
                kit = wild.plus(part)
                if passes := float(search_odds(state.at, kit, arms, order).passes):
                    price = owed(setback_costs.search_price(state.at, passes), state)
                    spent = rings_spent(state.at, kit.size, arms, order)
                    for kept in handfuls(kit, kit.size - spent):
                        yield richer._replace(hand=(*kept.plus(rest), rest[4])), price
