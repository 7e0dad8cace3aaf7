"""The rule that each action and each chance outcome sets off. Nothing here checks legality."""

from collections.abc import Callable, Mapping
from typing import Any

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.engine import arrivals, cardplay, combat, moves, turns
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.state import State, Warrior
from advisor.kalahen.position import Decision, Pending
from advisor.kalahen.rules.places import Terrain

Rule = Callable[[State, Warrior, Any], None]


def _choose_castle(state: State, warrior: Warrior, action: act.ChooseCastle) -> None:
    warrior.castle = warrior.at = action.castle
    turns.set_up(state)


def _take(state: State, warrior: Warrior, action: act.Take) -> None:
    if state.pending.decision is Decision.STEAL:
        combat.steal_card(state, warrior, action.card)
    else:
        cardplay.take_from_chest(state, warrior, action.card)
        arrivals.leave_chest(state, warrior)


def _drink(state: State, warrior: Warrior, action: act.Drink) -> None:
    cardplay.drink(state, warrior, action.potion)
    turns.note_action(state)


def _discard(state: State, warrior: Warrior, action: act.Discard) -> None:
    cardplay.discard(state, warrior, action.series)
    turns.note_action(state)


def _buy(state: State, warrior: Warrior, action: act.Buy) -> None:
    warrior.gold -= rules.price(sum(action.rings)) + rules.price(action.life)
    warrior.rings = warrior.rings.plus(action.rings)
    warrior.life += action.life
    turns.end_turn_if_done(state)


def _invite(state: State, warrior: Warrior, action: act.Invite) -> None:
    state.actor = state.seat_of(action.rival)
    state.pending = Pending(Decision.JOIN, rival=warrior.castle)


def _place_markers(state: State, _: Warrior, dangerous: frozenset[Terrain]) -> None:
    state.dangerous = dangerous


_DECLINED: Mapping[Decision, Callable[[State, Warrior], None]] = {
    Decision.SEARCH: arrivals.leave_chest,
    Decision.SPELL: arrivals.fail_search,
    Decision.CARD: arrivals.leave_chest,
    Decision.SHOP: lambda state, _: turns.end_turn_if_done(state),
    Decision.STAKE: lambda state, _: turns.end_turn_if_done(state),
    Decision.TRAP: arrivals.arrive,
    Decision.INVITE: arrivals.cross_alone,
    Decision.JOIN: arrivals.cross_alone,
    Decision.STEAL: combat.wound_loser,
    Decision.END: lambda state, _: turns.end_turn(state),
}

AFTER_ACTION: Mapping[type, Rule] = {
    act.ChooseCastle: _choose_castle,
    act.TakeRings: lambda state, warrior, a: arrivals.take_rings(state, warrior, a.rings),
    act.Pack: lambda state, warrior, a: arrivals.pack(state, warrior, a.rings),
    act.Walk: lambda state, warrior, a: moves.walk(state, warrior, a.to),
    act.Teleport: lambda state, warrior, a: moves.teleport(state, warrior, a.to, a.rings),
    act.Levitate: lambda state, warrior, a: moves.fly(state, warrior, a.to, a.rings),
    act.Pass: lambda state, warrior, _: moves.stay(state, warrior),
    act.FaceDragon: lambda state, warrior, _: moves.face_dragon(state, warrior),
    act.Drink: _drink,
    act.Discard: _discard,
    act.Search: lambda state, warrior, _: arrivals.search(state, warrior),
    act.Counter: lambda state, warrior, a: combat.counter(state, warrior, a.rings),
    act.Spend: lambda state, warrior, a: combat.spend(state, warrior, a.rings),
    act.Keep: lambda state, warrior, a: combat.keep(state, warrior, a.dice),
    act.Take: _take,
    act.StealRing: lambda state, warrior, a: combat.steal_ring(state, warrior, a.ring),
    act.Buy: _buy,
    act.Stake: lambda state, _, a: combat.stake(state, a.goods, a.ring),
    act.SetTrap: lambda state, warrior, a: moves.set_trap(state, warrior, a.trap, a.lifted),
    act.Attack: lambda state, warrior, a: combat.attack(state, warrior, a.rival),
    act.Invite: _invite,
    act.Join: lambda state, warrior, _: arrivals.join(state, warrior),
    act.Decline: lambda state, warrior, _: _DECLINED[state.pending.decision](state, warrior),
}

AFTER_LUCK: Mapping[Luck, Rule] = {
    Luck.FIRST: lambda state, _, seat: turns.begin(state, seat - 1),
    Luck.MARKERS: _place_markers,
    Luck.GOLD: arrivals.earn,
    Luck.HEALING: moves.heal,
    Luck.EVENT: arrivals.meet_event,
    Luck.VOYAGE: arrivals.voyage,
    Luck.POWER: combat.set_power,
    Luck.WOUND: arrivals.take_search_wound,
    Luck.FOREST: arrivals.pay_forest,
    Luck.TARGET: lambda state, _, face: combat.set_target(state, face),
    Luck.MONSTER: lambda state, _, monster: combat.meet_wanderer(state, monster),
    Luck.DICE: combat.add_thrown_dice,
}
