"""What a deck holds, and where it differs from what the rulebook says of the real cards."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from advisor.kalahen.rules import STARS
from advisor.kalahen.rules.cards import (
    ITEMS,
    KEY,
    card_label,
    item_text,
    parchment,
    series_of,
    series_text,
)
from advisor.kalahen.rules.deck import BACKS, BOX_CARDS, TOWER_CARDS, Deck, piles_text
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.locale.figures import listed
from advisor.locale.messages import tr, trn
from advisor.sheets.screen import wrapped

BOX_SERIES = 8
_MONSTERS = 21
_MOST_NAMED = 12


class DeckCheck(NamedTuple):
    deck: Deck

    def lines(self) -> list[str]:
        deck, unlike = self.deck, list(differences(self.deck))
        series = _some([series_text(name) for name in sorted(series_of(deck.cards))])
        items = ", ".join(f"{item_text(kind)} {count}" for kind, count in self._items().items())
        return [
            tr("Ready to use: {size}.", size=size_text(deck)),
            f"  {tr('Backs: {piles}.', piles=piles_text(deck))}",
            *wrapped(f"  {tr('Series: {names}.', names=series)}", "    "),
            *wrapped(f"  {tr('Other cards: {counts}.', counts=items)}", "    "),
            tr("Unlike the rulebook's cards:")
            if unlike
            else tr("They keep every fact in the rulebook."),
            *(line for difference in unlike for line in wrapped(f"  {difference}", "    ")),
            *stand_in_notes(deck=deck),
        ]

    def as_json(self) -> dict[str, object]:
        return {
            "cards": len(self.deck.cards),
            "backs": {back: len(self.deck.pile(back)) for back in BACKS},
            "series": sorted(series_of(self.deck.cards)),
            "items": self._items(),
            "monsters": len(self.deck.monsters),
            "differences": list(differences(self.deck)),
            "notes": stand_in_notes(deck=self.deck),
        }

    def _items(self) -> dict[str, int]:
        counts = Counter(card.kind for card in self.deck.cards)
        return {kind: counts[kind] for kind in ITEMS}


def size_text(deck: Deck) -> str:
    """`78 chest cards, 8 series and 21 wandering monsters`."""
    return listed(
        [
            trn("{count} chest card", "{count} chest cards", len(deck.cards)),
            trn("{count} series", "{count} series", len(series_of(deck.cards))),
            trn("{count} wandering monster", "{count} wandering monsters", len(deck.monsters)),
        ]
    )


def differences(deck: Deck) -> Iterator[str]:
    """One sentence for each stated fact that the deck does not keep."""
    if len(deck.cards) != BOX_CARDS:
        yield tr("The real box has {count} chest cards.", count=BOX_CARDS)
    series = sorted(series_of(deck.cards))
    if len(series) != BOX_SERIES:
        yield tr("The real box has {count} series.", count=BOX_SERIES)
    if len(deck.monsters) != _MONSTERS:
        yield tr("The real box has {count} wandering monsters.", count=_MONSTERS)
    formulas = (parchment(name, stars) for name in series for stars in STARS)
    if missing := [card_label(card) for card in formulas if card not in deck.cards]:
        yield trn(
            "The parchment {cards} is missing; check how its series is spelt.",
            "The parchments {cards} are missing; check how their series are spelt.",
            len(missing),
            cards=_some(missing),
        )
    kinds = {card.kind for card in deck.cards}
    if absent := [item_text(kind) for kind in ITEMS if kind not in kinds]:
        yield tr("The real box also has these cards: {kinds}.", kinds=", ".join(absent))
    yield from _about_the_deal(deck)


def _about_the_deal(deck: Deck) -> Iterator[str]:
    if len(deck.green) % len(BACKS["green"]):
        yield tr("The green cards do not make four equal piles, for chests 1 to 4.")
    if len(deck.red) % len(BACKS["red"]):
        yield tr("The red cards do not make two equal piles, for chests 5 and 6.")
    if len(deck.blue) <= TOWER_CARDS:
        yield tr("The Tower takes {count} blue cards, so the Forest gets none.", count=TOWER_CARDS)
    if KEY not in deck.green + deck.red:
        yield tr("No key has a green or a red back, so nobody can enter the Tower.")


def _some(names: list[str]) -> str:
    return ", ".join([*names[:_MOST_NAMED], "..."] if len(names) > _MOST_NAMED else names)
