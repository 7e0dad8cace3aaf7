"""The rules and the exact dice odds, as arrays that compiled code can read."""

import numpy as np

from advisor.dice import Distribution
from advisor.kalahen import rules
from advisor.kalahen.advice.knowledge import Floats
from advisor.kalahen.odds.fights import OUT_OF_REACH, SCORES, SPENDS, target_solver
from advisor.kalahen.rules import (
    MAX_FIGHT_RINGS,
    MAX_LIFE,
    MAX_POWER,
    MAX_RINGS,
    BonusOrder,
    places,
)
from advisor.kalahen.rules.events import EVENTS, WOUNDS, Fight, Spell
from advisor.kalahen.rules.rings import Rings
from advisor.kalahen.solver import grid

KITS = np.array(grid.KITS)
"""Every handful that can be carried, smallest first."""
FIRST_KIT = np.searchsorted(KITS.sum(axis=1), range(MAX_RINGS + 2))
"""Where those of each size begin."""
_KIT_NUMBERS = np.zeros((MAX_RINGS + 1,) * KITS.shape[1], np.int64)
_KIT_NUMBERS[tuple(KITS.T)] = range(len(KITS))

PRICES = np.array([rules.price(count) for count in range(MAX_LIFE + 1)])
D6_FACES = tuple(rules.D6.weights)
HEALING_FACES = tuple(rules.HEALING.weights)

_POWERS = np.arange(MAX_POWER + 1)
_REACHED = np.array([float(target_solver(score).value) for score in range(OUT_OF_REACH + 1)])
_TOTALS = np.array(
    [
        # A bonus as large as any power beats them all, so none larger is needed.
        [
            [rules.fight_total(score, rings, _POWERS, order) for score in SCORES]  # type: ignore[arg-type]
            for rings in SPENDS
        ]
        for order in BonusOrder
    ]
)
_NEEDED = (_TOTALS[..., None] < _POWERS).sum(axis=2).astype(np.int8)
"""The least winning score, by bonus order, rings, bonus and power."""


def _shares(die: Distribution[int], size: int) -> Floats:
    return np.array([die.weights.get(face, 0) / die.total for face in range(size)])


_WORST_WOUND = max(max(wounds.weights) for wounds in WOUNDS.values())
WOUND_CHANCES = np.array([_shares(WOUNDS[place], _WORST_WOUND + 1) for place in places.CURSED])
"""By cursed place and life lost."""


def _without_a_fight(place: places.Place, sword: bool, shield: bool) -> Floats:
    """For each kit, the chance that a search is clear, a voyage, or a spell that it counters."""
    rows = np.zeros(len(KITS))
    for event in EVENTS[place]:
        if not isinstance(event, Fight | Spell):
            rows += 1
        elif isinstance(event, Spell) and sword >= event.sword and shield >= event.shield:
            rows += np.any(
                [(price <= KITS).all(axis=1) for price in np.array(event.prices)], axis=0
            )
    return rows / len(EVENTS[place])


def _powers_met(place: places.Place) -> Floats:
    fights = [_shares(e.powers, len(_POWERS)) for e in EVENTS[place] if isinstance(e, Fight)]
    met: Floats = np.sum(fights, axis=0) / len(EVENTS[place])
    return met


_PEACEFULLY = np.array(
    [
        [[_without_a_fight(place, sword, shield) for place in places.CURSED] for shield in (0, 1)]  # type: ignore[arg-type]
        for sword in (0, 1)
    ]
)
_BY_FIGHTING = _REACHED[_NEEDED] @ np.array([_powers_met(place) for place in places.CURSED]).T


def kit(number: int) -> Rings:
    return Rings(
        int(KITS[number, 0]), int(KITS[number, 1]), int(KITS[number, 2]), int(KITS[number, 3])
    )


def kit_number(rings: Rings) -> int:
    return int(_KIT_NUMBERS[rings[0], rings[1], rings[2], rings[3]])


def fight_chance(power: int, rings: int, bonus: int, bonus_after: int) -> float:
    """The exact chance of beating a power, spending as many of `rings` as a fight allows."""
    needed = _NEEDED[bonus_after, min(rings, MAX_FIGHT_RINGS), min(bonus, MAX_POWER), power]
    return float(_REACHED[needed])


def peaceful_chance(chest: int, kit_held: int, sword: int, shield: int) -> float:
    """The exact chance that a search opens a chest with no fight."""
    return float(_PEACEFULLY[sword, shield, chest, kit_held])


def fighting_chance(chest: int, rings: int, bonus: int, bonus_after: int) -> float:
    """The exact chance that a search meets a monster and beats it."""
    spent = min(rings, MAX_FIGHT_RINGS)
    return float(_BY_FIGHTING[bonus_after, spent, min(bonus, MAX_POWER), chest])
