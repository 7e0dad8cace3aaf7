"""Getting past a trap, or out from behind fallen rock."""

from advisor.heroquest.quest.board import (
    BOARD,
    NO_WALLS,
    Squares,
    each,
    first,
)
from advisor.heroquest.quest.bots.routes import Moves, Rings, rank
from advisor.heroquest.quest.engine.actions import (
    Action,
    Cast,
    Disarm,
    Walk,
)
from advisor.heroquest.quest.engine.legal import can_disarm
from advisor.heroquest.quest.engine.table import Piece, Table, Turn


def disarm(table: Table, turn: Turn, traps: Squares) -> list[Action]:
    """Walk up to a trap that is in the way and remove it, if he can and may risk a slip."""
    hero = turn.piece
    if not traps or turn.acted:
        return []
    for square in each(traps):
        if not can_disarm(table, hero, square):
            continue
        if hero.body == 1 and table.cards.disarming_slips(hero.figure):
            continue
        if table.ways.joins(hero.square, square):
            return [Disarm(square)]
        moves = Moves(table, turn, within=table.searched["traps"])
        if walk := moves.walk(moves.nearest(table.ways.beside(1 << square) & moves.ends)):
            return [*walk]
    return []


def has_a_way_out(hero: Piece, route: Rings) -> bool:
    ghostly = "pass-through-rock" in (*hero.hand, *hero.under)
    return bool(route) and (ghostly or rank(route, hero.square) is not None)


def through_the_rock(table: Table, turn: Turn, route: Rings) -> list[Action]:
    """Cut off from the stairs, a caster walks up to the wall and then through it."""
    hero, spell = turn.piece, "pass-through-rock"
    if not route or (spell not in hero.hand and spell not in hero.under):
        return []
    outside = sum(route) & ~table.occupied & ~table.hazards
    rings = NO_WALLS.rings(1 << hero.square, BOARD & ~table.occupied & ~turn.trail, turn.steps)
    landing = next((ring & outside for ring in rings if ring & outside), 0)
    if landing and spell in hero.under:
        return [Walk(NO_WALLS.path(rings, first(landing)))]
    if landing:
        return [] if turn.acted or turn.moved else [Cast(spell, hero)]
    near = tuple(NO_WALLS.rings(outside, BOARD))
    moves = Moves(table, turn, table.hazards)
    return [*moves.walk(moves.towards(near))]
