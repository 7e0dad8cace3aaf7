"""Spending rings that have a worth, stated as a share of a win: break-evens and secret choices.

sympy is imported where it is used, since loading it takes longer than any answer here.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, product
from typing import NamedTuple

from advisor.kalahen.odds.duels import Side, attacker_solver
from advisor.kalahen.odds.fights import SPENDS
from advisor.kalahen.rules import HouseRules

DEFAULT_RING_WORTH = Fraction(1, 10)
"""A round figure near what the quest solver finds at the start of the example quest."""

Mix = tuple[Fraction, ...]
"""The chance of choosing 0, 1, 2... rings."""
Payoffs = Sequence[Sequence[Fraction]]


class BreakEven(NamedTuple):
    """Spending `more` rings beats spending `fewer` while a ring is worth less than `worth`."""

    fewer: int
    more: int
    worth: Fraction


class SecretRings(NamedTuple):
    """An equilibrium: neither side gains by changing its mix, even knowing the other's."""

    attacker: Mix
    defender: Mix


def break_evens(chances: Sequence[Fraction]) -> list[BreakEven]:
    """Where each pair of spends is equally good, given the chance with 0, 1, 2... rings."""
    from sympy import Poly, Symbol

    worth = Symbol("worth")
    nets = [Poly(chance - rings * worth, worth) for rings, chance in enumerate(chances)]
    return [
        BreakEven(fewer, more, Fraction(str((nets[more] - nets[fewer]).root(0))))
        for fewer, more in combinations(range(len(chances)), 2)
    ]


def best_between(spend: int, evens: Sequence[BreakEven]) -> tuple[Fraction, Fraction | None]:
    """The worths from which, and below which, a spend is the best. None is no upper end."""
    low = max((even.worth for even in evens if even.fewer == spend), default=Fraction(0))
    return low, min((even.worth for even in evens if even.more == spend), default=None)


def _duel_payoffs(attacker: Side, defender: Side, rules: HouseRules, worth: Fraction) -> Payoffs:
    """The attacker's payoff for each pair of secret choices; here a Side's rings are those held.

    Crediting each side with the rings that the other spends changes no best reply, and makes
    the game zero-sum.
    """

    def choices(side: Side) -> list[Side]:
        return [Side(rings, side.bonus) for rings in SPENDS[: side.rings + 1]]

    return [
        [
            attacker_solver(mine, theirs, rules).value - worth * (mine.rings - theirs.rings)
            for theirs in choices(defender)
        ]
        for mine in choices(attacker)
    ]


def secret_rings(attacker: Side, defender: Side, rules: HouseRules, worth: Fraction) -> SecretRings:
    """How often each side should commit 0, 1 or 2 of the rings that it holds."""
    return SecretRings(*equilibrium(_duel_payoffs(attacker, defender, rules, worth)))


def equilibrium(payoffs: Payoffs) -> tuple[Mix, Mix]:
    """Optimal mixes of a small zero-sum game, for the maximiser's rows and then the columns.

    Some square part of the game always yields them (Shapley and Snow). Parts are tried from the
    smallest and earliest, so a pure choice is preferred to a mix, and fewer rings to more.
    """
    transposed = list(zip(*payoffs, strict=True))
    for size in range(1, min(len(payoffs), len(transposed)) + 1):
        for rows, columns in product(
            combinations(range(len(payoffs)), size), combinations(range(len(transposed)), size)
        ):
            mine = _levelling_mix(payoffs, rows, columns)
            theirs = mine and _levelling_mix(transposed, columns, rows)
            if mine and theirs and min(_mixed(payoffs, mine)) == max(_mixed(transposed, theirs)):
                return mine, theirs
    raise AssertionError("every finite zero-sum game has an equilibrium")


def _mixed(payoffs: Payoffs, mix: Mix) -> list[Fraction]:
    """The mean of each column when the row is drawn from `mix`."""
    return [
        sum((share * payoff for share, payoff in zip(mix, column, strict=True)), Fraction(0))
        for column in zip(*payoffs, strict=True)
    ]


def _levelling_mix(payoffs: Payoffs, rows: Sequence[int], columns: Sequence[int]) -> Mix | None:
    """The one mix of those rows under which those columns pay alike, if there is one."""
    shares = {rows[0]: Fraction(1)}
    if len(rows) > 1:
        from sympy import Matrix

        gaps = [[payoffs[r][c] - payoffs[r][columns[0]] for r in rows] for c in columns[1:]]
        system = Matrix([[1] * len(rows), *gaps])
        if system.det() == 0:
            return None
        solved = system.LUsolve(Matrix([1] + [0] * len(gaps)))
        shares = {row: Fraction(str(share)) for row, share in zip(rows, solved, strict=True)}
    if min(shares.values()) < 0:
        return None
    return tuple(shares.get(row, Fraction(0)) for row in range(len(payoffs)))
