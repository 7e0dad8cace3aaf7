"""Kalahen's numbers and one-step rules, shared by the solvers and the engine."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from advisor.dice.distribution import Distribution, die
from advisor.locale.messages import trc
from advisor.reading.names import Vocabulary
from advisor.reading.numbers import parse_whole

MAX_LIFE = 12
LIFE_TO_FIGHT = 5
"""Below this a warrior neither searches nor starts a fight, and loses any duel."""
MAX_RINGS = 7
MAX_SERIES = 3
STARS = (1, 2, 3)
START_GOLD = 15
START_RINGS = 3
MAX_PLAYERS = 6

MAGICIAN_RINGS = 2
FOREST_RINGS = 7
MAX_FIGHT_RINGS = 2
TELEPORT_RINGS = 3
LEVITATION_RINGS = 2

TOLL = 1
DRAGON_POWER = 18
DRAGON_WOUND = 1
BEATEN_DEFENDER_WOUND = 1
BEATEN_ATTACKER_WOUND = 3
HELPER_WOUND = 1
TRAP_MARKERS = 4

BUNDLES = {1: 5, 3: 10, 5: 15}
"""What a village charges for so many rings, or so much life."""

D6 = die(6)
D10 = Distribution(range(10))
HEALING = D6
"""The life that the magician gives back when `passing_heals`."""

# Limits on input, far above anything that a real game reaches.
MAX_GOLD = 9_999
MAX_BONUS = 30
MAX_POWER = 99
MAX_STORED_RINGS = 999
MAX_ROUNDS = 10_000


class BonusOrder(StrEnum):
    """Whether weapons are added before or after the rings multiply."""

    BEFORE = "before"
    AFTER = "after"


BONUS_ORDERS = Vocabulary(
    "bonus order",
    {BonusOrder.BEFORE: ("before", "avant"), BonusOrder.AFTER: ("after", "après")},
    lambda order: (
        trc("bonus order", "before") if order is BonusOrder.BEFORE else trc("bonus order", "after")
    ),
)


class HouseRules(NamedTuple):
    """The rulings that a table may change, and the four optional rules."""

    bonus_order: BonusOrder = BonusOrder.BEFORE
    discard: bool = False
    defender_wins_ties: bool = False
    rounds: int = 200
    traps: bool = False
    levitation: bool = False
    collaboration: bool = False
    satyrs: bool = False


def fight_total(score: int, rings: int, bonus: int, order: BonusOrder) -> int:
    """What a score counts for in a fight; it beats a monster whose power it reaches."""
    if order is BonusOrder.BEFORE:
        return (score + bonus) * (1 + rings)
    return score * (1 + rings) + bonus


def satyrs_gain(score: int, target: int) -> int:
    """Stakes won, or the one lost, in the Satyrs' game."""
    return {0: 3, 1: 2, 2: 0}.get(abs(score - target), -1)


@cache
def price(count: int) -> int:
    """The least gold that buys so many rings, or so much life."""
    if count == 0:
        return 0
    return min(gold + price(count - size) for size, gold in BUNDLES.items() if size <= count)


def healed(life: int, gain: int) -> int:
    """Life after a potion, a purchase or the magician's care."""
    return min(MAX_LIFE, life + gain)


def passing_heals(at_home: bool, rested: bool, life: int) -> bool:
    """Whether a pass brings the magician's care."""
    return at_home and not rested and life < MAX_LIFE


def parse_d10(text: str) -> int:
    """The face of a d10, whose 0 some people call 10."""
    return parse_whole(text, 0, 10) % 10
