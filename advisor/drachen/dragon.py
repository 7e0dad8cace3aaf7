"""What to do before the dragon, when time does not matter."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from advisor.drachen.armed_hero import ArmedHero
from advisor.drachen.lair import Challenger, Lair, lair_odds, wound_chance
from advisor.locale.figures import agreeing_count, chance_text, mean_text, ranked
from advisor.locale.messages import tr, trc, trn
from advisor.sheets.screen import columns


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
    """The ways to get ready, best first. `roped` is the best one's win without the Dragon-Man."""

    options: list[Preparation]
    roped: Fraction | None = None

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
        if self.roped is not None:
            lines.append(
                tr(
                    "You fight the Dragon-Man until he falls. With the rope you win {chance}.",
                    chance=chance_text(self.roped, exact),
                )
            )
        if len(ways) > 1:
            lines.append(tr("The turns spent getting ready are not counted: see race."))
        return lines

    def as_json(self) -> dict[str, object]:
        options = [way._asdict() for way in self.options]
        now = {"win": self.at_once.win, "rounds": self.at_once.rounds}
        return {**now, "options": options, "with_rope": self.roped}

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


def advise_dragon(hero: ArmedHero, lair: Lair) -> DragonAdvice:
    """Every way to get ready; of equal ways, the one with less to do comes first."""
    hero.check(lair)
    ways = [_prepared(hero, lessons, heal, lair) for lessons, heal in _ways(hero, lair.hoard)]
    ways.sort(key=lambda way: (-way.win, way.lessons, way.heal))
    roped = _prepared(hero, ways[0].lessons, ways[0].heal, lair._replace(guard=None)).win
    return DragonAdvice(ways, roped if lair.guard else None)


def _ways(hero: ArmedHero, hoard: int) -> Iterator[tuple[int, bool]]:
    # A lesson may not take the last life, but a hero who heals can do so between lessons.
    for lessons in range(hero.most_lessons(hoard) + 1 if hero.full_life > 1 else 1):
        if lessons < hero.life:
            yield lessons, False
        if lessons or hero.life < hero.full_life:
            yield lessons, True


def _prepared(hero: ArmedHero, lessons: int, heal: bool, lair: Lair) -> Preparation:
    toll = lessons + lair.hoard
    dice, value = hero.dice_after(toll), hero.value + lessons
    life = hero.full_life if heal else hero.life - lessons
    fight = lair_odds(Challenger(dice, value, life, hero.full_life), lair)
    return Preparation(lessons, heal, *hero.given_up(toll), dice, value, life, *fight)
