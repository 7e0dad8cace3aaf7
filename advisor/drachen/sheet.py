"""The game's odds on a sheet."""

from fractions import Fraction
from itertools import product

from advisor.drachen import rules
from advisor.drachen.lair import dragon_odds
from advisor.drachen.names import label
from advisor.drachen.skills import pass_chance, showing
from advisor.drachen.travel import search, teleport_chance
from advisor.locale.figures import capitalised
from advisor.locale.messages import tr, trc, trn
from advisor.sheets.model import Cell, Chance, Mean, Sheet, Table

_DICE = range(rules.FEWEST_DICE, rules.MOST_DICE + 1)
_TARGETS = range(2, rules.TOP_VALUE + 1)
_DRAGON_LIVES = (4, 8)
_DRAGON_VALUES = range(7, rules.TOP_VALUE + 1)
_HERO_LIVES = (2, 4, 6)
_BLUE_CUBES = range(8)


def sheet() -> Sheet:
    """Skill tests, hidden places, the teleporter, healers and the dragon."""
    return Sheet(
        tr("Im Schatten des Drachen"),
        [_tests(), _hidden_places(), _teleporter(), _cures(), *map(_dragon, _DRAGON_LIVES)],
        [tr("The rulebook does not give the dragon's life: those shown are examples.")],
    )


def _dice_headings() -> list[str]:
    return [trn("{count} die", "{count} dice", count) for count in _DICE]


def _tries(first: Cell, chance: Fraction) -> list[Cell]:
    return [first, Chance(chance), Mean(1 / chance)]


def _tests() -> Table:
    rows: list[list[Cell]] = [[t, *(Chance(pass_chance(n, t)) for n in _DICE)] for t in _TARGETS]
    return Table(
        tr("Skill tests"),
        [trc("Drachen", "Target"), *_dice_headings()],
        rows,
        tr("The chance to pass. The target is your value after its modifier."),
    )


def _hidden_places() -> Table:
    rows: list[list[Cell]] = [[number, *map(Chance, search(number))] for number in _TARGETS]
    return Table(
        tr("Hidden places"),
        [trc("Drachen", "Number"), tr("First try"), tr("Second try"), trc("Drachen", "Neither")],
        rows,
        tr("After two failures you enter the place and stop."),
    )


def _teleporter() -> Table:
    return Table(
        tr("The teleporter"),
        [tr("Blue cubes"), tr("One try"), tr("Mean tries")],
        [_tries(cubes, teleport_chance(cubes)) for cubes in _BLUE_CUBES],
        tr("Reaching the city, or any one space. The labyrinth is the same as with no cube."),
    )


def _cures() -> Table:
    return Table(
        trc("Drachen", "Healing"),
        [trc("Drachen", "Healer"), tr("One try"), tr("Mean tries")],
        [_tries(capitalised(label(who)), showing(faces)) for who, faces in rules.CURES.items()],
        tr(
            "The herbalist takes 1 gold a try. "
            "The paladin regains 1 life; the others restore it all."
        ),
    )


def _dragon(dragon_life: int) -> Table:
    rows: list[list[Cell]] = [
        [value, life, *(Chance(dragon_odds(dice, value, life, dragon_life).win) for dice in _DICE)]
        for value, life in product(_DRAGON_VALUES, _HERO_LIVES)
    ]
    return Table(
        tr("A dragon with {life} life", life=dragon_life),
        [trc("Drachen", "Value"), trc("Drachen", "Life"), *_dice_headings()],
        rows,
        tr("The chance to win, by your value before the dragon's -3 and your life."),
    )
