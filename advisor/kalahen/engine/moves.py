"""Leaving a place: by road, by magic, or not at all."""

from functools import cache

from advisor.kalahen import rules
from advisor.kalahen.engine import cardplay, chance
from advisor.kalahen.engine.arrivals import ASK_DRAGON, arrive
from advisor.kalahen.engine.state import State, Warrior
from advisor.kalahen.engine.turns import ASK, end_turn, hurt
from advisor.kalahen.position import Decision, Foe, Pending, Trap
from advisor.kalahen.rules.board import Road
from advisor.kalahen.rules.cards import TELEPORT
from advisor.kalahen.rules.places import FOREST, Place, Terrain
from advisor.kalahen.rules.rings import NO_RINGS, Rings


def walk(state: State, warrior: Warrior, to: Place) -> None:
    if to == FOREST:
        fly(state, warrior, to, NO_RINGS)
        return
    road = state.board.exits[warrior.at][to]
    if state.traps and state.monsters and Trap(road.ends) in state.traps:
        warrior.rested = False
        state.pending = Pending(Decision.FIGHT, foe=Foe.WANDERER, toward=to)
        state.chance = chance.monster_card(state.monsters)
    else:
        follow_road(state, warrior, road, to)


def follow_road(state: State, warrior: Warrior, road: Road, to: Place) -> None:
    """Pay any toll, flip the marker and arrive."""
    dangerous = road.terrain in state.dangerous
    state.dangerous = _flipped(state.dangerous, road.terrain)
    _start_move(state, warrior)
    warrior.at = to
    if dangerous and not hurt(warrior, rules.TOLL):
        end_turn(state)
    elif dangerous and state.rules.traps:
        state.pending = ASK[Decision.TRAP]
    else:
        arrive(state, warrior)


@cache
def _flipped(dangerous: frozenset[Terrain], terrain: Terrain) -> frozenset[Terrain]:
    return dangerous ^ {terrain}


def set_trap(state: State, warrior: Warrior, trap: Trap, lifted: Trap | None) -> None:
    state.traps = tuple(sorted([trap, *(other for other in state.traps if other != lifted)]))
    arrive(state, warrior)


def teleport(state: State, warrior: Warrior, to: Place, rings: Rings) -> None:
    if rings == NO_RINGS:
        cardplay.use_up(state, warrior, TELEPORT)
    fly(state, warrior, to, rings)


def fly(state: State, warrior: Warrior, to: Place, rings: Rings) -> None:
    """Move without touching a road."""
    _start_move(state, warrior)
    warrior.rings = warrior.rings.minus(rings)
    warrior.at = to
    arrive(state, warrior)


def stay(state: State, warrior: Warrior) -> None:
    heals = rules.passing_heals(warrior.at == warrior.castle, warrior.rested, warrior.life)
    _start_move(state, warrior)
    if heals:
        state.pending, state.chance = ASK[Decision.END], chance.HEALING_DIE
    else:
        end_turn(state)


def heal(state: State, warrior: Warrior, face: int) -> None:
    warrior.life, warrior.rested = rules.healed(warrior.life, face), True
    end_turn(state)


def face_dragon(state: State, warrior: Warrior) -> None:
    _start_move(state, warrior)
    state.pending = ASK_DRAGON


def _start_move(state: State, warrior: Warrior) -> None:
    warrior.rested = False
    if state.variant.coin_markers:
        # The coins have had their say; forgetting them keeps a state graph small.
        state.dangerous = frozenset()
