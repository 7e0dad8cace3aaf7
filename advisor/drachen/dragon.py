"""The fight with the dragon, and what to do before it."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb
from typing import NamedTuple

from advisor.drachen import rules
from advisor.drachen.skills import Roll
from advisor.locale.figures import agreeing_count, chance_text, mean_text, ranked
from advisor.locale.messages import tr, trc, trn
from advisor.reading.errors import BadInput
from advisor.sheets.screen import columns


class DragonOdds(NamedTuple):
    """The chance of winning, and the mean rounds whoever wins."""

    win: Fraction
    rounds: Fraction


class Experience(NamedTuple):
    """A skill's cubes, and the counts that earn its third, fourth and fifth die."""

    cubes: int
    thresholds: tuple[int, ...]

    @property
    def dice(self) -> int:
        return rules.dice_for(self.cubes, self.thresholds)


class ArmedHero(NamedTuple):
    """A hero with a weapon. Its skill's `dice` are a number, or the cubes that earn them."""

    value: int
    life: int
    full_life: int
    dice: int | Experience
    other_cubes: int = 0

    @property
    def cubes(self) -> int:
        """The skill's cubes that are known to be there."""
        return 0 if isinstance(self.dice, int) else self.dice.cubes

    def dice_without(self, cubes: int) -> int:
        """The dice that are left once so many of the skill's cubes are given up."""
        if isinstance(self.dice, int):
            return self.dice
        return rules.dice_for(self.dice.cubes - cubes, self.dice.thresholds)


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


class DragonAdvice(NamedTuple):
    """The ways to get ready, best first."""

    options: list[Preparation]

    @property
    def at_once(self) -> Preparation:
        """Fighting without a lesson or a cure."""
        return next(way for way in self.options if not way.lessons and not way.heal)

    def lines(self, show_all: bool = False, exact: bool = False) -> list[str]:
        ways, best = self.options, self.options[0]
        shown = ways if show_all else [way for way in ways if way in (*ways[:2], self.at_once)]
        lines = columns(self._row(rank, way, exact) for rank, way in enumerate(shown))
        if best.other_cubes or best.skill_cubes:
            lines.append(_cubes_text(best.other_cubes, best.skill_cubes))
        lines.append(
            trn(
                "Each round you wound it {chance}; the fight lasts {mean} rounds.",
                "Each round you wound it {chance}; the fight lasts {mean} rounds.",
                agreeing_count(best.rounds, 2),
                chance=chance_text(wound_chance(best.dice, best.value), exact),
                mean=mean_text(best.rounds, exact),
            )
        )
        if len(ways) > 1:
            lines.append(
                tr("The turns spent getting ready are not counted, though your rival may use them.")
            )
        return lines

    def as_json(self) -> dict[str, object]:
        options = [way._asdict() for way in self.options]
        return {"win": self.at_once.win, "rounds": self.at_once.rounds, "options": options}

    def _row(self, rank: int, way: Preparation, exact: bool) -> list[str]:
        return [
            ranked(_preparation_text(way), rank, way.win == self.options[0].win),
            trc("a fight", "wins {chance}", chance=chance_text(way.win, exact)),
            tr(
                "({dice} dice, value {value}, {life} life)",
                dice=way.dice,
                value=way.value,
                life=way.life,
            ),
        ]


def _preparation_text(way: Preparation) -> str:
    if not way.lessons:
        return tr("heal first") if way.heal else tr("fight now")
    if way.heal:
        return trn(
            "take {count} lesson and heal first", "take {count} lessons and heal first", way.lessons
        )
    return trn("take {count} lesson first", "take {count} lessons first", way.lessons)


def _cubes_text(other: int, own: int) -> str:
    if not own:
        return trn(
            "Give up {count} cube of another colour.",
            "Give up {count} cubes of other colours.",
            other,
        )
    if not other:
        return trn(
            "Give up {count} cube of your weapon's colour.",
            "Give up {count} cubes of your weapon's colour.",
            own,
        )
    return trn(
        "Give up {count} cube of another colour and {own} of your weapon's colour.",
        "Give up {count} cubes of other colours and {own} of your weapon's colour.",
        other,
        own=own,
    )


def advise_dragon(hero: ArmedHero, dragon_life: int, hoard: int = 0) -> DragonAdvice:
    """Every way to get ready; of equal ways, the one with less to do comes first."""
    ways = [_prepared(hero, lessons, heal, hoard, dragon_life) for lessons, heal in _ways(hero)]
    if isinstance(hero.dice, int):
        # The skill's own cubes are unknown, so no way may spend one.
        if hoard > hero.other_cubes:
            raise BadInput(
                tr("--hoard: it takes cubes that may cost dice; give --cubes and --thresholds")
            )
        ways = [way for way in ways if way.lessons + hoard <= hero.other_cubes]
    return DragonAdvice(sorted(ways, key=lambda way: (-way.win, way.lessons, way.heal)))


def wound_chance(dice: int, value: int) -> Fraction:
    """The chance of passing one test against the dragon."""
    return Roll(dice, value, rules.DRAGON_MODIFIER).passes


def dragon_odds(dice: int, value: int, life: int, dragon_life: int) -> DragonOdds:
    """Tests at the dragon's modifier, until one side has no life."""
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
    dice, value = hero.dice_without(own), hero.value + lessons
    life = hero.full_life if heal else hero.life - lessons
    fight = dragon_odds(dice, value, life, dragon_life)
    return Preparation(lessons, heal, other, own, dice, value, life, *fight)
