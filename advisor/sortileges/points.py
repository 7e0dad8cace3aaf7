"""What a step onto each kind of point draws from the bowl."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import compress
from typing import NamedTuple

from advisor.dice.distribution import Distribution
from advisor.locale.figures import chance_text, mean_text
from advisor.locale.messages import tr, trc
from advisor.sheets.screen import columns
from advisor.sortileges import rules
from advisor.sortileges.bowl import Bowl, Counts
from advisor.sortileges.names import label
from advisor.sortileges.rules import MONSTERS, TREASURES, Draw
from advisor.sortileges.traps import ON_ENTRY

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


class PointRisks(NamedTuple):
    """The risk of each kind of point, by the kind and whether it is in the castle."""

    risks: Mapping[tuple[str, bool], Risk]
    bowl: Bowl

    def lines(self, exact: bool = False) -> list[str]:
        header = (
            trc("Sortilèges", "Point"),
            trc("Sortilèges", "Quiet"),
            trc("Sortilèges", "Monster"),
            trc("Sortilèges", "Starred"),
            trc("Sortilèges", "Trap"),
            trc("Sortilèges", "Treasure"),
            trc("Sortilèges", "Mean monsters"),
        )
        rows = [
            (
                _point_label(point, indoors),
                *(
                    chance_text(p, exact)
                    for p in (r.quiet, r.monster, r.starred, r.trap, r.treasure)
                ),
                mean_text(r.monsters, exact),
            )
            for (point, indoors), r in self.risks.items()
        ]
        return [*columns([header, *rows], right=range(1, len(header))), *self.bowl.notes()]

    def as_json(self) -> dict[str, object]:
        rows = [
            {"point": point, "castle": indoors, **one._asdict()}
            for (point, indoors), one in self.risks.items()
        ]
        return {"rows": rows}


def _point_label(point: str, indoors: bool) -> str:
    if indoors and point not in rules.ROOMS:
        return tr("castle {point}", point=label(point))
    return label(point)


def point_risks(bowl: Bowl) -> PointRisks:
    """One step onto each kind of point, outdoors and then in the castle."""
    places = [(point, False) for point in rules.EVENTS] + [(p, True) for p in rules.POINTS[1:]]
    return PointRisks({(p, indoors): risk(p, bowl.counts, indoors) for p, indoors in places}, bowl)


class _Sort(NamedTuple):
    """Counters that need not be told apart."""

    monster: bool
    starred: bool
    wanted: bool


def risk(point: str, bowl: Counts, indoors: bool = True) -> Risk:
    """The risk of a point; a room's trap is taken to be live, and not searched for."""
    monsters = met(point, bowl)
    trap = ON_ENTRY if point in rules.ROOMS else Fraction(0)
    calm = 1 - monsters.chance(bool)
    return Risk(
        monsters.chance(bool),
        monsters.mean(int),
        met(point, bowl, rules.STARRED).chance(bool),
        trap,
        # In a common room the trap takes the place of the draw; in the magic room it does not.
        calm * (1 - trap) if point == "magic room" else calm - trap,
        met(point, bowl, TREASURES if indoors else _KEPT_OUTDOORS).chance(bool),
    )


def met(point: str, bowl: Counts, wanted: Collection[str] = MONSTERS) -> Distribution[int]:
    """How many of the wanted counters a step onto `point` draws."""
    starred = rules.STARRED if point == "magic room" else ()
    sorts = Counter[_Sort]()
    for name, count in bowl.items():
        sorts[_Sort(name in MONSTERS, name in starred, name in wanted)] += count
    return _draws(point).then(lambda draw: _drawn(draw, sorts))


def _draws(point: str) -> Distribution[Draw]:
    if point == "room":
        return Distribution(rules.ENTRY).then(lambda to: _draws("round" if to == "trap" else to))
    return Distribution([rules.MAGIC_ROOM] if point == "magic room" else rules.EVENTS[point])


def _drawn(draw: Draw, sorts: Mapping[_Sort, int]) -> Distribution[int]:
    picks = (
        [[sort.monster for sort in sorts]] * draw.monsters
        + [[sort.starred for sort in sorts]] * draw.starred
        + [[not sort.monster for sort in sorts]] * draw.treasures
        + [[True] * len(sorts)] * draw.free
    )
    bowls = Distribution({tuple(sorts.values()): 1})
    for allowed in picks:
        bowls = bowls.then(partial(_one_fewer, allowed))
    wanted = [sort.wanted for sort in sorts]
    at_first = sum(compress(sorts.values(), wanted))
    return bowls.map(lambda counts: at_first - sum(compress(counts, wanted)))


def _one_fewer(allowed: Sequence[bool], counts: tuple[int, ...]) -> Distribution[tuple[int, ...]]:
    """The bowl once a counter of an allowed sort is drawn, if it holds any."""
    bowls = {
        (*counts[:sort], count - 1, *counts[sort + 1 :]): count
        for sort, count in enumerate(counts)
        if count and allowed[sort]
    }
    return Distribution(bowls or {counts: 1})
