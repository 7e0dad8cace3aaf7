"""The fight with the dragon, and what to do before it."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb
from typing import NamedTuple

from advisor.drachen import rules
from advisor.drachen.skills import Roll


class DragonOdds(NamedTuple):
    """The chance of winning, and the mean rounds whoever wins."""

    win: Fraction
    rounds: Fraction


class ArmedHero(NamedTuple):
    """A hero with a weapon. `cubes` are of its skill, and `thresholds` say what dice they earn."""

    value: int
    life: int
    full_life: int
    cubes: int
    other_cubes: int
    thresholds: tuple[int, ...]


class Preparation(NamedTuple):
    """Lessons with Cerberus, perhaps a cure, then the hoard's toll and the fight.

    The lessons and the hoard together take `other_cubes` and `skill_cubes`.
    """

    lessons: int
    heal: bool
    other_cubes: int
    skill_cubes: int
    dice: int
    value: int
    life: int
    win: Fraction
    rounds: Fraction


def dragon_odds(dice: int, value: int, life: int, dragon_life: int) -> DragonOdds:
    """Tests at the dragon's modifier, until one side has no life."""
    hit = Roll(dice, value, rules.DRAGON_MODIFIER).passes
    wins, losses = _endings(hit, dragon_life, life), _endings(1 - hit, life, dragon_life)
    rounds = sum(length * chance for length, chance in (*wins.items(), *losses.items()))
    return DragonOdds(Fraction(sum(wins.values())), Fraction(rounds))


def _endings(hit: Fraction, needed: int, life: int) -> dict[int, Fraction]:
    """By its number of rounds, the chance of a fight in which one side lands its last hit."""
    return {
        needed + misses: comb(needed + misses - 1, misses) * hit**needed * (1 - hit) ** misses
        for misses in range(life)
    }


def preparations(hero: ArmedHero, hoard: int, dragon_life: int) -> list[Preparation]:
    """Every way to get ready, best first; of equal ways, the one with less to do."""
    ways = [_prepared(hero, lessons, heal, hoard, dragon_life) for lessons, heal in _ways(hero)]
    return sorted(ways, key=lambda way: (-way.win, way.lessons, way.heal))


def _ways(hero: ArmedHero) -> Iterator[tuple[int, bool]]:
    most = min(rules.TOP_VALUE - hero.value, hero.cubes + hero.other_cubes)
    # A lesson may not take the last life, but a hero who heals can do so between lessons.
    for lessons in range(most + 1 if hero.full_life > 1 else 1):
        if lessons < hero.life:
            yield lessons, False
        if lessons or hero.life < hero.full_life:
            yield lessons, True


def _prepared(
    hero: ArmedHero, lessons: int, heal: bool, hoard: int, dragon_life: int
) -> Preparation:
    # Only the weapon's skill is tested, so other colours always go first.
    other = min(lessons + hoard, hero.other_cubes)
    own = min(lessons + hoard - other, hero.cubes)
    dice, value = rules.dice_for(hero.cubes - own, hero.thresholds), hero.value + lessons
    life = hero.full_life if heal else hero.life - lessons
    fight = dragon_odds(dice, value, life, dragon_life)
    return Preparation(lessons, heal, other, own, dice, value, life, *fight)
