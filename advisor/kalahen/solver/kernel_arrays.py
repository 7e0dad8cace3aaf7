"""The board and the rules, turned into the arrays that the kernel reads."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from advisor.dice import Distribution
from advisor.kalahen import rules
from advisor.kalahen.rules import places
from advisor.kalahen.rules.events import EVENTS, WOUNDS
from advisor.kalahen.rules.rings import NO_RINGS, Rings, kits
from advisor.kalahen.solver import grid, kernel
from advisor.kalahen.solver.grid import KITS, NEVER, NO_KIT, Exchange, Indices, Trial
from advisor.kalahen.solver.stages import RESTED, Setting
from advisor.kalahen.solver.vectors import WIDTH

Change = Callable[[int, int], Iterable[tuple[int, int, float]]]
"""From life and gold to each new life and gold with its chance; to nothing if it is not allowed."""

_KINDS = {
    RESTED: kernel.RESTED,
    places.TOWER: kernel.TOWER,
    places.FOREST: kernel.FOREST,
    **dict.fromkeys(places.CASTLES, kernel.HOME),
    **dict.fromkeys(places.VILLAGES, kernel.VILLAGE),
    **dict.fromkeys(places.NUMBERED, kernel.CURSED),
    **dict.fromkeys(places.GATES, kernel.GATE),
}


def _seven_rings(kit: Rings) -> Iterable[Rings]:
    return kits(rules.FOREST_RINGS) if kit == NO_RINGS else ()


def _first_kit(kit: Rings) -> Iterable[Rings]:
    return (NO_RINGS,)


_EXCHANGES: dict[int, Exchange] = {
    kernel.TELEPORT: grid.spending(rules.TELEPORT_RINGS),
    kernel.BUY: grid.buying_one,
    kernel.RECEIVE: grid.receiving_gift,
    kernel.FULL: _seven_rings,
    kernel.FIRST: _first_kit,
}


def lanes_of(setting: Setting) -> int:
    """The lanes that one kit takes up."""
    return -(-setting.grid.life_cap * setting.grid.purses // WIDTH) * WIDTH


def gaining(life: int = 0, gold: int = 0) -> Change:
    """A sure change. Spending gold that is not there is not allowed."""
    return lambda had, purse: [(had + life, purse + gold, 1)] if purse + gold >= 0 else []


def _rolling(die: Distribution[int], life: int = 0, gold: int = 0) -> Change:
    rolls = [(roll, float(chance)) for roll, chance in die.items()]
    return lambda had, purse: [(had + life * n, purse + gold * n, p) for n, p in rolls]


def _fit(life: int, gold: int) -> Iterable[tuple[int, int, float]]:
    return [(life, gold, 1)] if life >= rules.LIFE_TO_FIGHT else []


def _weak(life: int, gold: int) -> Iterable[tuple[int, int, float]]:
    return [] if _fit(life, gold) else [(life, gold, 1)]


def drifts(setting: Setting, changes: list[Change]) -> kernel.Drifts:
    """Each change as a few shifts along the lanes, with death and refusal as fixed values."""
    lives, lanes = setting.grid.life_cap, lanes_of(setting)
    fixed = np.zeros((len(changes), 2, lanes), np.float32)
    bands: list[dict[int, kernel.Floats]] = []
    for number, change in enumerate(changes):
        bands.append(defaultdict(lambda: np.zeros(lanes, np.float32)))
        for lane in range(lives * setting.grid.purses):
            results = list(change(lane % lives + 1, lane // lives))
            if not results:
                fixed[number, 0, lane] = NEVER
            for life, gold, chance in results:
                if life <= 0:
                    fixed[number, :, lane] += (chance * setting.death_price, chance)
                    continue
                purse = min(gold, setting.grid.gold_cap)
                bands[-1][purse * lives + min(life, lives) - 1 - lane][lane] += chance
    terms = np.array([len(band) for band in bands], np.int32)
    shifts = np.zeros((len(changes), terms.max()), np.int32)
    weights = np.zeros((*shifts.shape, 2, lanes), np.float32)
    for number, band in enumerate(bands):
        for term, shift in enumerate(band):
            shifts[number, term], weights[number, term] = shift, band[shift]
    return kernel.Drifts(terms, shifts, weights, fixed)


def land(setting: Setting) -> kernel.Land:
    """The board and the rules."""
    usual: dict[int, Change] = {
        kernel.TOLL: gaining(-rules.TOLL),
        kernel.FIT: _fit,
        kernel.WEAK: _weak,
        kernel.HEAL: _rolling(rules.HEALING, life=1),
        kernel.WAGE: _rolling(rules.D6, gold=1),
        kernel.FOREST_WOUND: _rolling(rules.D6, life=-1),
        kernel.DRAGON_WOUND: gaining(-rules.DRAGON_WOUND),
    }
    changes = [usual[number] for number in range(len(usual))]
    exchanges = [_EXCHANGES[number] for number in range(len(_EXCHANGES))]

    def numbered(more: Iterable[Change]) -> Indices:
        first = len(changes)
        changes.extend(more)
        return np.arange(first, len(changes), dtype=np.int32)

    spots, cap, price = setting.spots, setting.grid.gold_cap, rules.price
    wounds = dict(zip(WOUNDS, numbered(_rolling(w, life=-1) for w in WOUNDS.values()), strict=True))
    # Where one more life comes free with the bundle, the smaller purchase is pointless.
    cures = [
        n for n in range(1, setting.grid.life_cap + 1) if price(n) < min(cap + 1, price(n + 1))
    ]
    affordable = [n for n in range(1, rules.MAX_RINGS + 1) if price(n) <= cap]
    return kernel.Land(
        kinds=np.array([_KINDS[spot] for spot in spots], np.int32),
        roads=_roads(setting),
        landings=np.array([spots.index(place) for place in places.NUMBERED], np.int32),
        wounds=np.array([wounds.get(spot, 0) for spot in spots], np.int32),
        life_sales=numbered(gaining(n, -price(n)) for n in cures),
        ring_sales=numbered(gaining(0, -price(n)) for n in affordable),
        exchanges=_stacked([grid.outcomes(e) for e in exchanges]),
        drifts=drifts(setting, changes),
    )


def _roads(setting: Setting) -> Indices:
    spots = setting.spots
    roads = np.full((len(spots), len(places.TERRAINS), len(spots)), -1, np.int32)
    for number, spot in enumerate(spots[:-1]):
        exits = setting.board.exits[setting.castle if spot == RESTED else spot]
        for kind, terrain in enumerate(places.TERRAINS):
            ends = [
                spots.index(to) for to, r in exits.items() if r.terrain == terrain and to in spots
            ]
            roads[number, kind, : len(ends)] = ends
    return roads


def _stacked(tables: list[Indices]) -> Indices:
    width = max(table.shape[1] for table in tables)
    pad = [((0, 0), (0, width - table.shape[1])) for table in tables]
    return np.stack(
        [np.pad(t, p, constant_values=NO_KIT) for t, p in zip(tables, pad, strict=True)]
    )


def foes(setting: Setting, sword: bool, shield: bool) -> kernel.Foes:
    """The trials of every spot, for a warrior so armed."""
    bonus = sword + shield + setting.experience
    dragon = (Trial(1, grid.fight_answers(rules.DRAGON_POWER, bonus, setting.order)),)
    met = [dragon] + [
        grid.trials(spot, sword, shield, bonus, setting.order) if spot in EVENTS else ()
        for spot in setting.spots[1:]
    ]
    shares = np.zeros((len(met), max(map(len, met))), np.float32)
    shape = (len(met), len(KITS), shares.shape[1] + 1)
    counts, left, chances = np.zeros(shape, np.int32), [], []
    for spot, trials in enumerate(met):
        if trials:
            shares[spot, : len(trials)] = [trial.share for trial in trials]
            table, wins = grid.answer_table(trials)
            counts[spot, :, 1 : len(trials) + 1] = (table != NO_KIT).sum(axis=2)
            left.append(table[table != NO_KIT])
            chances.append(wins[table != NO_KIT])
    return kernel.Foes(
        voyages=np.array(
            [grid.voyage_share(s) if s in EVENTS else 0 for s in setting.spots], np.float32
        ),
        shares=shares,
        starts=counts.cumsum(dtype=np.int32).reshape(shape),
        kits=np.concatenate(left),
        chances=np.concatenate(chances),
    )
