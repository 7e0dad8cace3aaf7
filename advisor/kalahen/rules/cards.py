"""The cards found in chests, and what a warrior may hold."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from advisor.kalahen.rules import MAX_LIFE, MAX_SERIES, STARS
from advisor.locale.messages import Message, tr, trn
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
ITEMS = tuple(_ITEM_WORDS)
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


class _AccentedSeries(str):
    """A series' folded name, which is compared and stored, carrying the spelling that is shown."""

    spelling: str


def parse_series(text: str) -> str:
    """A series' name. It equals any other spelling of it, and `series_text` gives this one back."""
    name, spelling = fold(text), " ".join(unicodedata.normalize("NFC", text).lower().split())
    if spelling == name or not spelling.isprintable():
        return name
    series = _AccentedSeries(name)
    series.spelling = spelling
    return series


def series_text(series: str) -> str:
    """A series as its owner spells it."""
    return series.spelling if isinstance(series, _AccentedSeries) else series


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


def accented_series(cards: Iterable[Card]) -> dict[str, str]:
    """For each series that has accents on any of these cards, the first such name."""
    names: dict[str, str] = {}
    for card in cards:
        if isinstance(card.series, _AccentedSeries):
            names.setdefault(card.series, card.series)
    return names


def respelt(cards: Iterable[Card], names: Mapping[str, str]) -> tuple[Card, ...]:
    """Equal cards, with the spellings of `accented_series`."""
    return tuple(
        card._replace(series=names[card.series]) if card.series in names else card for card in cards
    )


def written_card(card: Card) -> str:
    """A card in a stored file: as `str` writes it, but for a series' accents."""
    return f"{series_text(card.series)}:{card.value}" if card.series else str(card)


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


def may_be_stolen(card: Card) -> bool:
    return card != TELEPORT


def may_be_carried(card: Card) -> bool:
    """A purse is cashed at once."""
    return card.kind != PURSE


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
        return _card_without_value(text, name)
    with located(quoted(text)):
        if item in (POTION, PURSE):
            return Card(item, parse_whole(value, 1, MAX_LIFE if item == POTION else MAX_PURSE))
        if item is not None:
            raise BadInput(tr("a {item} has no value; write {item}", item=item_text(item)))
        if not 0 < len(name) <= MAX_SERIES_NAME or not name.isprintable():
            raise BadInput(
                tr("a series needs a name of 1 to {most} letters, like owl:2", most=MAX_SERIES_NAME)
            )
        with located(tr("stars")):
            stars = parse_whole(value, STARS[0], STARS[-1])
    series = name if text.isascii() else parse_series(_name_and_value(text.strip())[0])
    return parchment(series if series == name else name, stars)


def _card_without_value(text: str, name: str) -> Card:
    try:
        item = ITEM_NAMES.parse(name)
    except BadInput as error:
        raise BadInput(
            tr("{complaint} (a parchment is written like owl:2)", complaint=error)
        ) from None
    if item in (POTION, PURSE):
        raise BadInput(
            tr(
                "{text} lacks its value; write it like {item}:5",
                text=quoted(text),
                item=item_text(item),
            )
        )
    return Card(item)


def _name_and_value(text: str) -> tuple[str, str | None]:
    name, colon, value = text.rpartition(":")
    if colon:
        return name.strip(), value
    if match := re.fullmatch(r"(\D{1,60}?) ?(\d+)", text):
        return match[1], match[2]
    return text, None
