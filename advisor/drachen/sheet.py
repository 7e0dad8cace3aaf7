"""The game's odds on a sheet."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from advisor.drachen import rules
from advisor.drachen.dragon import dragon_odds
from advisor.drachen.skills import pass_chance, search, showing, teleport_chance
from advisor.locale import messages
from advisor.sheets.model import Cell, Chance, Mean, Sheet, Table
from advisor.wording import drachen as words
from advisor.wording.phrase import Phrase

_DICE = range(rules.FEWEST_DICE, rules.MOST_DICE + 1)
_TARGETS = range(2, rules.TOP_VALUE + 1)
_DRAGON_LIVES = (4, 8)
_DRAGON_VALUES = range(7, rules.TOP_VALUE + 1)
_HERO_LIVES = (2, 4, 6)
_BLUE_CUBES = range(8)


def sheet() -> Sheet:
    language = messages.language()
    """Skill tests, hidden places, the teleporter, healers and the dragon."""

    def said(*phrases: Phrase) -> list[str]:
        return [phrase(language) for phrase in phrases]

    def table(title: str, header: list[str], rows: Sequence[list[Cell]], note: Phrase) -> Table:
        return Table(title, header, rows, note(language))

    dice = [words.DICE(language, count=count) for count in _DICE]
    tests: list[list[Cell]] = [[t, *(Chance(pass_chance(n, t)) for n in _DICE)] for t in _TARGETS]
    hidden: list[list[Cell]] = [[number, *map(Chance, search(number))] for number in _TARGETS]
    jumps = [_tries(cubes, teleport_chance(cubes)) for cubes in _BLUE_CUBES]
    cures = [
        _tries(words.NAMES[healer](language).capitalize(), showing(faces))
        for healer, faces in rules.CURES.items()
    ]
    tables = [
        table(words.TESTS(language), said(words.TARGET) + dice, tests, words.TESTS_NOTE),
        table(words.HIDDEN(language), said(*words.HIDDEN_HEADER), hidden, words.HIDDEN_NOTE),
        table(
            words.TELEPORTER(language), said(*words.TELEPORTER_HEADER), jumps, words.TELEPORTER_NOTE
        ),
        table(words.CURES(language), said(*words.CURES_HEADER), cures, words.CURES_NOTE),
    ]
    for life in _DRAGON_LIVES:
        title, header = words.DRAGON(language, life=life), said(*words.DRAGON_HEADER) + dice
        tables.append(table(title, header, _duels(life), words.DRAGON_NOTE))
    return Sheet(words.TITLE(language), tables, said(words.DRAGON_LIFE))


def _tries(label: Cell, chance: Fraction) -> list[Cell]:
    return [label, Chance(chance), Mean(1 / chance)]


def _duels(dragon_life: int) -> list[list[Cell]]:
    return [
        [value, life, *(Chance(dragon_odds(dice, value, life, dragon_life).win) for dice in _DICE)]
        for value, life in product(_DRAGON_VALUES, _HERO_LIVES)
    ]
