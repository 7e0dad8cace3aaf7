"""The cards that the player is after, and where a move is heading."""

from functools import cached_property
from math import inf

from advisor.kalahen.advice.card_places import card_places
from advisor.kalahen.advice.formula_turns import LONGEST, formula_turns, search_turns
from advisor.kalahen.advice.knowledge import HALF_TURNS, NUMBER_OF, PARCHMENTS
from advisor.kalahen.advice.position_encoding import knowledge_of
from advisor.kalahen.odds.chests import ChestOdds
from advisor.kalahen.position import Position, Rival, Trap
from advisor.kalahen.rules import STARS
from advisor.kalahen.rules.board import may_enter
from advisor.kalahen.rules.cards import (
    KEY,
    ONE_EACH,
    SHIELD,
    Card,
    has_formula,
    may_take,
    parchment,
)
from advisor.kalahen.rules.places import CHESTS, FOREST, NUMBERED, TOWER, Place


def has_last_parchment(position: Position, rival: Rival) -> bool:
    """Whether a rival is known to carry the one card that the player's formula lacks."""
    owned = position.owned
    return not has_formula(owned) and any(has_formula((*owned, card)) for card in rival.cards)


class WantedCards:
    def __init__(self, position: Position) -> None:
        self._position, self._odds = position, ChestOdds(position)
        self._knowledge, catalogue = knowledge_of(position)
        self._formulas = formula_turns(self._knowledge, card_places(self._knowledge).in_chest)
        self._missing = [
            [card for card in catalogue.cards[at : at + PARCHMENTS] if card not in position.owned]
            for at in self._formulas.firsts
            if at >= 0
        ]

    def chance(self, card: Card, chest: Place) -> float:
        return self._odds.rough_chance(card, chest)

    def at(self, chest: Place) -> list[Card]:
        """What may be worth taking there: a parchment of the best series first, and then gear."""
        turns, owned = self._formulas.from_chest[:, CHESTS.index(chest)], self._position.owned
        sought = [
            quest
            for quest, missing in enumerate(self._missing)
            if turns[quest] < LONGEST
            and self._in_hand(quest)
            and any(self.chance(card, chest) for card in missing)
        ]
        parchments = self._missing[min(sought, key=turns.__getitem__)] if sought else []
        gear = [card for card in ONE_EACH if card not in owned and not self._is_idle(card)]
        return [
            card
            for cards in (parchments, gear)
            for card in sorted(cards, key=lambda card: -self.chance(card, chest))
            if self.chance(card, chest)
        ]

    def next_chest(self, start: Place) -> Place | None:
        """Where the quest goes on from a place; None when there is nothing left to fetch."""
        cards, ways = self._position.cards, self._knowledge.board[HALF_TURNS, NUMBER_OF[start]]
        turns = {
            chest: ways[NUMBER_OF[chest]] / 2 + search_turns(number) + after
            for number, chest in enumerate(CHESTS)
            if (after := self._formulas.from_chest[:, number].min()) < LONGEST
            and (chest in NUMBERED or (KEY in cards and (chest == TOWER or SHIELD in cards)))
        }
        return None if self._done else min(turns, key=turns.__getitem__, default=None)

    def steps(self, start: Place, goal: Place) -> float:
        """The fewest moves on foot, by the ways that are open to this warrior."""
        reached, moves = {start}, 0
        while goal not in reached:
            further = {to for place in reached for to in self._ways(place)}
            if further <= reached:
                return inf
            reached, moves = reached | further, moves + 1
        return moves

    def _ways(self, start: Place) -> list[Place]:
        position = self._position
        ways = [
            to
            for to, road in position.board.exits.get(start, {}).items()
            if may_enter(to, position.castle, KEY in position.cards)
            and Trap(road.ends, blocks_bridge=True) not in position.traps
        ]
        if start == TOWER and SHIELD in position.cards:
            # Whoever enters the Forest is home in the same turn.
            ways += [FOREST, position.castle]
        return ways

    @property
    def winnable(self) -> bool:
        """Whether the chests may still hold a formula's missing parchments, and a key if needed."""
        owned = self._position.owned
        has_key = KEY in owned or any(self.chance(KEY, chest) for chest in NUMBERED)
        chests = CHESTS if has_key else [c for c in CHESTS if c not in (TOWER, FOREST)]
        return any(
            all(
                card in owned
                or (
                    (self._position.rules.discard or may_take(card, owned))
                    and any(self.chance(card, chest) for chest in chests)
                )
                for card in (parchment(series, stars) for stars in STARS)
            )
            for series in self._odds.series
        )

    @cached_property
    def _done(self) -> bool:
        return has_formula(self._position.owned)

    def _in_hand(self, quest: int) -> bool:
        """Whether a series is nearly as promising as the best, and so really sought."""
        turns = self._formulas.from_place[:, NUMBER_OF[self._position.at]]
        return not self._done and bool(turns[quest] <= turns.min() + 1)

    def _is_idle(self, card: Card) -> bool:
        return card == KEY and self._done
