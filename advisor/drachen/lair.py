"""The way to the dragon and the fight with it, in exact odds."""

from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Literal, NamedTuple

from advisor.drachen import rules
from advisor.drachen.skills import Roll

Play = Literal["potion", "dragon"] | int
"""A number is a test against the Dragon-Man, with a spell of so many dice or with none."""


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
    """What the market sells: life from items, potions, and the dice of one test by each spell."""

    armour: int = 0
    potions: int = 0
    spells: tuple[int, ...] = ()


class Challenger(NamedTuple):
    """A hero at the lair's mouth, with the dice that the hoard will leave."""

    dice: int
    value: int
    life: int
    full_life: int
    aids: Aids = Aids()

    def having_drunk(self) -> "Challenger":
        aids = self.aids._replace(potions=self.aids.potions - 1)
        return self._replace(life=self.full_life, aids=aids)

    def having_cast(self, spell: int) -> "Challenger":
        spells = list(self.aids.spells)
        if spell:
            spells.remove(spell)
        return self._replace(aids=self.aids._replace(spells=tuple(spells)))


def wound_chance(dice: int, value: int) -> Fraction:
    """The chance of passing one test against the dragon."""
    return Roll(dice, value, rules.DRAGON_MODIFIER).passes


def lessons_needed(dice: int, value: int) -> int:
    """The lessons after which a hero wounds the dragon at least as often as it wounds him."""
    values = range(value, rules.TOP_VALUE + 1)
    return sum(wound_chance(dice, trained) < Fraction(1, 2) for trained in values)


def lair_odds(hero: Challenger, lair: Lair) -> DragonOdds:
    """The Dragon-Man until he falls, then the dragon, with each ware used at its best moment."""
    return best_play(hero, lair)[1] if hero.life else DragonOdds(Fraction(0), Fraction(0))


@lru_cache(maxsize=65_536)
def best_play(hero: Challenger, lair: Lair) -> tuple[Play, DragonOdds]:
    aids, plays = hero.aids, dict[Play, DragonOdds]()
    if guard := lair.guard:
        for spell in (0, *aids.spells):
            after, passes = hero.having_cast(spell), guard._replace(dice=spell or guard.dice).passes
            through = lair_odds(after, lair._replace(guard=None))
            plays[spell] = _mixed(passes, through, lair_odds(wounded(after, lair), lair))
    else:
        spells = sorted((dice for dice in aids.spells if dice > hero.dice), reverse=True)
        plays["dragon"] = _with_spells(hero, spells, hero.life + aids.armour, lair.dragon_life)
    if aids.potions and hero.life < hero.full_life:
        plays["potion"] = lair_odds(hero.having_drunk(), lair)
    return max(plays.items(), key=lambda play: play[1].win)


def wounded(hero: Challenger, lair: Lair) -> Challenger:
    """He loses natural life, which a potion restores, or else a point of armour."""
    aids, ways = hero.aids, [hero._replace(life=hero.life - 1)]
    if aids.armour:
        ways.append(hero._replace(aids=aids._replace(armour=aids.armour - 1)))
    return max(ways, key=lambda way: lair_odds(way, lair).win)


def _with_spells(hero: Challenger, spells: list[int], life: int, dragon_life: int) -> DragonOdds:
    # Every test counts alike towards the end, so a spell is as good in the first as in any.
    if not (spells and life and dragon_life):
        return dragon_odds(hero.dice, hero.value, life, dragon_life)
    ahead = _with_spells(hero, spells[1:], life, dragon_life - 1)
    behind = _with_spells(hero, spells[1:], life - 1, dragon_life)
    win, rounds = _mixed(wound_chance(spells[0], hero.value), ahead, behind)
    return DragonOdds(win, 1 + rounds)


def _mixed(chance: Fraction, one: DragonOdds, other: DragonOdds) -> DragonOdds:
    return DragonOdds(*(chance * a + (1 - chance) * b for a, b in zip(one, other, strict=True)))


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
