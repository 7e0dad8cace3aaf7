"""What a trap costs the hero who walks into it."""

from fractions import Fraction
from typing import NamedTuple

from advisor.dice.distribution import Distribution
from advisor.heroquest.cards import COMBAT_DIE, ROCKFALL_DICE, SKULL, Cards, Figure
from advisor.heroquest.combat import showing
from advisor.heroquest.names import name_text
from advisor.heroquest.text import body_text, chances_json, wounds_table
from advisor.locale.figures import chance_text, in_series
from advisor.locale.messages import Message, tr
from advisor.sheets.screen import wrapped

_NOTES = {
    "pit": Message("In the pit he fights with one die fewer. Once found, it can be jumped."),
    "spear-trap": Message("It works once, and is harmless once found."),
    "rockfall": Message(
        "It kills outright if no neighbouring square is free. The dwarf or a tool kit removes it."
    ),
}
_AMERICAN_SPEAR = Message("It works once. Once found, it can be jumped or disarmed.")


class TrapOdds(NamedTuple):
    """`body_lost` is capped by the hero's Body, and `wounds` are not.

    `disarm` is his chance of removing the trap unhurt once it is found, or None if he cannot try.
    """

    trap: str
    hero: Figure
    body_lost: Fraction
    death: Fraction
    wounds: Distribution[int]
    disarm: Fraction | None
    cards: Cards

    def lines(self, exact: bool = False) -> list[str]:
        verdict = tr(
            "Search first if you can: {trap} costs {loss}, and kills {hero} (Body {body}) {chance}",
            trap=name_text(self.trap),
            loss=body_text(self.body_lost, exact),
            hero=name_text(self.hero.name),
            body=self.hero.body,
            chance=chance_text(self.death, exact),
        )
        stays_armed = self.cards.american and self.trap == "spear-trap"
        notes = [(_AMERICAN_SPEAR if stays_armed else _NOTES[self.trap])()]
        if self.disarm is not None:
            slip = tr("a slip springs it") if self.cards.american else tr("a slip costs 1 Body")
            disarms = tr("He disarms it safely {chance}", chance=chance_text(self.disarm, exact))
            notes.append(f"{in_series([disarms, slip] if self.disarm < 1 else [disarms])}.")
        return [*wrapped(verdict), *wounds_table(self.wounds, exact), "", *notes]

    def as_json(self) -> dict[str, object]:
        return {
            "body_lost": self.body_lost,
            "death": self.death,
            "wounds": chances_json(self.wounds),
            "disarm": self.disarm,
        }


def trap_odds(trap: str, hero: Figure, cards: Cards) -> TrapOdds:
    wounds = trap_wounds(trap)
    lost = wounds.mean(lambda count: min(count, hero.body))
    slips, disarm = cards.disarming_slips(hero), None
    if slips is not None and (cards.american or trap != "spear-trap"):
        disarm = Distribution(COMBAT_DIE).chance(lambda face: face not in slips)
    return TrapOdds(trap, hero, lost, wounds.chance(hero.body.__le__), wounds, disarm, cards)


def trap_wounds(trap: str) -> Distribution[int]:
    """The Body that a sprung trap takes, with a free square to escape a rockfall to."""
    if trap == "pit":
        return Distribution([1])
    return showing(SKULL, ROCKFALL_DICE if trap == "rockfall" else 1)
