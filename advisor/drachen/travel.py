"""The dice of a journey: hidden places, the teleporter and the labyrinth."""

from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from advisor.drachen import rules
from advisor.drachen.skills import pass_chance, showing, within
from advisor.locale.figures import agreeing_count, chance_text, either, mean_text
from advisor.locale.messages import tr, trn
from advisor.sheets.screen import columns


class Search(NamedTuple):
    """The chances of finding a hidden place at the first try, at the second, or at neither."""

    first: Fraction
    second: Fraction
    neither: Fraction

    def lines(self, exact: bool = False) -> list[str]:
        return columns(
            [
                (tr("Found this turn"), chance_text(self.first, exact)),
                (tr("Found next turn"), chance_text(self.second, exact)),
                (tr("Entered next turn, with no move left"), chance_text(self.neither, exact)),
            ]
        )

    def as_json(self) -> dict[str, object]:
        return self._asdict()


class Jump(NamedTuple):
    """The chance that one try at the teleporter or the labyrinth leads to one of `spaces`."""

    spaces: list[int]
    reach: Fraction

    @property
    def turns(self) -> Fraction:
        return 1 / self.reach

    def lines(self, exact: bool = False) -> list[str]:
        spaces = either([str(space) for space in self.spaces])
        return [
            tr(
                "Reaches space {spaces} this turn {chance}",
                spaces=spaces,
                chance=chance_text(self.reach, exact),
            ),
            trn(
                "Trying each turn takes {mean} turns on average.",
                "Trying each turn takes {mean} turns on average.",
                agreeing_count(self.turns, 2),
                mean=mean_text(self.turns, exact),
            ),
        ]

    def as_json(self) -> dict[str, object]:
        return {"reach": self.reach, "turns": self.turns}


def search(number: int) -> Search:
    """Looking for a hidden place. Cubes give no extra dice here."""
    found = pass_chance(rules.FEWEST_DICE, number)
    return Search(found, (1 - found) * found, (1 - found) ** 2)


def teleport_chance(blue_cubes: int, faces: Collection[int] = (rules.CITY,)) -> Fraction:
    """The chance that one use of the teleporter offers one of these destinations."""
    return within(1 + blue_cubes, showing(faces))


def teleporter_jump(blue_cubes: int = 0, spaces: Collection[int] = ()) -> Jump:
    """Reaching any of these spaces, or else the city."""
    faces = sorted(set(spaces) or {rules.CITY})
    return Jump(faces, teleport_chance(blue_cubes, faces))


def labyrinth_jump(spaces: Collection[int]) -> Jump:
    """Reaching any of these spaces without the map, by one die."""
    faces = sorted(set(spaces))
    return Jump(faces, showing(faces))
