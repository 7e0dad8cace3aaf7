"""Reroll drills, which dwell on the throws where the natural choice is wrong."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from advisor.kalahen.odds.fights import (
    OUT_OF_REACH,
    POWERS,
    SPENDS,
    WEAPON_BONUSES,
    score_needed,
    target_solver,
)
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.rules.special_dice import DICE, FACES, REROLLS, Roll, dice_text, score, without
from advisor.kalahen.table.clauses import Line, parse_keep
from advisor.kalahen.table.dialogue import Question
from advisor.reading.errors import BadInput
from advisor.wording import table as words
from advisor.wording.figures import counted, decimal, percent

MAX_QUESTIONS = 1_000
TRAP_SHARE = 0.75
"""The share of the questions in which the natural choice is wrong."""


class Throw(NamedTuple):
    """Dice that fall short of the score needed."""

    need: int
    dice: Roll
    rerolls_left: int

    def chances(self) -> dict[Roll, Fraction]:
        """Each keep's chance of winning, best first."""
        return dict(target_solver(self.need).options(self.dice, self.rerolls_left))

    def loss(self, keep: Roll) -> Fraction:
        chances = self.chances()
        return max(chances.values()) - chances[keep]

    def natural_keep(self) -> Roll:
        """What most people do: side with the heavier kind, and keep its twos and threes."""
        sign = 1 if sum(self.dice) > 0 or (not sum(self.dice) and 3 in self.dice) else -1
        high = sorted((face for face in self.dice if face * sign >= 2), key=abs)
        return tuple(sorted(high[1 - DICE :]))


class Drill(NamedTuple):
    power: int
    rings: int
    bonus: int
    throw: Throw


@cache
def _throws() -> tuple[dict[Throw, float], dict[Throw, float]]:
    """The traps, weighted by how often they fall and what they cost; and the other throws."""
    rolls = Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=DICE))
    traps, plain = {}, {}
    for need, dice, left in product(range(OUT_OF_REACH), rolls, range(1, REROLLS + 1)):
        throw = Throw(need, dice, left)
        if score(dice) < need:
            if loss := throw.loss(throw.natural_keep()):
                traps[throw] = rolls[dice] * float(loss)
            else:
                plain[throw] = float(rolls[dice])
    return traps, plain


def draw_drills(count: int, order: BonusOrder, random: Random) -> list[Drill]:
    """Fights in mid-throw. No throw comes twice until all of its kind have come."""
    fights: dict[int, list[tuple[int, int, int]]] = {}
    for fight in product(POWERS, SPENDS, WEAPON_BONUSES):
        fights.setdefault(score_needed(*fight, order), []).append(fight)
    drills, unused = [], [dict(kind) for kind in _throws()]
    for _ in range(count):
        kind = random.random() >= TRAP_SHARE
        weights = unused[kind] = unused[kind] or dict(_throws()[kind])
        (throw,) = random.choices(list(weights), list(weights.values()))
        del weights[throw]
        drills.append(Drill(*random.choices(fights[throw.need])[0], throw))
    return drills


class Quiz:
    """The dialogue. `losses` are exact, in chances of winning."""

    help = words.QUIZ_HELP

    def __init__(self, drills: list[Drill]) -> None:
        self._drills = drills
        self.losses: list[Fraction] = []

    def opening(self) -> list[str]:
        return self.help.splitlines()

    def question(self) -> Question | None:
        if len(self.losses) == len(self._drills):
            return None
        power, rings, bonus, throw = self._drills[len(self.losses)]
        fight = f"Power {power}, {counted(rings, 'ring')}, bonus {bonus}: you need {throw.need}."
        dice = f"Dice {dice_text(throw.dice)}, {counted(throw.rerolls_left, 'reroll')} left."
        return Question(["", f"{len(self.losses) + 1}/{len(self._drills)}  {fight} {dice}"], "keep")

    def answer(self, line: str) -> list[str]:
        throw, typed = self._drills[len(self.losses)].throw, Line(line)
        if not typed:
            raise BadInput("name the dice to keep, or none, or stop")
        keep = parse_keep(typed.take(dice_due=True), throw.dice)
        if typed:
            raise BadInput("give one answer, like 3 2")
        chances, loss = throw.chances(), throw.loss(keep)
        self.losses.append(loss)
        best = next(iter(chances))
        if loss:
            lost = f"yours wins {percent(chances[keep])}, {_points(loss)} less"
            return [f"Better: {_keep_text(best, throw)} wins {percent(chances[best])}; {lost}."]
        other = next(other for other in chances if other != keep)
        rank = "As good" if chances[other] == chances[keep] else "Next best"
        runner_up = f"{rank}: {_keep_text(other, throw)}, {percent(chances[other])}"
        return [f"Right: that wins {percent(chances[keep])}. {runner_up}."]

    def words(self) -> Iterable[str]:
        return ("keep", "reroll", "none", "stop", "garde", "relance", "aucun", "help", "quit")

    def closing(self) -> list[str]:
        answered = len(self.losses)
        if not answered:
            return ["No question was answered."]
        natural = [
            drill.throw.loss(drill.throw.natural_keep()) for drill in self._drills[:answered]
        ]
        mine, usual = (
            _points(sum(losses, Fraction()) / answered) for losses in (self.losses, natural)
        )
        right = self.losses.count(Fraction())
        return [
            "",
            f"{right} of {answered} right. Mean loss: {mine} of winning chance.",
            f"Keeping the heavier side's twos and threes would have lost {usual}.",
        ]


def _keep_text(keep: Roll, throw: Throw) -> str:
    if not without(throw.dice, keep):
        return "stopping"
    return f"keeping {dice_text(keep)}" if keep else "rerolling all"


def _points(loss: Fraction) -> str:
    return f"{decimal(100 * loss, 1)} points"
