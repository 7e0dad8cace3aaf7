"""Turn-by-turn search over all play, written from the rules with no regard for speed.

A ring bought or given is wild until it is used, since its colour can be chosen for that use.
"""

import heapq
from collections import defaultdict
from functools import cache
from itertools import count, product
from math import log
from typing import NamedTuple

import numpy as np

from advisor.kalahen.odds.dragon import dragon_odds
from advisor.kalahen.odds.searches import Arms, search_odds
from advisor.kalahen.rules.cards import KEY, SHIELD, SWORD, TELEPORT, has_formula, may_take
from advisor.kalahen.rules.places import CASTLES, CURSED, VILLAGES
from advisor.kalahen.rules.rings import Rings, kits

PRICES = (0, 5, 10, 10, 15, 15, 20, 25, 25, 30, 30, 35)
EMPTY = (0, 0, 0, 0, 0)


class State(NamedTuple):
    at: str
    life: int
    gold: int
    hand: tuple  # Red, yellow, green, blue and wild.
    store: tuple
    dangerous: frozenset
    cards: tuple
    rested: bool


@cache
def parts(rings):
    """Each part of some rings, with the rest."""
    return [
        (part, tuple(a - b for a, b in zip(rings, part, strict=True)))
        for part in product(*(range(n + 1) for n in rings))
    ]


def paying(state, price):
    return [state._replace(hand=rest) for part, rest in parts(state.hand) if sum(part) == price]


def with_wild(rings, more):
    return (*rings[:4], rings[4] + more)


def wealth(state):
    return state.life + state.gold + sum(state.hand + state.store) if state else 0


def searches_left(state):
    return 3 - sum(card.kind == "parchment" for card in state.cards) if state else 0


def less(cards, card):
    return cards[: cards.index(card)] + cards[cards.index(card) + 1 :]


def drinking(state):
    states = {state}
    for card in state.cards:
        if card.kind == "potion":
            states |= {
                s._replace(life=min(12, s.life + card.value), cards=less(s.cards, card))
                for s in states
            }
    return states


@cache
def pass_chance(place, part, arms, order):
    choices = (Rings(*part[:4]).plus(wild) for wild in kits(part[4]))
    return float(max(search_odds(place, kit, arms, order).passes for kit in choices))


class Seen:
    """The states met so far. One that is no better in any respect than another is not new."""

    def __init__(self):
        self.exactly, self.means = set(), defaultdict(lambda: np.empty((13, 0), np.int8))

    def add(self, state, turns):
        if (state, turns) in self.exactly:
            return False
        self.exactly.add((state, turns))
        key = (state.at, state.dangerous, state.cards, state.rested)
        means = np.array([-turns, state.life, state.gold, *state.hand, *state.store], np.int8)[
            :, None
        ]
        if (self.means[key] >= means).all(axis=0).any():
            return False
        self.means[key] = np.hstack([self.means[key], means])
        return True

    def new(self, states, turns):
        return [s for s in sorted(states, key=wealth, reverse=True) if self.add(s, turns)]


class Exhaustive:
    most_stored = 4

    def __init__(self, position, dice):
        self.position, self.dice, self.home = position, dice, position.castle
        # States come up cheapest first, so a state matched earlier need not be followed.
        self.started, self.moved, self.arrived = Seen(), Seen(), Seen()

    def start(self, wild):
        p = self.position
        hand, store = (
            (0, 0, 0, 0, rings.size) if wild else (*rings, 0) for rings in (p.rings, p.stored_rings)
        )
        return State(p.at, p.life, p.gold, hand, store, p.dangerous, p.owned, p.rested)

    def journey(self, to, most_turns):
        """The fewest turns and the most life then, or None."""
        layer = [self.start(wild=True)]
        for turns in range(1, most_turns + 1):
            arrivals = {end for state in layer for end in self.moves(state, turns)}
            there = [s for s in arrivals if s.at == to or (s.at, to) == ("forest", self.home)]
            if there:
                return turns, max(s.life for s in there)
            layer = self.started.new(map(self.settled, arrivals), turns)
        return None

    def quest(self, price, most_turns):
        """The least turns + price x risk, or with no price the least risk; None if impossible."""
        per_turn, per_risk = (0, 1) if price is None else (1, price)
        order = count()
        waiting = [(0, 0, next(order), 0, self.start(wild=False))]
        while waiting:
            cost, _, _, turns, state = heapq.heappop(waiting)
            if state is None:
                return cost
            if turns < most_turns and self.started.add(state, turns):
                for after, chance in set(self.turn(state, turns)):
                    if chance and turns + 1 + searches_left(after) <= most_turns:
                        total = cost + per_turn - per_risk * log(chance)
                        heapq.heappush(
                            waiting, (total, -wealth(after), next(order), turns + 1, after)
                        )
        return None

    def turn(self, state, turns):
        if state.at == self.home:
            yield from ((None, self.dragon(s)) for s in drinking(state))
        for arrived in self.moves(state, turns):
            for searched, chance in self.searches(arrived):
                after = self.settled(searched)
                if after.at == self.home and state.at != self.home:
                    yield None, chance * self.dragon(after)
                    if has_formula(after.cards) and after.life >= 5:
                        after = after._replace(life=after.life - 1)
                yield after, chance

    def arms(self, state):
        sword, shield = SWORD in state.cards, SHIELD in state.cards
        return Arms(sword, shield, sword + shield + self.position.experience)

    def dragon(self, state):
        if not has_formula(state.cards):
            return 0
        rings, order = sum(state.hand + state.store), self.position.rules.bonus_order
        return float(dragon_odds(rings, self.arms(state).bonus, state.life, order).win)

    def searches(self, state):
        yield state, 1
        for card in self.position.chest(state.at).cards:
            if state.life >= 5 and card not in state.cards and may_take(card, state.cards):
                richer = state._replace(cards=tuple(sorted((*state.cards, card))))
                if state.at not in CURSED:
                    yield richer, 1
                    continue
                arms, order = self.arms(state), self.position.rules.bonus_order
                for part, rest in parts(state.hand):
                    yield richer._replace(hand=rest), pass_chance(state.at, part, arms, order)

    def settled(self, state):
        """The Forest sends a warrior home, where hand and store are as one."""
        if state.at == "forest":
            state = state._replace(at=self.home, hand=with_wild(state.hand, 7))
        return self.pooled(state) if state.at == self.home else state

    def pooled(self, state):
        store = tuple(map(sum, zip(state.hand, state.store, strict=True)))
        return state._replace(hand=EMPTY, store=store)

    def moves(self, start, turns):
        moved = []
        if start.at == self.home:
            life = min(12, start.life + self.dice.healing * (not start.rested))
            yield start._replace(life=life, rested=not start.rested)
        for state in drinking(start):
            for packed in self.packings(state._replace(rested=False)):
                moved += [after for after in self.ways_out(packed) if after.life > 0]
        for state in self.moved.new(moved, turns):
            arrivals = [end for revived in drinking(state) for end in self.arrive(revived)]
            yield from self.arrived.new(arrivals, turns)

    def packings(self, state):
        if state.at != self.home:
            return [state]
        # The one short cut, which the planner's class shares: no hoarding at home.
        stock = self.pooled(state).store
        return [
            state._replace(hand=h, store=s)
            for h, s in parts(stock)
            if sum(h) <= 7 and sum(s) <= max(self.most_stored, sum(stock) - 7)
        ]

    def ways_out(self, state):
        position = self.position

        def is_open(place):
            return place == self.home or place not in CASTLES

        for to, road in position.board.exits[state.at].items():
            if is_open(to) and (to != "tower" or KEY in state.cards):
                if all(trap.road != road.ends for trap in position.traps):
                    life = state.life - (road.terrain in state.dangerous)
                    yield state._replace(
                        at=to, life=life, dangerous=state.dangerous ^ {road.terrain}
                    )
                if position.rules.levitation:
                    yield from paying(state._replace(at=to), 2)
        if state.at == "tower":
            if SHIELD in state.cards:
                yield state._replace(at="forest", life=state.life - self.dice.forest)
            return
        for to in position.board.places:
            if is_open(to) and to not in ("tower", state.at):
                yield from paying(state._replace(at=to), 3)
                if TELEPORT in state.cards:
                    yield state._replace(at=to, cards=less(state.cards, TELEPORT))

    def arrive(self, state):
        if state.at == self.home:
            yield self.pooled(state._replace(hand=with_wild(state.hand, 2)))
        elif state.at in VILLAGES:
            for rings, life in product(range(8 - sum(state.hand)), range(13 - state.life)):
                gold = state.gold + self.dice.gold - PRICES[rings] - PRICES[life]
                if gold >= 0:
                    hand = with_wild(state.hand, rings)
                    yield state._replace(gold=gold, life=state.life + life, hand=hand)
        else:
            yield state
