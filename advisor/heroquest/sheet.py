"""HeroQuest's odds to print, with European values."""

from fractions import Fraction

from advisor.heroquest.cards import BLACK, EUROPEAN, HAZARDS, WHITE
from advisor.heroquest.combat import wounds
from advisor.heroquest.fights import Fight
from advisor.heroquest.figures import Sides
from advisor.heroquest.moves import TRAPS, jump_wounds, stride, trap_wounds
from advisor.heroquest.rounds import Setting
from advisor.heroquest.treasure import deck_without
from advisor.locale import messages
from advisor.sheets.model import Cell, Chance, Mean, Sheet, Table
from advisor.wording import heroquest as words
from advisor.wording.phrase import Language

_HEROES = [figure for figure in EUROPEAN.figures.values() if figure.is_hero]
_MONSTERS = [figure for figure in EUROPEAN.figures.values() if not figure.is_hero]


def sheet() -> Sheet:
    language = messages.language()
    tables = [*_attacks(language), *_duels(language), _reach(language)]
    tables += [_traps(language), _treasure(language)]
    note = words.CARD_VALUES(language, edition=words.NAMES["eu"](language))
    return Sheet(words.TITLE(language), tables, [note])


def _name(key: str, language: Language) -> str:
    name = words.NAMES[key](language)
    return name[0].upper() + name[1:]


def _by_monster(
    title: str, header: list[str], cells: list[list[Cell]], note: str, language: Language
) -> Table:
    rows = [[_name(m.name, language), *row] for m, row in zip(_MONSTERS, cells, strict=True)]
    return Table(title, [words.MONSTER(language), *header], rows, note)


def _attacks(language: Language) -> list[Table]:
    attack, defence = range(1, 7), range(1, 7)
    kills: list[list[Cell]] = [
        [Chance(wounds(dice, m.defend, BLACK).chance(bool)) for dice in attack] for m in _MONSTERS
    ]
    hurts: list[list[Cell]] = [
        [Mean(wounds(m.attack, dice, WHITE).mean(int)) for dice in defence] for m in _MONSTERS
    ]
    return [
        _by_monster(title(language), [*map(str, dice)], cells, note(language), language)
        for title, dice, cells, note in (
            (words.KILLS, attack, kills, words.KILLS_NOTE),
            (words.WOUNDS, defence, hurts, words.WOUNDS_NOTE),
        )
    ]


def _duels(language: Language) -> list[Table]:
    odds = [[Fight(Sides((h,), (m,)), Setting()).odds() for h in _HEROES] for m in _MONSTERS]
    wins: list[list[Cell]] = [[Chance(duel.win) for duel in row] for row in odds]
    costs: list[list[Cell]] = [[Mean(duel.body_lost) for duel in row] for row in odds]
    header = [_name(hero.name, language) for hero in _HEROES]
    return [
        _by_monster(title(language), header, cells, words.DUELS_NOTE(language), language)
        for title, cells in ((words.DUELS, wins), (words.DUEL_COSTS, costs))
    ]


def _reach(language: Language) -> Table:
    squares = (3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16)
    strides = {dice: stride(_HEROES[0]._replace(move=dice)) for dice in (1, 2, 4)}
    rows: list[list[Cell]] = [
        [dice, *(Chance(move.chance(far.__le__)) for far in squares)]
        for dice, move in strides.items()
    ]
    header = [words.DICE(language), *map(str, squares)]
    return Table(words.REACH(language), header, rows, words.REACH_NOTE(language))


def _traps(language: Language) -> Table:
    harms = {_name(trap, language): trap_wounds(trap) for trap in TRAPS}
    harms[words.JUMP(language).capitalize()] = jump_wounds()
    rows: list[list[Cell]] = [
        [name, *(Chance(harm.chance(lost.__eq__)) for lost in range(4))]
        for name, harm in harms.items()
    ]
    header = [words.TRAP(language), *map(str, range(4))]
    return Table(words.TRAPS(language), header, rows, words.TRAPS_NOTE(language))


def _treasure(language: Language) -> Table:
    deck, gone = deck_without(EUROPEAN), range(0, 17, 2)
    rows: list[list[Cell]] = [
        [_name(hazard, language), *(Chance(Fraction(deck[hazard], deck.total() - n)) for n in gone)]
        for hazard in HAZARDS
    ]
    header = [words.CARD(language), *map(str, gone)]
    return Table(words.TREASURE(language), header, rows, words.TREASURE_NOTE(language))
