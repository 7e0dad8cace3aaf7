"""What a treasure turns out to be."""

from typing import NamedTuple

from advisor.dice.distribution import Distribution, die
from advisor.locale.figures import chance_text
from advisor.locale.messages import Message, tr, trc
from advisor.reading.errors import BadInput
from advisor.reading.names import Vocabulary
from advisor.sheets.screen import columns
from advisor.sortileges import rules
from advisor.sortileges.names import label, spellings

JEWEL = Distribution(effect for effect in rules.JEWELS if effect)
GOLD = (
    die(6)
    .then(lambda face: die(6) if face == 1 else Distribution([face]))
    .map(lambda pips: pips * rules.GOLD_A_PIP)
)
DRINKABLE = ("flask", "fountain")
FINDS = (*rules.TREASURES, "fountain", *rules.NAMED_WEAPONS)
FIND_NAMES = Vocabulary("find", spellings(FINDS), label)

# An effect's name is a key in JSON, whatever the language.
ARMOUR_EFFECTS = {f"armour {points}": points for points in rules.ARMOURS}
_GOLD_EFFECTS = {f"{gold} gold": gold for gold in sorted(GOLD.weights)}
_EFFECT_TEXTS = {
    "poison": Message("poison: lose d6"),
    "water": Message("nothing", "effect of a drink"),
    "flight": Message("free escapes"),
    "strength": Message("+1 to hit and damage"),
    "healing": Message("heals d6"),
    "protection": Message("absorbs 1 more"),
    "sleep": Message("two turns asleep"),
    "poison-proof": Message("poison-proof", "effect of a ring"),
    "curse": Message("strikes a companion once"),
    "obeys": Message("obeys at once"),
}


class Find(NamedTuple):
    """A find and where it was made. With no party to take it, this is the whole answer."""

    name: str
    outdoors: bool

    def lines(self, exact: bool = False) -> list[str]:
        rows = [(f"  {effect_text(e)}", chance_text(p, exact)) for e, p in effects(*self).items()]
        return [tr("It may be:"), *columns(rows, right=[1])]

    def as_json(self) -> dict[str, object]:
        return {"effects": dict(effects(*self).items()), "options": []}


def found(name: str, outdoors: bool = False) -> Find:
    """A find that can be made there."""
    if outdoors and name in ("fountain", *rules.CASTLE_TREASURES, *rules.NAMED_WEAPONS):
        raise BadInput(tr("--outdoors: {find} can be had only in the castle", find=label(name)))
    return Find(name, outdoors)


def effects(find: str, outdoors: bool = False) -> Distribution[str]:
    """The results of a find's die, once the faces that are rolled again are left out."""
    if find in DRINKABLE:
        drinks = Distribution(rules.DRINKS)
        return drinks.map(lambda drink: "water" if outdoors and drink == "poison" else drink)
    if find in ("ring", "necklace"):
        return JEWEL
    if find == "armour":
        return Distribution({name: rules.ARMOURS.count(n) for name, n in ARMOUR_EFFECTS.items()})
    if find == "gems":
        return Distribution({name: GOLD.weights[gold] for name, gold in _GOLD_EFFECTS.items()})
    if find == "weapon":
        faces = rules.MAGIC_WEAPONS
        return Distribution({name: faces.count(one) for name, one in rules.NAMED_WEAPONS.items()})
    return Distribution("curse" if cursed else "obeys" for cursed in rules.CURSES)


def effect_text(effect: str) -> str:
    if effect in ARMOUR_EFFECTS:
        return f"{label('armour')} {ARMOUR_EFFECTS[effect]}"
    if effect in _GOLD_EFFECTS:
        return trc("worth of gems", "{gold} gold", gold=_GOLD_EFFECTS[effect])
    return label(effect) if effect in rules.NAMED_WEAPONS else _EFFECT_TEXTS[effect]()
