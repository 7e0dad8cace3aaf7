"""Lists of cards as a player types them: whole, or as changes to the list held."""

import re
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches

from advisor.kalahen.position import Position
from advisor.kalahen.rules.cards import ITEM_NAMES, POTION, PURSE, Card, parse_card, series_of
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import NOTHING

_ALIKE = 0.65
"""Two names this similar are taken for one and a slip of the finger."""


def known_series(position: Position) -> set[str]:
    """The series that the deck or the player has named."""
    piles = [position.deck.cards, position.owned, position.gone]
    piles += [chest.cards for chest in position.chests.values()]
    piles += [rival.cards + rival.stored_cards for rival in position.rivals]
    return series_of(card for pile in piles for card in pile)


def split_cards(text: str, series: Collection[str]) -> list[str]:
    """`owl 1 key potion: 3` is three cards, and `blue triangle 1` is one."""
    text = re.sub(r"(?<!\S)([+-]) ", r"\1", text.replace(",", " "))
    cards, start = [], 0
    if series:
        # A known name may hold anything: a number, an item's name or a small word.
        names = "|".join(map(re.escape, sorted(series, key=len, reverse=True)))
        for found in re.finditer(rf"(?<!\S)([+-]?(?:{names}))[\s:]*(\d+)(?!\S)", text):
            cards += [*_other_cards(text[start : found.start()]), f"{found[1]}:{found[2]}"]
            start = found.end()
    return cards + _other_cards(text[start:])


def _other_cards(text: str) -> list[str]:
    """Items, and parchments of new series. Words that name no item run on to the next stars."""
    cards: list[str] = []
    name: list[str] = []
    for word in re.sub(r"(?<=[^\d\s])[\s:]+(?=\d)", ":", text).split():
        if word in (*NOTHING, "and", "et", "the"):
            continue
        if ITEM_NAMES.find(re.sub(r"[\d:+!]", "", word)):
            cards, name = [*cards, *name, word], []
        elif re.search(r"\d", word):
            cards, name = [*cards, " ".join([*name, word])], []
        else:
            name.append(word)
    return cards + name


def spotted_card(word: str, position: Position) -> Card:
    """A card, of any series. A new name that may be a slip must end in `!`."""
    card, series = parse_card(word.removesuffix("!")), known_series(position)
    if not card.series or card.series in series or word.endswith("!"):
        return card
    unknown, insist = f"{quoted(card.series)} is not a series yet", f"new series write {card}!"
    valued = [n for n in ITEM_NAMES.spellings() if ITEM_NAMES.find(n) in (POTION, PURSE)]
    names = sorted(name for name in (*series, *valued) if name[0] == card.series[0])
    for nearest in get_close_matches(card.series, names, 1, _ALIKE):
        raise BadInput(f"{unknown}; did you mean {nearest}:{card.value}? For a {insist}")
    if " " in card.series:
        raise BadInput(f"{unknown}; mend any slip, or for a {insist}")
    return card


def is_change(text: str) -> bool:
    """Whether a list is typed as changes to the one held. A lone dash is an empty list."""
    return text.startswith(("+", "-")) and text != "-"


def amended(
    held: Iterable[str],
    typed: list[str],
    parse: Callable[[str], Iterable[str]],
    remove_unlisted: Callable[[str], bool] = lambda _: False,
) -> list[str]:
    """A list given whole, or as changes to the one held: `+key -sword`.

    `remove_unlisted` may find elsewhere an item that the list lacks, and tells whether it did.
    """
    changes = bool(typed) and typed[0][0] in "+-"
    items, sign = list(held) if changes else [], "+"
    for word in typed:
        if word[0] in "+-" and not changes:
            raise BadInput(f"{quoted(word)} is a change in a whole list; give one or the other")
        sign = word[0] if word[0] in "+-" else sign
        for item in parse(word.lstrip("+-")):
            if sign == "+":
                items.append(item)
            elif item in items:
                items.remove(item)
            elif not remove_unlisted(item):
                raise BadInput(
                    f"no {item} is there to remove, only {', '.join(items) or 'nothing'}"
                )
    return items


def amended_cards(
    held: Iterable[object],
    text: str,
    position: Position,
    remove_unlisted: Callable[[str], bool] = lambda _: False,
) -> list[str]:
    """The cards that a text lists, or leaves of those held."""
    return amended(
        map(str, held),
        split_cards(text, known_series(position)),
        lambda word: [str(spotted_card(word, position))],
        remove_unlisted,
    )
