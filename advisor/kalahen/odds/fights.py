"""Best play of the special dice against a number."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache

from advisor.dice import RerollSolver
from advisor.kalahen.rules import (
    DRAGON_POWER,
    MAX_FIGHT_RINGS,
    BonusOrder,
    fight_total,
    satyrs_gain,
)
from advisor.kalahen.rules.special_dice import DICE, FACES, MAX_SCORE, REROLLS, Face, score

OUT_OF_REACH = MAX_SCORE + 1
SCORES = range(OUT_OF_REACH)
POWERS = range(DRAGON_POWER + 1)
SPENDS = range(MAX_FIGHT_RINGS + 1)
WEAPON_BONUSES = range(3)
"""No weapon, one, or both."""


def score_solver(worth: Callable[[int], int | Fraction]) -> RerollSolver[Face]:
    """Best play of the special dice for any worth of the final score."""
    return RerollSolver(FACES, DICE, REROLLS, lambda roll: worth(score(roll)))


@cache
def target_solver(target: int) -> RerollSolver[Face]:
    """Best play for a score of at least `target`."""
    return score_solver(lambda final: final >= target)


@cache
def satyrs_solver(target: int) -> RerollSolver[Face]:
    """Best play for the highest mean gain against the Satyrs."""
    return score_solver(lambda final: satyrs_gain(final, target))


@cache
def score_needed(power: int, rings: int, bonus: int, order: BonusOrder) -> int:
    """The least score that beats a power, or `OUT_OF_REACH`."""
    enough = (s for s in SCORES if fight_total(s, rings, bonus, order) >= power)
    return next(enough, OUT_OF_REACH)


def win_chance(power: int, rings: int, bonus: int, order: BonusOrder) -> Fraction:
    """The chance of beating a power, before the first throw."""
    return target_solver(score_needed(power, rings, bonus, order)).value


@cache
def win_chances(power: int, held: int, bonus: int, order: BonusOrder) -> tuple[Fraction, ...]:
    """The chance of beating a power with 0, 1 and 2 rings, as far as `held` rings allow."""
    return tuple(win_chance(power, rings, bonus, order) for rings in SPENDS[: held + 1])


def ranked_spends(chances: Sequence[Fraction], ring_worth: int | Fraction = 0) -> list[int]:
    """Ring counts, best first, when a ring is worth that share of a win. Equals spend less."""
    return sorted(range(len(chances)), key=lambda rings: rings * ring_worth - chances[rings])
