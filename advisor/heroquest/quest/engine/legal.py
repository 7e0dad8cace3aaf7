"""What the rules allow: the reason against an action, and the list of those that have none.

The reasons are for whoever writes a bot. No user sees them, so they are not translated.
"""

from collections.abc import Iterator

from advisor.heroquest.cards import POTIONS, UNDEAD
from advisor.heroquest.quest.board import BOARD, CORRIDOR, ROOM_OF, Edge, Square, each
from advisor.heroquest.quest.engine.actions import (
    SEARCHES,
    Action,
    Activate,
    Attack,
    Cast,
    Disarm,
    Drink,
    EndTurn,
    GiveUp,
    Leave,
    Open,
    Search,
    Walk,
)
from advisor.heroquest.quest.engine.casting import ON_FRIENDS, ON_THE_CASTER, caught, needs_sight
from advisor.heroquest.quest.engine.table import HELPLESS, Piece, Table, Turn


def refusal(table: Table, action: Action) -> str:
    """Why the action is not allowed now, or "" if it is."""
    turn = table.turn
    match action:
        case EndTurn():
            return ""
        case Drink(hero, potion):
            held = hero in table.heroes and potion in hero.hand and not hero.under & HELPLESS
            return "" if held and potion in POTIONS and potion != "holy-water" else "cannot drink"
        case Activate(piece):
            return "" if not turn and piece in table.waiting else "not waiting to move"
    if not turn or turn.over:
        return "the turn is over"
    match action:
        case Walk(path):
            return _against_walk(table, turn, path)
        case Attack(target, weapon):
            return _against_attack(table, turn, target, weapon)
        case Cast(spell, aim):
            if turn.acted and turn.again != "spell":
                return "one action a turn"
            return against_spell(table, turn.piece, turn.piece.square, spell, aim)
    if table.morcars_turn:
        return "only heroes may"
    match action:
        case Open(door):
            return "" if door in table.closed_doors and turn.piece.square in door else "no door"
        case GiveUp():
            return ""
        case Leave():
            return "" if table.exits >> turn.piece.square & 1 else "not on the stairs"
    if turn.acted:
        return "one action a turn"
    if isinstance(action, Search):
        return against_search(table, turn.piece, action.kind)
    beside = table.ways.joins(turn.piece.square, action.square)
    return "" if beside and can_disarm(table, turn.piece, action.square) else "cannot disarm"


def legal_actions(table: Table) -> list[Action]:
    """Every allowed action, with one shortest walk to each square."""
    return [action for action in _conceivable(table) if not refusal(table, action)]


def can_disarm(table: Table, hero: Piece, square: Square) -> bool:
    if square not in table.traps or table.occupied >> square & 1:
        return False
    if table.cards.american and table.open_pits >> square & 1:
        return False
    return table.cards.disarming_slips(hero.figure) is not None


def against_search(table: Table, hero: Piece, kind: str) -> str:
    room, american = ROOM_OF[hero.square], table.cards.american
    if kind not in SEARCHES or (kind == "secret-doors" and not american):
        return "no such search"
    if table.open_pits >> hero.square & 1:
        return "in a pit"
    if american and kind == "treasure" and (room == CORRIDOR or (hero, room) in table.looted):
        return "once for each hero in each room"
    for monster in table.monsters:
        there = ROOM_OF[monster.square]
        if american:
            near = there == room if kind == "treasure" else table.sees(hero, monster)
        else:
            near = table.ways.joins(hero.square, monster.square)
            near = near or (there in (room, CORRIDOR) and table.sees(hero, monster))
        if near:
            return "a monster is near"
    return ""


def against_spell(
    table: Table, caster: Piece, square: Square, spell: str, aim: Piece | Edge
) -> str:
    """Why he could not cast it from this square."""
    if spell not in caster.hand or spell in POTIONS or "command" in caster.under:
        return "no such spell in hand"
    if not isinstance(aim, Piece):
        return "" if spell == "genie" and aim in table.closed_doors else "no door"
    if spell in ON_THE_CASTER:
        in_corridor = spell == "firestorm" and ROOM_OF[square] == CORRIDOR
        return "" if aim is caster and not in_corridor else "cannot be cast here"
    friends = table.heroes if caster.figure.is_hero else table.monsters
    if aim not in (friends if spell in ON_FRIENDS else table.foes(caster)):
        return "wrong target"
    if spell == "sleep" and not table.cards.can_sleep(aim.figure):
        return "the undead do not sleep"
    if spell == "lightning-bolt":
        return "" if aim in caught(table, caster, spell, aim) else "not in a straight line"
    if aim is caster or not needs_sight(table, spell) or table.has_line(caster, square, aim):
        return ""
    return "not in sight"


def _against_walk(table: Table, turn: Turn, path: tuple[Square, ...]) -> str:
    if not 0 < len(path) <= turn.steps:
        return "too far"
    if len(set(path)) < len(path):
        return "a square twice"
    if table.occupied >> path[-1] & 1:
        return "the square is taken"
    ways, floor, at = table.ways_of(turn.piece), _floor(table, turn), turn.piece.square
    for square in path:
        if square < 0 or not floor >> square & 1 or not ways.joins(at, square):
            return "no way through"
        if at in table.traps and at != turn.piece.square and table.occupied >> square & 1:
            return "nowhere to land"
        at = square
    return ""


def _floor(table: Table, turn: Turn) -> int:
    floor = table.open_floor(turn)
    if "pass-through-rock" in turn.piece.under:
        return floor | (BOARD & ~table.floor & ~turn.trail)
    return floor


def _against_attack(table: Table, turn: Turn, target: Piece, name: str) -> str:
    piece, weapon = turn.piece, turn.piece.weapons.get(name)
    if target not in table.foes(piece):
        return "wrong target"
    if name == "holy-water":
        usable = name in piece.hand and target.figure.name in UNDEAD and not turn.acted
        return "" if usable and table.has_line(piece, piece.square, target) else "no holy water"
    if not weapon:
        return "no such weapon"
    second = turn.again == "attack" or (turn.again == "orc" and weapon.strikes_twice(target.figure))
    if turn.acted and not second:
        return "one action a turn"
    return "" if table.manner(piece, piece.square, target, weapon) else "out of reach"


def _conceivable(table: Table) -> Iterator[Action]:
    yield EndTurn()
    yield from map(Activate, table.waiting)
    yield from (Drink(hero, card) for hero in table.heroes for card in dict.fromkeys(hero.hand))
    if not (turn := table.turn):
        return
    piece, ways = turn.piece, table.ways_of(turn.piece)
    rings = ways.rings(1 << piece.square, _floor(table, turn), turn.steps)
    yield from (Walk(ways.path(rings, square)) for square in each(sum(rings[1:])))
    yield from (
        Attack(foe, it) for foe in table.foes(piece) for it in (*piece.weapons, "holy-water")
    )
    aims: list[Piece | Edge] = [*table.heroes, *table.monsters, *table.closed_doors]
    yield from (Cast(spell, aim) for spell in piece.hand for aim in aims)
    yield from map(Open, table.closed_doors)
    yield from map(Search, SEARCHES)
    yield from map(Disarm, table.traps)
    yield from (Leave(), GiveUp())
