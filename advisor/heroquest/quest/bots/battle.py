"""A hero's turn while monsters are about.

A careful hero weighs what he can do from each square against what the monsters could then do to
the party. Holding a doorway, and keeping the frail behind the strong, both come of that sum.
"""

from collections.abc import Iterator
from itertools import islice

from advisor.heroquest.cards import BLACK, WHITE
from advisor.heroquest.quest.board import WALLS, Square, Squares, each
from advisor.heroquest.quest.bots.danger import Danger
from advisor.heroquest.quest.bots.deeds import (
    NOTHING,
    ON_MONSTERS,
    as_the_solver_would,
    attacks,
    best_deed,
    menace,
)
from advisor.heroquest.quest.bots.odds import blow
from advisor.heroquest.quest.bots.routes import Moves, Rings, next_traps, rank, route_to
from advisor.heroquest.quest.engine.actions import Action, Attack, Cast, Drink
from advisor.heroquest.quest.engine.legal import refusal
from advisor.heroquest.quest.engine.table import HELPLESS, Piece, Table, Turn

_STEP_COST = 0.02
"""In Body, for each step that a square is from the fight, so that nobody hangs back for nothing."""
_SQUARES_TRIED = 3
_FIRING_RANGE = 6
_WORTH_A_POTION = 4.0
_FRIGHTENING = 0.05
"""A blow's chance of killing him at which a hero drinks."""


def fight(table: Table, turn: Turn, careful: bool, bold: bool) -> Iterator[Action]:
    """A `bold` hero closes in whatever the danger, since waiting has led nowhere."""
    hero = turn.piece
    route = route_to(table, table.monster_squares)
    traps = next_traps(table, route, hero.square)
    # Monsters are left to do the jumping, unless a friend is already on their side of the trap.
    joined = traps and any(not next_traps(table, route, it.square) for it in table.heroes)
    if not bold and not (joined and hero.body > 2):
        traps = 0
    moves = Moves(table, turn, traps)
    if turn.acted:
        yield from moves.walk(_safest(table, hero, moves, route) if careful else None)
        return
    if careful and not bold and _is_hemmed_in(table, turn, moves):
        yield Cast("veil-of-mist", hero)
        yield from _fall_back(table, turn, route)
        return
    here = best_deed(table, hero, hero.square, careful)
    if bold or not careful:
        end, first = _charge(table, hero, moves, route, traps, careful), False
    else:
        end, first = _weigh(table, hero, moves, route, here.worth)
    if first or (end == hero.square and here.action):
        yield from _act(table, turn, careful)
        if careful and not bold and table.monsters and turn.steps:
            yield from _fall_back(table, turn, route)
        return
    yield from moves.walk(end)
    yield from _act(table, turn, careful)


def before_the_blow(table: Table, hero: Piece, dice: int, careful: bool) -> Iterator[Drink]:
    """Potions drunk as a monster is about to strike. An American healing potion can wait."""
    for potion in ("healing", "resilience"):
        if potion not in hero.hand or potion in hero.under or hero.under & HELPLESS:
            continue
        if potion == "healing" and (table.cards.american or hero.body == hero.figure.full_body):
            continue
        kills = blow(dice, table.defence_dice(hero), WHITE, hero.body).kills
        if kills > _FRIGHTENING and (careful or hero.body == 1):
            yield Drink(hero, potion)


def _striking_squares(table: Table, hero: Piece) -> Squares:
    squares = table.ways.beside(table.monster_squares)
    if any(weapon.diagonal for weapon in hero.weapons.values()):
        squares |= table.ways.beside(squares)
    return squares


def _firing_squares(table: Table, hero: Piece, moves: Moves, danger: Danger) -> list[Square]:
    """For a caster or a crossbow, a few squares with a line to a monster, the safe ones first."""
    if "crossbow" not in hero.weapons and set(hero.hand).isdisjoint(ON_MONSTERS):
        return []
    apart = moves.ends & ~table.ways.beside(table.monster_squares)
    # A line seldom runs far through a doorway, so only the squares near the monsters are tried.
    apart &= table.ways.reach(table.monster_squares, table.floor, _FIRING_RANGE)
    squares = (*each(apart & ~danger.zone), *each(apart & danger.zone))
    clear = (s for s in squares if any(table.has_line(hero, s, it) for it in table.monsters))
    return list(islice(clear, _SQUARES_TRIED))


def _doorways(table: Table) -> Squares:
    east, south = table.ways.east ^ WALLS.east, table.ways.south ^ WALLS.south
    doors = table.ways._replace(east=east, south=south)
    return east | south | doors.beside(east | south)


def _nearest_few(route: Rings, squares: Squares) -> list[Square]:
    found: list[Square] = []
    for ring in route:
        if not squares or len(found) >= _SQUARES_TRIED:
            break
        found += each(ring & squares)
        squares &= ~ring
    return found[:_SQUARES_TRIED]


def _shelters(table: Table, moves: Moves, route: Rings, danger: Danger) -> list[Square]:
    """Where he stands, the nearest squares out of harm's way, and the nearest doorways."""
    safe = _nearest_few(route, moves.ends & ~danger.zone)
    doorways = _nearest_few(route, moves.ends & _doorways(table) & danger.zone)
    return [moves.here, *safe, *doorways]


def _cost(danger: Danger, route: Rings, square: Square) -> float:
    return danger.at(square) + _STEP_COST * (rank(route, square) or 0)


def _weigh(
    table: Table, hero: Piece, moves: Moves, route: Rings, worth_here: float
) -> tuple[Square, bool]:
    """The best square to end on, and whether to act before moving."""
    danger = Danger(table, hero)
    squares = [
        *_shelters(table, moves, route, danger),
        *each(_striking_squares(table, hero) & moves.ends),
        *_firing_squares(table, hero, moves, danger),
    ]
    options = []
    for square in dict.fromkeys(squares):
        worth = worth_here if square == hero.square else best_deed(table, hero, square, True).worth
        score = max(worth, worth_here) - _cost(danger, route, square)
        options.append((score, square, 0 < worth_here >= worth))
    _, square, first = max(options, key=lambda option: option[0])
    return square, first


def _safest(table: Table, hero: Piece, moves: Moves, route: Rings) -> Square:
    danger = Danger(table, hero)
    return min(_shelters(table, moves, route, danger), key=lambda it: _cost(danger, route, it))


def _fall_back(table: Table, turn: Turn, route: Rings) -> Iterator[Action]:
    moves = Moves(table, turn)
    yield from moves.walk(_safest(table, turn.piece, moves, route))


def _charge(
    table: Table, hero: Piece, moves: Moves, route: Rings, traps: Squares, thrifty: bool
) -> Square | None:
    """The nearest square from which he can strike, a pit if need be, or else the furthest in."""
    if best_deed(table, hero, hero.square, thrifty).action:
        return hero.square
    beside = table.ways.beside(table.monster_squares)
    end = moves.nearest(beside & moves.ends)
    if end is None:
        end = moves.nearest(beside & traps & moves.with_traps)
    return moves.towards(route) if end is None else end


def _act(table: Table, turn: Turn, careful: bool) -> Iterator[Action]:
    hero = turn.piece
    action = best_deed(table, hero, hero.square, careful).action
    if isinstance(action, Attack) and action.weapon in hero.weapons:
        action = as_the_solver_would(table, hero, action) if careful else action
        yield from _tonic(table, hero, action, careful)
    if action:
        yield action
    if turn.again == "spell":
        deeds = [best_deed(table, hero, hero.square, careful)]
    else:
        deeds = list(attacks(table, hero, hero.square)) if turn.again else []
    allowed = [it for it in deeds if it.action and not refusal(table, it.action)]
    if second := max([NOTHING, *allowed], key=lambda deed: deed.worth).action:
        yield second


def _tonic(table: Table, hero: Piece, attack: Attack, thrifty: bool) -> Iterator[Drink]:
    """Strength or the brew, against a monster that is worth it and that he may well miss."""
    monster = attack.target
    potion = next((it for it in ("strength", "heroic-brew") if it in hero.hand), None)
    if potion:
        dice = table.attack_dice(hero, monster, hero.weapons[attack.weapon])
        kills = blow(dice, table.defence_dice(monster), BLACK, monster.body).kills
        if not thrifty or menace(monster) >= _WORTH_A_POTION * (0.4 + kills):
            yield Drink(hero, potion)


def _is_hemmed_in(table: Table, turn: Turn, moves: Moves) -> bool:
    """Whether a failing caster is beset, and only Veil of Mist would take him out of reach."""
    hero, ways = turn.piece, table.ways
    if "veil-of-mist" not in hero.hand or turn.moved or hero.body > 2:
        return False
    if (ways.beside(1 << hero.square) & table.monster_squares).bit_count() < 2:
        return False
    safe = ~Danger(table, hero).zone & ~table.occupied
    veiled = ways.reach(1 << hero.square, table.floor & ~table.hazards, turn.steps)
    return bool(veiled & safe) and not moves.ends & safe
