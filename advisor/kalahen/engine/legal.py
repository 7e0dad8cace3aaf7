"""The legal actions, always in the same order. The long lists are built once and shared."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import combinations

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.engine.arrivals import helper_wound
from advisor.kalahen.engine.state import State, Warrior
from advisor.kalahen.engine.turns import targets
from advisor.kalahen.position import Decision, Goods, Trap
from advisor.kalahen.rules.board import Board, may_enter, may_teleport
from advisor.kalahen.rules.cards import (
    KEY,
    POTION,
    SHIELD,
    SWORD,
    TELEPORT,
    has_formula,
    may_be_stolen,
    may_take,
    series_of,
)
from advisor.kalahen.rules.events import EVENTS, Spell, counters
from advisor.kalahen.rules.places import FOREST, TOWER, Place
from advisor.kalahen.rules.rings import NO_RINGS, Rings, handfuls, kits
from advisor.kalahen.rules.special_dice import DICE, Roll

Actions = tuple[Action, ...]

_DECLINE: Actions = (act.Decline(),)
_PASS: Actions = (act.Pass(),)
_SEARCH: Actions = (act.Search(), *_DECLINE)
_PRICE_STEP = rules.price(1)  # Every bundle's price is a multiple of it.
_DEAREST_VISIT = rules.price(rules.MAX_RINGS) + rules.price(rules.MAX_LIFE)
_CHEAPEST_MAGIC = min(rules.TELEPORT_RINGS, rules.LEVITATION_RINGS)
_NO_PASSES = (False, False, False)
_TURN_TAKING = (act.Walk, act.Teleport, act.Levitate, act.FaceDragon)
_WITH_DISCARDS = (Decision.MOVE, Decision.CARD, Decision.STEAL)

# One object for each action keeps the cached lists small.
_walk, _teleport, _levitate = cache(act.Walk), cache(act.Teleport), cache(act.Levitate)
_pack, _buy, _take, _attack = cache(act.Pack), cache(act.Buy), cache(act.Take), cache(act.Attack)


def legal_actions(state: State) -> Actions:
    """What the actor may do; nothing when chance moves or the game is over."""
    if state.chance or state.ending:
        return ()
    warrior, decision = state.warriors[state.actor], state.pending.decision
    actions = _MENUS[decision](state, warrior)
    if warrior.cards and warrior.life < rules.MAX_LIFE and state.actor == state.turn:
        potions = [card for card in warrior.cards if card.kind == POTION]
        if potions:
            actions += tuple(map(act.Drink, dict.fromkeys(potions)))
    if state.rules.discard and decision in _WITH_DISCARDS:
        actions += tuple(map(act.Discard, sorted(series_of(warrior.cards + warrior.stored_cards))))
    return actions


def _castles(state: State, _: Warrior) -> Actions:
    owned = [warrior.castle for warrior in state.warriors]
    return tuple(act.ChooseCastle(castle) for castle in state.board.castles if castle not in owned)


@cache
def _new_rings(due: int) -> Actions:
    return tuple(map(act.TakeRings, kits(due)))


def _packs(state: State, warrior: Warrior) -> Actions:
    owned = warrior.rings.plus(warrior.stored_rings)
    most = min(rules.MAX_RINGS, sum(owned))
    return _loads(owned, most if state.variant.no_reserve else 0)


@lru_cache(maxsize=2048)
def _loads(owned: Rings, least: int) -> Actions:
    sizes = range(min(rules.MAX_RINGS, sum(owned)), least - 1, -1)
    red, yellow, green, blue = owned
    return tuple(
        _pack(kit)
        for size in sizes
        for kit in kits(size)
        if kit[0] <= red and kit[1] <= yellow and kit[2] <= green and kit[3] <= blue
    )


def _moves(state: State, warrior: Warrior) -> Actions:
    board, at, castle, cards = state.board, warrior.at, warrior.castle, warrior.cards
    held = (KEY in cards, SHIELD in cards, TELEPORT in cards) if cards else _NO_PASSES
    rings = warrior.rings if sum(warrior.rings) >= _CHEAPEST_MAGIC else NO_RINGS
    actions = _ways_out(board, at, castle, held, rings, state.rules.levitation)
    if state.traps:
        unfit = warrior.life < rules.LIFE_TO_FIGHT
        barred = [
            _walk(trap.road[trap.road[0] == at])
            for trap in state.traps
            if at in trap.road and (trap.blocks_bridge or (state.monsters and unfit))
        ]
        if barred:
            actions = tuple(a for a in actions if type(a) is not act.Walk or a not in barred)
    if at == castle:
        actions += _home_actions(state, warrior)
    elif rivals := targets(state, warrior):
        actions += tuple(map(_attack, rivals))
    # Whoever has acted must move, unless traps leave no way to.
    if state.pending.acted and any(type(action) in _TURN_TAKING for action in actions):
        return tuple([action for action in actions if type(action) is not act.Pass])
    return actions


@lru_cache(maxsize=8192)
def _ways_out(
    board: Board, at: Place, castle: Place, held: tuple[bool, ...], rings: Rings, levitation: bool
) -> Actions:
    """Every move on a board without traps. `held` is for a key, a shield and a teleport card."""
    has_key, has_shield, has_card = held
    walks = _walks(board, at, castle, has_key)
    crossing = (_walk(FOREST),) if at == TOWER and has_shield else ()
    actions = walks + crossing + _PASS
    by_fare = _teleports(board, at, castle)
    if has_card:
        actions += by_fare[NO_RINGS]
    for fare in handfuls(rings, rules.TELEPORT_RINGS):
        actions += by_fare[fare]
    if levitation:
        fares = handfuls(rings, rules.LEVITATION_RINGS)
        actions += tuple([_levitate(walk.to, fare) for walk in walks for fare in fares])
    return actions


@lru_cache(maxsize=1024)
def _walks(board: Board, at: Place, castle: Place, has_key: bool) -> tuple[act.Walk, ...]:
    return tuple(_walk(to) for to in board.exits[at] if may_enter(to, castle, has_key))


@lru_cache(maxsize=256)
def _teleports(board: Board, at: Place, castle: Place) -> Mapping[Rings, Actions]:
    reach = [to for to in board.places if may_teleport(at, to, castle)]
    fares = (NO_RINGS, *kits(rules.TELEPORT_RINGS))
    return {fare: tuple(_teleport(to, fare) for to in reach) for fare in fares}


def _home_actions(state: State, warrior: Warrior) -> Actions:
    formula = warrior.stored_cards and has_formula(warrior.stored_cards)
    dragon = (act.FaceDragon(),) if formula and warrior.life >= rules.LIFE_TO_FIGHT else ()
    if state.variant.no_reserve:
        return dragon
    return dragon + _repacks(warrior.rings, warrior.stored_rings)


@lru_cache(maxsize=4096)
def _repacks(carried: Rings, stored: Rings) -> Actions:
    same = _pack(carried)
    return tuple([load for load in _loads(carried.plus(stored), 0) if load is not same])


def _last_actions(state: State, warrior: Warrior) -> Actions:
    return _DECLINE + tuple(map(_attack, targets(state, warrior)))


def _counters(state: State, warrior: Warrior) -> Actions:
    spell, cards = EVENTS[warrior.at][(state.pending.event or 0) - 1], warrior.cards
    assert isinstance(spell, Spell)
    return _counters_with(spell, warrior.rings, SWORD in cards, SHIELD in cards)


@cache
def _counters_with(spell: Spell, rings: Rings, sword: bool, shield: bool) -> Actions:
    return (*map(act.Counter, counters(spell, rings, sword, shield)), *_DECLINE)


@cache
def _spends(rings: Rings) -> Actions:
    sizes = range(rules.MAX_FIGHT_RINGS + 1)
    return tuple(act.Spend(handful) for size in sizes for handful in handfuls(rings, size))


@cache
def _keeps(dice: Roll, may_reroll: bool) -> Actions:
    sizes = range(DICE, -1, -1) if may_reroll else [DICE]
    return tuple(map(act.Keep, dict.fromkeys(k for n in sizes for k in combinations(dice, n))))


def _takes(state: State, warrior: Warrior) -> Actions:
    owned, offer = warrior.cards + warrior.stored_cards, dict.fromkeys(state.pending.offer)
    # Either limit needs a card that counts towards it, and most hands are nearly empty.
    if len(owned) < rules.MAX_SERIES and offer.keys().isdisjoint(owned):
        return (*map(_take, offer), *_DECLINE)
    return (*[_take(card) for card in offer if may_take(card, owned)], *_DECLINE)


def _thefts(state: State, warrior: Warrior) -> Actions:
    theirs = state.warrior_of(state.pending.rival).rings
    rings = handfuls(theirs, 1) if sum(warrior.rings) < rules.MAX_RINGS else ()
    takes = _takes(state, warrior)
    cards = (it for it in takes if not isinstance(it, act.Take) or may_be_stolen(it.card))
    return (*map(act.StealRing, rings), *cards)


def _purchases(_: State, warrior: Warrior) -> Actions:
    gold = min(warrior.gold // _PRICE_STEP * _PRICE_STEP, _DEAREST_VISIT)
    return _baskets(gold, rules.MAX_RINGS - sum(warrior.rings), rules.MAX_LIFE - warrior.life)


@cache
def _baskets(gold: int, room: int, wounds: int) -> Actions:
    return _DECLINE + tuple(
        _buy(kit, life)
        for size in range(room + 1)
        for life in range(wounds + 1)
        if (size or life) and rules.price(size) + rules.price(life) <= gold
        for kit in kits(size)
    )


def _stakes(_: State, warrior: Warrior) -> Actions:
    spare = {Goods.LIFE: warrior.life - 1, Goods.GOLD: warrior.gold}
    return (
        *(act.Stake(goods) for goods, count in spare.items() if count > 0),
        *(act.Stake(Goods.RING, ring) for ring in handfuls(warrior.rings, 1)),
        *_DECLINE,
    )


def _trap_placements(state: State, _: Warrior) -> Actions:
    traps = state.traps
    markers: list[Trap | None] = [None] if len(traps) < rules.TRAP_MARKERS else []
    actions = list(_DECLINE)
    for lifted in (*markers, *traps):
        taken = [trap.road for trap in traps if trap is not lifted]
        actions += [a for a in _traps_moved_from(state.board, lifted) if a.trap.road not in taken]
    return tuple(actions)


@lru_cache(maxsize=256)
def _traps_moved_from(board: Board, lifted: Trap | None) -> tuple[act.SetTrap, ...]:
    return tuple(act.SetTrap(site, lifted) for site in trap_sites(board) if site != lifted)


def trap_sites(board: Board) -> Iterator[Trap]:
    """Everywhere that a blue marker can stand."""
    for road in board.roads:
        yield Trap(road.ends)
        if road.bridge:
            yield Trap(road.ends, blocks_bridge=True)


def _invitations(state: State, warrior: Warrior) -> Actions:
    # Anyone may be called: who holds a shield is a secret.
    others = (other for other in state.warriors if other.life and other is not warrior)
    return (*(act.Invite(other.castle) for other in others), *_DECLINE)


def _replies_to_call(_: State, warrior: Warrior) -> Actions:
    able = SHIELD in warrior.cards and warrior.life > helper_wound(warrior)
    return (act.Join(), *_DECLINE) if able else _DECLINE


_MENUS: Mapping[Decision, Callable[[State, Warrior], Actions]] = {
    Decision.CASTLE: _castles,
    Decision.RINGS: lambda state, _: _new_rings(state.pending.due),
    Decision.PACK: _packs,
    Decision.MOVE: _moves,
    Decision.SEARCH: lambda _, me: _SEARCH if me.life >= rules.LIFE_TO_FIGHT else _DECLINE,
    Decision.SPELL: _counters,
    Decision.FIGHT: lambda _, warrior: _spends(warrior.rings),
    Decision.THROW: lambda state, _: _keeps(state.pending.dice, state.pending.rerolls_left > 0),
    Decision.CARD: _takes,
    Decision.SHOP: _purchases,
    Decision.STAKE: _stakes,
    Decision.TRAP: _trap_placements,
    Decision.INVITE: _invitations,
    Decision.JOIN: _replies_to_call,
    Decision.STEAL: _thefts,
    Decision.END: _last_actions,
}
