"""The race to the dragon: train, heal, attack or hold back, by backward induction on the turns.

The rival challenges the dragon after a set number of the hero's turns. If he dies, the hero has
four more turns in which to try, and takes a minor victory by staying alive instead.
"""

from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from advisor.drachen import rules
from advisor.drachen.armed_hero import ArmedHero
from advisor.drachen.lair import Lair, dragon_odds

Deed = Literal["attack", "hold back", "heal", "lesson"]
PREPARATIONS: tuple[Deed, ...] = ("lesson", "heal")


class Rival(NamedTuple):
    """He challenges the dragon once the hero has played `turns` turns."""

    dice: int
    value: int
    life: int
    turns: int


class Race(NamedTuple):
    """With no `rival` left, the hero has `last_turns`.

    `away` counts the turns up to that of the first fight. A lesson or a cure adds its own turns,
    and is out of reach without them. `minor` is what a minor victory is worth beside a great one.
    """

    hero: ArmedHero
    lair: Lair
    rival: Rival | None
    away: int
    lesson_turns: int | None
    heal_turns: int | None
    minor: Fraction
    last_turns: int = rules.LAST_TURNS

    @property
    def last_turn(self) -> int:
        return self.last_turns + (self.rival.turns if self.rival else 0)

    @property
    def start(self) -> "Standing":
        return Standing(0, self.hero.life, 0, self.away)

    def leaves_time(self, at: "Standing") -> bool:
        """Whether the dragon can still be faced before the game ends."""
        return at.turn + at.away + bool(self.lair.guard) <= self.last_turn


class Standing(NamedTuple):
    """The hero after so many turns. `away` is as in the race."""

    turn: int
    life: int
    lessons: int
    away: int


class Victories(NamedTuple):
    great: Fraction = Fraction(0)
    minor: Fraction = Fraction(0)

    def times(self, chance: Fraction) -> "Victories":
        return Victories(self.great * chance, self.minor * chance)

    def plus(self, other: "Victories") -> "Victories":
        return Victories(self.great + other.great, self.minor + other.minor)


_ALIVE = Victories(minor=Fraction(1))


class RaceSolver:
    """A hero's chances are always given that the game is still on."""

    def __init__(self, race: Race) -> None:
        self._race = race
        rival = race.rival
        self.rival_wins = (
            dragon_odds(*rival[:3], race.lair.dragon_life).win if rival else Fraction(0)
        )
        self.options = cache(self._options)

    def worth(self, victories: Victories) -> Fraction:
        return victories.great + self._race.minor * victories.minor

    def following(self, at: Standing, deed: Deed) -> Standing:
        """Where a deed without dice leads. Holding back lasts until the rival has tried."""
        race = self._race
        if deed == "lesson":
            turn = at.turn + (race.lesson_turns or 0)
            return at._replace(turn=turn, life=at.life - 1, lessons=at.lessons + 1)
        if deed == "heal":
            return at._replace(turn=at.turn + (race.heal_turns or 0), life=race.hero.full_life)
        if deed == "attack":
            return at._replace(turn=at.turn + at.away - 1, away=1)
        if race.rival and at.turn < race.rival.turns:
            # The wait is spent walking to the lair.
            away = max(at.away - (race.rival.turns - at.turn), 1)
            return at._replace(turn=race.rival.turns, away=away)
        return at._replace(turn=race.last_turn)

    def _options(self, at: Standing) -> list[tuple[Deed, Victories]]:
        """Each deed that is open, with best play afterwards, best first."""
        race, deeds = self._race, list[Deed]()
        # A hero who cannot get there before the rival has tried is holding back, and thinks again.
        too_late = race.rival and at.turn < race.rival.turns < at.turn + at.away
        if not too_late and race.leaves_time(at):
            deeds.append("attack")
        deeds.append("hold back")
        # A lesson comes before a cure that is as good, so that one cure mends several.
        if (
            race.lesson_turns
            and at.life > 1
            and at.lessons < race.hero.most_lessons(race.lair.hoard)
        ):
            deeds.append("lesson")
        if race.heal_turns and at.life < race.hero.full_life:
            deeds.append("heal")
        # Getting ready for a fight that can no longer come is only holding back.
        late = {it for it in PREPARATIONS if not race.leaves_time(self.following(at, it))}
        options = [(deed, self._outcome(at, deed)) for deed in deeds if deed not in late]
        return sorted(options, key=lambda option: -self.worth(option[1]))

    def _outcome(self, at: Standing, deed: Deed) -> Victories:
        then = self.following(at, deed)
        return self._fight(then) if deed == "attack" else self._after(at, then)

    def _still_on(self, since: int, until: int) -> Fraction:
        """The chance that the rival does not win between the ends of two of the hero's turns."""
        rival = self._race.rival
        return 1 - self.rival_wins if rival and since < rival.turns <= until else Fraction(1)

    def _after(self, at: Standing, then: Standing) -> Victories:
        best = _ALIVE if then.turn >= self._race.last_turn else self.options(then)[0][1]
        return best.times(self._still_on(at.turn, then.turn))

    def _fight(self, at: Standing) -> Victories:
        hero, lair = self._race.hero, self._race.lair
        dice = hero.dice_after(at.lessons + lair.hoard)
        dragon = dragon_odds(dice, hero.value + at.lessons, at.life, lair.dragon_life)
        if not lair.guard:
            return Victories(dragon.win)
        # Beating the Dragon-Man ends the turn, and the dragon must be faced in the next.
        won = Victories(dragon.win * lair.guard.passes * self._still_on(at.turn, at.turn + 1))
        if at.life == 1:
            return won
        wounded = self._after(at, at._replace(turn=at.turn + 1, life=at.life - 1))
        return won.plus(wounded.times(1 - lair.guard.passes))
