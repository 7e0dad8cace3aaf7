"""The answer about which weapons to set out with."""

from fractions import Fraction
from typing import NamedTuple

from advisor.dice.distribution import Distribution
from advisor.locale.figures import capitalised, chance_text, either
from advisor.locale.messages import tr
from advisor.sheets.screen import columns, wrapped
from advisor.sortileges.bowl import Bowl, Counts
from advisor.sortileges.names import label
from advisor.sortileges.rules import MONSTERS, ROLES, WEAPONS
from advisor.sortileges.solo_solver import new_character_wins


class Arms(NamedTuple):
    """Weapons that roll the same die, and each role's chance of winning with them."""

    weapons: list[str]
    wins: dict[str, Fraction]


class WeaponAdvice(NamedTuple):
    """The kinds of weapon, best first."""

    options: list[Arms]
    bowl: Bowl

    def lines(self, exact: bool = False) -> list[str]:
        names = [either([label(weapon) for weapon in arms.weapons]) for arms in self.options]
        rows = [
            (capitalised(name), *(chance_text(arms.wins[role], exact) for role in ROLES))
            for name, arms in zip(names, self.options, strict=True)
        ]
        note = tr(
            "The chance that a new character beats a monster from the bowl alone. The rulebook "
            "ties no weapon to a role and gives the bow no range, but shows the wizard with a "
            "dagger: agree on it before you play."
        )
        return [
            tr("For everyone: {weapons}.", weapons=names[0]),
            *columns([("", *map(label, ROLES)), *rows], right=range(1, 1 + len(ROLES))),
            *wrapped(note),
            *self.bowl.notes(),
        ]

    def as_json(self) -> dict[str, object]:
        return {"options": [arms._asdict() for arms in self.options]}


def advise_weapons(bowl: Bowl) -> WeaponAdvice:
    """A larger die is never worse and costs nothing, so one order holds for every role."""
    options = []
    for damage in sorted(set(WEAPONS.values()), reverse=True):
        alike = [weapon for weapon in WEAPONS if WEAPONS[weapon] == damage]
        options.append(Arms(alike, {role: wins(role, alike[0], bowl.counts) for role in ROLES}))
    return WeaponAdvice(options, bowl)


def wins(role: str, weapon: str, bowl: Counts) -> Fraction:
    """The chance that a new character beats a monster from the bowl alone."""
    monsters = Distribution({name: bowl[name] for name in MONSTERS})
    return monsters.mean(lambda name: new_character_wins(role, MONSTERS[name], weapon))
