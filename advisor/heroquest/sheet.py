"""HeroQuest's odds to print, with European values."""

from fractions import Fraction

from advisor.heroquest.cards import BLACK, EUROPEAN, HAZARDS, TRAPS, WHITE
from advisor.heroquest.combat import wounds
from advisor.heroquest.fight_state import Setting
from advisor.heroquest.fights import Fight
from advisor.heroquest.figures import Sides
from advisor.heroquest.jump import jump_wounds
from advisor.heroquest.moves import one_move
from advisor.heroquest.names import name_label
from advisor.heroquest.text import source_text
from advisor.heroquest.traps import trap_wounds
from advisor.heroquest.treasure import deck_without
from advisor.locale.figures import capitalised
from advisor.locale.messages import tr, trc
from advisor.sheets.model import Cell, Chance, Mean, Sheet, Table

_HEROES = [figure for figure in EUROPEAN.figures.values() if figure.is_hero]
# The Chaos sorcerer has no card to print: each quest gives his values.
_MONSTERS = [f for f in EUROPEAN.figures.values() if not f.is_hero and f.name != "chaos-sorcerer"]
_DICE = range(1, 7)


def sheet() -> Sheet:
    tables = [_kills(), _wounds(), *_duels(), _reach(), _traps(), _treasure()]
    return Sheet(tr("HeroQuest: the odds"), tables, [source_text(EUROPEAN)])


def _name(key: str) -> str:
    return capitalised(name_label(key))


def _by_monster(title: str, header: list[str], cells: list[list[Cell]], note: str) -> Table:
    rows = [[_name(m.name), *row] for m, row in zip(_MONSTERS, cells, strict=True)]
    return Table(title, [trc("HeroQuest", "Monster"), *header], rows, note)


def _kills() -> Table:
    kills: list[list[Cell]] = [
        [Chance(wounds(dice, m.defend, BLACK).chance(bool)) for dice in _DICE] for m in _MONSTERS
    ]
    note = tr("Across: your attack dice.")
    return _by_monster(tr("One attack kills"), [*map(str, _DICE)], kills, note)


def _wounds() -> Table:
    means: list[list[Cell]] = [
        [Mean(wounds(m.attack, dice, WHITE).mean(int)) for dice in _DICE] for m in _MONSTERS
    ]
    note = tr("Across: your defence dice.")
    return _by_monster(tr("Mean Body lost to one attack"), [*map(str, _DICE)], means, note)


def _duels() -> list[Table]:
    odds = [[Fight(Sides((h,), (m,)), Setting()).odds() for h in _HEROES] for m in _MONSTERS]
    wins: list[list[Cell]] = [[Chance(duel.win) for duel in row] for row in odds]
    costs: list[list[Cell]] = [[Mean(duel.body_lost) for duel in row] for row in odds]
    header = [_name(hero.name) for hero in _HEROES]
    note = tr("The hero is unhurt, has no equipment and strikes first.")
    return [
        _by_monster(tr("Winning a fight to the end"), header, wins, note),
        _by_monster(tr("Mean Body lost in that fight"), header, costs, note),
    ]


def _reach() -> Table:
    squares = (3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16)
    moves = {dice: one_move(_HEROES[0]._replace(move=dice)) for dice in (1, 2, 4)}
    rows: list[list[Cell]] = [
        [dice, *(Chance(move.chance(far.__le__)) for far in squares)]
        for dice, move in moves.items()
    ]
    header = [trc("HeroQuest", "Dice"), *map(str, squares)]
    note = tr("Across: squares. Plate armour rolls one die, Swift Wind four.")
    return Table(tr("Reaching a square in one move"), header, rows, note)


def _traps() -> Table:
    harms = {_name(trap): trap_wounds(trap) for trap in TRAPS}
    harms[tr("Jumping a pit")] = jump_wounds()
    rows: list[list[Cell]] = [
        [name, *(Chance(harm.chance(lost.__eq__)) for lost in range(4))]
        for name, harm in harms.items()
    ]
    header = [_name("trap"), *map(str, range(4))]
    return Table(trc("HeroQuest", "Traps"), header, rows, tr("Across: Body lost."))


def _treasure() -> Table:
    deck, gone = deck_without(EUROPEAN), range(0, 17, 2)
    rows: list[list[Cell]] = [
        [_name(hazard), *(Chance(Fraction(deck[hazard], deck.total() - n)) for n in gone)]
        for hazard in HAZARDS
    ]
    header = [trc("HeroQuest", "Card"), *map(str, gone)]
    note = tr("Across: cards that have left the deck.")
    return Table(tr("The next treasure card"), header, rows, note)
