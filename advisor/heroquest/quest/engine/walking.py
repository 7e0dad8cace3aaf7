"""Moves, and the three traps."""

from advisor.heroquest.cards import DOUBLE_MOVES, ROCKFALL_DICE, SKULL
from advisor.heroquest.quest.board import ROOM_OF, Square, first
from advisor.heroquest.quest.engine.fighting import kill, wound
from advisor.heroquest.quest.engine.revealing import look, shift
from advisor.heroquest.quest.engine.state import State
from advisor.heroquest.quest.engine.table import Piece, Table, Turn

_MOVE_SPELLS = frozenset((*DOUBLE_MOVES, "veil-of-mist", "pass-through-rock"))
"""They last for one move."""


def walk(state: State, turn: Turn, path: tuple[Square, ...]) -> None:
    table, piece = state.table, turn.piece
    if not turn.moved:
        turn.moved, turn.spent = True, _MOVE_SPELLS & piece.under
    if "pass-through-rock" in piece.under:
        _pass_through_rock(state, turn, path)
        return
    is_hero, monsters, others = piece.figure.is_hero, len(table.monsters), table.occupied
    behind = piece.square
    for square in path:
        turn.steps -= 1
        turn.trail |= 1 << square
        free = not others >> square & 1
        if square in table.traps:
            if square == path[-1] or not _jumps(state, piece, square):
                _step_into(state, turn, square, behind)
                return
            continue
        if is_hero:
            if free and square in state.traps:
                _step_into(state, turn, square, behind)
                return
            look(state, square)
        if free and len(table.monsters) > monsters:
            break
        behind = square
    state.tell("walks", piece, None, "", square)
    shift(state, piece, square)


def find_trap(state: State, square: Square) -> None:
    """Mark a trap on the table. A European pit is laid bare, and a spear made harmless."""
    table, kind = state.table, state.traps[square].kind
    if kind == "spear-trap" and not table.cards.american:
        del state.traps[square]
        return
    table.traps[square] = kind
    table.hazards |= 1 << square
    if kind == "pit" and not table.cards.american:
        table.open_pits |= 1 << square


def disarm(state: State, turn: Turn, square: Square) -> None:
    table, hero = state.table, turn.piece
    kind = table.traps[square]
    slips = table.cards.disarming_slips(hero.figure)
    slipped = bool(slips) and state.dice.combat(1)[0] in (slips or ())
    state.tell("slips" if slipped else "disarms", hero, None, kind, square)
    if slipped and table.cards.american:
        _step_into(state, turn, square, hero.square, set_off=True)
        return
    _remove_trap(state, square)
    wound(state, hero, slipped, ROOM_OF[square])


def _jumps(state: State, piece: Piece, square: Square) -> bool:
    table = state.table
    if table.cards.american and not piece.figure.is_hero:
        return True
    if table.traps[square] == "rockfall" and not table.cards.american:
        return False
    cleared = state.dice.combat(1) != [SKULL]
    if cleared:
        state.tell("jumps", piece, None, table.traps[square], square)
    return cleared


def _step_into(
    state: State, turn: Turn, square: Square, behind: Square, set_off: bool = False
) -> None:
    """A trap is sprung, which ends the turn unless an American hero dodges a spear."""
    table, piece, room = state.table, turn.piece, ROOM_OF[square]
    shift(state, piece, square)
    if table.cards.american and not piece.figure.is_hero:
        return
    trap = state.traps[square]
    state.tell("springs", piece, None, trap.kind, square)
    turn.over = True
    if trap.kind == "pit":
        find_trap(state, square)
        table.open_pits |= 1 << square
        wound(state, piece, 1, room)
        return
    _remove_trap(state, square)
    if trap.kind == "spear-trap":
        hit = set_off or state.dice.combat(1) == [SKULL]
        turn.over = hit or not table.cards.american
        wound(state, piece, hit, room)
    else:
        _fall(state, trap.lands, behind)


def _fall(state: State, square: Square, behind: Square) -> None:
    """Rock blocks a square. Whoever stands there steps back if he can, or else aside."""
    table, room = state.table, ROOM_OF[square]
    state.fallen |= 1 << square
    table.floor &= ~(1 << square)
    table.solid |= 1 << square
    _remove_trap(state, square)
    state.hidden = [monster for monster in state.hidden if monster.square != square]
    victim = next((it for it in (*table.heroes, *table.monsters) if it.square == square), None)
    if not victim:
        return
    wound(state, victim, state.dice.combat(ROCKFALL_DICE).count(SKULL), room)
    if victim.body:
        if shelter := _shelter(table, victim):
            shift(state, victim, behind if shelter >> behind & 1 else first(shelter))
        else:
            kill(state, victim, room)


def _shelter(table: Table, victim: Piece) -> int:
    free = table.ways.beside(1 << victim.square) & table.floor & ~table.occupied & ~table.hazards
    return free if victim.figure.is_hero else free & ~table.stairs


def _remove_trap(state: State, square: Square) -> None:
    table = state.table
    state.traps.pop(square, None)
    table.traps.pop(square, None)
    table.hazards &= ~(1 << square)
    table.open_pits &= ~(1 << square)


def _pass_through_rock(state: State, turn: Turn, path: tuple[Square, ...]) -> None:
    """Only the last square counts, and the move ends there. Solid rock is a tomb."""
    table, hero, end = state.table, turn.piece, path[-1]
    turn.steps = 0
    state.tell("walks", hero, None, "", end)
    if (state.quest.solid | state.fallen) >> end & 1:
        kill(state, hero, ROOM_OF[end])
        return
    look(state, end)
    free = table.floor & ~table.occupied
    # He could not see what stands there, so he comes out on the nearest free square.
    end = next((first(r & free) for r in table.ways.rings(1 << end, table.seen) if r & free), -1)
    if end in state.traps:
        _step_into(state, turn, end, end)
    elif end >= 0:
        shift(state, hero, end)
