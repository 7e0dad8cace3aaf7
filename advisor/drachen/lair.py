"""The way to the dragon and the fight with it, in exact odds."""

from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from advisor.drachen import rules
from advisor.drachen.skills import Roll


class DragonOdds(NamedTuple):
    """The chance of winning, and the mean rounds against the dragon, whoever wins."""

    win: Fraction
    rounds: Fraction


class Lair(NamedTuple):
    """`guard` is the test against the Dragon-Man, unless the rope avoids him or he is dead."""

    dragon_life: int
    hoard: int = 0
    guard: Roll | None = None


class Aids(NamedTuple):
    """What the market sells: life from items, a potion, and the dice of one test by a spell."""

    armour: int = 0
    potion: bool = False
    spell_dice: int = 0


class Challenger(NamedTuple):
    """A hero at the lair's mouth, with the dice that the hoard will leave."""

    dice: int
    value: int
    life: int
    full_life: int
    aids: Aids = Aids()


def wound_chance(dice: int, value: int) -> Fraction:
    """The chance of passing one test against the dragon."""
    return Roll(dice, value, rules.DRAGON_MODIFIER).passes


def lessons_needed(dice: int, value: int) -> int:
    """The lessons after which a hero wounds the dragon at least as often as it wounds him."""
    values = range(value, rules.TOP_VALUE + 1)
    return sum(wound_chance(dice, trained) < Fraction(1, 2) for trained in values)


def lair_odds(hero: Challenger, lair: Lair) -> DragonOdds:
    """Fighting the Dragon-Man until he falls, then the dragon with the life that is left."""
    passes, aids = lair.guard.passes if lair.guard else Fraction(1), hero.aids
    win = rounds = Fraction(0)
    for wounds in range(hero.life + aids.armour if lair.guard else 1):
        life = hero.life + aids.armour - wounds
        if aids.potion:
            # The potion restores only natural life, so that is spent first, but for its last point.
            life = hero.full_life + min(aids.armour, life - 1)
        fight = _with_spell(hero, life, lair.dragon_life)
        chance = passes * (1 - passes) ** wounds
        win, rounds = win + chance * fight.win, rounds + chance * fight.rounds
    return DragonOdds(win, rounds)


def _with_spell(hero: Challenger, life: int, dragon_life: int) -> DragonOdds:
    # Every test counts alike towards the end, so the spell is as good in the first as in any.
    if hero.aids.spell_dice <= hero.dice:
        return dragon_odds(hero.dice, hero.value, life, dragon_life)
    hit = wound_chance(hero.aids.spell_dice, hero.value)
    ahead = dragon_odds(hero.dice, hero.value, life, dragon_life - 1)
    behind = dragon_odds(hero.dice, hero.value, life - 1, dragon_life)
    win, rounds = (hit * a + (1 - hit) * b for a, b in zip(ahead, behind, strict=True))
    return DragonOdds(win, 1 + rounds)


@lru_cache(maxsize=4096)
def dragon_odds(dice: int, value: int, life: int, dragon_life: int) -> DragonOdds:
    """Tests at the dragon's modifier, until one side has no life."""
    if not (life and dragon_life):
        return DragonOdds(Fraction(life > 0), Fraction(0))
    hit = wound_chance(dice, value)
    wins, losses = _endings(hit, dragon_life, life), _endings(1 - hit, life, dragon_life)
    rounds = sum(length * chance for length, chance in (*wins.items(), *losses.items()))
    return DragonOdds(Fraction(sum(wins.values())), Fraction(rounds))


def _endings(hit: Fraction, needed: int, life: int) -> dict[int, Fraction]:
    """By its number of rounds, the chance of a fight in which one side lands its last hit."""
    return {
        needed + misses: comb(needed + misses - 1, misses) * hit**needed * (1 - hit) ** misses
        for misses in range(life)
    }
