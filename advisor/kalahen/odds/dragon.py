"""The dragon: how to spread a stock of rings over the attempts that a warrior's life allows."""

from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import prod
from typing import NamedTuple

from advisor.kalahen.odds.fights import win_chances
from advisor.kalahen.rules import DRAGON_POWER, DRAGON_WOUND, LIFE_TO_FIGHT, BonusOrder


class Attempt(NamedTuple):
    """The rings to spend on one attempt, and its own chance."""

    rings: int
    win: Fraction


class DragonOdds(NamedTuple):
    """The chance of winning at last, and the attempts worth making, in order."""

    win: Fraction
    attempts: tuple[Attempt, ...]


def _attempts_allowed(life: int) -> int:
    """How many times a warrior can face the dragon without healing."""
    return len(range(life, LIFE_TO_FIGHT - 1, -DRAGON_WOUND))


def life_needed(attempts: int) -> int:
    """The least life that allows so many attempts."""
    return LIFE_TO_FIGHT + (attempts - 1) * DRAGON_WOUND


@cache
def dragon_spreads(rings: int, bonus: int, life: int, order: BonusOrder) -> tuple[DragonOdds, ...]:
    """Every distinct way to spread the rings, best first. Equals spend less, then win sooner."""
    chances = win_chances(DRAGON_POWER, rings, bonus, order)
    # The order of attempts cannot change the chance, so the strongest come first, to win soonest.
    choices = [Attempt(*choice) for choice in enumerate(chances)][::-1]
    spreads = {
        _worth_making(attempts)
        for attempts in combinations_with_replacement(choices, _attempts_allowed(life))
        if _cost(attempts) <= rings
    }
    odds = (DragonOdds(1 - Fraction(prod(1 - a.win for a in s)), s) for s in spreads)
    return tuple(sorted(odds, key=lambda o: (o.win, -_cost(o.attempts), o.attempts), reverse=True))


def dragon_odds(rings: int, bonus: int, life: int, order: BonusOrder) -> DragonOdds:
    """The best spread, with no healing and no shopping. `rings` includes the magician's two."""
    return dragon_spreads(rings, bonus, life, order)[0]


def _cost(attempts: tuple[Attempt, ...]) -> int:
    return sum(attempt.rings for attempt in attempts)


def _worth_making(attempts: tuple[Attempt, ...]) -> tuple[Attempt, ...]:
    if attempts and attempts[0].win == 1:
        return attempts[:1]
    return tuple(attempt for attempt in attempts if attempt.win)
