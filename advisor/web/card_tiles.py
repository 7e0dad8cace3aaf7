"""Counting cards by tapping their tiles: which tiles to lay out, and reading the counts back."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from advisor.kalahen.position import Position, known_series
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
    parchment,
    parse_card,
    series_of,
)
from advisor.kalahen.rules.deck import BACKS, MAX_CARDS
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
STARS_OF = dict(zip(BACKS, STARS, strict=True))
"""The stars that a back's parchments usually have."""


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


def tiles_for(position: Position, held: Iterable[Card], back: str | None = None) -> Tiles:
    """For a chest with that colour of back, or else for a hand."""
    series = known_series(position)
    parchments = [parchment(name, stars) for name in series for stars in STARS]
    likely: list[Card] = []
    if back:
        named = series - series_of(position.deck.cards)
        likely = [*position.deck.pile(back), *(parchment(it, STARS_OF[back]) for it in named)]
    return Tiles.of(held, likely, [*position.deck.cards, *COMMON_ITEMS, *parchments])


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
