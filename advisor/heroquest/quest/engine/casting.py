"""The heroes' twelve spells, and Morcar's."""

from advisor.heroquest.cards import BLASTS, HEALS, Equipment, blast
from advisor.heroquest.quest.board import ROOM_OF, WIDTH, Edge, Square
from advisor.heroquest.quest.engine.fighting import disturb, enchant, heal, strike, wound
from advisor.heroquest.quest.engine.revealing import free_squares, open_door, put, shift, take_off
from advisor.heroquest.quest.engine.state import State
from advisor.heroquest.quest.engine.table import HELPLESS, Piece, Table, Turn
from advisor.heroquest.quest.sight import in_sight

ON_FRIENDS = (
    *("heal-body", "water-of-healing", "rock-skin", "courage"),
    *("swift-wind", "veil-of-mist", "pass-through-rock"),
)
ON_THE_CASTER = ("firestorm", "cloud-of-chaos", "summon-orcs", "summon-undead", "escape")
MIND_SPELLS = ("cloud-of-chaos", "command", "fear", "sleep")
"""Thrown off by a 6, at the start of the victim's turn."""
_METAL = ("broadsword", "longsword", "short-sword", "helmet")
# By the roll of a die.
_SUMMONED = {
    "summon-orcs": ["orc " * count for count in (4, 4, 4, 5, 5, 6)],
    "summon-undead": [
        *["skeleton " * 4] * 2,
        *["skeleton " * 3 + "zombie " * 2] * 2,
        *["zombie " * 2 + "mummy " * 2] * 2,
    ],
}


def needs_sight(table: Table, spell: str) -> bool:
    return table.cards.american or spell not in ("genie", "fire-of-wrath")


def rusts(hero: Piece) -> Equipment | None:
    """His dearest sword or helmet."""
    metal = [it for it in hero.figure.equipment if it.name in _METAL]
    return max(metal, key=lambda piece: piece.price, default=None)


def caught(table: Table, caster: Piece, spell: str, target: Piece) -> list[Piece]:
    """Every figure that a spell falls on."""
    others = [it for it in (*table.heroes, *table.monsters) if it is not caster]
    if spell == "firestorm":
        return [it for it in others if ROOM_OF[it.square] == ROOM_OF[caster.square]]
    if spell == "cloud-of-chaos":
        here = [it for it in table.heroes if ROOM_OF[it.square] == ROOM_OF[caster.square]]
        return [it for it in here if table.sees(caster, it)]
    if spell == "lightning-bolt":
        line = _heading(caster.square, target.square)
        ahead = [it for it in others if line and _heading(caster.square, it.square) == line]
        return [it for it in ahead if in_sight(caster.square, it.square, table.ways, table.solid)]
    return [target]


def cast(state: State, turn: Turn, spell: str, target: Piece | Edge) -> None:
    caster = turn.piece
    caster.hand.remove(spell)
    turn.again = "spell" if not turn.again and caster.figure.has("wand-of-recall") else ""
    if not isinstance(target, Piece):
        state.tell("casts", caster, None, spell)
        open_door(state, target, caster)
        return
    state.tell("casts", caster, None if target is caster else target, spell)
    for piece in caught(state.table, caster, spell, target):
        _affect(state, caster, spell, piece)


def throws_off(state: State, piece: Piece, spell: str) -> bool:
    cards, figure = state.table.cards, piece.figure
    dice = cards.waking_dice(figure) if spell == "sleep" else figure.mind_points
    return 6 in state.dice.red(dice)


def _affect(state: State, caster: Piece, spell: str, target: Piece) -> None:
    cards = state.table.cards
    if spell in BLASTS:
        wounds, dice = blast(spell, cards)
        thrown = state.dice.combat(0 if target.under & HELPLESS else dice)
        disturb(state, target)
        wounds -= thrown.count(cards.flame_shield(target.figure))
        if wounds <= 0:
            state.tell("resists", target)
        wound(state, target, wounds, caster.home)
    elif spell == "genie":
        strike(state, caster, target, cards.magic[spell], "genie")
    elif spell in HEALS:
        heal(state, target, cards.magic[spell])
    elif spell in _SUMMONED:
        _summon(state, caster, _SUMMONED[spell][sum(state.dice.red(1)) - 1].split())
    elif spell == "escape":
        _escape(state, caster)
    elif spell == "rust":
        if piece := rusts(target):
            target.lose(piece)
    elif _resists(state, target, spell):
        state.tell("resists", target)
    else:
        enchant(state, target, spell)


def _resists(state: State, target: Piece, spell: str) -> bool:
    cards, figure = state.table.cards, target.figure
    if spell == "sleep" and not cards.american:
        return cards.flame_shield(figure) in state.dice.combat(figure.mind_points)
    return spell in MIND_SPELLS and spell != "fear" and throws_off(state, target, spell)


def _summon(state: State, caster: Piece, names: list[str]) -> None:
    table = state.table
    for name, square in zip(names, free_squares(table, caster.square, table.floor), strict=False):
        monster = Piece(table.cards.figures[name], square, home=caster.home)
        put(table, monster)
        state.tell("appears", monster, None, "", square)


def _escape(state: State, caster: Piece) -> None:
    """To his refuge, off the board if the heroes have not seen it. With none, nothing happens."""
    table, refuge = state.table, state.refuges.get(caster)
    if refuge is None or any(monster.square == refuge for monster in state.hidden):
        return
    if not table.seen >> refuge & 1:
        take_off(table, caster)
        caster.square = refuge
        state.hidden.append(caster)
    elif squares := free_squares(table, refuge, table.floor):
        shift(state, caster, squares[0])


def _heading(start: Square, end: Square) -> tuple[int, int] | None:
    """One of the eight directions, if the two squares lie along one."""
    across, down = end % WIDTH - start % WIDTH, end // WIDTH - start // WIDTH
    length = max(abs(across), abs(down))
    if not length or across % length or down % length:
        return None
    return across // length, down // length
