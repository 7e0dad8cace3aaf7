"""A hero who holds a weapon, and what lessons and the hoard take from his cubes."""

from typing import NamedTuple

from advisor.drachen import rules
from advisor.drachen.lair import Lair
from advisor.drachen.typed import MAX_RACE_LIFE
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput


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

    def given_up(self, cubes: int) -> tuple[int, int]:
        """How many of these come from the other colours, and how many from the skill's."""
        # Only the weapon's skill is tested, so other colours always go first.
        other = min(cubes, self.other_cubes)
        return other, min(cubes - other, self.cubes)

    def dice_after(self, cubes: int) -> int:
        """The dice that are left once so many cubes are given up."""
        if isinstance(self.dice, int):
            return self.dice
        return rules.dice_for(self.cubes - self.given_up(cubes)[1], self.dice.thresholds)

    def most_lessons(self, hoard: int) -> int:
        # Where the skill's own cubes are unknown, nothing may spend one.
        kept = hoard if isinstance(self.dice, int) else 0
        return min(rules.TOP_VALUE - self.value, self.cubes + self.other_cubes - kept)

    def check(self, lair: Lair) -> None:
        """Refuse a challenge that cannot be worked out."""
        if lair.guard and (life := max(self.full_life, lair.dragon_life)) > MAX_RACE_LIFE:
            raise BadInput(
                tr(
                    "--dragon-man: {life} life is too much; the limit is {limit}",
                    life=life,
                    limit=MAX_RACE_LIFE,
                )
            )
        if isinstance(self.dice, int) and lair.hoard > self.other_cubes:
            raise BadInput(
                tr("--hoard: it takes cubes that may cost dice; give --cubes and --thresholds")
            )
