"""Tables of fights against every power, by bonus and rings spent."""

from collections.abc import Callable
from itertools import product

from advisor.kalahen.odds import fights
from advisor.kalahen.odds.duels import Side
from advisor.kalahen.rules import BonusOrder
from advisor.locale.messages import tr, trc
from advisor.sheets.cells import BLANK
from advisor.sheets.model import Cell, Chance, Table

SIDES = [Side(rings, bonus) for bonus, rings in product(fights.WEAPON_BONUSES, fights.SPENDS)]
"""A table's columns: each bonus, with each number of rings."""


def fight_table(order: BonusOrder) -> Table:
    """The chance of beating each power."""

    def chance(power: int, side: Side) -> Cell:
        return Chance(fights.win_chance(power, *side, order))

    return _by_power(tr("Chance to beat a monster"), chance)


def need_table(order: BonusOrder) -> Table:
    """The least score that beats each power."""

    def need(power: int, side: Side) -> Cell:
        least = fights.score_needed(power, *side, order)
        return least if least in fights.SCORES else BLANK

    note = tr("The score is the gap between the digits and the pips. A dash: no score is enough.")
    return _by_power(tr("Score needed on the dice"), need, note)


def total_note(order: BonusOrder) -> str:
    """How a total is made under that ruling."""
    if order is BonusOrder.AFTER:
        return tr(
            "Total = score × (1 + rings spent) + bonus. Sword and shield each add 1 to the bonus."
        )
    return tr(
        "Total = (score + bonus) × (1 + rings spent). Sword and shield each add 1 to the bonus."
    )


def rings_heading(rings: int) -> str:
    """`2 rings`, over a narrow column."""
    if rings == 1:
        return trc("narrow column", "1 ring")
    return trc("narrow column", "{count} rings", count=rings)


def bonus_heading(bonus: int) -> str:
    """`Bonus 1`."""
    return trc("dice table", "Bonus {bonus}", bonus=bonus)


def _by_power(title: str, cell: Callable[[int, Side], Cell], note: str = "") -> Table:
    return Table(
        title,
        [trc("dice table", "Power"), *(rings_heading(side.rings) for side in SIDES)],
        [[power, *(cell(power, side) for side in SIDES)] for power in fights.POWERS[1:]],
        note,
        groups=["", *(bonus_heading(side.bonus) for side in SIDES)],
    )
