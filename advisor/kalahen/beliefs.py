"""What each chest is likely to hold, from the deck and the cards seen.

The cards that the player cannot place are shuffled among the unseen slots of their own back, and
each card that a rival took face down is taken to be any of that chest's cards, at random.
"""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from math import comb

from advisor.kalahen.cards import Card
from advisor.kalahen.deck import BACK_OF, BACKS, Deck
from advisor.kalahen.places import CHESTS, Place
from advisor.kalahen.position import Position


class Beliefs:
    """`series` names every series in play: the player's own first, then the deck's others."""

    def __init__(self, position: Position) -> None:
        self._listed = {place: Counter(position.chest(place).cards) for place in CHESTS}
        self._taken = {place: position.chest(place).taken for place in CHESTS}
        placed = [*position.owned, *position.gone]
        for rival in position.rivals:
            placed += rival.cards + rival.stored_cards
        listed = [card for cards in self._listed.values() for card in cards]
        named = tuple(dict.fromkeys(card.series for card in placed + listed if card.series))
        self.series, piles = _renamed(position.deck, named)
        self._unplaced = {back: pile.copy() for back, pile in piles.items()}
        for place, cards in self._listed.items():
            self._unplaced[BACK_OF[place]].subtract(cards)
        for card in placed:
            self._account_for(card)
        self._pool = {
            back: sum(count for count in cards.values() if count > 0)
            for back, cards in self._unplaced.items()
        }
        self._sizes = {place: self._size(position, place) for place in CHESTS}

    def chance(self, card: Card, chest: Place) -> Fraction:
        """The chance that the chest now holds at least one such card."""
        return _chance(*self._counts(card, chest))

    def rough_chance(self, card: Card, chest: Place) -> float:
        """The same as a float, for callers that ask very often."""
        return _rough_chance(*self._counts(card, chest))

    def _counts(self, card: Card, chest: Place) -> tuple[int, ...]:
        back = BACK_OF[chest]
        copies, listed = self._unplaced[back].get(card, 0), self._listed[chest].get(card, 0)
        return listed, max(0, copies), self._pool[back], *self._sizes[chest], self._taken[chest]

    def _size(self, position: Position, place: Place) -> tuple[int, int]:
        listed = self._listed[place].total()
        unseen = 0 if position.chest(place).seen else position.deck.dealt(place) - listed
        return listed, max(0, min(unseen, self._pool[BACK_OF[place]]))

    def _account_for(self, card: Card) -> None:
        for unplaced in self._unplaced.values():
            if unplaced[card] > 0:
                unplaced[card] -= 1
                return
        # Every copy is listed in a chest, so this one is among the cards taken from there.
        robbed = [place for place in CHESTS if self._listed[place][card] and self._taken[place]]
        if robbed:
            place = max(robbed, key=self._taken.__getitem__)
            self._listed[place][card] -= 1
            self._taken[place] -= 1


@lru_cache(maxsize=64)
def _renamed(
    deck: Deck, named: tuple[str, ...]
) -> tuple[tuple[str, ...], dict[str, Counter[Card]]]:
    """The deck's piles, with each series name that the player made up put on an unused series."""
    printed = sorted({card.series for card in deck.cards if card.series})
    unused = [series for series in printed if series not in named]
    alias = dict(zip(unused, (name for name in named if name not in printed), strict=False))
    piles = {
        back: Counter(
            card._replace(series=alias[card.series]) if card.series in alias else card
            for card in deck.pile(back)
        )
        for back in BACKS
    }
    return (*named, *unused[len(alias) :]), piles


@cache
def _chance(known: int, copies: int, pool: int, listed: int, unseen: int, taken: int) -> Fraction:
    """Of `listed` cards `known` are the one wanted, and `unseen` more come from a pool."""
    size = listed + unseen
    taken = min(taken, size)
    all_gone = sum(
        comb(copies, dealt)
        * comb(pool - copies, unseen - dealt)
        * comb(size - there, taken - there)
        for dealt in range(min(copies, unseen) + 1)
        if (there := known + dealt) <= taken
    )
    return 1 - Fraction(all_gone, comb(pool, unseen) * comb(size, taken))


@cache
def _rough_chance(*counts: int) -> float:
    return float(_chance(*counts))
