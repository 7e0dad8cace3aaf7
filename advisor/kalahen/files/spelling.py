"""A series keeps its accents throughout a position, however each card was typed."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.kalahen.position import Position
from advisor.kalahen.rules.cards import Card, accented_series, respelt


def with_accents(position: Position, *models: Position) -> Position:
    """An equal position, in which each series has the accents that any mention gives it.

    The deck's spelling comes first, then that of `models`, then the position's own.
    """
    mentioned = (card for each in (*models, position) for card in _named_cards(each))
    names = accented_series((*position.deck.cards, *mentioned))
    if not names:
        return position
    return replace(
        position,
        cards=respelt(position.cards, names),
        stored_cards=respelt(position.stored_cards, names),
        gone=respelt(position.gone, names),
        chests={
            place: chest._replace(cards=respelt(chest.cards, names))
            for place, chest in position.chests.items()
        },
        rivals=tuple(
            rival._replace(
                cards=respelt(rival.cards, names), stored_cards=respelt(rival.stored_cards, names)
            )
            for rival in position.rivals
        ),
        pending=position.pending._replace(offer=respelt(position.pending.offer, names)),
    )


def _named_cards(position: Position) -> Iterator[Card]:
    yield from (*position.owned, *position.gone, *position.pending.offer)
    for chest in position.chests.values():
        yield from chest.cards
    for rival in position.rivals:
        yield from (*rival.cards, *rival.stored_cards)
