"""What a trap costs the hero who walks into it."""

from fractions import Fraction
from typing import NamedTuple

from advisor.dice.distribution import Distribution
from advisor.heroquest.cards import ROCKFALL_DICE, SKULL, Figure
from advisor.heroquest.combat import showing
from advisor.heroquest.names import name_text
from advisor.heroquest.text import body_text, chances_json, wounds_table
from advisor.locale.figures import chance_text
from advisor.locale.messages import Message, tr
from advisor.sheets.screen import wrapped

_A_TRAP = {
    "pit": Message("a pit", "HeroQuest"),
    "spear-trap": Message("a spear trap", "HeroQuest"),
    "rockfall": Message("a rockfall", "HeroQuest"),
}
_NOTES = {
    "pit": Message("In the pit he fights with one die fewer. Once found, it can be jumped."),
    "spear-trap": Message("It works once, and is harmless once found."),
    "rockfall": Message(
        "It kills outright if no neighbouring square is free. The dwarf or a tool kit removes it."
    ),
}


class TrapOdds(NamedTuple):
    """`body_lost` is capped by the hero's Body, and `wounds` are not."""

    trap: str
    hero: Figure
    body_lost: Fraction
    death: Fraction
    wounds: Distribution[int]

    def lines(self, exact: bool = False) -> list[str]:
        verdict = tr(
            "Search first if you can: {trap} costs {loss}, and kills {hero} (Body {body}) {chance}",
            trap=_A_TRAP[self.trap](),
            loss=body_text(self.body_lost, exact),
            hero=name_text(self.hero.name),
            body=self.hero.body,
            chance=chance_text(self.death, exact),
        )
        return [*wrapped(verdict), *wounds_table(self.wounds, exact), "", _NOTES[self.trap]()]

    def as_json(self) -> dict[str, object]:
        return {
            "body_lost": self.body_lost,
            "death": self.death,
            "wounds": chances_json(self.wounds),
        }


def trap_odds(trap: str, hero: Figure) -> TrapOdds:
    wounds = trap_wounds(trap)
    lost = wounds.mean(lambda count: min(count, hero.body))
    return TrapOdds(trap, hero, lost, wounds.chance(hero.body.__le__), wounds)


def trap_wounds(trap: str) -> Distribution[int]:
    """The Body that a sprung trap takes, with a free square to escape a rockfall to."""
    if trap == "pit":
        return Distribution([1])
    return showing(SKULL, ROCKFALL_DICE if trap == "rockfall" else 1)
