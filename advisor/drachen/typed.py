"""Thresholds as people type them, with the limits and defaults of a question."""

from fractions import Fraction

from advisor.drachen import rules
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import split_words
from advisor.reading.numbers import parse_whole

MAX_LIFE = 100
MAX_CUBES = 100
MAX_GOLD = 100
MAX_MOVE = 20
MAX_ARMOUR = 5
MAX_BAG = 150
MAX_RACE_LIFE = 20
MAX_RACE_TURNS = 50
USUAL_DRAWS = 1
USUAL_MINOR_VICTORY = Fraction(1, 2)
USUAL_LESSON_TURNS = 5
"""What a lesson is taken to cost: a cube to earn, a life to mend, and the walk to Cerberus."""
USUAL_DEATH_TURNS = 10
"""What a death is taken to cost, beyond the walk from home."""


def parse_thresholds(text: str) -> tuple[int, ...]:
    """The cubes that earn the third, fourth and fifth die."""
    counts = tuple(parse_whole(word, 1, MAX_CUBES) for word in split_words(text))
    if len(counts) != rules.MOST_DICE - rules.FEWEST_DICE or list(counts) != sorted(set(counts)):
        raise BadInput(
            tr("{text} should be three rising numbers of cubes, as in 1,4,7", text=quoted(text))
        )
    return counts
