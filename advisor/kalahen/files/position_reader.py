"""Reading a position from its TOML file."""

from collections import Counter
from dataclasses import replace
from functools import partial
from operator import attrgetter
from pathlib import Path

from advisor.kalahen import rules
from advisor.kalahen.files.pending_reader import PENDING_KEYS, pending_from
from advisor.kalahen.position import Chest, Decision, Position, Rival, Trap
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import Board, ends, read_board, stand_in_board
from advisor.kalahen.rules.cards import ONE_EACH, PURSE, Card, parse_card, series_of
from advisor.kalahen.rules.deck import BACKS, DECK_KEYS, Deck, read_deck, stand_in_deck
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
from advisor.kalahen.rules.switches import RULE_KEYS, SWITCHES
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, caution, quoted
from advisor.reading.names import Vocabulary, fold, split_words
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
BACK_NAMES = Vocabulary("back", {back: (back, *DECK_KEYS[back]) for back in BACKS})
_STORE_KEYS = {key: _WARRIOR_KEYS[key] for key in ("rings", "cards")}
_CHEST_KEYS = {"cards": ("cartes",), "seen": ("vu",), "taken": ("prises",)}
_MAX_LISTED_CARDS = 250
_LONGEST_NAME = 30
_IN_THE_FOREST = (Decision.CARD, Decision.RINGS, Decision.INVITE, Decision.SEARCH)


def read_position(path: Path, board: Board | None = None, deck: Deck | None = None) -> Position:
    """A position from a file. `board` and `deck` take the place of those that the file names."""
    file = read_toml(path, POSITION_KEYS)
    named = partial(parse_path, folder=path.parent)
    board = board or file.get("board", lambda name: read_board(named(name)), None)
    deck = deck or file.get("deck", lambda name: read_deck(named(name)), None)
    position = position_from(file, board or stand_in_board(), deck or stand_in_deck())
    if "rings" not in file and _is_new_warrior(position):
        caution(
            f"{path} lists no rings, but a new warrior starts with {rules.START_RINGS}; "
            'add yours, as in rings = ["red", "green", "blue"], or write rings = []'
        )
    return position


def _is_new_warrior(position: Position) -> bool:
    """Whether nothing shows that the game has begun, nor that the first rings are being chosen."""
    kit = attrgetter("at", "life", "gold", "owned", "experience", "stored_rings", "pending")
    return bool(kit(position) == kit(Position(position.castle, position.castle)))


def position_from(file: Section, board: Board, deck: Deck) -> Position:
    """The position that a file's keys describe."""
    warrior = _warrior(file, board)
    chests = file.section("chests", {chest: spellings(chest) for chest in CHESTS})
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
        rules=rules_from(file.section("rules", RULE_KEYS), traps=bool(file.raw("traps"))),
        board=board,
        deck=deck,
    )
    with file.at("traps"):
        if position.traps and not position.rules.traps:
            raise BadInput("traps are listed, but [rules] turns them off; remove one or the other")
    pending = pending_from(file.section("pending", PENDING_KEYS), position)
    with file.at("at"):
        if position.at == FOREST and pending.decision not in _IN_THE_FOREST:
            raise BadInput("nobody stays in the Forest; use the castle, or list the cards on offer")
    return replace(position, pending=pending)


def rules_from(section: Section, *, traps: bool = False) -> HouseRules:
    """The house rules. `traps` is the default for that switch: a trap on the board implies it."""
    usual = HouseRules()
    return HouseRules(
        bonus_order=section.get("bonus_order", rules.BONUS_ORDERS.parse, usual.bonus_order),
        rounds=section.whole("rounds", 1, rules.MAX_ROUNDS, usual.rounds),
        **{key: section.flag(key, default=traps and key == "traps") for key in SWITCHES},
    )


def named_trap(text: str) -> Trap:
    """`A-V1` is a wandering monster on that road, and `1-5:bridge` a blocked bridge."""
    road, colon, what = fold(text).partition(":")
    one, dash, other = road.partition("-")
    if not dash or (colon and what.strip() not in ("bridge", "pont")):
        raise BadInput(f"{quoted(text)} is not a trap; write it like A-V1 or 1-5:bridge")
    return Trap(ends(PLACE_NAMES.parse(one), PLACE_NAMES.parse(other)), bool(colon))


def parse_trap(text: str, board: Board) -> Trap:
    """A trap that has a place on this board."""
    trap = named_trap(text)
    start, end = (_on_board(place, board) for place in trap.road)
    found = board.exits.get(start, {}).get(end)
    if found is None:
        raise BadInput(f"no road joins {start} and {end}; see advisor board show")
    if trap.blocks_bridge and not found.bridge:
        raise BadInput(f"the road {start}-{end} has no bridge; write {start}-{end}")
    return trap


def _warrior(section: Section, board: Board) -> Rival:
    castle = section.require("castle", lambda text: _on_board(CASTLE_NAMES.parse(text), board))
    at = section.get("at", lambda text: _on_board(PLACE_NAMES.parse(text), board), castle)
    store = section.section("store", _STORE_KEYS)
    cards, stored_cards = _cards(section, "cards"), _cards(store, "cards")
    with section.at("at"):
        if at in CASTLES and at != castle:
            raise BadInput(f"nobody enters another castle, such as {at}; did you mean {castle!r}?")
    with store.at("cards"):
        for card in stored_cards:
            if not card.series:
                raise BadInput(f"only parchments are deposited; move {card} to the carried cards")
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
                f"there are more backs ({len(backs)}) than hidden cards ({hidden}); "
                "list one for each card face down"
            )
    return hidden, tuple(backs)


def check_holding(owned: tuple[Card, ...]) -> None:
    """Refuse cards that no warrior could own together."""
    for card, count in Counter(owned).items():
        if count > 1 and card in ONE_EACH:
            raise BadInput(f"a warrior holds one {card} at most, not {count}")
        if card.kind == PURSE:
            raise BadInput(f"a purse is cashed at once; remove it and add {card.value} to the gold")
    if len(series := sorted(series_of(owned))) > rules.MAX_SERIES:
        raise BadInput(
            f"{len(series)} series ({', '.join(series[:9])}) are too many; "
            f"the limit is {rules.MAX_SERIES}"
        )


def _on_board(place: Place, board: Board) -> Place:
    if place != FOREST and place not in board.places:
        raise BadInput(f"{place} is not on this board, which has {', '.join(board.places)}")
    return place


def _cards(section: Section, key: str) -> tuple[Card, ...]:
    cards = section.items(key, parse_card)
    with section.at(key):
        if len(cards) > _MAX_LISTED_CARDS:
            raise BadInput(f"{len(cards)} cards are too many; the limit is {_MAX_LISTED_CARDS}")
    return tuple(sorted(cards))


def _rings(section: Section, most: int) -> Rings:
    rings = Rings(*map(sum, zip(*section.items("rings", parse_rings), strict=True)))
    with section.at("rings"):
        if rings.size > most:
            raise BadInput(f"{rings.size} rings are too many; the limit is {most}")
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
            raise BadInput(f"{len(traps)} traps are too many; the limit is {rules.TRAP_MARKERS}")
        if len({trap.road for trap in traps}) < len(traps):
            raise BadInput("a road takes one trap at most; remove the second")
    return tuple(sorted(traps))


def _rivals(file: Section, board: Board, castle: Place) -> tuple[Rival, ...]:
    rivals = tuple(_warrior(section, board) for section in file.sections("rivals", RIVAL_KEYS))
    with file.at("rivals"):
        if len(rivals) >= rules.MAX_PLAYERS:
            raise BadInput(
                f"{len(rivals)} rivals are too many; the limit is {rules.MAX_PLAYERS - 1}"
            )
        for shared, count in Counter([castle, *(rival.castle for rival in rivals)]).items():
            if count > 1:
                raise BadInput(f"two warriors have castle {shared}; give each their own")
    return rivals
