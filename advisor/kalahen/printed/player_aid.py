"""Kalahen's player aid: one sheet of paper, with fights on the front and the rest on the back."""

from collections.abc import Sequence

from reportlab.platypus import Flowable, PageBreak, Spacer

from advisor.kalahen.odds.fights import target_solver
from advisor.kalahen.odds.power_tables import fight_table, need_table, total_note
from advisor.kalahen.odds.spending import DEFAULT_RING_WORTH
from advisor.kalahen.printed import sheet as tables
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.rules.special_dice import REROLLS, in_reading_order, without
from advisor.locale.messages import tr, trc
from advisor.sheets import pdf
from advisor.sheets.model import Cell, Chance, Dice, Paired, Table

_LARGE = pdf.Look(size=10.5, room=2.1, digits=0, stretch=10)
_SMALL = pdf.Look(size=8.5, room=0.9, digits=0, stretch=10)
_GAP = 14
_DRAGON_SHARE = 0.44
_EXAMPLE_NEED, _EXAMPLE_ROLL = 6, (-3, -2, 3)


def aid(order: BonusOrder, paper: str) -> bytes:
    """The two pages."""
    sheet, width = tables.sheet(order), pdf.text_width(paper)
    story = [*_front(sheet.notes, order, width), PageBreak(), *_back(order, width)]
    return pdf.build(sheet, story, paper)


def _front(notes: Sequence[str], order: BonusOrder, width: float) -> list[Flowable]:
    fights = _overlaid(need_table(order), fight_table(order), labels=1)
    rule = tr(
        "How many rings? As a rule of thumb, take {points} points off for each, and pick the best.",
        points=DEFAULT_RING_WORTH * 100,
    )
    title = tr("Score needed on the dice, and the chance of making it")
    fights = fights._replace(title=title, note=f"{fights.note} {rule}")
    return [
        pdf.title(tr("Kalahen: fights")),
        pdf.note(" ".join(notes)),
        *pdf.block(fights, width, _LARGE),
        *pdf.block(tables.keep_table(), width, _LARGE),
        *pdf.block(_example(), width, _LARGE._replace(size=9, stretch=1.2)),
    ]


def _back(order: BonusOrder, width: float) -> list[Flowable]:
    wins, losses = tables.duel_tables(order)
    title = tr("Duel: the attacker’s chance to win, and (small) to lose")
    duels = _overlaid(wins, losses, labels=2)._replace(title=title, note=losses.note)
    widths = [(width - _GAP) * share for share in (_DRAGON_SHARE, 1 - _DRAGON_SHARE)]
    corner = (tables.dragon_table(order), _turned(tables.satyrs_table()))
    blocks = [pdf.block(t, w, _SMALL) for t, w in zip(corner, widths, strict=True)]
    blocks[-1] += [Spacer(0, _GAP), pdf.note(total_note(order))]
    return [
        pdf.title(tr("Kalahen: places, duels, dragon")),
        *pdf.block(tables.place_table(order), width, _SMALL),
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


def _example() -> Table:
    keep = target_solver(_EXAMPLE_NEED).options(_EXAMPLE_ROLL, REROLLS)[0].keep
    handfuls = (_EXAMPLE_ROLL, keep, without(_EXAMPLE_ROLL, keep))
    header = [
        tr("Example: you need"),
        tr("Your first throw"),
        trc("over dice", "Keep"),
        trc("over dice", "Reroll"),
    ]
    row: list[Cell] = [_EXAMPLE_NEED, *(Dice([in_reading_order(dice)]) for dice in handfuls)]
    return Table("", header, [row])
