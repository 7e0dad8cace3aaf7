"""Meeting a monster: which skill to use, and whether to hide."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from advisor.drachen import rules
from advisor.drachen.skills import Roll, showing
from advisor.locale.figures import chance_text, ranked
from advisor.locale.messages import Message, tr, trc
from advisor.sheets.screen import columns

# Fighting with each skill, and the same after trying to hide.
_WAYS = {
    "magic": (Message("fight with magic"), Message("try to hide, else use magic")),
    "ranged": (Message("fight with ranged"), Message("try to hide, else use ranged")),
    "melee": (Message("fight with melee"), Message("try to hide, else use melee")),
}


class Encounter(NamedTuple):
    """One way to meet a monster, with the chances of beating it and of being wounded."""

    skill: str
    hide: bool
    win: Fraction
    wound: Fraction

    def net_loss(self, worth: Fraction) -> Fraction:
        """The mean wounds, less what winning is worth."""
        return self.wound - worth * self.win


class MonsterAdvice(NamedTuple):
    """The ways to meet a monster, best first. A win counts as `worth` wounds."""

    options: list[Encounter]
    worth: Fraction
    last_life: bool

    def lines(self, show_all: bool = False, exact: bool = False) -> list[str]:
        shown = self.options if show_all else self.options[:2]
        lines = columns(self._row(rank, way, exact) for rank, way in enumerate(shown))
        if any(way.hide for way in self.options):
            lines.append(
                tr(
                    "A win is counted as worth {worth:g} of life; change that with --worth.",
                    worth=float(self.worth),
                )
            )
        return lines

    def as_json(self) -> dict[str, object]:
        return {"options": [way._asdict() for way in self.options]}

    def _row(self, rank: int, way: Encounter, exact: bool) -> list[str]:
        fight, hide = _WAYS[way.skill]
        tied = way.net_loss(self.worth) == self.options[0].net_loss(self.worth)
        harm = (
            Message("dies {chance}", "a fight")
            if self.last_life
            else Message("wounded {chance}", "a fight")
        )
        return [
            ranked(hide() if way.hide else fight(), rank, tied),
            trc("a fight", "wins {chance}", chance=chance_text(way.win, exact)),
            harm(chance=chance_text(way.wound, exact)),
        ]


def advise_monster(
    rolls: Mapping[str, Roll],
    may_hide: bool = False,
    life: int | None = None,
    worth: Fraction | None = None,
) -> MonsterAdvice:
    """By default a win is worth one wound, or nothing to a hero whom a wound would kill."""
    if worth is None:
        worth = Fraction(0 if life == 1 else 1)
    return MonsterAdvice(encounters(rolls, may_hide, worth), worth, life == 1)


def encounters(rolls: Mapping[str, Roll], may_hide: bool, worth: Fraction) -> list[Encounter]:
    """Each skill, with and without trying to hide first, best first.

    A win is worth `worth` wounds. Of equal choices the safer comes first.
    """
    ways = [
        Encounter(skill, hide, seen * roll.passes, seen * (1 - roll.passes))
        for hide, seen in ((False, Fraction(1)), (True, 1 - showing(rules.HIDES)))
        for skill, roll in rolls.items()
        if may_hide or not hide
    ]
    return sorted(ways, key=lambda way: (way.net_loss(worth), way.wound))
