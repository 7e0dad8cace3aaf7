"""Counting cards by tapping their tiles: which tiles to lay out, and reading the counts back."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from advisor.kalahen.position import Position, Rival, known_series
from advisor.kalahen.rules import STARS
from advisor.kalahen.rules.cards import (
    ITEM_NAMES,
    KEY,
    POTION,
    PURSE,
    SHIELD,
    SWORD,
    TELEPORT,
    Card,
    may_be_carried,
    parchment,
    parse_card,
    series_of,
)
from advisor.kalahen.rules.deck import BACKS, MAX_CARDS, STARS_OF
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.web.fields import Fields

MOST_ALIKE = 99
COMMON_ITEMS = (
    *(KEY, SWORD, SHIELD, TELEPORT),
    *(Card(POTION, life) for life in range(1, 7)),
    *(Card(PURSE, gold) for gold in (5, 10, 15, 20)),
)
"""Any other value can be typed."""


class Tiles(NamedTuple):
    """The `likely` cards are in view, and the `others` a tap away. `counts` are those held."""

    likely: list[Card]
    others: list[Card]
    counts: Counter[Card]

    @classmethod
    def of(cls, held: Iterable[Card], likely: Iterable[Card], possible: Iterable[Card]) -> "Tiles":
        counts = Counter(held)
        shown = {*counts, *likely}
        return cls(_in_order(shown), _in_order({*possible} - shown), counts)

    def with_likely(self, cards: Iterable[Card]) -> "Tiles":
        """With those of these cards that are on offer brought into view."""
        likely = [*self.likely, *{*cards}.intersection(self.others)]
        return Tiles.of(self.counts.elements(), likely, self.others)


def tiles_for(
    position: Position,
    held: Iterable[Card],
    backs: Sequence[str] = (),
    fits: Callable[[Card], object] = bool,
) -> Tiles:
    """Cards with those `backs` are likely. Only a card that `fits` the place is offered."""
    series, deck = known_series(position), position.deck
    named = series - series_of(deck.cards)
    likely = [card for back in backs for card in deck.pile(back)]
    likely += [parchment(name, STARS_OF[back]) for back in backs for name in named]
    possible = [*deck.cards, *COMMON_ITEMS, *(parchment(it, n) for it in series for n in STARS)]
    return Tiles.of(held, filter(fits, likely), filter(fits, possible))


def hand_tiles(position: Position, held: Iterable[Card], backs: Sequence[str] = ()) -> Tiles:
    return tiles_for(position, held, backs, may_be_carried)


def store_tiles(position: Position, held: Iterable[Card], backs: Sequence[str] = ()) -> Tiles:
    return tiles_for(position, held, backs, attrgetter("series"))


def hidden_backs(rival: Rival) -> Sequence[str]:
    """The backs that a rival's face-down cards may have."""
    return list(BACKS) if rival.hidden > len(rival.backs) else rival.backs


def counted_cards(form: Fields, name: str, back: str | None = None) -> tuple[Card, ...]:
    """The tiles tapped, and any cards typed. A series typed alone has the stars of the `back`."""
    cards = []
    for card, field in form.under(name):
        if count := form.whole(field, 0, MOST_ALIKE, 0):
            cards += [parse_card(card)] * count
    for text in filter(None, map(str.strip, re.split("[,;]", form.text(f"{name}-typed")))):
        is_series = back and not text[-1].isdigit() and ITEM_NAMES.find(text) is None
        cards.append(parse_card(f"{text}:{STARS_OF[str(back)]}" if is_series else text))
    if len(cards) > MAX_CARDS:
        raise BadInput(tr("too many cards; the limit is {limit:,}", limit=MAX_CARDS))
    return tuple(sorted(cards))


def _in_order(cards: Iterable[Card]) -> list[Card]:
    """Parchments first, by their stars; then the items."""
    kinds = [card.kind for card in COMMON_ITEMS]
    return sorted(
        cards, key=lambda it: (kinds.index(it.kind) if not it.series else -1, it.value, it.series)
    )
