"""Where to heal."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from advisor.drachen.rules import CURES, FEE
from advisor.drachen.skills import showing, within


class Cure(NamedTuple):
    """The chance of getting back to full life, and the mean turns and gold spent trying."""

    place: str
    healed: Fraction
    turns: Fraction
    gold: Fraction


def cures(moves_away: Mapping[str, int], wounds: int, gold: int) -> list[Cure]:
    """Each cure, given the turns of walking to it: the sure ones first, then the quickest."""
    found = [_cure(place, moves, wounds, gold) for place, moves in moves_away.items()]
    return sorted(found, key=lambda cure: (-cure.healed, cure.turns, cure.gold))


def _cure(place: str, moves: int, wounds: int, gold: int) -> Cure:
    if place == "home":
        return Cure(place, Fraction(1), Fraction(moves + 1), Fraction(0))
    works = showing(CURES[place])
    healed = within(gold // FEE, works) if place == "herbalist" else Fraction(1)
    tries = (wounds if place == "paladin" else healed) / works
    # The first try is the action of the turn in which the hero arrives.
    turns = max(moves - 1, 0) + tries
    return Cure(place, healed, turns, tries * FEE if place == "herbalist" else Fraction(0))
