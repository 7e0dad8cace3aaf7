"""What each chest is likely to hold, from the deck and the cards seen.

The cards that the player cannot place are shuffled among the unseen slots of their own back, and
each card that a rival took face down is taken to be any of that chest's cards, at random.
"""

from fractions import Fraction
from functools import cache, lru_cache
from math import comb

from advisor.kalahen.position import Position
from advisor.kalahen.rules.cards import Card, series_of
from advisor.kalahen.rules.deck import BACK_OF, BACKS, Deck
from advisor.kalahen.rules.places import CHESTS, Place

Piles = dict[str, dict[Card, int]]


class ChestOdds:
    """`series` names every series in play: the player's own first, then the deck's others."""

    def __init__(self, position: Position) -> None:
        chests = {place: position.chest(place) for place in CHESTS}
        self._listed = {place: _tally(chest.cards) for place, chest in chests.items()}
        self._taken = {place: chest.taken for place, chest in chests.items()}
        placed = [*position.owned, *position.gone]
        for rival in position.rivals:
            placed += rival.cards + rival.stored_cards
        listed = [card for cards in self._listed.values() for card in cards]
        named = tuple(dict.fromkeys(card.series for card in placed + listed if card.series))
        self.series, piles = named_piles(position.deck, named)
        self._unplaced = {back: dict(pile) for back, pile in piles.items()}
        for place, chest in chests.items():
            unplaced = self._unplaced[BACK_OF[place]]
            for card in chest.cards:
                unplaced[card] = unplaced.get(card, 0) - 1
        for card in placed:
            self._account_for(card)
        pools = {
            back: sum([count for count in cards.values() if count > 0])
            for back, cards in self._unplaced.items()
        }
        self._sizes: dict[Place, tuple[int, int, int, int]] = {}
        for place, chest in chests.items():
            pool, size = pools[BACK_OF[place]], sum(self._listed[place].values())
            unseen = 0 if chest.seen else max(0, min(position.deck.dealt(place) - size, pool))
            self._sizes[place] = pool, size, unseen, self._taken[place]

    def chance(self, card: Card, chest: Place) -> Fraction:
        """The chance that the chest now holds at least one such card."""
        copies = self._unplaced[BACK_OF[chest]].get(card, 0)
        return _chance(self._listed[chest].get(card, 0), max(0, copies), *self._sizes[chest])

    def rough_chance(self, card: Card, chest: Place) -> float:
        """The same as a float, for callers that ask very often."""
        copies = self._unplaced[BACK_OF[chest]].get(card, 0)
        return _rough_chance(self._listed[chest].get(card, 0), copies, self._sizes[chest])

    def _account_for(self, card: Card) -> None:
        for unplaced in self._unplaced.values():
            if unplaced.get(card, 0) > 0:
                unplaced[card] -= 1
                return
        # Every copy is listed in a chest, so this one is among the cards taken from there.
        robbed = [p for p in CHESTS if self._listed[p].get(card) and self._taken[p]]
        if robbed:
            place = max(robbed, key=self._taken.__getitem__)
            self._listed[place][card] -= 1
            self._taken[place] -= 1


def _tally(cards: tuple[Card, ...]) -> dict[Card, int]:
    """A `Counter` is slow to make, and a game between bots needs hundreds."""
    counts: dict[Card, int] = {}
    for card in cards:
        counts[card] = counts.get(card, 0) + 1
    return counts


def named_piles(deck: Deck, named: tuple[str, ...]) -> tuple[tuple[str, ...], Piles]:
    """The deck's piles, with each series name that the player made up put on an unused series."""
    printed, piles = _piles(deck, ())
    unused = [series for series in printed if series not in named]
    alias = tuple(zip(unused, (name for name in named if name not in printed), strict=False))
    return (*named, *unused[len(alias) :]), _piles(deck, alias)[1] if alias else piles


@lru_cache(maxsize=64)
def _piles(deck: Deck, alias: tuple[tuple[str, str], ...]) -> tuple[list[str], Piles]:
    names = dict(alias)
    return sorted(series_of(deck.cards)), {
        back: _tally(
            tuple(c._replace(series=names.get(c.series, c.series)) for c in deck.pile(back))
        )
        for back in BACKS
    }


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
def _rough_chance(known: int, copies: int, sizes: tuple[int, int, int, int]) -> float:
    return float(_chance(known, max(0, copies), *sizes))
