"""Skill tests, and the chances of a single die."""

import re
from collections.abc import Collection
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from advisor.dice.distribution import Distribution, die
from advisor.drachen import rules
from advisor.locale.figures import chance_text
from advisor.locale.messages import tr, trc, trn
from advisor.reading.errors import BadInput, located, quoted
from advisor.reading.names import fold
from advisor.reading.numbers import parse_whole


class Roll(NamedTuple):
    """A skill test. `value` counts training and one item's bonus."""

    dice: int
    value: int
    modifier: int = 0

    @property
    def target(self) -> int:
        return min(self.value + self.modifier, rules.TOP_VALUE)

    @property
    def passes(self) -> Fraction:
        return pass_chance(self.dice, self.target)


def parse_roll(text: str) -> Roll:
    """Dice, value and any modifier, as in `3:7` or `3:7:-2`."""
    match = re.fullmatch(
        r"(\d+)(?:d6?)?[\s:,/]+(\d+)(?:[\s:,/]+(0)|[\s:,/]*([+-]\d+))?", fold(text)
    )
    if match is None:
        raise BadInput(
            tr("{text} is not DICE:VALUE:MODIFIER; write 3:7 or 3:7:-2", text=quoted(text))
        )
    with located(trc("part of a skill test", "dice")):
        dice = parse_whole(match[1], rules.FEWEST_DICE, rules.MOST_DICE)
    with located(trc("part of a skill test", "value")):
        value = parse_whole(match[2], 1, rules.TOP_VALUE)
    with located(trc("part of a skill test", "modifier")):
        return Roll(dice, value, parse_whole(match[4] or 0, rules.WORST_MODIFIER, 0))


class SkillTest(NamedTuple):
    """A test, and how many tries it may be given."""

    roll: Roll
    tries: int | None = None

    @property
    def within_tries(self) -> Fraction:
        return within(self.tries or 1, self.roll.passes)

    def lines(self, exact: bool = False) -> list[str]:
        roll = self.roll
        once = tr(
            "Passes {chance}   (the lowest two of {dice} dice must total {target} or less)",
            chance=chance_text(roll.passes, exact),
            dice=roll.dice,
            target=roll.target,
        )
        if not self.tries:
            return [once]
        chance = chance_text(self.within_tries, exact)
        return [
            once,
            trn(
                "Within {count} try: {chance}",
                "Within {count} tries: {chance}",
                self.tries,
                chance=chance,
            ),
        ]

    def as_json(self) -> dict[str, object]:
        roll = self.roll
        return {"pass": roll.passes, "target": roll.target, "within_tries": self.within_tries}


@cache
def pass_chance(dice: int, target: int) -> Fraction:
    """The chance that the lowest two of so many dice total at most `target`."""
    return _lowest_two(dice).chance(lambda pair: sum(pair) <= target)


@cache
def _lowest_two(dice: int) -> Distribution[tuple[int, ...]]:
    if not dice:
        return Distribution([()])
    return _lowest_two(dice - 1).combine(die(6), lambda low, face: tuple(sorted((*low, face))[:2]))


def showing(faces: Collection[int]) -> Fraction:
    """The chance that a d6 shows one of these faces."""
    return Fraction(len(faces), 6)


def within(tries: int, chance: Fraction) -> Fraction:
    """The chance of a success in so many tries."""
    return 1 - (1 - chance) ** tries
