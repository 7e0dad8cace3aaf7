"""The escape from the cell."""

from fractions import Fraction
from typing import NamedTuple

from advisor.dice.distribution import die
from advisor.locale.figures import chance_text
from advisor.locale.messages import tr
from advisor.reading.errors import NoSolution
from advisor.slohar import defaults
from advisor.slohar.rules import ESCAPE_TRIES, SIDES
from advisor.slohar.text import turns_text


class EscapeOdds(NamedTuple):
    one_try: Fraction
    one_turn: Fraction
    mean_turns: Fraction

    def lines(self, exact: bool = False) -> list[str]:
        return [
            tr(
                "Out this turn {chance}   {turns} on average",
                chance=chance_text(self.one_turn, exact),
                turns=turns_text(self.mean_turns, exact),
            ),
            tr(
                "Three tries a turn, each succeeding {chance} of the time.",
                chance=chance_text(self.one_try, exact),
            ),
        ]

    def as_json(self) -> dict[str, object]:
        return {"escape": self.one_turn, "mean_turns": self.mean_turns}


def escape_odds(one_try: Fraction) -> EscapeOdds:
    one_turn = escape_chance(one_try)
    return EscapeOdds(one_try, one_turn, 1 / one_turn)


def total_chance(at_least: int, dice: int | None = None) -> Fraction:
    """One try's chance, for a character who must roll a total."""
    return die(SIDES).summed(dice or defaults.CELL_DICE).chance(at_least.__le__)


def escape_chance(one_try: Fraction) -> Fraction:
    """The chance of leaving the cell in one turn."""
    if not one_try:
        raise NoSolution(tr("stalemate: no try can succeed, so you never leave the cell"))
    return 1 - (1 - one_try) ** ESCAPE_TRIES
