"""The phone page's answers for the special dice: a monster, both sides of a duel, the Satyrs."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from advisor.kalahen.odds import duels, fights
from advisor.kalahen.odds.duels import DuelOdds, Side
from advisor.kalahen.odds.fight_text import need_text
from advisor.kalahen.odds.keep_guide import ROLLS
from advisor.kalahen.odds.power_tables import SIDES
from advisor.kalahen.odds.reroll_answer import (
    ThrowGoal,
    ThrowKind,
    attack_goal,
    defence_goal,
    monster_goal,
    satyrs_goal,
)
from advisor.kalahen.rules import D10, BonusOrder, HouseRules
from advisor.kalahen.rules.special_dice import (
    DICE,
    FACES,
    FACES_ON_KEYS,
    MAX_SCORE,
    REROLLS,
    Roll,
    in_reading_order,
    score,
)
from advisor.locale.figures import capitalised, decimal, percent
from advisor.locale.messages import trc

RULINGS = {
    f"{order} {ties}": HouseRules(bonus_order=order, defender_wins_ties=ties == "defender")
    for order, ties in product(BonusOrder, ("nobody", "defender"))
}
"""The house rules that bear on the dice, under the names that the script stores."""

_HIGHEST_TOTAL = max(side.total(MAX_SCORE, rules) for side in SIDES for rules in RULINGS.values())

_KEEPS = [keep for size in range(DICE + 1) for keep in combinations_with_replacement(FACES, size)]
_KEEP_NUMBERS = {keep: number for number, keep in enumerate(_KEEPS)}
_Worth = Fraction | DuelOdds


class _Throw(NamedTuple):
    ranks: list[tuple[int, int, int]]
    """For each roll: the best keep, the runner-up, and whether they are equal."""
    worths: Mapping[int, _Worth]


class _Plan(NamedTuple):
    """Best play for one goal, in no language yet."""

    goal: ThrowGoal
    opening: _Worth
    throws: list[_Throw]
    endings: list[_Worth]
    """By final score."""


def throw_answers() -> dict[str, object]:
    """Every plan, worded, and which of them each contest calls for."""
    plans, contests = _solved()
    figures: dict[str, int] = {}

    def figure(kind: ThrowKind, worth: _Worth) -> int:
        return figures.setdefault(_worth_text(kind, worth), len(figures))

    worded = [_worded(plan, figure) for plan in plans]
    return {
        "faces": FACES_ON_KEYS,
        "dice": DICE,
        "throws": REROLLS + 1,
        "keeps": [in_reading_order(keep) for keep in _KEEPS],
        "rolls": {",".join(map(str, roll)): index for index, roll in enumerate(ROLLS)},
        "scores": [score(roll) for roll in ROLLS],
        "totals": {name: _by_side(_totals, rules) for name, rules in RULINGS.items()},
        "rivals": [side._asdict() for side in SIDES],
        "contests": contests,
        "plans": worded,
        "figures": list(figures),
    }


def _by_side(answer: Callable[[Side, HouseRules], object], rules: HouseRules) -> object:
    """By the player's bonus, then by rings spent."""
    return [
        [answer(Side(rings, bonus), rules) for rings in fights.SPENDS]
        for bonus in fights.WEAPON_BONUSES
    ]


def _totals(me: Side, rules: HouseRules) -> list[int]:
    return [me.total(final, rules) for final in fights.SCORES]


@cache
def _solved() -> tuple[Sequence[_Plan], object]:
    """The distinct plans; and their numbers by ruling, bonus, rings, contest and its goal."""
    goals: dict[Hashable, tuple[int, ThrowGoal]] = {}

    def number(goal: ThrowGoal, likeness: Hashable = None) -> int:
        return goals.setdefault(likeness or goal.solver, (len(goals), goal))[0]

    def attack(me: Side, rival: Side, rules: HouseRules) -> int:
        # Attacks that leave the defender the same problem for every score are played alike.
        replies = (duels.defender_solver(total, rival, rules) for total in _totals(me, rules))
        return number(attack_goal(me, rival, rules), tuple(replies))

    def contests(me: Side, rules: HouseRules) -> dict[str, list[int]]:
        return {
            "monster": [number(monster_goal(power, me, rules)) for power in fights.POWERS],
            "attack": [attack(me, rival, rules) for rival in SIDES],
            "defence": [number(defence_goal(t, me, rules)) for t in range(_HIGHEST_TOTAL + 1)],
            "satyrs": [number(satyrs_goal(target)) for target in D10.weights],
        }

    numbers = {name: _by_side(contests, rules) for name, rules in RULINGS.items()}
    return [_plan(goal) for _, goal in goals.values()], numbers


def _plan(goal: ThrowGoal) -> _Plan:
    endings = [
        _worth(goal, *goal.solver.options(roll, 0)[0], 0)
        for roll in (next(r for r in ROLLS if score(r) == final) for final in fights.SCORES)
    ]
    throws = [_throw(goal, left, endings) for left in range(REROLLS, 0, -1)]
    return _Plan(goal, _worth(goal, (), goal.solver.value, REROLLS), throws, endings)


def _throw(goal: ThrowGoal, rerolls_left: int, endings: Sequence[_Worth]) -> _Throw:
    pairs = [goal.solver.options(roll, rerolls_left)[:2] for roll in ROLLS]
    ranks = [
        (_KEEP_NUMBERS[best.keep], _KEEP_NUMBERS[second.keep], int(best.value == second.value))
        for best, second in pairs
    ]
    worths = {
        _KEEP_NUMBERS[keep]: (
            endings[score(keep)] if keep in ROLLS else _worth(goal, keep, value, rerolls_left - 1)
        )
        for keep, value in dict(option for pair in pairs for option in pair).items()
    }
    return _Throw(ranks, worths)


def _worth(goal: ThrowGoal, keep: Roll, value: Fraction, rerolls_to_come: int) -> _Worth:
    return goal.duel_odds(keep, rerolls_to_come) if goal.duel_odds else value


def _worded(plan: _Plan, figure: Callable[[ThrowKind, _Worth], int]) -> dict[str, object]:
    kind = plan.goal.kind
    return {
        "aim": _aim_text(plan.goal),
        "opening": figure(kind, plan.opening),
        **({"chance": percent(plan.goal.solver.value)} if kind is ThrowKind.MONSTER else {}),
        "ranks": [throw.ranks for throw in plan.throws],
        "worths": [
            {keep: figure(kind, worth) for keep, worth in throw.worths.items()}
            for throw in plan.throws
        ],
        "endings": [_ending(kind, worth) for worth in plan.endings],
    }


def _aim_text(goal: ThrowGoal) -> str:
    if goal.kind is ThrowKind.SATYRS:
        return trc("phone", "Get as near to {target} as you can", target=goal.number)
    if goal.kind is ThrowKind.ATTACK:
        return trc("phone", "You throw first")
    if goal.kind is ThrowKind.DEFENCE and goal.number in fights.SCORES[1:]:
        return trc("phone", "You need {need} on the dice to win", need=goal.number)
    if goal.kind is ThrowKind.DEFENCE and goal.number == fights.OUT_OF_REACH:
        return trc("phone", "No score wins")
    return capitalised(need_text(goal.number))


def _worth_text(kind: ThrowKind, worth: _Worth) -> str:
    if isinstance(worth, DuelOdds):
        if worth.tie == 1:
            return trc("phone", "a tie")
        win, loss = percent(worth.win), percent(worth.loss)
        return trc("phone", "wins {win}, loses {loss}", win=win, loss=loss)
    if kind is ThrowKind.SATYRS:
        return trc("phone", "mean gain {mean} × your stake", mean=decimal(worth))
    return trc("phone", "wins {chance}", chance=percent(worth))


def _ending(kind: ThrowKind, worth: _Worth) -> tuple[str, str]:
    """How the dice end: the tone of the answer, and what it says."""
    if isinstance(worth, DuelOdds):
        if kind is ThrowKind.ATTACK:
            return "open", _worth_text(kind, worth)
        if worth.tie:
            return "level", capitalised(_worth_text(kind, worth))
        worth = worth.win
    if kind is not ThrowKind.SATYRS:
        return ("won", trc("phone", "You win")) if worth else ("lost", trc("phone", "You lose"))
    if worth > 0:
        return "won", trc("phone", "You win {count} times your stake", count=int(worth))
    if worth:
        return "lost", trc("phone", "You lose your stake")
    return "level", trc("phone", "You get your stake back")
