"""What a setback costs in turns, for the route with the fewest expected turns.

These prices only shortlist routes. The figures that a player sees come from `route_average`.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from advisor.dice.distribution import Distribution
from advisor.kalahen import rules
from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_FIGHT_RINGS, MAX_LIFE, BonusOrder
from advisor.kalahen.rules.deck import BACK_OF, BACKS
from advisor.kalahen.rules.events import EVENTS, VOYAGE, WOUNDS
from advisor.kalahen.rules.places import Place
from advisor.kalahen.solver.stages import DEATH_PRICE

DETOUR = 2
"""A second try needs a new arrival: one turn out, and one back."""
MISS = 3.0
"""Going on to another chest, when this one lacks the card."""
_SETBACK = dict(zip(BACKS, (1.0, 2.0, 3.5), strict=True))
"""Making up for a voyage, or for the rings and luck that a second try needs, by the chest."""
_HEALING = 0.3
"""Winning back one life."""
_TOO_WEAK, _FOREST_LOST = 2.0, 5.0
"""Healing up to fight again; and coming back for a card that one was too weak to take."""
_DEATH = DEATH_PRICE - 8
"""The dead are spared the rest of the quest."""
_MOST_ATTEMPTS = 3
_LOST_TO_A_MONSTER = 2
"""The turn itself, and about as much again in life and rings."""

PER_LIFE = 2
"""*Vigour* is this many times the life, plus the safe markers. Every road costs exactly one."""
_VIGOURS = range(PER_LIFE * MAX_LIFE + 2)

Frailty = tuple[float, ...]
"""The turns that a wound adds, for each vigour. It never rises, and is nothing past its end."""


class Price(NamedTuple):
    """`turns` is for a warrior in full health."""

    turns: float
    frailty: Frailty = ()


def frailty_at(frailty: Frailty, vigour: int) -> float:
    return frailty[max(0, vigour)] if vigour < len(frailty) else 0.0


def _by_vigour(turns_by_life: list[float]) -> Price:
    """Rivals flip the markers, so a wound is priced at the life that a vigour usually means."""
    healthy = turns_by_life[MAX_LIFE]
    extra = [turns_by_life[max(0, vigour - 1) // PER_LIFE] - healthy for vigour in _VIGOURS]
    return Price(healthy, tuple(turns for turns in extra if turns > 0))


def _wound_turns(wounds: Distribution[int], life: int, too_weak: float) -> float:
    def turns(wound: int) -> float:
        if wound >= life:
            return _DEATH
        return too_weak if life - wound < LIFE_TO_FIGHT else 0

    return sum(float(chance) * turns(wound) for wound, chance in wounds.items())


@cache
def search_price(place: Place, passes: float) -> Price:
    events, wounds, setback = EVENTS[place], WOUNDS[place], _SETBACK[BACK_OF[place]]
    voyage = events.count(VOYAGE) / len(events)
    recovery = DETOUR + setback + _HEALING * float(wounds.mean(int))
    return _by_vigour(
        [
            voyage * setback
            + (1 - passes - voyage)
            * (recovery + _wound_turns(wounds, max(life, LIFE_TO_FIGHT), _TOO_WEAK))
            for life in range(MAX_LIFE + 1)
        ]
    )


@cache
def crossing_price(counted_die: int) -> Price:
    """The Forest's real die, for a warrior whose life is given after the counted one."""
    return _by_vigour(
        [_wound_turns(rules.D6, life + counted_die, _TOO_WEAK) for life in range(MAX_LIFE + 1)]
    )


@cache
def forest_search_price(counted_die: int) -> Price:
    def too_weak(life: int) -> Fraction:
        return rules.D6.chance(lambda face: life + counted_die - face < LIFE_TO_FIGHT)

    return _by_vigour([_FOREST_LOST * float(too_weak(life)) for life in range(MAX_LIFE + 1)])


def miss_price(presence: Fraction) -> float:
    return MISS * float(1 - presence)


def monster_price(wins: Fraction) -> float:
    return _LOST_TO_A_MONSTER * float((1 - wins) / wins)


def dragon_attempts(rings: int) -> list[int]:
    """The rings for each attempt: as many as are allowed, until they run out."""
    return [MAX_FIGHT_RINGS] * (rings // MAX_FIGHT_RINGS) or [rings]


def dragon_prices(bonus: int, order: BonusOrder) -> list[tuple[int, int, float]]:
    """Stocks of rings and life, each with the turns to expect after the first attempt."""
    best = float(win_chance(rules.DRAGON_POWER, MAX_FIGHT_RINGS, bonus, order))
    prices = []
    for rings in (*range(MAX_FIGHT_RINGS), *range(2, 2 * _MOST_ATTEMPTS + 1, MAX_FIGHT_RINGS)):
        attempts = dragon_attempts(rings)
        least_life = LIFE_TO_FIGHT + len(attempts) - 1
        fit_to_return = least_life + rules.DRAGON_WOUND + rules.TOLL
        for life, healing in ((least_life, _TOO_WEAK), (fit_to_return, 0)):
            turns = DETOUR / max(best, 0.1) + healing
            for number, spent in reversed(list(enumerate(attempts))):
                loses = 1 - float(win_chance(rules.DRAGON_POWER, spent, bonus, order))
                turns = loses * turns + (1 if number else 0)
            prices.append((rings, life, turns))
    return prices
