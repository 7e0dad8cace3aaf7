"""Single rolls: skill tests, monsters, hidden places and the teleporter."""

import re
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from advisor.dice.distribution import Distribution, die
from advisor.drachen import rules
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
        raise BadInput(f"{quoted(text)} is not DICE:VALUE:MODIFIER; write 3:7 or 3:7:-2")
    with located("dice"):
        dice = parse_whole(match[1], rules.FEWEST_DICE, rules.MOST_DICE)
    with located("value"):
        value = parse_whole(match[2], 1, rules.TOP_VALUE)
    with located("modifier"):
        return Roll(dice, value, parse_whole(match[4] or 0, rules.WORST_MODIFIER, 0))


class Encounter(NamedTuple):
    """One way to meet a monster, with the chances of beating it and of being wounded."""

    skill: str
    hide: bool
    win: Fraction
    wound: Fraction


class Search(NamedTuple):
    """The chances of finding a hidden place at the first try, at the second, or at neither."""

    first: Fraction
    second: Fraction
    neither: Fraction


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


def encounters(rolls: Mapping[str, Roll], may_hide: bool, cube_worth: Fraction) -> list[Encounter]:
    """Each skill, with and without trying to hide first, best first.

    A win is worth `cube_worth` wounds. Of equal choices the safer comes first.
    """
    ways = [
        Encounter(skill, hide, seen * roll.passes, seen * (1 - roll.passes))
        for hide, seen in ((False, Fraction(1)), (True, 1 - showing(rules.HIDES)))
        for skill, roll in rolls.items()
        if may_hide or not hide
    ]
    return sorted(ways, key=lambda way: (way.wound - cube_worth * way.win, way.wound))


def search(number: int) -> Search:
    """Looking for a hidden place. Cubes give no extra dice here."""
    found = pass_chance(rules.FEWEST_DICE, number)
    return Search(found, (1 - found) * found, (1 - found) ** 2)


def teleport_chance(blue_cubes: int, faces: Collection[int] = (rules.CITY,)) -> Fraction:
    """The chance that one use of the teleporter offers one of these destinations."""
    return within(1 + blue_cubes, showing(faces))


def items_lost(rolls: Sequence[Roll]) -> dict[int, Fraction]:
    """The Attack event: heroes test in turn until one passes, each failure losing an item."""
    chances, all_failed = {}, Fraction(1)
    for failures, roll in enumerate(rolls):
        chances[failures] = all_failed * roll.passes
        all_failed *= 1 - roll.passes
    return chances | {len(rolls): all_failed}
