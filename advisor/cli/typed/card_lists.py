"""Lists as a player types them: whole, or as changes to the list held."""

import re
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from typing import TypeVar

from advisor.cli.typed.sentences.lexicon import names_no_series
from advisor.kalahen.position import Position, known_series
from advisor.kalahen.rules.cards import ITEM_NAMES, POTION, PURSE, Card, card_label, parse_card
from advisor.kalahen.table.steps import ListChange
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import NOTHING

T = TypeVar("T")
_ALIKE = 0.65
"""Two names this similar are taken for one and a slip of the finger."""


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
    about = {"name": quoted(card.series), "card": card_label(card)}
    valued = [n for n in ITEM_NAMES.spellings() if ITEM_NAMES.find(n) in (POTION, PURSE)]
    names = sorted(name for name in (*series, *valued) if name[0] == card.series[0])
    for nearest in get_close_matches(card.series, names, 1, _ALIKE):
        raise BadInput(
            tr(
                "{name} is not a series yet; did you mean {nearest}? "
                "For a new series write {card}!",
                nearest=f"{nearest}:{card.value}",
                **about,
            )
        )
    if " " in card.series or names_no_series(card.series):
        raise BadInput(
            tr(
                "{name} is not a series yet; mend any slip, or for a new series write {card}!",
                **about,
            )
        )
    return card


def is_change(text: str) -> bool:
    """Whether a list is typed as changes to the one held. A lone dash is an empty list."""
    return text.startswith(("+", "-")) and text != "-"


def parse_change(typed: list[str], parse: Callable[[str], Iterable[T]]) -> ListChange[T]:
    """A list given whole, or as changes: `+key -sword`. A sign holds until the next."""
    whole = not typed or typed[0][0] not in "+-"
    items: dict[str, list[T]] = {"+": [], "-": []}
    sign = "+"
    for word in typed:
        if word[0] in "+-" and whole:
            raise BadInput(
                tr("{word} is a change in a whole list; give one or the other", word=quoted(word))
            )
        sign = word[0] if word[0] in "+-" else sign
        items[sign] += parse(word.lstrip("+-"))
    return ListChange(tuple(items["+"]), tuple(items["-"]), whole)


def parse_cards(text: str, position: Position) -> ListChange[Card]:
    typed = split_cards(text, known_series(position))
    return parse_change(typed, lambda word: [spotted_card(word, position)])
