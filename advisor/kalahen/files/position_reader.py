"""Reading a position from its TOML file."""

from collections import Counter
from dataclasses import replace
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from advisor.kalahen import rules
from advisor.kalahen.files.defaults import USUAL, Defaults
from advisor.kalahen.files.pending_reader import PENDING_KEYS, pending_from
from advisor.kalahen.files.spelling import with_accents
from advisor.kalahen.files.traps import parse_trap
from advisor.kalahen.position import Chest, Decision, Position, Rival, Trap
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import Board, read_board
from advisor.kalahen.rules.cards import (
    ONE_EACH,
    PURSE,
    Card,
    card_label,
    parse_card,
    series_of,
    series_text,
)
from advisor.kalahen.rules.deck import BACK_NAMES, Deck, read_deck
from advisor.kalahen.rules.places import (
    CASTLE_NAMES,
    CASTLES,
    CHESTS,
    FOREST,
    PLACE_NAMES,
    TERRAIN_NAMES,
    Place,
    spellings,
)
from advisor.kalahen.rules.rings import Rings, parse_rings
from advisor.kalahen.rules.switches import RULE_KEYS, parse_rule
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, caution, quoted
from advisor.reading.names import split_words
from advisor.reading.paths import parse_path
from advisor.reading.sections import Section, read_toml

_WARRIOR_KEYS = {
    "castle": ("château",),
    "at": ("à", "lieu"),
    "life": ("vie", "pv"),
    "gold": ("or", "po"),
    "rings": ("anneaux",),
    "cards": ("cartes",),
    "experience": (),
    "store": ("réserve",),
}
POSITION_KEYS = _WARRIOR_KEYS | {
    "rested": ("soigné",),
    "attacked": ("attaqué",),
    "dangerous": ("dangereux",),
    "traps": ("pièges",),
    "gone": ("écartées",),
    "chests": ("coffres",),
    "rivals": ("rivaux", "adversaires"),
    "pending": ("en cours",),
    "rules": ("règles",),
    "board": ("plateau",),
    "deck": ("paquet",),
}
RIVAL_KEYS = _WARRIOR_KEYS | {"hidden": ("cachées",), "backs": ("dos",), "name": ("nom",)}
_STORE_KEYS = {key: _WARRIOR_KEYS[key] for key in ("rings", "cards")}
_CHEST_KEYS = {"cards": ("cartes",), "seen": ("vu",), "taken": ("prises",)}
_MAX_LISTED_CARDS = 250
_LONGEST_NAME = 30
_IN_THE_FOREST = (Decision.CARD, Decision.RINGS, Decision.INVITE, Decision.SEARCH)


def read_position(
    path: Path, board: Board | None = None, deck: Deck | None = None, defaults: Defaults = USUAL
) -> Position:
    """A position from a file. `board` and `deck` take the place of those that the file names."""
    file = read_toml(path, POSITION_KEYS)
    named = partial(parse_path, folder=path.parent)
    board = board or file.get("board", lambda name: read_board(named(name)), None)
    deck = deck or file.get("deck", lambda name: read_deck(named(name)), None)
    position = position_from(file, board or defaults.board(), deck or defaults.deck(), defaults)
    if "rings" not in file and _is_new_warrior(position):
        caution(
            tr(
                "{path} lists no rings, but a new warrior starts with {count}; "
                'add yours, as in rings = ["red", "green", "blue"], or write rings = []',
                path=path,
                count=rules.START_RINGS,
            )
        )
    return position


def _is_new_warrior(position: Position) -> bool:
    """Whether nothing shows that the game has begun, nor that the first rings are being chosen."""
    kit = attrgetter("at", "life", "gold", "owned", "experience", "stored_rings", "pending")
    return bool(kit(position) == kit(Position(position.castle, position.castle)))


def position_from(file: Section, board: Board, deck: Deck, defaults: Defaults = USUAL) -> Position:
    """The position that a file's keys describe."""
    warrior = _warrior(file, board)
    chests = file.section("chests", {chest: spellings(chest) for chest in CHESTS})
    implied = {"traps": True} if file.raw("traps") else {}
    position = Position(
        castle=warrior.castle,
        at=warrior.at,
        life=warrior.life,
        gold=warrior.gold,
        rings=warrior.rings,
        cards=warrior.cards,
        experience=warrior.experience,
        stored_rings=warrior.stored_rings,
        stored_cards=warrior.stored_cards,
        rested=file.flag("rested"),
        attacked=file.get("attacked", CASTLE_NAMES.parse, None),
        dangerous=frozenset(file.items("dangerous", TERRAIN_NAMES.parse)),
        traps=_traps(file, board),
        chests={place: _chest(chests, place) for place in CHESTS if place in chests},
        gone=_cards(file, "gone"),
        rivals=_rivals(file, board, warrior.castle),
        rules=defaults.rules(implied | _stated_rules(file.section("rules", RULE_KEYS))),
        board=board,
        deck=deck,
    )
    with file.at("traps"):
        if position.traps and not position.rules.traps:
            raise BadInput(
                tr("traps are listed, but [rules] turns them off; remove one or the other")
            )
    pending = pending_from(file.section("pending", PENDING_KEYS), position)
    with file.at("at"):
        if position.at == FOREST and pending.decision not in _IN_THE_FOREST:
            raise BadInput(
                tr("nobody stays in the Forest; use the castle, or list the cards on offer")
            )
    return with_accents(replace(position, pending=pending))


def rules_from(section: Section) -> HouseRules:
    """The house rules that a table of keys describes."""
    return HouseRules(**_stated_rules(section))


def _stated_rules(section: Section) -> dict[str, Any]:
    return {key: section.require(key, partial(parse_rule, key)) for key in section}


def _warrior(section: Section, board: Board) -> Rival:
    castle = section.require("castle", lambda text: board.require(CASTLE_NAMES.parse(text)))
    at = section.get("at", lambda text: board.require(PLACE_NAMES.parse(text)), castle)
    store = section.section("store", _STORE_KEYS)
    cards, stored_cards = _cards(section, "cards"), _cards(store, "cards")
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
        check_holding(cards + stored_cards)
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
    hidden = section.whole("hidden", 0, _MAX_LISTED_CARDS, min(len(backs), _MAX_LISTED_CARDS))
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


def check_holding(owned: tuple[Card, ...]) -> None:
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


def _cards(section: Section, key: str) -> tuple[Card, ...]:
    cards = section.items(key, parse_card)
    with section.at(key):
        if len(cards) > _MAX_LISTED_CARDS:
            raise BadInput(
                tr(
                    "{count} cards are too many; the limit is {limit}",
                    count=len(cards),
                    limit=_MAX_LISTED_CARDS,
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


def _chest(chests: Section, place: Place) -> Chest:
    if not isinstance(chests.raw(place), dict):
        return Chest(_cards(chests, place))
    chest = chests.section(place, _CHEST_KEYS)
    taken = chest.whole("taken", 0, _MAX_LISTED_CARDS, 0)
    return Chest(_cards(chest, "cards"), chest.flag("seen"), taken)


def _traps(file: Section, board: Board) -> tuple[Trap, ...]:
    traps = file.items("traps", lambda text: parse_trap(text, board))
    with file.at("traps"):
        if len(traps) > rules.TRAP_MARKERS:
            raise BadInput(
                tr(
                    "{count} traps are too many; the limit is {limit}",
                    count=len(traps),
                    limit=rules.TRAP_MARKERS,
                )
            )
        if len({trap.road for trap in traps}) < len(traps):
            raise BadInput(tr("a road takes one trap at most; remove the second"))
    return tuple(sorted(traps))


def _rivals(file: Section, board: Board, castle: Place) -> tuple[Rival, ...]:
    rivals = tuple(_warrior(section, board) for section in file.sections("rivals", RIVAL_KEYS))
    with file.at("rivals"):
        if len(rivals) >= rules.MAX_PLAYERS:
            raise BadInput(
                tr(
                    "{count} rivals are too many; the limit is {limit}",
                    count=len(rivals),
                    limit=rules.MAX_PLAYERS - 1,
                )
            )
        for shared, count in Counter([castle, *(rival.castle for rival in rivals)]).items():
            if count > 1:
                raise BadInput(
                    tr("two warriors have castle {castle}; give each their own", castle=shared)
                )
    return rivals
