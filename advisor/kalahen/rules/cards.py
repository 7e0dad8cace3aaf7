"""The cards found in chests, and what a warrior may hold."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from advisor.kalahen.rules import MAX_LIFE, MAX_SERIES, STARS
from advisor.locale.messages import Message, trn
from advisor.reading.errors import BadInput, located, quoted
from advisor.reading.names import Vocabulary, fold
from advisor.reading.numbers import parse_whole

PARCHMENT, POTION, PURSE = "parchment", "potion", "purse"
MAX_PURSE = 99
MAX_SERIES_NAME = 40

_ITEM_WORDS = {
    "key": Message("key", "card"),
    "sword": Message("sword", "card"),
    "shield": Message("shield", "card"),
    "teleport": Message("teleport", "card"),
    POTION: Message("potion", "card"),
    PURSE: Message("purse", "card"),
}
_ITEMS_IN_A_SENTENCE = {
    "key": Message("the key"),
    "sword": Message("the sword"),
    "shield": Message("the shield"),
    "teleport": Message("the teleport"),
}


def item_text(kind: str) -> str:
    """`sword`, `potion`: a kind of card other than a parchment, with no article."""
    return _ITEM_WORDS[kind]()


ITEM_NAMES = Vocabulary(
    "card",
    {
        "key": ("key", "clef", "clé"),
        "sword": ("sword", "épée"),
        "shield": ("shield", "bouclier"),
        "teleport": ("teleport", "télétransportation", "téléportation", "teleportation"),
        POTION: ("potion", "fiole", "fiolle"),
        PURSE: ("purse", "bourse"),
    },
    item_text,
)


class Card(NamedTuple):
    """`value` is a parchment's stars, a potion's life or a purse's gold."""

    kind: str
    value: int = 0
    series: str = ""

    def __str__(self) -> str:
        return f"{self.series or self.kind}:{self.value}" if self.value else self.kind


KEY, SWORD, SHIELD, TELEPORT = Card("key"), Card("sword"), Card("shield"), Card("teleport")
ONE_EACH = (KEY, SWORD, SHIELD)


def parchment(series: str, stars: int) -> Card:
    return Card(PARCHMENT, stars, series)


def series_text(series: str) -> str:
    """A series as its owner spells it."""
    return series


def card_label(card: Card) -> str:
    """A card in a list, as it may be typed: `owl:2`, `key`, `potion:3`."""
    name = series_text(card.series) if card.series else item_text(card.kind)
    return f"{name}:{card.value}" if card.value else name


def card_text(card: Card) -> str:
    """A card within a sentence: `owl:2`, `the key`, `the potion of 3 life`."""
    if card.kind == POTION:
        return trn("the potion of {count} life", "the potion of {count} life", card.value)
    if card.kind == PURSE:
        return trn("the purse of {count} gold", "the purse of {count} gold", card.value)
    return card_label(card) if card.series else _ITEMS_IN_A_SENTENCE[card.kind]()


def series_of(cards: Iterable[Card]) -> set[str]:
    """The series that these cards' parchments belong to."""
    return {card.series for card in cards if card.series}


def may_take(card: Card, owned: Sequence[Card]) -> bool:
    """Whether the holding limits allow `card`, given all those carried and deposited."""
    if card.series:
        return len(series_of(owned) | {card.series}) <= MAX_SERIES
    return card not in ONE_EACH or card not in owned


def has_formula(cards: Sequence[Card]) -> bool:
    """Whether the cards include all three parchments of one series."""
    return any(all(parchment(s, stars) in cards for stars in STARS) for s in series_of(cards))


def fight_bonus(cards: Sequence[Card], experience: int = 0) -> int:
    """What weapons and experience add to a score."""
    return (SWORD in cards) + (SHIELD in cards) + experience


def parse_card(text: str) -> Card:
    """`key`, `sword`, `shield`, `teleport`, `potion:3`, `purse:10`, or `series:stars`."""
    name, value = _name_and_value(fold(text))
    item = ITEM_NAMES.find(name)
    if value is None:
        if item in (POTION, PURSE):
            raise BadInput(f"{quoted(text)} lacks its value; write it like {item}:5")
        try:
            return Card(ITEM_NAMES.parse(name))
        except BadInput as error:
            raise BadInput(f"{error} (a parchment is written like owl:2)") from None
    with located(quoted(text)):
        if item in (POTION, PURSE):
            return Card(item, parse_whole(value, 1, MAX_LIFE if item == POTION else MAX_PURSE))
        if item is not None:
            raise BadInput(f"a {item} has no value; write {item}")
        if not 0 < len(name) <= MAX_SERIES_NAME or not name.isprintable():
            raise BadInput(f"a series needs a name of 1 to {MAX_SERIES_NAME} letters, like owl:2")
        with located("stars"):
            return parchment(name, parse_whole(value, STARS[0], STARS[-1]))


def _name_and_value(text: str) -> tuple[str, str | None]:
    name, colon, value = text.rpartition(":")
    if colon:
        return name.strip(), value
    if match := re.fullmatch(r"(\D{1,60}?) ?(\d+)", text):
        return match[1], match[2]
    return text, None
