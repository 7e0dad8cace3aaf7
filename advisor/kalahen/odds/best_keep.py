"""The exact best keep in any throw, which every sensible bot shares."""

from functools import lru_cache

from advisor.dice import RerollSolver
from advisor.kalahen.actions import Keep
from advisor.kalahen.odds.duels import Side, attacker_solver, defender_solver
from advisor.kalahen.odds.fights import satyrs_solver, score_needed, target_solver
from advisor.kalahen.position import Foe, Position
from advisor.kalahen.rules.cards import fight_bonus
from advisor.kalahen.rules.special_dice import Face, Roll


def best_keep(position: Position) -> Keep:
    """The first choice of `advisor reroll` or `advisor duel` for the dice on the table."""
    return _first_choice(_solver(position), position.pending.dice, position.pending.rerolls_left)


def _solver(position: Position) -> RerollSolver[Face]:
    pending, rules = position.pending, position.rules
    power, me = pending.power or 0, Side(pending.spent, position.bonus)
    if pending.foe is Foe.SATYRS:
        return satyrs_solver(power)
    if pending.foe is Foe.ATTACKER:
        return defender_solver(power, me, rules)
    if pending.foe is Foe.DEFENDER:
        rival = position.rival(pending.rival)
        bonus = fight_bonus(rival.cards, rival.experience)
        return attacker_solver(me, Side(pending.rival_spent, bonus), rules)
    return target_solver(score_needed(power, me.rings, me.bonus, rules.bonus_order))


@lru_cache(maxsize=16_384)
def _first_choice(solver: RerollSolver[Face], dice: Roll, rerolls_left: int) -> Keep:
    return Keep(solver.options(dice, rerolls_left)[0].keep)
