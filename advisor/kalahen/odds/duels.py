"""Duels once the rings are shown: the attacker throws, then the defender, who knows the total.

Each side maximises its own chance of winning less its chance of losing.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from operator import mul
from typing import NamedTuple

from advisor.dice import Distribution, RerollSolver
from advisor.kalahen.odds.fights import SCORES, score_solver
from advisor.kalahen.rules import HouseRules, fight_total
from advisor.kalahen.rules.special_dice import REROLLS, Face, Roll, score

WIN, TIE, LOSS = 1, 0, -1
_Results = tuple[int, ...]
"""The defender's result for each score."""


class Side(NamedTuple):
    """The rings that a warrior has committed, and the warrior's bonus."""

    rings: int
    bonus: int

    def total(self, final: int, rules: HouseRules) -> int:
        return fight_total(final, self.rings, self.bonus, rules.bonus_order)


class DuelOdds(NamedTuple):
    """One side's chances."""

    win: Fraction
    tie: Fraction
    loss: Fraction

    @classmethod
    def of(cls, results: Distribution[int]) -> "DuelOdds":
        return cls(*(results.chance(result.__eq__) for result in (WIN, TIE, LOSS)))

    @classmethod
    def blend(cls, odds: Sequence["DuelOdds"], shares: Sequence[Fraction]) -> "DuelOdds":
        """The odds when each of several duels happens with its share of the chance."""
        return cls(
            *(sum(map(mul, shares, column), Fraction(0)) for column in zip(*odds, strict=True))
        )

    @property
    def opposite(self) -> "DuelOdds":
        """The other side's chances."""
        return DuelOdds(self.loss, self.tie, self.win)


def score_to_win(attack: int, defender: Side, rules: HouseRules) -> int:
    """The least score with which the defender wins, or `OUT_OF_REACH`."""
    return (*_results(attack, defender, rules), WIN).index(WIN)


def defender_solver(attack: int, defender: Side, rules: HouseRules) -> RerollSolver[Face]:
    """Best play against a total of `attack`; its values are the defender's wins less losses."""
    return _reply_solver(_results(attack, defender, rules))


@cache
def attacker_solver(attacker: Side, defender: Side, rules: HouseRules) -> RerollSolver[Face]:
    """Best play against the best reply; its values are the attacker's wins less losses."""
    edges = [-defender_solver(attacker.total(s, rules), defender, rules).value for s in SCORES]
    return score_solver(edges.__getitem__)


@cache
def duel_odds(
    attacker: Side, defender: Side, rules: HouseRules, keep: Roll = (), rerolls_left: int = REROLLS
) -> DuelOdds:
    """The attacker's odds: before any throw, or on throwing all but `keep`."""
    finals = attacker_solver(attacker, defender, rules).final_rolls(keep, rerolls_left)
    attacks = finals.map(lambda roll: attacker.total(score(roll), rules))
    replies = attacks.then(lambda attack: _reply(_results(attack, defender, rules), (), REROLLS))
    return DuelOdds.of(replies).opposite


def defence_odds(
    attack: int, defender: Side, rules: HouseRules, keep: Roll = (), rerolls_left: int = REROLLS
) -> DuelOdds:
    """The defender's odds against a total: before any throw, or on throwing all but `keep`."""
    return DuelOdds.of(_reply(_results(attack, defender, rules), keep, rerolls_left))


def _results(attack: int, defender: Side, rules: HouseRules) -> _Results:
    level = WIN if rules.defender_wins_ties else TIE
    totals = (defender.total(final, rules) for final in SCORES)
    return tuple(level if total == attack else WIN if total > attack else LOSS for total in totals)


@cache
def _reply_solver(results: _Results) -> RerollSolver[Face]:
    return score_solver(results.__getitem__)


@cache
def _reply(results: _Results, keep: Roll, rerolls_left: int) -> Distribution[int]:
    finals = _reply_solver(results).final_rolls(keep, rerolls_left)
    return finals.map(lambda roll: results[score(roll)])
