"""What a step onto each kind of point draws from the bowl."""

from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple

from advisor.dice.distribution import Distribution
from advisor.sortileges import rules
from advisor.sortileges.rules import MONSTERS, TREASURES, Draw
from advisor.sortileges.traps import ON_ENTRY

Bowl = Mapping[str, int]

_STARRED = [name for name, monster in MONSTERS.items() if monster.starred]
_KEPT_OUTDOORS = [name for name in TREASURES if name not in rules.CASTLE_TREASURES]


class Risk(NamedTuple):
    """One step onto a point. `monsters` is a mean, and the rest are chances of at least one.

    `quiet` is neither monster nor trap, and `treasure` counts only what may be kept.
    """

    monster: Fraction
    monsters: Fraction
    starred: Fraction
    trap: Fraction
    quiet: Fraction
    treasure: Fraction


class _Sort(NamedTuple):
    """Counters that need not be told apart."""

    monster: bool
    starred: bool
    wanted: bool


def risk(point: str, bowl: Bowl, indoors: bool = True) -> Risk:
    """The risk of a point; a room's trap is taken to be live, and not searched for."""
    monsters = met(point, bowl)
    trap = ON_ENTRY if point in rules.ROOMS else Fraction(0)
    calm = 1 - monsters.chance(bool)
    return Risk(
        monsters.chance(bool),
        monsters.mean(int),
        met(point, bowl, _STARRED).chance(bool),
        trap,
        # In a common room the trap takes the place of the draw; in the magic room it does not.
        calm * (1 - trap) if point == "magic room" else calm - trap,
        met(point, bowl, TREASURES if indoors else _KEPT_OUTDOORS).chance(bool),
    )


def met(point: str, bowl: Bowl, wanted: Collection[str] = MONSTERS) -> Distribution[int]:
    """How many of the wanted counters a step onto `point` draws."""
    sorts: Counter[_Sort] = Counter()
    for name, count in bowl.items():
        sorts[_Sort(name in MONSTERS, name in _STARRED, name in wanted)] += count
    return _draws(point).then(lambda draw: _drawn(draw, +sorts))


def _draws(point: str) -> Distribution[Draw]:
    if point == "room":
        return Distribution(rules.ENTRY).then(lambda to: _draws("round" if to == "trap" else to))
    return Distribution([rules.MAGIC_ROOM] if point == "magic room" else rules.EVENTS[point])


def _drawn(draw: Draw, sorts: Counter[_Sort]) -> Distribution[int]:
    if draw.monsters:
        rest, allowed = draw._replace(monsters=draw.monsters - 1), [s for s in sorts if s.monster]
    elif draw.starred:
        rest, allowed = draw._replace(starred=draw.starred - 1), [s for s in sorts if s.starred]
    elif draw.treasures:
        rest = draw._replace(treasures=draw.treasures - 1)
        allowed = [s for s in sorts if not s.monster]
    elif draw.free:
        rest, allowed = draw._replace(free=draw.free - 1), list(sorts)
    else:
        return Distribution([0])
    if not allowed:
        return _drawn(rest, sorts)
    return Distribution({sort: sorts[sort] for sort in allowed}).then(
        lambda sort: _drawn(rest, sorts - Counter([sort])).map(lambda count: count + sort.wanted)
    )
