"""One sweep of value iteration over a stage of a quest, compiled by numba.

A block holds two rows, the cost to go and the chance of death. Along a row each kit has a run of
lanes, one for each gold and life, padded to a whole number of vectors. The chance of death follows
whichever choice has the lower cost. Array expressions are avoided: numba compiles them slowly.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from advisor.kalahen.caching.machine_code import entry_point
from advisor.kalahen.solver.grid import NEVER, NO_KIT, Indices
from advisor.kalahen.solver.vectors import (
    WIDTH,
    add_weighted,
    least,
    load,
    load_from,
    same,
    store,
)

Floats = NDArray[np.float32]
Index = int | np.int64
"""Constants are passed as np.int64, or numba would compile the callee anew for each."""

_Function = TypeVar("_Function", bound=Callable[..., Any])
# The kernel allocates nothing, so it needs no reference counts (_nrt), which are slow to compile.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_compiled: Callable[[_Function], _Function] = numba.njit(no_cpython_wrapper=True, **_OPTIONS)
_shared: Callable[[_Function], _Function] = register_jitable(**_OPTIONS)
_entry_point: Callable[[_Function], _Function] = partial(entry_point, nogil=True, **_OPTIONS)

HOME, RESTED, TOWER, VILLAGE, CURSED, GATE, FOREST = range(7)
"""The kinds of spot. RESTED is home on the turn after healing; FOREST is about to leave it.

The order matters: the kinds after TOWER are those, beside home, that a teleport can reach.
"""
TOLL, FIT, WEAK, HEAL, WAGE, FOREST_WOUND, DRAGON_WOUND = range(7)
"""Every quest's drifts. FIT bars a warrior who is too weak to fight, and WEAK any other."""
TELEPORT, BUY, RECEIVE, FULL, FIRST = range(5)
"""The exchanges that every quest has. FULL gathers the best seven rings in the FIRST kit."""
WORK_BLOCKS = 9


class Drifts(NamedTuple):
    """Changes of life and gold: lane i of drift d becomes fixed + sum of weight x lane i+shift."""

    terms: Indices
    shifts: Indices
    weights: Floats
    fixed: Floats


class Land(NamedTuple):
    """The board and the rules, the same for every stage. Spot 0 is home and spot 1 RESTED."""

    kinds: Indices
    roads: Indices
    """Each spot's neighbours by terrain, padded with -1."""
    landings: Indices
    """The spots that a voyage reaches."""
    wounds: Indices
    life_sales: Indices
    ring_sales: Indices
    exchanges: Indices
    drifts: Drifts


class Foes(NamedTuple):
    """Each spot's trials for one set of weapons; home's one trial is the dragon."""

    voyages: Floats
    shares: Floats
    starts: Indices
    """By spot, kit and trial: where its answers start in `kits` and `chances`."""
    kits: Indices
    chances: Floats


class Hand(NamedTuple):
    """What the cards in hand allow, and where more cards lead."""

    tower: bool
    forest: bool
    formula: bool
    prizes: Floats
    """For each spot, the best card of its chest."""
    escapes: Floats
    """For each spot, the best move by a teleport card; empty when none is held."""


@_compiled
def _fill(block: Floats, cost: float) -> None:
    for i in range(0, block.shape[1], WIDTH):
        store(block, i, same(cost, 0))


@_shared
def lower(block: Floats, one: Floats, other: Floats) -> None:
    """Fill a block with the cheaper of two, state by state."""
    for i in range(0, block.shape[1], WIDTH):
        store(block, i, least(load(one, i), load(other, i)))


@_compiled
def _exchange(block: Floats, source: Floats, exchange: Indices) -> None:
    """For each kit, the cheapest of the kits that the exchange can leave."""
    lanes = block.shape[1] // len(exchange)
    for kit in range(len(exchange)):
        for lane in range(0, lanes, WIDTH):
            best = same(NEVER, 0)
            for choice in range(exchange.shape[1]):
                if exchange[kit, choice] == NO_KIT:
                    break
                best = least(best, load(source, exchange[kit, choice] * lanes + lane))
            store(block, kit * lanes + lane, best)


@_shared
def drift(block: Floats, source: Floats, rival: Floats, drifts: Drifts, number: Index) -> None:
    """The value before a change of life or gold, or the rival's value where that is cheaper."""
    lanes, terms = drifts.fixed.shape[2], drifts.terms[number]
    fixed, weights, shifts = drifts.fixed[number], drifts.weights[number], drifts.shifts[number]
    for start in range(0, block.shape[1], lanes):
        for lane in range(0, lanes, WIDTH):
            total = load(fixed, lane)
            for term in range(terms):
                # Lanes that run into the next kit, or into the block's margin, weigh nothing.
                shifted = load(source, start + lane + shifts[term])
                total = add_weighted(total, load_from(weights, term, lane), shifted)
            store(block, start + lane, least(load(rival, start + lane), total))


@_compiled
def _meet(
    total: Floats, won: Floats, lost: Floats, voyage: Floats, foes: Foes, spot: Index
) -> None:
    """The mean over a spot's trials of the best answer: which rings to spend, for what chance."""
    starts, shares, kits, chances = foes.starts[spot], foes.shares[spot], foes.kits, foes.chances
    lanes, nothing = total.shape[1] // len(starts), same(0, 0)
    sails = same(foes.voyages[spot], foes.voyages[spot])
    for kit in range(len(starts)):
        for lane in range(0, lanes, WIDTH):
            mean = add_weighted(nothing, sails, load(voyage, kit * lanes + lane))
            for trial in range(len(shares)):
                best = same(NEVER, 0)
                for answer in range(starts[kit, trial], starts[kit, trial + 1]):
                    i, wins = kits[np.uint32(answer)] * lanes + lane, chances[np.uint32(answer)]
                    loses = np.float32(1) - wins
                    if_won = add_weighted(nothing, same(wins, wins), load(won, i))
                    best = least(best, add_weighted(if_won, same(loses, loses), load(lost, i)))
                mean = add_weighted(mean, same(shares[trial], shares[trial]), best)
            store(total, kit * lanes + lane, mean)


@_compiled
def _take_turn(fresh: Floats, sure: Floats, arrive: Floats, roads: Indices, drifts: Drifts) -> None:
    """One turn, plus the best move averaged over the 16 ways in which the markers can lie."""
    lanes, sixteenth = drifts.fixed.shape[2], same(1 / 16, 1 / 16)
    fatal, survives = drifts.fixed[TOLL], drifts.weights[TOLL, 0]

    def terrain(number: int, i: int, lane: int) -> tuple[Any, Any]:
        """The best road of a terrain, when it is safe and when it is dangerous."""
        safe = dangerous = same(NEVER, 0)
        for road in range(roads.shape[1]):
            if roads[number, road] < 0:
                break
            safe = least(safe, load_from(arrive, roads[number, road], i))
            weaker = load_from(arrive, roads[number, road], i - 1)
            paid = add_weighted(load(fatal, lane), load(survives, lane), weaker)
            dangerous = least(dangerous, paid)
        return safe, dangerous

    def against(total: Any, a: Any, b: tuple[Any, Any, Any, Any]) -> Any:
        total = add_weighted(total, sixteenth, least(a, b[0]))
        total = add_weighted(total, sixteenth, least(a, b[1]))
        total = add_weighted(total, sixteenth, least(a, b[2]))
        return add_weighted(total, sixteenth, least(a, b[3]))

    for start in range(0, fresh.shape[1], lanes):
        for lane in range(0, lanes, WIDTH):
            i = start + lane
            a, b = terrain(0, i, lane), terrain(1, i, lane)
            c, d = terrain(2, i, lane), terrain(3, i, lane)
            safe, dangerous = least(load(sure, i), a[0]), least(load(sure, i), a[1])
            rest = (least(c[0], d[0]), least(c[0], d[1]), least(c[1], d[0]), least(c[1], d[1]))
            total = against(same(1, 0), least(safe, b[0]), rest)
            total = against(total, least(safe, b[1]), rest)
            total = against(total, least(dangerous, b[0]), rest)
            store(fresh, i, against(total, least(dangerous, b[1]), rest))


@_compiled
def _settle(block: Floats, fresh: Floats, tolerance: np.float32) -> bool:
    """Copy a block; whether that moves any cost by more than the tolerance."""
    moved = False
    for i in range(block.shape[1]):
        moved |= abs(block[0, i] - fresh[0, i]) > tolerance
    lower(block, fresh, fresh)
    return moved


@_compiled
def _dragon(
    block: Floats, home: Floats, rival: Floats, land: Land, foes: Foes, work: Floats
) -> None:
    """An attempt on the dragon, or the rival's value where that is cheaper."""
    never, won, lost, fought = work[0], work[1], work[2], work[3]
    _fill(won, 0.0)
    drift(lost, home, never, land.drifts, np.int64(DRAGON_WOUND))
    _meet(fought, won, lost, won, foes, np.int64(0))
    drift(block, fought, rival, land.drifts, np.int64(FIT))


@_compiled
def _come_home(
    arrive: Floats, stay: Floats, land: Land, foes: Foes, hand: Hand, work: Floats
) -> None:
    """Arriving home with the magician's rings, and from the Forest with seven."""
    never, spare, landed = work[0], work[1], work[4]
    if hand.formula:
        _dragon(landed, stay[0], never, land, foes, work)
        # The fight is no choice; only a warrior who is too weak goes without it.
        drift(landed, stay[0], landed, land.drifts, np.int64(WEAK))
    else:
        lower(landed, stay[0], never)
    _exchange(spare, landed, land.exchanges[FULL])
    _exchange(stay[len(stay) - 1], spare, land.exchanges[FIRST])
    _exchange(arrive, landed, land.exchanges[RECEIVE])


@_compiled
def _shop(arrive: Floats, stay: Floats, land: Land, work: Floats) -> None:
    """Arriving at a village: the day's wage, then the best life and rings that it buys."""
    never, best, bought, more = work[0], work[1], work[2], work[3]
    lower(best, stay, never)
    for sale in land.life_sales:
        drift(best, stay, best, land.drifts, np.int64(sale))
    lower(bought, best, never)
    for sale in land.ring_sales:
        _exchange(more, bought, land.exchanges[BUY])
        drift(best, more, best, land.drifts, np.int64(sale))
        bought, more = more, bought
    drift(arrive, best, never, land.drifts, np.int64(WAGE))


@_compiled
def _off_road(
    sure: Floats, stay: Floats, land: Land, foes: Foes, hand: Hand, spot: Index, work: Floats
) -> None:
    """Lower `sure` to the best turn without a road: waiting, healing, dragon, Forest or card."""
    kind, forest = land.kinds[spot], len(stay) - 1
    if kind == HOME:
        drift(sure, stay[1], sure, land.drifts, np.int64(HEAL))
    else:
        lower(sure, sure, stay[0 if kind == RESTED else spot])
    if hand.formula and kind <= RESTED:
        _dragon(sure, stay[0], sure, land, foes, work)
    if hand.forest and kind == TOWER:
        drift(work[1], hand.prizes[forest], stay[forest], land.drifts, np.int64(FIT))
        drift(sure, work[1], sure, land.drifts, np.int64(FOREST_WOUND))
    if len(hand.escapes):
        lower(sure, sure, hand.escapes[spot])


@_compiled
def _voyage(voyage: Floats, stay: Floats, prizes: Floats, landings: Indices) -> None:
    share = same(1 / len(landings), 1 / len(landings))
    for i in range(0, voyage.shape[1], WIDTH):
        mean = same(0, 0)
        for n in range(len(landings)):
            opened = least(load_from(stay, landings[n], i), load_from(prizes, landings[n], i))
            mean = add_weighted(mean, share, opened)
        store(voyage, i, mean)


@_compiled
def _arrive(
    arrive: Floats, stay: Floats, land: Land, foes: Foes, hand: Hand, spot: Index, work: Floats
) -> None:
    """The value on reaching a spot, before its business is done."""
    kind, here = land.kinds[spot], stay[spot]
    never, won, lost, searched, voyage = work[0], work[1], work[2], work[3], work[5]
    if kind == HOME:
        _come_home(arrive, stay, land, foes, hand, work)
    elif kind == VILLAGE:
        _shop(arrive, here, land, work)
    elif kind == GATE:
        lower(arrive, here, never)
    elif kind == CURSED or (kind == TOWER and hand.tower):
        lower(won, here, hand.prizes[spot])
        drift(lost, here, never, land.drifts, np.int64(land.wounds[spot]))
        _meet(searched, won, lost, voyage, foes, spot)
        drift(arrive, searched, here, land.drifts, np.int64(FIT))
    else:
        _fill(arrive, NEVER)


@_entry_point
def sweep(
    stay: Floats,
    arrive: Floats,
    land: Land,
    foes: Foes,
    hand: Hand,
    order: Indices,
    tolerance: np.float32,
    later: Floats,
    work: Floats,
) -> bool:
    """Update each spot in order from its neighbours' newest values; whether any cost moved.

    `stay` is the value at the end of a turn and `arrive` the value on reaching a spot. A negative
    tolerance asks only for `arrive`, to start from. Block 0 of `work` is always NEVER.
    """
    never, voyage, sure, earlier, fresh = work[0], work[5], work[6], work[7], work[8]
    _fill(never, NEVER)
    _voyage(voyage, stay, hand.prizes, land.landings)
    # A teleport reaches any spot but its own: the best of those before it and those after.
    _fill(earlier, NEVER)
    _fill(later[len(order) - 1], NEVER)
    for turn in range(len(order) - 1, 0, -1):
        spot = order[turn]
        lower(later[turn - 1], later[turn], arrive[spot] if land.kinds[spot] > TOWER else never)
    moved = False
    for turn in range(len(order)):
        spot = np.int64(order[turn])
        kind = land.kinds[spot]
        if tolerance >= 0:
            lower(fresh, later[turn], earlier)
            if kind > TOWER:
                lower(fresh, fresh, arrive[0])
            _exchange(sure, never if kind == TOWER else fresh, land.exchanges[TELEPORT])
            _off_road(sure, stay, land, foes, hand, spot, work)
            _take_turn(fresh, sure, arrive, land.roads[spot], land.drifts)
            moved |= _settle(stay[spot], fresh, tolerance)
        _arrive(arrive[spot], stay, land, foes, hand, spot, work)
        if kind > TOWER:
            lower(earlier, earlier, arrive[spot])
    return moved


run_lower, run_drift = _entry_point(lower), _entry_point(drift)
"""The same two, for Python to call."""
