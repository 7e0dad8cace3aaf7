"""One throw of the combat dice."""

from functools import cache

from advisor.dice.distribution import Distribution
from advisor.heroquest.cards import COMBAT_DIE, SKULL, Blast, Figure


@cache
def showing(face: str, dice: int) -> Distribution[int]:
    """How many of the dice show this face."""
    return Distribution([int(side == face) for side in COMBAT_DIE]).summed(dice)


@cache
def wounds(attack: int, defence: int, shield: str) -> Distribution[int]:
    """Skulls less shields, never below zero and not capped by Body."""
    return showing(SKULL, attack).combine(showing(shield, defence), lambda s, b: max(s - b, 0))


def attack_wounds(attacker: Figure, defender: Figure) -> Distribution[int]:
    """The wounds of one attack, which a crossbow makes from a distance."""
    dice = attacker.dice_against(defender, adjacent=False)
    return wounds(dice, defender.defence_dice, defender.shield)


@cache
def blast_wounds(blast: Blast, shield: str) -> Distribution[int]:
    """The wounds of a spell, less those that the victim's dice take off."""
    return showing(shield, blast.dice).map(lambda shields: max(blast.wounds - shields, 0))
