"""Figures put on the board, moved and taken off, and what the heroes see as they go."""

from advisor.heroquest.quest.board import ROOM_OF, Edge, Square, Squares, each
from advisor.heroquest.quest.engine.state import State
from advisor.heroquest.quest.engine.table import Piece, Table
from advisor.heroquest.quest.sight import view_from


def put(table: Table, piece: Piece) -> None:
    (table.heroes if piece.figure.is_hero else table.monsters).append(piece)
    _toggle(table, piece)


def take_off(table: Table, piece: Piece) -> None:
    (table.heroes if piece.figure.is_hero else table.monsters).remove(piece)
    _toggle(table, piece)
    if piece in table.waiting:
        table.waiting.remove(piece)
    if table.turn and table.turn.piece is piece:
        table.turn.over = True


def shift(state: State, piece: Piece, square: Square) -> None:
    """Stand a figure on a free square."""
    table = state.table
    _toggle(table, piece)
    piece.square = square
    _toggle(table, piece)
    if piece.figure.is_hero:
        look(state, square)
        if state.quest.destination >> square & 1:
            meet_goal(state)


def meet_goal(state: State) -> None:
    if not state.table.goal_met:
        state.table.goal_met = True
        state.tell("goal")


def free_squares(table: Table, near: Square, within: Squares) -> list[Square]:
    """Where a new monster may stand, nearest first."""
    barred = table.occupied | table.stairs | table.hazards
    rings = table.ways.rings(1 << near, table.floor & within)
    return [square for ring in rings for square in each(ring & ~barred)]


def look(state: State, square: Square) -> None:
    """Lay out a square's room, or what is in sight of its corridor."""
    table, quest = state.table, state.quest
    if square in table.views:
        return
    view = table.views[square] = view_from(square, quest.solid | state.fallen)
    if not (new := view & ~table.seen):
        return
    table.seen |= new
    table.floor |= new & quest.floor & ~state.fallen
    table.solid |= new & quest.solid
    table.stairs |= new & quest.stairs
    table.exits |= new & quest.exits
    table.destination |= new & quest.destination
    for monster in [it for it in state.hidden if new >> it.square & 1]:
        state.hidden.remove(monster)
        put(table, monster)
        state.tell("appears", monster, None, "", monster.square)
    # All are placed before any is opened, since the view through one may take in another.
    doors = [it for it in state.unseen_doors if new >> it[0] & 1 or new >> it[1] & 1]
    state.unseen_doors = [it for it in state.unseen_doors if it not in doors]
    table.closed_doors += doors
    for door in doors:
        if door in quest.open_doors:
            open_door(state, door)


def open_door(state: State, door: Edge, opener: Piece | None = None) -> None:
    table = state.table
    table.closed_doors.remove(door)
    table.ways = table.ways.opened([door])
    if opener:
        beyond = door[0] if opener.square == door[1] or not table.seen >> door[0] & 1 else door[1]
        state.tell("opens", opener, None, "", ROOM_OF[beyond])
    for side in door:
        if not state.quest.solid >> side & 1:
            look(state, side)
        else:
            table.seen |= 1 << side
            table.solid |= 1 << side


def _toggle(table: Table, piece: Piece) -> None:
    if piece.figure.is_hero:
        table.hero_squares ^= 1 << piece.square
    else:
        table.monster_squares ^= 1 << piece.square
