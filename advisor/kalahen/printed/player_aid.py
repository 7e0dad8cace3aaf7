"""Kalahen's player aid: one sheet of paper, with fights on the front and the rest on the back."""

from reportlab.platypus import Flowable, PageBreak, Spacer

from advisor.kalahen.odds.fights import target_solver
from advisor.kalahen.odds.spending import DEFAULT_RING_WORTH
from advisor.kalahen.printed import sheet as tables
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.rules.special_dice import REROLLS, in_reading_order, without
from advisor.sheets import pdf
from advisor.sheets.model import Cell, Chance, Dice, Paired, Table
from advisor.wording import kalahen_sheet as words
from advisor.wording.phrase import Language

_LARGE = pdf.Look(size=10.5, room=2.1, digits=0, stretch=10)
_SMALL = pdf.Look(size=8.5, room=0.9, digits=0, stretch=10)
_GAP = 14
_DRAGON_SHARE = 0.44
_EXAMPLE_NEED, _EXAMPLE_ROLL = 6, (-3, -2, 3)


def aid(language: Language, order: BonusOrder, paper: str) -> bytes:
    """The two pages."""
    width = pdf.text_width(paper)
    story = [*_front(language, order, width), PageBreak(), *_back(language, order, width)]
    return pdf.build(tables.sheet(order), story, paper)


def _front(language: Language, order: BonusOrder, width: float) -> list[Flowable]:
    needs, chances = tables.need_table(order, language), tables.fight_table(order, language)
    fights = _overlaid(needs, chances, labels=1)._replace(title=words.NEED_AND_CHANCE(language))
    rule = words.RING_RULE(language, points=DEFAULT_RING_WORTH * 100)
    fights = fights._replace(note=f"{fights.note} {rule}")
    return [
        pdf.title(words.FRONT(language)),
        pdf.note(f"{tables.order_note(order, language)} {words.EXACT(language)}"),
        *pdf.block(fights, width, _LARGE),
        *pdf.block(tables.keep_table(language), width, _LARGE),
        *pdf.block(_example(language), width, _LARGE._replace(size=9, stretch=1.2)),
    ]


def _back(language: Language, order: BonusOrder, width: float) -> list[Flowable]:
    wins, losses = tables.duel_tables(order, language)
    duels = _overlaid(wins, losses, labels=2)
    duels = duels._replace(title=words.DUEL_BOTH(language), note=losses.note)
    widths = [(width - _GAP) * share for share in (_DRAGON_SHARE, 1 - _DRAGON_SHARE)]
    corner = (tables.dragon_table(order, language), _turned(tables.satyrs_table(language)))
    blocks = [pdf.block(t, w, _SMALL) for t, w in zip(corner, widths, strict=True)]
    blocks[-1] += [Spacer(0, _GAP), pdf.note(tables.order_note(order, language))]
    return [
        pdf.title(words.BACK(language)),
        *pdf.block(tables.place_table(order, language), width, _SMALL),
        *pdf.block(duels, width, _SMALL),
        pdf.side_by_side(blocks, widths, _GAP),
    ]


def _overlaid(main: Table, asides: Table, labels: int) -> Table:
    """Two tables of one shape as one; their first `labels` columns name the rows."""

    def paired(cell: Cell, aside: Cell) -> Cell:
        if isinstance(cell, int | Chance) and isinstance(aside, Chance):
            return Paired(cell, aside)
        return cell

    rows = [
        [*row[:labels], *map(paired, row[labels:], other[labels:])]
        for row, other in zip(main.rows, asides.rows, strict=True)
    ]
    return main._replace(rows=rows)


def _turned(table: Table) -> Table:
    """A table with its columns as rows."""
    header, *rows = zip(table.header, *table.rows, strict=True)
    return table._replace(header=[str(name) for name in header], rows=rows)


def _example(language: Language) -> Table:
    keep = target_solver(_EXAMPLE_NEED).options(_EXAMPLE_ROLL, REROLLS)[0].keep
    handfuls = (_EXAMPLE_ROLL, keep, without(_EXAMPLE_ROLL, keep))
    header = (words.EXAMPLE, words.EXAMPLE_THROW, words.EXAMPLE_KEEP, words.EXAMPLE_REROLL)
    row: list[Cell] = [_EXAMPLE_NEED, *(Dice([in_reading_order(dice)]) for dice in handfuls)]
    return Table("", [name(language) for name in header], [row])
