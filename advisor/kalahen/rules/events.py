"""The event table: what guards each cursed place's chest, and what failing costs."""

from collections.abc import Mapping
from enum import Enum
from functools import cache
from typing import NamedTuple

from advisor.dice.distribution import Distribution
from advisor.kalahen.rules import D6, D10
from advisor.kalahen.rules.places import TOWER, Place
from advisor.kalahen.rules.rings import NO_RINGS, Rings, kits
from advisor.kalahen.rules.special_dice import FACES
from advisor.reading.numbers import parse_whole


class Peaceful(Enum):
    """The events that open a chest for nothing."""

    CLEAR = "clear"
    VOYAGE = "voyage"


class Fight(NamedTuple):
    """A monster whose power is `base` plus a die."""

    base: int
    die: Distribution[int]

    @property
    def powers(self) -> Distribution[int]:
        return self.die.map(lambda face: self.base + face)


class Spell(NamedTuple):
    """A spell, countered by paying any one of `prices` while holding the weapons that it names."""

    prices: tuple[Rings, ...] = (NO_RINGS,)
    sword: bool = False
    shield: bool = False


Event = Peaceful | Fight | Spell

CLEAR, VOYAGE = Peaceful.CLEAR, Peaceful.VOYAGE
_D10, _6_D6, _6_D10 = Fight(0, D10), Fight(6, D6), Fight(6, D10)
_RED, _YELLOW, _GREEN, _BLUE = (Spell((ring,)) for ring in kits(1))
_RED_YELLOW, _BLUE_GREEN = Spell((Rings(red=1, yellow=1),)), Spell((Rings(green=1, blue=1),))
_ALIKE = Spell(tuple(kit for kit in kits(2) if max(kit) == 2))
_DIFFERENT = Spell(tuple(kit for kit in kits(3) if max(kit) == 1))
_SWORD, _SHIELD, _BOTH = Spell(sword=True), Spell(shield=True), Spell(sword=True, shield=True)
_SWORD_ALIKE, _SHIELD_ALIKE = _ALIKE._replace(sword=True), _ALIKE._replace(shield=True)

# fmt: off
EVENTS: Mapping[Place, tuple[Event, ...]] = {
    "1": (VOYAGE, _D10, _GREEN, _D10, _YELLOW, CLEAR),
    "2": (_D10, VOYAGE, _D10, _GREEN, CLEAR, _RED),
    "3": (_RED, _D10, VOYAGE, CLEAR, _BLUE, _D10),
    "4": (_D10, _BLUE, CLEAR, _YELLOW, VOYAGE, _D10),
    "5": (_RED_YELLOW, CLEAR, _ALIKE, _6_D6, _ALIKE,
          _6_D6, VOYAGE, _SWORD, _6_D6, _RED_YELLOW),
    "6": (CLEAR, _BLUE_GREEN, _6_D6, _ALIKE, _6_D6,
          _SHIELD, _BLUE_GREEN, VOYAGE, _ALIKE, _6_D6),
    TOWER: (_DIFFERENT, _6_D10, _SWORD_ALIKE, VOYAGE, _DIFFERENT,
            _6_D10, _6_D10, _SHIELD_ALIKE, _6_D10, _BOTH),
}
"""Each place's column, from row 1 down. Its rows are equally likely."""
# fmt: on

WOUNDS: Mapping[Place, Distribution[int]] = {
    **dict.fromkeys("1234", Distribution(FACES).map(abs)),
    **dict.fromkeys("56", D6.map(lambda face: face + 1)),
    TOWER: D6.map(lambda face: face + 3),
}
"""Life lost to a monster or a spell."""


@cache
def counters(spell: Spell, rings: Rings, sword: bool, shield: bool) -> tuple[Rings, ...]:
    """Each handful of `rings` that would counter the spell; none if it cannot be countered."""
    if (spell.sword and not sword) or (spell.shield and not shield):
        return ()
    return tuple(price for price in spell.prices if rings.covers(price))


def parse_row(text: str, place: Place) -> int:
    """The row that a die picks in a place's column. A d10's 0 is row 10."""
    rows = len(EVENTS[place])
    return parse_whole(text, 0 if rows == D10.total else 1, rows) or rows
