"""What other commands ask of the quest's solution: a ring's worth, and the turns to expect."""

from dataclasses import replace
from typing import NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.cards import has_formula
from advisor.kalahen.places import CASTLES, CURSED, FOREST, TOWER
from advisor.kalahen.position import Position, Rival
from advisor.kalahen.rings import Rings, handfuls, kits
from advisor.kalahen.strategy.advice import advise
from advisor.kalahen.strategy.appraisal import Appraisal, appraise
from advisor.kalahen.strategy.duels import Duels
from advisor.kalahen.strategy.outlook import KIT_NUMBERS
from advisor.trials.experiment import Progress

_LEAST_STAKE = 0.05
"""Keeps a ring's share of a win finite where winning gains next to nothing."""
_TYPICAL_HAND = 2


class RingWorth(NamedTuple):
    """Turns that a ring saves and that a win saves, and the interval on their ratio."""

    ring: float
    win: float
    low: float
    high: float


class Expectation(NamedTuple):
    """Expected turns with death priced in, the chance of death, and the interval on the turns."""

    turns: float
    death: float
    low: float
    high: float


def expectation(position: Position, progress: Progress | None = None) -> Expectation:
    """What following the advice from here is expected to take."""
    advice = advise(position, progress=progress)
    best = advice.options[0]
    return Expectation(best.turns, best.death, *advice.interval(best.turns))


def ring_worth(position: Position, progress: Progress | None = None) -> RingWorth:
    """For the dragon at home; else for a monster here, or at the next chest to be searched."""
    now = appraise(position, progress=progress)
    outlook, life, gold = now.outlook, position.life, position.gold
    after = _after_spending(position.rings)
    if position.at == position.castle and has_formula(position.owned):
        lost = outlook.value(position.at, after, life - rules.DRAGON_WOUND, gold)
        return _worth(now, (lost - outlook.won).real)
    ahead = [chest for _, chest in outlook.sought(position.at) if chest != FOREST]
    place = position.at if position.at in CURSED else next(iter(ahead), TOWER)
    lost = outlook.every_kit(now.arrivals.wounded(place, life, gold))[KIT_NUMBERS[after]]
    return _worth(now, float(lost.real) - outlook.value(place, after, life, gold, opened=True).real)


def duel_ring_worth(position: Position, progress: Progress | None = None) -> RingWorth:
    """For a duel with the rival who is here; a win counts half the gap from a loss."""
    here = [r for r in position.rivals if r.castle == position.pending.rival or r.at == position.at]
    if not position.rivals:
        castle = next(castle for castle in CASTLES if castle != position.castle)
        position = replace(position, rivals=(Rival(castle, position.at, hidden=_TYPICAL_HAND),))
    rival = (*here, *position.rivals)[0]
    now = appraise(position, progress=progress)
    after = _after_spending(position.rings)
    ends = Duels(now).outcomes(rival, position.at, after, position.life, attacking=True)
    return _worth(now, (ends.loss - ends.win).real / 2)


def _after_spending(rings: Rings) -> Rings:
    return rings.minus(handfuls(rings, 1)[0]) if rings.size else rings


def _worth(now: Appraisal, win: float) -> RingWorth:
    """The ring that is least missed, or for a warrior with none the one most wanted."""
    position = now.position

    def cost(rings: Rings) -> float:
        return now.outlook.value(position.at, rings, position.life, position.gold).real

    rings = position.rings
    if rings.size:
        ring = min(cost(rings.minus(one)) for one in handfuls(rings, 1)) - cost(rings)
    else:
        ring = cost(rings) - min(map(cost, kits(1)))
    ring, win = max(0, ring), max(_LEAST_STAKE, win)
    error = now.outlook.gap_error
    return RingWorth(
        ring,
        win,
        max(0, ring - error) / (win + error),
        (ring + error) / max(_LEAST_STAKE, win - error),
    )
