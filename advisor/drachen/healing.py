"""Where to heal."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from advisor.drachen.rules import CURES, FEE
from advisor.drachen.skills import showing, within
from advisor.locale.figures import agreeing_count, chance_text, mean_text, ranked
from advisor.locale.messages import Message, tr, trn
from advisor.reading.errors import BadInput, NoSolution
from advisor.sheets.screen import columns

CURE_TEXTS = {
    "home": Message("rest at home", "Drachen"),
    "herbalist": Message("see the herbalist"),
    "healer": Message("see the mad healer"),
    "paladin": Message("heal yourself"),
}


class Cure(NamedTuple):
    """The chance of getting back to full life, and the mean turns and gold spent trying."""

    place: str
    healed: Fraction
    turns: Fraction
    gold: Fraction


class HealingAdvice(NamedTuple):
    """The cures that may work, best first."""

    options: list[Cure]

    def lines(self, exact: bool = False) -> list[str]:
        return [
            *columns(self._row(rank, cure, exact) for rank, cure in enumerate(self.options)),
            tr("Sure cures come first. Turns are means, and omit the walk back."),
        ]

    def as_json(self) -> dict[str, object]:
        return {"options": [cure._asdict() for cure in self.options]}

    def _row(self, rank: int, cure: Cure, exact: bool) -> list[str]:
        best = self.options[0]
        tied = (cure.healed, cure.turns) == (best.healed, best.turns)
        turns, gold = mean_text(cure.turns, exact), mean_text(cure.gold, exact)
        price = trn("for {mean} gold", "for {mean} gold", agreeing_count(cure.gold, 2), mean=gold)
        return [
            ranked(CURE_TEXTS[cure.place](), rank, tied),
            trn("{mean} turns", "{mean} turns", agreeing_count(cure.turns, 2), mean=turns),
            tr("heals {chance}", chance=chance_text(cure.healed, exact)),
            price if cure.gold else "",
        ]


def advise_healing(
    moves_away: Mapping[str, int], paladin_wounds: int | None = None, gold: int | None = None
) -> HealingAdvice:
    """The places given with the turns of walking to them, and a wounded paladin's own cure."""
    if "herbalist" in moves_away and gold is None:
        raise BadInput(tr("the herbalist takes 1 gold a try; say what you have with --gold"))
    away = {**moves_away, "paladin": 0} if paladin_wounds else moves_away
    options = [cure for cure in cures(away, paladin_wounds or 0, gold or 0) if cure.healed]
    if not options:
        raise NoSolution(tr("the herbalist takes 1 gold a try, and you have none"))
    return HealingAdvice(options)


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
