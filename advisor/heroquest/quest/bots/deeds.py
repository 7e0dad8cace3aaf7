"""What a hero could do with his action in a fight, and what each deed is worth in Body."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from advisor.heroquest.cards import BLACK, FLAMES, UNDEAD, WHITE, blast
from advisor.heroquest.combat import showing
from advisor.heroquest.quest.board import Square
from advisor.heroquest.quest.bots.odds import blow, burn, solvers_target
from advisor.heroquest.quest.engine.actions import Attack, Cast
from advisor.heroquest.quest.engine.legal import against_spell, refusal
from advisor.heroquest.quest.engine.table import HELPLESS, Piece, Table

HEALING_SPELLS = ("heal-body", "water-of-healing")
ON_MONSTERS = (*FLAMES, "genie", "sleep", "tempest")
# Rules of thumb, in Body.
_KILL_WORTH = 3.0
"""Of killing a monster that takes 1 Body a round."""
_CARD_PRICE = 1.0
_THROWN_WEAPON_PRICE = 2.0
_SORCERERS_SPELLS = 2.0
_LEAST_THREAT = 0.2
"""A monster that cannot wound must still be killed."""
_USUAL_DEFENCE = 2


class Deed(NamedTuple):
    worth: float
    action: Attack | Cast | None


NOTHING = Deed(0.0, None)


def menace(monster: Piece) -> float:
    """What its death is worth. A tougher monster would have lived to strike more often."""
    figure = monster.figure
    wounds = blow(figure.attack, _USUAL_DEFENCE, WHITE, figure.attack + 1).wounds
    # Morcar does not show his cards, so a sorcerer is feared for his robe alone.
    spells = _SORCERERS_SPELLS if figure.name == "chaos-sorcerer" else 0
    threat = max(wounds + spells, _LEAST_THREAT)
    return _KILL_WORTH * threat * (1 + (figure.defend - 2) / 8) * (1 + monster.body) / 2


def best_deed(table: Table, hero: Piece, square: Square, thrifty: bool) -> Deed:
    """The best attack or spell from a square. A hero who is not `thrifty` spares no card."""
    deeds = [NOTHING, *attacks(table, hero, square)]
    if hero.hand:
        price = _CARD_PRICE if thrifty else 0
        deeds += [Deed(it.worth - price, it.action) for it in _cards(table, hero, square)]
    return max(deeds, key=lambda deed: deed.worth)


def attacks(table: Table, hero: Piece, square: Square) -> Iterator[Deed]:
    for weapon in hero.weapons.values():
        for monster in table.monsters:
            if manner := table.manner(hero, square, monster, weapon):
                worth = _blow_worth(table, table.attack_dice(hero, monster, weapon), monster)
                worth *= 1.5 if weapon.strikes_twice(monster.figure) else 1
                price = _THROWN_WEAPON_PRICE if manner == "throw" else 0
                yield Deed(worth - price, Attack(monster, weapon.name))


def as_the_solver_would(table: Table, hero: Piece, attack: Attack) -> Attack:
    """With unlike monsters upon him, he hits the one that the exact solver chooses."""
    upon = [it for it in table.monsters if table.ways.joins(hero.square, it.square)]
    unlike = len({(it.figure.name, it.body) for it in upon}) > 1
    if not unlike or attack.target not in upon or attack.weapon not in hero.weapons:
        return attack
    dice = {table.attack_dice(hero, it, hero.weapons[attack.weapon]) for it in upon}
    if len(dice) > 1 or hero.figure.has("orcs-bane"):
        return attack
    chosen = Attack(solvers_target(hero, dice.pop(), upon) or attack.target, attack.weapon)
    return attack if refusal(table, chosen) else chosen


def healing(table: Table, caster: Piece, square: Square, below: int) -> Iterator[Deed]:
    """Spells on heroes with less Body than `below`, or who would waste none of one."""
    for spell in HEALING_SPELLS:
        if spell not in caster.hand:
            continue
        for hero in table.heroes:
            gain = min(table.cards.magic[spell], hero.figure.full_body - hero.body)
            needed = gain > 0 and hero.body < below and (gain > 1 or hero.body == 1)
            if needed and not against_spell(table, caster, square, spell, hero):
                yield Deed(gain * (0.3 + 1.5 / hero.body), Cast(spell, hero))


def _blow_worth(table: Table, dice: int, monster: Piece) -> float:
    hit = blow(dice, table.defence_dice(monster), BLACK, monster.body)
    return menace(monster) * (hit.wounds / monster.body + hit.kills / 4) / 1.25


def _cards(table: Table, hero: Piece, square: Square) -> Iterator[Deed]:
    yield from healing(table, hero, square, below=4)
    for card in hero.hand:
        if card in ON_MONSTERS:
            for monster in table.monsters:
                worth = _spell_worth(table, card, monster)
                if worth and not against_spell(table, hero, square, card, monster):
                    yield Deed(worth, Cast(card, monster))
        elif card == "holy-water":
            for monster in table.monsters:
                if monster.figure.name in UNDEAD and table.has_line(hero, square, monster):
                    yield Deed(menace(monster), Attack(monster, card))
        elif card == "courage":
            yield from _courage(table, hero, square)


def _spell_worth(table: Table, spell: str, monster: Piece) -> float:
    cards, figure = table.cards, monster.figure
    if spell == "genie":
        # The one spell that cracks thick armour is kept for it.
        return _blow_worth(table, cards.magic[spell], monster) - _CARD_PRICE
    if spell in FLAMES:
        hit = burn(blast(spell, cards), cards.spell_shield, monster.body)
        return menace(monster) * hit.wounds / monster.body
    if monster.under & HELPLESS or "tempest" in monster.under:
        return 0
    if spell == "tempest":
        return menace(monster) / (1 + monster.body)
    # It must also sleep through its own turn, or nothing is gained.
    sleeps = _sleeps(cards.sleep_shield, figure.mind) * (5 / 6) ** cards.waking_dice(figure)
    return menace(monster) * 0.8 * sleeps


@cache
def _sleeps(shield: str, mind: int) -> float:
    return float(showing(shield, mind).chance(lambda shields: not shields))


def _courage(table: Table, caster: Piece, square: Square) -> Iterator[Deed]:
    """Two more dice add about a third of a kill to each of his next blows."""
    for hero in table.heroes:
        if hero is not caster and not against_spell(table, caster, square, "courage", hero):
            foes = sorted(menace(it) for it in table.monsters if table.sees(hero, it))
            blows = 1 if table.cards.american else 2
            yield Deed(sum(foes[-blows:]) / 3, Cast("courage", hero))
