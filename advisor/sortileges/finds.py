"""What a treasure turns out to be."""

from advisor.dice.distribution import Distribution, die
from advisor.sortileges import rules

JEWEL = Distribution(effect for effect in rules.JEWELS if effect)
GOLD = (
    die(6)
    .then(lambda face: die(6) if face == 1 else Distribution([face]))
    .map(lambda pips: pips * rules.GOLD_A_PIP)
)
MAGIC_WEAPONS = {f"{weapon}+{bonus}": (weapon, bonus) for weapon, bonus in rules.MAGIC_WEAPONS}
FINDS = (*rules.TREASURES, "fountain", *MAGIC_WEAPONS)


def effects(find: str, outdoors: bool = False) -> Distribution[str]:
    """The results of a find's die, once the faces that are rolled again are left out."""
    if find in ("flask", "fountain"):
        drinks = Distribution(rules.DRINKS)
        return drinks.map(lambda drink: "water" if outdoors and drink == "poison" else drink)
    if find in ("ring", "necklace"):
        return JEWEL
    if find == "armour":
        return Distribution(f"armour {points}" for points in rules.ARMOURS)
    if find == "gems":
        return Distribution({f"{gold} gold": n for gold, n in sorted(GOLD.weights.items())})
    if find == "weapon":
        return Distribution(f"{weapon}+{bonus}" for weapon, bonus in rules.MAGIC_WEAPONS)
    return Distribution("curse" if cursed else "obeys" for cursed in rules.CURSES)
