"""The chance of beating each power."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from advisor.kalahen.odds import fights
from advisor.kalahen.odds.power_tables import fight_table, total_note
from advisor.kalahen.rules import BonusOrder
from advisor.locale.figures import chance_text
from advisor.locale.messages import trc
from advisor.sheets.screen import columns, width


class PowerOdds(NamedTuple):
    """The chance of beating a power with so many rings and that bonus."""

    power: int
    rings: int
    bonus: int
    win: Fraction


class OddsAnswer(NamedTuple):
    """Every power, with every number of rings and of weapons."""

    order: BonusOrder
    rows: tuple[PowerOdds, ...]

    def as_json(self) -> dict[str, object]:
        return {"rows": [row._asdict() for row in self.rows]}

    def lines(self, exact: bool = False) -> list[str]:
        # Imported here so that JSON need not load tabulate.
        from advisor.sheets.text import text_table

        lines = [*text_table(fight_table(self.order), width()).splitlines(), total_note(self.order)]
        if exact:
            header = (trc("dice table", "Need"), trc("dice table", "Wins"))
            rows = [(n, chance_text(fights.target_solver(n).value, exact)) for n in fights.SCORES]
            lines += ["", *columns([header, *rows], right=(0,))]
        return lines


def odds_answer(order: BonusOrder) -> OddsAnswer:
    """The chances before the first throw, under that ruling."""
    cases = product(fights.POWERS, fights.SPENDS, fights.WEAPON_BONUSES)
    rows = tuple(PowerOdds(*case, fights.win_chance(*case, order)) for case in cases)
    return OddsAnswer(order, rows)
