"""Slohar's odds to print. They hold for any gear, since the rulebook describes none."""

from fractions import Fraction

from advisor.locale.messages import tr, trc
from advisor.sheets.model import Cell, Chance, Mean, Sheet, Table
from advisor.slohar.cell import escape_odds
from advisor.slohar.fights import losses
from advisor.slohar.moves import ROLLS, ever_landing, turns_to_cover
from advisor.slohar.rules import SIDES, Gear
from advisor.slohar.text import NOT_MODELLED

_FACES = range(1, SIDES + 1)


def sheet() -> Sheet:
    tables = [_moves(), _corridor(), _fights(), _life_lost(), _cell()]
    own_gear = tr("The rulebook gives no weapon or shield: count the faces on your own cards.")
    return Sheet(tr("Les portes de Slohar: the odds"), tables, [own_gear, NOT_MODELLED()])


def _moves() -> Table:
    rows: list[list[Cell]] = [
        [far, *map(Chance, (ROLLS.chance(far.__eq__), ROLLS.chance(far.__le__), ever_landing(far)))]
        for far in sorted(ROLLS.weights)
    ]
    header = [
        trc("Slohar", "Squares"),
        tr("Land on it"),
        tr("Reach it"),
        tr("Land on it some turn"),
    ]
    note = tr("A red or blue square acts if you land on it; a barrier or an exit, if you reach it.")
    return Table(trc("Slohar", "One move"), header, rows, note)


def _corridor() -> Table:
    distances = (10, 30, 60, 100)
    rows: list[list[Cell]] = [[far, Mean(turns_to_cover(far))] for far in distances]
    return Table(tr("An open corridor"), [trc("Slohar", "Squares"), tr("Mean turns")], rows)


def _fights() -> Table:
    rows: list[list[Cell]] = [
        [faces, Chance(Fraction(faces, SIDES)), Mean(Fraction(SIDES, faces))] for faces in _FACES
    ]
    header = [trc("Slohar", "Faces"), trc("Slohar", "Win"), tr("Mean fights at a barrier")]
    note = tr("Count your weapon's faces that reach the enemy's level.")
    return Table(tr("Against the board"), header, rows, note)


def _life_lost() -> Table:
    blocks = range(5)
    rows: list[list[Cell]] = [
        [level, *(int(losses(Gear((), (block,)), level).mean(int)) for block in blocks)]
        for level in range(1, 6)
    ]
    header = [trc("Slohar", "Level"), *map(str, blocks)]
    note = tr("Across: the block rolled. Average your shield's six faces for the mean.")
    return Table(tr("Life lost in a fight, won or not"), header, rows, note)


def _cell() -> Table:
    escapes = {faces: escape_odds(Fraction(faces, SIDES)) for faces in _FACES[:-1]}
    rows: list[list[Cell]] = [
        [faces, Chance(odds.one_turn), Mean(odds.mean_turns)] for faces, odds in escapes.items()
    ]
    header = [trc("Slohar", "Faces"), tr("Out this turn"), tr("Mean turns")]
    note = tr("Count the faces of one die that free you; you have three tries a turn.")
    return Table(tr("Leaving the cell"), header, rows, note)
