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
from advisor.kalahen.files.record_files import refuse_record
from advisor.kalahen.files.spelling import with_accents
from advisor.kalahen.files.traps import parse_trap
from advisor.kalahen.files.warrior_reader import (
    MAX_LISTED_CARDS,
    RIVAL_KEYS,
    WARRIOR_KEYS,
    cards_from,
    warrior_from,
)
from advisor.kalahen.position import Chest, Decision, Position, Rival, Trap
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import Board, read_board
from advisor.kalahen.rules.deck import Deck, read_deck
from advisor.kalahen.rules.places import (
    CASTLE_NAMES,
    CHESTS,
    FOREST,
    TERRAIN_NAMES,
    Place,
    spellings,
)
from advisor.kalahen.rules.switches import RULE_KEYS, parse_rule
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, caution
from advisor.reading.paths import parse_path
from advisor.reading.sections import Section, read_toml

POSITION_KEYS = WARRIOR_KEYS | {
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
_CHEST_KEYS = {"cards": ("cartes",), "seen": ("vu",), "taken": ("prises",)}
_IN_THE_FOREST = (Decision.CARD, Decision.RINGS, Decision.INVITE, Decision.SEARCH)


def read_position(
    path: Path, board: Board | None = None, deck: Deck | None = None, defaults: Defaults = USUAL
) -> Position:
    """A position from a file. `board` and `deck` take the place of those that the file names."""
    refuse_record(path)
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
    warrior = warrior_from(file, board)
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
        gone=cards_from(file, "gone"),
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


def _chest(chests: Section, place: Place) -> Chest:
    if not isinstance(chests.raw(place), dict):
        return Chest(cards_from(chests, place))
    chest = chests.section(place, _CHEST_KEYS)
    taken = chest.whole("taken", 0, MAX_LISTED_CARDS, 0)
    return Chest(cards_from(chest, "cards"), chest.flag("seen"), taken)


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
    rivals = tuple(warrior_from(section, board) for section in file.sections("rivals", RIVAL_KEYS))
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
