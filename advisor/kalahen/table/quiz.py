"""Reroll drills, which dwell on the throws where the natural choice is wrong."""

from collections import Counter
from dataclasses import dataclass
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
from advisor.locale.figures import decimal, percent
from advisor.locale.messages import tr, trn
from advisor.reading.errors import BadInput

USUAL_QUESTIONS, MAX_QUESTIONS = 10, 1_000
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


class QuizQuestion(NamedTuple):
    number: int
    total: int
    drill: Drill

    def lines(self) -> list[str]:
        throw = self.drill.throw
        dice = trn(
            "Dice {dice}, {count} reroll left",
            "Dice {dice}, {count} rerolls left",
            throw.rerolls_left,
            dice=dice_text(throw.dice),
        )
        return ["", f"{self.number}/{self.total}  {self.fight_text()} {dice}."]

    def fight_text(self) -> str:
        power, rings, bonus, throw = self.drill
        return trn(
            "Power {power}, {count} ring, bonus {bonus}: you need {need}.",
            "Power {power}, {count} rings, bonus {bonus}: you need {need}.",
            rings,
            power=power,
            bonus=bonus,
            need=throw.need,
        )


class MarkedKeep(NamedTuple):
    """An answer, beside the best of the other keeps. Chances of winning are exact."""

    throw: Throw
    chance: Fraction
    other: Roll
    other_chance: Fraction

    @property
    def loss(self) -> Fraction:
        return max(Fraction(), self.other_chance - self.chance)

    def lines(self) -> list[str]:
        about = {
            "keep": _keep_text(self.other, self.throw),
            "other": percent(self.other_chance),
            "yours": percent(self.chance),
            "loss": _points(self.loss),
        }
        if self.loss:
            return [tr("Better: {keep} wins {other}; yours wins {yours}, {loss} less.", **about)]
        if self.other_chance == self.chance:
            return [tr("Right: that wins {yours}. As good: {keep}, {other}.", **about)]
        return [tr("Right: that wins {yours}. Next best: {keep}, {other}.", **about)]


class QuizScore(NamedTuple):
    """The losses are means, in chances of winning."""

    answered: int
    right: int
    loss: Fraction
    natural_loss: Fraction

    def lines(self) -> list[str]:
        if not self.answered:
            return [tr("No question was answered.")]
        return [
            "",
            trn(
                "{count} of {answered} right. Mean loss: {loss} of winning chance.",
                "{count} of {answered} right. Mean loss: {loss} of winning chance.",
                self.right,
                answered=self.answered,
                loss=_points(self.loss),
            ),
            tr(
                "Keeping the heavier side's twos and threes would have lost {loss}.",
                loss=_points(self.natural_loss),
            ),
        ]


@dataclass(frozen=True)
class Quiz:
    """The dialogue. `take` returns the next one, whose last mark is that answer's."""

    drills: list[Drill]
    marks: tuple[MarkedKeep, ...] = ()

    def question(self) -> QuizQuestion | None:
        done = len(self.marks)
        if done == len(self.drills):
            return None
        return QuizQuestion(done + 1, len(self.drills), self.drills[done])

    def take(self, keep: Roll) -> "Quiz":
        throw = self.drills[len(self.marks)].throw
        chances = throw.chances()
        if keep not in chances:
            about = {"named": dice_text(keep), "dice": dice_text(throw.dice)}
            raise BadInput(tr("{named} is not among the dice, which show {dice}", **about))
        other = next(other for other in chances if other != keep)
        mark = MarkedKeep(throw, chances[keep], other, chances[other])
        return Quiz(self.drills, (*self.marks, mark))

    def score(self) -> QuizScore:
        marks, count = self.marks, max(1, len(self.marks))
        natural = (mark.throw.loss(mark.throw.natural_keep()) for mark in marks)
        return QuizScore(
            answered=len(marks),
            right=sum(not mark.loss for mark in marks),
            loss=sum((mark.loss for mark in marks), Fraction()) / count,
            natural_loss=sum(natural, Fraction()) / count,
        )


def _keep_text(keep: Roll, throw: Throw) -> str:
    if not without(throw.dice, keep):
        return tr("stopping")
    return tr("keeping {dice}", dice=dice_text(keep)) if keep else tr("rerolling all")


def _points(loss: Fraction) -> str:
    figure = decimal(100 * loss, 1)
    return trn("{figure} points", "{figure} points", int(100 * loss), figure=figure)
