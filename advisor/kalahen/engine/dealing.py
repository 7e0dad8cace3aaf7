"""Dealing the hidden cards: all of them, or those that a position leaves unknown."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import chain
from random import Random
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from advisor.kalahen.engine.state import Backed, Cards
from advisor.kalahen.position import Position, Rival
from advisor.kalahen.rules.cards import PURSE, Card, may_take, series_of
from advisor.kalahen.rules.deck import BACK_OF, BACKS, Deck
from advisor.kalahen.rules.places import CHESTS, Place
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

T = TypeVar("T")
_TRIES = 12
Liking = Callable[[Card, Cards], float]
"""How readily a player takes a card beside those owned, as odds against any other card."""


class Deal(NamedTuple):
    """What each chest holds, each rival's face-down cards, and the backs of all carried cards.

    The last two go by castle, and a warrior's face-down cards come last among the backs.
    """

    chests: Mapping[Place, Cards]
    hands: Mapping[Place, Cards]
    backs: Mapping[Place, tuple[Backed, ...]] = MappingProxyType({})


def shuffled(things: Iterable[T], random: Random) -> list[T]:
    """A fair shuffle that, unlike `Random.shuffle`, is promised to repeat in every Python."""
    return sorted(things, key=lambda _: random.random())


def deal_deck(deck: Deck, random: Random) -> dict[Place, Cards]:
    """The chests of a new game."""
    piles = {back: shuffled(deck.pile(back), random) for back in BACKS}
    return {chest: _draw(piles[BACK_OF[chest]], deck.dealt(chest)) for chest in CHESTS}


def deal_unknown(position: Position, random: Random, liking: Liking | None = None) -> Deal:
    """One way that the hidden cards could lie. With no `liking`, rivals hold any cards alike.

    A position written at a real table need not add up, least of all against a stand-in deck. What
    it states always stands, and the deal that leaves the fewest cards unexplained is taken.
    """
    piles = _renamed_piles(position, random)
    best: tuple[int, Deal] | None = None
    for _ in range(_TRIES):
        dealer = _Dealer(position, piles, random, liking)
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
            tr(
                "the position names {named} series but the deck has {printed}; "
                "check the spelling of {names}",
                named=len(named),
                printed=len(printed),
                names=", ".join(sorted(named - printed)[:9]),
            )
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

    def __init__(
        self,
        position: Position,
        piles: Mapping[str, list[Card]],
        random: Random,
        liking: Liking | None,
    ) -> None:
        self.position, self.random, self.liking = position, random, liking
        self.whole_piles = piles
        self.piles = {back: shuffled(pile, random) for back, pile in piles.items()}
        self.listed = {place: shuffled(position.chest(place).cards, random) for place in CHESTS}
        # How many cards each chest needs from the pile, and how many of its listed ones have left.
        self.unknown = dict.fromkeys(CHESTS, 0)
        self.missing = dict.fromkeys(CHESTS, 0)
        # The face-down cards of each back that are yet to be dealt.
        self.owed = Counter(back for rival in position.rivals for back in rival.backs)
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
        position, traced = self.position, defaultdict[Card, list[Backed]](list)
        for card in sorted(_out_of_chests(position), key=lambda c: len(self._origins(c, BACKS))):
            if back := self._trace(card, BACKS):
                traced[card].append(Backed(card, back))
        carried = {position.castle: position.cards} | {r.castle: r.cards for r in position.rivals}
        backs = {
            castle: tuple([traced[card].pop() for card in cards if traced[card]])
            for castle, cards in carried.items()
        }
        hands = {}
        for rival in position.rivals:
            hand = self._hand(rival)
            hands[rival.castle] = tuple(sorted(backed.card for backed in hand))
            backs[rival.castle] += hand
        chests = {}
        for place in CHESTS:
            drawn = _draw(self.piles[BACK_OF[place]], self.unknown[place])
            self.misfits += self.unknown[place] - len(drawn)
            chests[place] = tuple(sorted((*self.listed[place][self.missing[place] :], *drawn)))
        return Deal(chests, hands, backs)

    def _spare(self, back: str) -> int:
        return len(self.piles[back]) - sum(self.unknown[place] for place in BACKS[back])

    def _has_gap(self, back: str) -> bool:
        """Whether more cards of this back have left the chests than its face-down ones explain."""
        owed = self.owed[back]
        return not owed or owed < max(0, self._spare(back)) + sum(
            self.missing[place] for place in BACKS[back]
        )

    def _origins(self, card: Card, backs: Collection[str]) -> list[str]:
        """The chests that lost a listed card, and the backs with one to spare, that have `card`."""
        backs = [back for back in backs if self._has_gap(back)]
        chests = [p for b in backs for p in BACKS[b] if self.missing[p] and card in self.listed[p]]
        return chests + [b for b in backs if card in self.piles[b] and self._spare(b) > 0]

    def _trace(self, card: Card, backs: Collection[str]) -> str | None:
        """Take a card that is out of the chests from where it may have come, and tell its back."""
        origins = shuffled(self._origins(card, backs), self.random)
        if not origins:
            self.misfits += 1
            origins = [back for back in backs if card in self.piles[back]]
        if not origins:
            return next((back for back in backs if card in self.whole_piles[back]), None)
        origin = origins[0]
        if origin in BACKS:
            self.piles[origin].remove(card)
            return origin
        self.listed[origin].remove(card)
        self.missing[origin] -= 1
        return BACK_OF[origin]

    def _hand(self, rival: Rival) -> tuple[Backed, ...]:
        hand: list[Backed] = []
        # The card hardest to come by says most about a hand, so the others are matched to it.
        stated = deepest_first(rival.backs) if self.liking else rival.backs
        for back in (*stated, *[None] * (rival.hidden - len(rival.backs))):
            if back:
                self.owed[back] -= 1
            owned = (*rival.cards, *rival.stored_cards, *(backed.card for backed in hand))
            backs = [back] if back else BACKS
            card = self._face_down(owned, backs)
            if card is None and back:
                # A back that the position states stands, even if all such cards seem to be placed.
                card = _first_allowed(shuffled(self.whole_piles[back], self.random), owned)
            if card is None:
                self.misfits += 1
            elif found := self._trace(card, backs) or back:
                hand.append(Backed(card, found))
        return tuple(hand)

    def _face_down(self, owned: Cards, backs: Collection[str]) -> Card | None:
        """A card that a rival may hold, from where cards are known to have left if possible."""
        gapped = [back for back in backs if self._has_gap(back)]
        holes = [self.listed[p] for b in gapped for p in BACKS[b] for _ in range(self.missing[p])]
        holes += [self.piles[back] for back in gapped for _ in range(self._spare(back))]
        piles = [self.piles[back] for back in backs]
        if self.liking:
            # A position typed by hand seldom says which chests have lost cards.
            for lots in (holes, piles):
                found = [(card, len(lot)) for lot in lots for card in lot if _may_hide(card, owned)]
                if found:
                    odds = [self.liking(card, owned) / among for card, among in found]
                    return self.random.choices(found, odds)[0][0]
        sources = shuffled(holes, self.random) + shuffled(piles, self.random)
        return _first_allowed(chain.from_iterable(sources), owned)


def deepest_first(backs: Iterable[str]) -> list[str]:
    return sorted(backs, key=list(BACKS).index, reverse=True)


def _first_allowed(cards: Iterable[Card], owned: Cards) -> Card | None:
    return next((card for card in cards if _may_hide(card, owned)), None)


def _may_hide(card: Card, owned: Cards) -> bool:
    """Whether a card could lie face down beside those owned."""
    return card.kind != PURSE and may_take(card, owned)
