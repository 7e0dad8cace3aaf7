"""The chests in which a card may be, each worked out once."""

from functools import lru_cache

from advisor.kalahen.odds.chests import ChestOdds
from advisor.kalahen.position import Position
from advisor.kalahen.rules.cards import Card
from advisor.kalahen.rules.deck import BACK_OF, BACKS, Deck
from advisor.kalahen.rules.places import CHESTS, Place

Chances = list[tuple[Place, float]]
Sort = tuple[str, int]
"""A card's kind and value, without its series."""


class CardChances:
    """What the chests may hold, by card. `series` names every series in play."""

    def __init__(self, position: Position) -> None:
        beliefs = ChestOdds(position)
        self.series, self._chance = beliefs.series, beliefs.rough_chance
        seen = frozenset([place for place, chest in position.chests.items() if chest.seen])
        self._unseen = _dealt_to(position.deck, seen)
        self._twins = _twins(position.deck)
        self._met = {*position.owned, *position.gone}
        for chest in position.chests.values():
            self._met.update(chest.cards)
        for rival in position.rivals:
            self._met.update(rival.cards, rival.stored_cards)
        self._chances: dict[tuple[Card, tuple[Place, ...]], Chances] = {}
        self._unseen_cards: dict[Card, Chances] = {}

    def chances(self, card: Card, listed_in: tuple[Place, ...]) -> Chances:
        """The chests that list the card, then those never seen, where it may still be."""
        if listed_in or card in self._met:
            if (chances := self._chances.get((card, listed_in))) is None:
                chances = self._chances[card, listed_in] = self._work_out(card, listed_in)
        elif (chances := self._unseen_cards.get(twin := self._twins.get(card, card))) is None:
            chances = self._unseen_cards[twin] = self._work_out(card, ())
        return chances

    def _work_out(self, card: Card, listed_in: tuple[Place, ...]) -> Chances:
        chests = dict.fromkeys(listed_in + self._unseen.get(card[:2], ()))
        return [(chest, chance) for chest in chests if (chance := self._chance(card, chest))]


@lru_cache(maxsize=8)
def _twins(deck: Deck) -> dict[Card, Card]:
    """The first card that is dealt just like each one: until seen, the two are as likely."""
    first: dict[object, Card] = {}
    return {
        card: first.setdefault((card[:2], *(deck.pile(b).count(card) for b in BACKS)), card)
        for card in deck.cards
    }


@lru_cache(maxsize=512)
def _dealt_to(deck: Deck, but: frozenset[Place]) -> dict[Sort, tuple[Place, ...]]:
    chests: dict[Sort, tuple[Place, ...]] = {}
    for chest in CHESTS:
        if chest not in but:
            for sort in dict.fromkeys(card[:2] for card in deck.pile(BACK_OF[chest])):
                chests[sort] = (*chests.get(sort, ()), chest)
    return chests
