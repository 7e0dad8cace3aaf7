"""Rolls and thresholds as people type them, and the limits on a hero."""

import re

from advisor.drachen import rules
from advisor.drachen.skills import Roll
from advisor.reading.errors import BadInput, located, quoted
from advisor.reading.names import fold, split_words
from advisor.reading.numbers import parse_whole

MAX_LIFE = 100
MAX_CUBES = 100
MAX_GOLD = 100
MAX_MOVE = 20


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


def parse_thresholds(text: str) -> tuple[int, ...]:
    """The cubes that earn the third, fourth and fifth die."""
    counts = tuple(parse_whole(word, 1, MAX_CUBES) for word in split_words(text))
    if len(counts) != rules.MOST_DICE - rules.FEWEST_DICE or list(counts) != sorted(set(counts)):
        raise BadInput(f"{quoted(text)} should be three rising numbers of cubes, as in 1,4,7")
    return counts
