"""Keeps of the special dice: their exact chances, and what the fight's ends are worth."""

from collections.abc import Callable, Sequence

import numpy as np

from advisor.kalahen import rules
from advisor.kalahen.advice import step_codes
from advisor.kalahen.advice.decision_encoding import GAINS, rival_side
from advisor.kalahen.advice.evaluator import Aim
from advisor.kalahen.advice.knowledge import Floats, Ints
from advisor.kalahen.advice.rivals_ahead import LOSS, TIE, WIN
from advisor.kalahen.odds import duels
from advisor.kalahen.odds.duels import Side
from advisor.kalahen.odds.fights import satyrs_solver, score_needed, target_solver
from advisor.kalahen.position import Foe, Goods, Position
from advisor.kalahen.rules.special_dice import DICE, Roll, score

_NUDGE = 1e-11


def keep_values(
    position: Position, keeps: Sequence[Roll], aim: Aim, look_ahead: Callable[[Ints], Floats]
) -> Floats:
    pending = position.pending
    if pending.foe is Foe.SATYRS:
        goods = step_codes.goods_number(pending.stake or Goods.GOLD)
        rows = [
            step_codes.row(step_codes.STAKE_ENDS, goods, gain, pending.staked)
            for gain in GAINS[::-1]
        ]
    else:
        rows = [step_codes.row(step_codes.FIGHT_ENDS, result) for result in (WIN, TIE, LOSS)]
    ends = look_ahead(step_codes.table_of(rows))
    # An evaluator's error must never make it pay to throw badly.
    for end in range(1, len(ends)):
        if aim.merits(ends)[end] > aim.merits(ends)[end - 1]:
            ends[end] = ends[end - 1]
    # Where the ends are worth the same, the likeliest win still comes first.
    ends[0, :2] += (_NUDGE, -_NUDGE)
    return np.tensordot([keep_chances(position, keep) for keep in keeps], ends, 1)


def keep_chances(position: Position, keep: Roll) -> tuple[float, ...]:
    """The chances of a win, a tie and a loss; or of each of the Satyrs' gains, best first."""
    pending, house = position.pending, position.rules
    mine, power = Side(pending.spent, position.bonus), pending.power or 0
    left = 0 if len(keep) == DICE else pending.rerolls_left - 1
    if pending.foe is Foe.SATYRS:
        finals = satyrs_solver(power).final_rolls(keep, left)
        gains = finals.map(lambda roll: rules.satyrs_gain(score(roll), power))
        return tuple(float(gains.chance(gain.__eq__)) for gain in GAINS[::-1])
    if pending.foe is Foe.ATTACKER:
        return tuple(map(float, duels.defence_odds(power, mine, house, keep, left)))
    if pending.foe is Foe.DEFENDER:
        theirs = rival_side(position.rival(pending.rival), pending.rival_spent)
        return tuple(map(float, duels.duel_odds(mine, theirs, house, keep, left)))
    solver = target_solver(score_needed(power, pending.spent, position.bonus, house.bonus_order))
    options = solver.options(pending.dice, pending.rerolls_left)
    wins = next(option.value for option in options if option.keep == keep)
    return float(wins), 0.0, float(1 - wins)
