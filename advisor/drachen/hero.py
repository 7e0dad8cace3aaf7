"""A hero's sheet, and its file."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from advisor.drachen import rules
from advisor.drachen.names import label, spellings
from advisor.drachen.typed import MAX_CUBES, MAX_GOLD, MAX_LIFE, MAX_MOVE, parse_thresholds
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.reading.names import Vocabulary
from advisor.reading.sections import Section, read_toml

_HEROES = Vocabulary("hero", spellings(rules.HEROES), label)
_ITEMS = Vocabulary("item", spellings(("camel", "waterskin", "map")), label)
_WEAPONS = Vocabulary("weapon", spellings(rules.WEAPONS), label)
_KEYS = {
    "hero": ("héros",),
    "life": ("vie", "pv"),
    "full_life": ("vie_max",),
    "move": ("mouvement", "pm"),
    "gold": ("or",),
    "starting_gold": ("or_initial",),
    "at": ("case",),
    "items": ("objets",),
    "scroll": ("parchemin",),
    "material": ("matériel",),
    **spellings(rules.SKILLS),
}
_SKILL_KEYS = {
    "value": ("valeur",),
    "cubes": ("ce",),
    "thresholds": ("seuils",),
    "gained": ("gagné",),
}


class Skill(NamedTuple):
    """`gained` is the part of the value that comes from lessons and items."""

    value: int
    cubes: int
    thresholds: tuple[int, ...]
    gained: int = 0

    @property
    def dice(self) -> int:
        return rules.dice_for(self.cubes, self.thresholds)


class Hero(NamedTuple):
    """`done` gives the visits already made for a weapon. A blank `at` is home."""

    kind: str
    life: int
    full_life: int
    move: int
    gold: int
    skills: Mapping[str, Skill]
    items: frozenset[str] = frozenset()
    done: Mapping[str, int] = {}
    at: str = ""
    starting_gold: int = 0

    def placed(self, places: Vocabulary[str]) -> "Hero":
        """The hero, with `at` spelled as a map spells it."""
        return self._replace(at=places.parse(self.at)) if self.at else self


def read_hero(path: Path) -> Hero:
    """The hero in a TOML file."""
    sheet = read_toml(path, _KEYS)
    life = sheet.whole("life", 1, MAX_LIFE)
    scroll = sheet.get("scroll", _WEAPONS.parse, "")
    if sheet.flag("material") and not scroll:
        with sheet.at("material"):
            raise BadInput(tr('a material needs its scroll; add one, as in scroll = "bow"'))
    return Hero(
        sheet.require("hero", _HEROES.parse),
        life,
        sheet.whole("full_life", life, MAX_LIFE, life),
        sheet.whole("move", 1, MAX_MOVE),
        sheet.whole("gold", 0, MAX_GOLD, 0),
        {skill: _skill(sheet.section(skill, _SKILL_KEYS)) for skill in rules.SKILLS},
        frozenset(sheet.items("items", _ITEMS.parse)),
        {scroll: 2 if sheet.flag("material") else 1} if scroll else {},
        sheet.get("at", str, ""),
        sheet.whole("starting_gold", 0, MAX_GOLD, 0),
    )


def _skill(section: Section) -> Skill:
    value = section.whole("value", 1, rules.TOP_VALUE)
    cubes, listed = section.whole("cubes", 0, MAX_CUBES, 0), section.items("thresholds", str)
    gained = section.whole("gained", 0, value - 1, 0)
    with section.at("thresholds"):
        if cubes and not listed:
            raise BadInput(
                tr("cubes need the counts that earn a die, as in thresholds = [1, 4, 7]")
            )
        return Skill(value, cubes, parse_thresholds(",".join(listed)) if listed else (), gained)
