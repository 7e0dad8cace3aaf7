"""What happens where a move ends: villages, home, gates, cursed places and the Forest."""

from functools import cache

from advisor.kalahen import rules
from advisor.kalahen.engine import cardplay, chance
from advisor.kalahen.engine.state import State, Warrior
from advisor.kalahen.engine.turns import ASK, end_turn, end_turn_if_done, hurt, may_drink, set_up
from advisor.kalahen.position import Decision, Foe, Pending
from advisor.kalahen.rules.cards import KEY, SHIELD, has_formula
from advisor.kalahen.rules.events import CLEAR, EVENTS, VOYAGE, Fight
from advisor.kalahen.rules.places import FOREST, GATES, NUMBERED, TOWER, VILLAGES, Place
from advisor.kalahen.rules.rings import NO_RINGS, Rings

_ASK_MAGICIAN = Pending(Decision.RINGS, due=rules.MAGICIAN_RINGS)
_ASK_SHOP, _ASK_SEARCH = ASK[Decision.SHOP], ASK[Decision.SEARCH]
ASK_DRAGON = Pending(Decision.FIGHT, foe=Foe.DRAGON, power=rules.DRAGON_POWER)


def arrive(state: State, warrior: Warrior) -> None:
    """Open the business of the place where the warrior now stands."""
    at = warrior.at
    if at in VILLAGES:
        state.pending, state.chance = _ASK_SHOP, chance.GOLD_DIE
    elif at in EVENTS:
        if at == TOWER:
            cardplay.show(state, warrior, KEY)
        if warrior.life >= rules.LIFE_TO_FIGHT or may_drink(warrior):
            state.pending = _ASK_SEARCH
        else:
            end_turn_if_done(state)
    elif at in GATES:
        if state.rules.satyrs:
            state.pending = ASK[Decision.STAKE]
        else:
            end_turn_if_done(state)
    elif at == FOREST:
        _cross_crystal_bridge(state, warrior)
    else:
        cardplay.deposit(state, warrior)
        state.pending = _ASK_MAGICIAN


def earn(state: State, warrior: Warrior, face: int) -> None:
    cardplay.gain_gold(state, warrior, face)
    if warrior.gold < rules.price(1):
        end_turn_if_done(state)


def search(state: State, warrior: Warrior) -> None:
    if warrior.at == FOREST:
        open_chest(state, warrior)
    else:
        state.chance = chance.EVENT_DICE[warrior.at]


def meet_event(state: State, warrior: Warrior, row: int) -> None:
    event = EVENTS[warrior.at][row - 1]
    if event is CLEAR:
        open_chest(state, warrior)
    elif event is VOYAGE:
        state.chance = chance.VOYAGE_DIE
    elif isinstance(event, Fight):
        state.pending, state.chance = ask_fight(row), chance.POWER_DICE[warrior.at, row]
    else:
        state.pending = _ask_spell(row)


@cache
def ask_fight(row: int, power: int | None = None) -> Pending:
    return Pending(Decision.FIGHT, row, Foe.MONSTER, power)


@cache
def _ask_spell(row: int) -> Pending:
    return Pending(Decision.SPELL, row)


def voyage(state: State, warrior: Warrior, face: int) -> None:
    warrior.at = NUMBERED[face - 1]
    open_chest(state, warrior)


def fail_search(state: State, warrior: Warrior) -> None:
    state.pending, state.chance = ASK[Decision.END], chance.WOUND_DICE[warrior.at]


def take_search_wound(state: State, warrior: Warrior, face: int) -> None:
    hurt(warrior, face + chance.ADDED_TO_WOUND[warrior.at])
    end_turn_if_done(state)


def open_chest(state: State, warrior: Warrior) -> None:
    offer = cardplay.look_in_chest(state, warrior)
    state.pending = Pending(Decision.CARD, offer=offer, rival=state.pending.rival)


def leave_chest(state: State, warrior: Warrior) -> None:
    """In the Forest the host searches, then any helper, who also goes home first."""
    partner = state.pending.rival
    if warrior.at != FOREST:
        end_turn_if_done(state)
    elif partner and state.actor == state.turn:
        state.actor = state.seat_of(partner)
        enter_forest(state, state.warriors[state.actor], warrior.castle)
    else:
        state.pending = Pending(Decision.RINGS, due=rules.FOREST_RINGS, rival=partner)


def _cross_crystal_bridge(state: State, warrior: Warrior) -> None:
    cardplay.show(state, warrior, SHIELD)
    if state.rules.collaboration and sum(other.life > 0 for other in state.warriors) > 1:
        state.pending = ASK[Decision.INVITE]
    else:
        cross_alone(state, warrior)


def cross_alone(state: State, _: Warrior) -> None:
    state.actor = state.turn
    state.pending, state.chance = _ASK_SEARCH, chance.FOREST_DIE


def pay_forest(state: State, warrior: Warrior, face: int) -> None:
    if hurt(warrior, face):
        enter_forest(state, warrior, None)
    else:
        end_turn(state)


def helper_wound(helper: Warrior) -> int:
    return 0 if helper.at == TOWER else rules.HELPER_WOUND


def join(state: State, helper: Warrior) -> None:
    hurt(helper, helper_wound(helper))
    cardplay.show(state, helper, SHIELD)
    helper.at, helper.rested = FOREST, False
    state.actor = state.turn
    enter_forest(state, state.warriors[state.turn], helper.castle)


def enter_forest(state: State, warrior: Warrior, partner: Place | None) -> None:
    state.pending = Pending(Decision.SEARCH, rival=partner)
    if warrior.life >= rules.LIFE_TO_FIGHT:
        open_chest(state, warrior)
    elif state.actor != state.turn or not may_drink(warrior):
        leave_chest(state, warrior)


def take_rings(state: State, warrior: Warrior, rings: Rings) -> None:
    if warrior.at == FOREST:
        warrior.at = warrior.castle
        cardplay.deposit(state, warrior)
    room = rules.MAX_RINGS - sum(warrior.rings)
    carried = rings if sum(rings) <= room else Rings.of(rings.colours()[:room])
    warrior.rings = warrior.rings.plus(carried)
    if carried is not rings:
        warrior.stored_rings = warrior.stored_rings.plus(rings.minus(carried))
    if state.newcomers:
        state.newcomers = state.newcomers[1:]
        set_up(state)
    elif warrior.at != warrior.castle:
        end_turn_if_done(state)
    elif carried is not rings or (warrior.stored_rings != NO_RINGS and _dragon_waits(warrior)):
        state.pending = Pending(Decision.PACK, rival=state.pending.rival)
    else:
        _end_homecoming(state, warrior)


def pack(state: State, warrior: Warrior, rings: Rings) -> None:
    left = warrior.rings.plus(warrior.stored_rings).minus(rings)
    warrior.rings, warrior.stored_rings = rings, NO_RINGS if state.variant.no_reserve else left
    if state.pending.decision is Decision.PACK:
        _end_homecoming(state, warrior)


def _end_homecoming(state: State, warrior: Warrior) -> None:
    if state.actor != state.turn:
        state.actor = state.turn
        state.pending = Pending(Decision.RINGS, due=rules.FOREST_RINGS)
    elif _dragon_waits(warrior) and warrior.life >= rules.LIFE_TO_FIGHT:
        state.pending = ASK_DRAGON
    else:
        end_turn_if_done(state)


def _dragon_waits(warrior: Warrior) -> bool:
    return len(warrior.stored_cards) >= len(rules.STARS) and has_formula(warrior.stored_cards)
