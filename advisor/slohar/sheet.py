"""Slohar's odds to print. They hold for any gear, since the rulebook describes none."""

from fractions import Fraction

from advisor.locale import messages
from advisor.sheets.model import Cell, Chance, Mean, Sheet, Table
from advisor.slohar.fights import escape_chance, losses
from advisor.slohar.moves import ROLLS, ever_landing, turns_to_cover
from advisor.slohar.rules import SIDES, Gear
from advisor.wording import slohar as words
from advisor.wording.phrase import Language

_FACES = range(1, SIDES + 1)


def sheet() -> Sheet:
    language = messages.language()
    tables = [table(language) for table in (_moves, _corridor, _fights, _life_lost, _cell)]
    notes = [words.OWN_GEAR(language), words.NOT_MODELLED(language)]
    return Sheet(words.TITLE(language), tables, notes)


def _moves(language: Language) -> Table:
    rows: list[list[Cell]] = [
        [far, *map(Chance, (ROLLS.chance(far.__eq__), ROLLS.chance(far.__le__), ever_landing(far)))]
        for far in sorted(ROLLS.weights)
    ]
    header = [p(language) for p in (words.SQUARES_AWAY, words.LAND, words.REACH, words.EVER_LAND)]
    return Table(words.MOVES(language), header, rows, words.MOVES_NOTE(language))


def _corridor(language: Language) -> Table:
    distances = (10, 30, 60, 100)
    rows: list[list[Cell]] = [[far, Mean(turns_to_cover(far))] for far in distances]
    header = [words.SQUARES_AWAY(language), words.MEAN_TURNS(language)]
    return Table(words.CORRIDOR(language), header, rows)


def _fights(language: Language) -> Table:
    rows: list[list[Cell]] = [
        [faces, Chance(Fraction(faces, SIDES)), Mean(Fraction(SIDES, faces))] for faces in _FACES
    ]
    header = [phrase(language) for phrase in (words.FACES, words.WIN, words.BARRIER_FIGHTS)]
    return Table(words.FIGHTS(language), header, rows, words.FIGHTS_NOTE(language))


def _life_lost(language: Language) -> Table:
    blocks = range(5)
    rows: list[list[Cell]] = [
        [level, *(int(losses(Gear((), (block,)), level).mean(int)) for block in blocks)]
        for level in range(1, 6)
    ]
    header = [words.LEVEL(language), *map(str, blocks)]
    return Table(words.LIFE_LOST(language), header, rows, words.LIFE_LOST_NOTE(language))


def _cell(language: Language) -> Table:
    chances = {faces: escape_chance(Fraction(faces, SIDES)) for faces in _FACES[:-1]}
    rows: list[list[Cell]] = [[faces, Chance(p), Mean(1 / p)] for faces, p in chances.items()]
    header = [phrase(language) for phrase in (words.FACES, words.THIS_TURN, words.MEAN_TURNS)]
    return Table(words.CELL(language), header, rows, words.CELL_NOTE(language))
