"""Reading one warrior of a position: the player, or a rival."""

from collections import Counter

from advisor.kalahen import rules
from advisor.kalahen.position import Rival
from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.cards import (
    ONE_EACH,
    PURSE,
    Card,
    card_label,
    parse_card,
    series_of,
    series_text,
)
from advisor.kalahen.rules.deck import BACK_NAMES
from advisor.kalahen.rules.places import (
    CASTLE_NAMES,
    CASTLES,
    PLACE_NAMES,
)
from advisor.kalahen.rules.rings import Rings, parse_rings
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import split_words
from advisor.reading.sections import Section

WARRIOR_KEYS = {
    "castle": ("château",),
    "at": ("à", "lieu"),
    "life": ("vie", "pv"),
    "gold": ("or", "po"),
    "rings": ("anneaux",),
    "cards": ("cartes",),
    "experience": (),
    "store": ("réserve",),
}
RIVAL_KEYS = WARRIOR_KEYS | {"hidden": ("cachées",), "backs": ("dos",), "name": ("nom",)}
_STORE_KEYS = {key: WARRIOR_KEYS[key] for key in ("rings", "cards")}
MAX_LISTED_CARDS = 250
_LONGEST_NAME = 30


def warrior_from(section: Section, board: Board) -> Rival:
    """What a table of keys says of a warrior."""
    castle = section.require("castle", lambda text: board.require(CASTLE_NAMES.parse(text)))
    at = section.get("at", lambda text: board.require(PLACE_NAMES.parse(text)), castle)
    store = section.section("store", _STORE_KEYS)
    cards, stored_cards = cards_from(section, "cards"), cards_from(store, "cards")
    with section.at("at"):
        if at in CASTLES and at != castle:
            raise BadInput(
                tr(
                    "nobody enters another castle, such as {other}; did you mean {castle}?",
                    other=at,
                    castle=quoted(castle),
                )
            )
    with store.at("cards"):
        for card in stored_cards:
            if not card.series:
                raise BadInput(
                    tr(
                        "only parchments are deposited; move {card} to the carried cards",
                        card=card_label(card),
                    )
                )
    with section.at("cards"):
        _check_holding(cards + stored_cards)
    hidden, backs = _face_down(section)
    return Rival(
        castle=castle,
        at=at,
        life=section.whole("life", 1, rules.MAX_LIFE, rules.MAX_LIFE),
        gold=section.whole("gold", 0, rules.MAX_GOLD, rules.START_GOLD),
        rings=_rings(section, rules.MAX_RINGS),
        cards=cards,
        hidden=hidden,
        stored_cards=stored_cards,
        experience=section.whole("experience", 0, rules.MAX_BONUS - 2, 0),
        stored_rings=_rings(store, rules.MAX_STORED_RINGS),
        backs=backs,
        name=section.get("name", parse_rival_name, ""),
    )


def parse_rival_name(text: str) -> str:
    """A friend's name as it was written, on one line."""
    name = " ".join(text.split())
    if len(name) > _LONGEST_NAME or not name.isprintable():
        raise BadInput(
            tr("a name is plain text of {count} characters at most", count=_LONGEST_NAME)
        )
    return name


def _face_down(section: Section) -> tuple[int, tuple[str, ...]]:
    """How many cards are face down, and their backs. Listing the backs saves giving the count."""
    listed = section.items("backs", lambda text: list(map(BACK_NAMES.parse, split_words(text))))
    backs = sorted(back for item in listed for back in item)
    hidden = section.whole("hidden", 0, MAX_LISTED_CARDS, min(len(backs), MAX_LISTED_CARDS))
    with section.at("backs"):
        if len(backs) > hidden:
            raise BadInput(
                tr(
                    "there are more backs ({backs}) than hidden cards ({hidden}); "
                    "list one for each card face down",
                    backs=len(backs),
                    hidden=hidden,
                )
            )
    return hidden, tuple(backs)


def _check_holding(owned: tuple[Card, ...]) -> None:
    """Refuse cards that no warrior could own together."""
    for card, count in Counter(owned).items():
        if count > 1 and card in ONE_EACH:
            raise BadInput(
                tr(
                    "a warrior holds one {card} at most, not {count}",
                    card=card_label(card),
                    count=count,
                )
            )
        if card.kind == PURSE:
            raise BadInput(
                tr(
                    "a purse is cashed at once; remove it and add {gold} to the gold",
                    gold=card.value,
                )
            )
    if len(series := sorted(series_of(owned))) > rules.MAX_SERIES:
        raise BadInput(
            tr(
                "{count} series ({names}) are too many; the limit is {limit}",
                count=len(series),
                names=", ".join(map(series_text, series[:9])),
                limit=rules.MAX_SERIES,
            )
        )


def cards_from(section: Section, key: str) -> tuple[Card, ...]:
    """The sorted cards that a key lists."""
    cards = section.items(key, parse_card)
    with section.at(key):
        if len(cards) > MAX_LISTED_CARDS:
            raise BadInput(
                tr(
                    "{count} cards are too many; the limit is {limit}",
                    count=len(cards),
                    limit=MAX_LISTED_CARDS,
                )
            )
    return tuple(sorted(cards))


def _rings(section: Section, most: int) -> Rings:
    rings = Rings(*map(sum, zip(*section.items("rings", parse_rings), strict=True)))
    with section.at("rings"):
        if rings.size > most:
            raise BadInput(
                tr("{count} rings are too many; the limit is {limit}", count=rings.size, limit=most)
            )
    return rings
