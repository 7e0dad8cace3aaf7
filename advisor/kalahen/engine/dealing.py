"""Dealing the hidden cards: all of them, or those that a position leaves unknown."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import NamedTuple, TypeVar

from advisor.kalahen.cards import PURSE, Card, may_take, series_of
from advisor.kalahen.deck import BACK_OF, BACKS, Deck
from advisor.kalahen.engine.state import Cards
from advisor.kalahen.places import CHESTS, Place
from advisor.kalahen.position import Position, Rival
from advisor.reading.errors import BadInput

T = TypeVar("T")
_TRIES = 12


class Deal(NamedTuple):
    """What each chest holds, and each rival's face-down cards by castle."""

    chests: Mapping[Place, Cards]
    hands: Mapping[Place, Cards]


def shuffled(things: Iterable[T], random: Random) -> list[T]:
    """A fair shuffle that, unlike `Random.shuffle`, is promised to repeat in every Python."""
    return sorted(things, key=lambda _: random.random())


def deal_deck(deck: Deck, random: Random) -> dict[Place, Cards]:
    """The chests of a new game."""
    piles = {back: shuffled(deck.pile(back), random) for back in BACKS}
    return {chest: _draw(piles[BACK_OF[chest]], deck.dealt(chest)) for chest in CHESTS}


def deal_unknown(position: Position, random: Random) -> Deal:
    """One way that the hidden cards could lie.

    A position written at a real table need not add up, least of all against a stand-in deck. What
    it states always stands, and the deal that leaves the fewest cards unexplained is taken.
    """
    piles = _renamed_piles(position, random)
    best: tuple[int, Deal] | None = None
    for _ in range(_TRIES):
        dealer = _Dealer(position, piles, random)
        deal = dealer.deal()
        if best is None or dealer.misfits < best[0]:
            best = dealer.misfits, deal
        if not dealer.misfits:
            break
    assert best
    return best[1]


def _draw(pile: list[Card], count: int) -> Cards:
    rest = max(0, len(pile) - max(0, count))
    drawn, pile[rest:] = pile[rest:], []
    return tuple(sorted(drawn))


def _out_of_chests(position: Position) -> list[Card]:
    theirs = (card for rival in position.rivals for card in rival.cards + rival.stored_cards)
    return [*position.owned, *position.gone, *theirs]


def _renamed_piles(position: Position, random: Random) -> dict[str, list[Card]]:
    """The deck, with a series that the position never mentions for each name that it made up."""
    listed = (card for chest in position.chests.values() for card in chest.cards)
    named, printed = series_of([*_out_of_chests(position), *listed]), series_of(position.deck.cards)
    if len(named) > len(printed):
        raise BadInput(
            f"the position names {len(named)} series but the deck has {len(printed)}; "
            f"check the spelling of {', '.join(sorted(named - printed)[:9])}"
        )
    names = dict(
        zip(shuffled(sorted(printed - named), random), sorted(named - printed), strict=False)
    )
    return {
        back: [
            card._replace(series=names[card.series]) if card.series in names else card
            for card in position.deck.pile(back)
        ]
        for back in BACKS
    }


class _Dealer:
    """One attempt to find a place for every card."""

    def __init__(self, position: Position, piles: Mapping[str, list[Card]], random: Random) -> None:
        self.position, self.random = position, random
        self.piles = {back: shuffled(pile, random) for back, pile in piles.items()}
        self.listed = {place: shuffled(position.chest(place).cards, random) for place in CHESTS}
        # How many cards each chest needs from the pile, and how many of its listed ones have left.
        self.unknown = dict.fromkeys(CHESTS, 0)
        self.missing = dict.fromkeys(CHESTS, 0)
        self.misfits = 0
        for place in CHESTS:
            self._count(place)

    def _count(self, place: Place) -> None:
        cards, seen, taken = self.position.chest(place)
        pile = self.piles[BACK_OF[place]]
        for card in cards:
            if card in pile:
                pile.remove(card)
        size = len(cards) if seen else max(len(cards), self.position.deck.dealt(place))
        left = shuffled(range(size), self.random)[taken:] if taken else range(size)
        self.unknown[place] = sum(slot >= len(cards) for slot in left)
        self.missing[place] = len(cards) - (len(left) - self.unknown[place])

    def deal(self) -> Deal:
        # Cards with the fewest possible origins go first.
        for card in sorted(_out_of_chests(self.position), key=lambda c: len(self._origins(c))):
            self.misfits += not self._trace(card)
        hands = {rival.castle: self._hand(rival) for rival in self.position.rivals}
        chests = {}
        for place in CHESTS:
            drawn = _draw(self.piles[BACK_OF[place]], self.unknown[place])
            self.misfits += self.unknown[place] - len(drawn)
            chests[place] = tuple(sorted((*self.listed[place][self.missing[place] :], *drawn)))
        return Deal(chests, hands)

    def _spare(self, back: str) -> int:
        return len(self.piles[back]) - sum(self.unknown[place] for place in BACKS[back])

    def _origins(self, card: Card) -> list[str]:
        """The chests that lost a listed card, and the backs with one to spare, that have `card`."""
        chests = [place for place in CHESTS if self.missing[place] and card in self.listed[place]]
        return chests + [b for b in BACKS if card in self.piles[b] and self._spare(b) > 0]

    def _trace(self, card: Card) -> bool:
        """Take a card that is out of the chests from where it may have come, if anywhere fits."""
        fitting = self._origins(card)
        for origin in shuffled(fitting, self.random) or [b for b in BACKS if card in self.piles[b]]:
            if origin in BACKS:
                self.piles[origin].remove(card)
            else:
                self.listed[origin].remove(card)
                self.missing[origin] -= 1
            break
        return bool(fitting)

    def _hand(self, rival: Rival) -> Cards:
        hand: list[Card] = []
        for _ in range(rival.hidden):
            owned = (*rival.cards, *rival.stored_cards, *hand)
            card = self._face_down(owned)
            if card is None:
                self.misfits += rival.hidden - len(hand)
                break
            hand.append(card)
            self.misfits += not self._trace(card)
        return tuple(sorted(hand))

    def _face_down(self, owned: Cards) -> Card | None:
        """A card that a rival may hold, from where cards are known to have left if possible."""
        holes = [self.listed[place] for place in CHESTS for _ in range(self.missing[place])]
        holes += [self.piles[back] for back in BACKS for _ in range(self._spare(back))]
        for cards in shuffled(holes, self.random) + shuffled(self.piles.values(), self.random):
            for card in cards:
                if card.kind != PURSE and may_take(card, owned):
                    return card
        return None
