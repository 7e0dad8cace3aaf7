"""Kalahen's player aid: one sheet of paper, with dice on the front and places on the back."""

from reportlab.platypus import Flowable, PageBreak

from advisor.kalahen.odds.fights import target_solver
from advisor.kalahen.odds.power_tables import fight_table, need_table
from advisor.kalahen.odds.spending import DEFAULT_RING_WORTH
from advisor.kalahen.printed import sheet as tables
from advisor.kalahen.printed.rule_tables import event_table, village_table
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.rules.special_dice import REROLLS, in_reading_order, without
from advisor.locale.messages import tr, trc
from advisor.sheets import pdf
from advisor.sheets.model import Cell, Chance, Dice, Paired, Table

_NAME = "KALAHEN"
_THEME = pdf.Theme(
    accent="#8a2f1d",
    rule="#c4b59a",
    tints=("#fbfaf2", "#f0f3e2", "#e1ebd0", "#cde0bb", "#b5d2a3"),
    band="#f6efe0",
    font="Times-Bold",
    heading_size=11.5,
)
_LARGE = pdf.Look(size=9, room=0.8, digits=0, stretch=10, theme=_THEME)
_SMALL = _LARGE._replace(size=8.5)
_AIRY = _LARGE._replace(room=2.6)
_FRONT_LOOKS = {"letter": _LARGE, "a4": _LARGE._replace(size=9.5, room=1.3)}
"""The front is full on letter paper, which is the shorter."""
_GAP = 14
_PLACES_SHARE = 0.64
_EXAMPLE_NEED, _EXAMPLE_ROLL = 6, (-3, -2, 3)


def aid(order: BonusOrder, paper: str) -> bytes:
    """The two pages."""
    width = pdf.text_width(paper)
    story = [*_front(order, width, _FRONT_LOOKS[paper]), PageBreak(), *_back(order, width)]
    return pdf.build(tables.sheet_title(), story, paper)


def _front(order: BonusOrder, width: float, look: pdf.Look) -> list[Flowable]:
    fights = _overlaid(need_table(order), fight_table(order))
    rule = tr(
        "How many rings? As a rule of thumb, take {points} points off for each, and pick the best.",
        points=DEFAULT_RING_WORTH * 100,
    )
    title = tr("Score needed on the dice, and the chance of making it")
    fights = fights._replace(title=title, note=f"{fights.note} {rule}")
    wins, losses = tables.duel_tables(order)
    title = tr("Duel: the attacker’s chance to win, and (small) to lose")
    duels = _overlaid(wins, losses)._replace(title=title, note=losses.note)
    keeps, half = tables.keep_table(), (width - _GAP) / 2
    _, *example = pdf.block(_example(), half, _SMALL)
    return [
        pdf.banner(_NAME, tr("Fights and duels"), width, _THEME),
        pdf.note(" ".join(tables.notes(order))),
        *pdf.block(fights, width, look),
        *pdf.block(keeps._replace(note=""), width, look),
        pdf.side_by_side([[pdf.note(keeps.note)], example], [half, half], _GAP),
        *pdf.block(duels, width, _SMALL),
    ]


def _back(order: BonusOrder, width: float) -> list[Flowable]:
    left, right = ((width - _GAP) * share for share in (_PLACES_SHARE, 1 - _PLACES_SHARE))
    places = pdf.block(tables.place_table(order), left, _SMALL._replace(room=1.8))
    beside = [
        flowable
        for table in (village_table(), tables.dragon_table(order), tables.satyrs_table())
        for flowable in pdf.block(table, right, _SMALL)
    ]
    return [
        pdf.banner(_NAME, tr("Places, villages and the dragon"), width, _THEME),
        *pdf.block(event_table(), width, _AIRY._replace(centred=True)),
        pdf.side_by_side([places, beside], [left, right], _GAP),
    ]


def _overlaid(main: Table, asides: Table) -> Table:
    """Two tables of one shape as one."""
    labels = main.labels

    def paired(cell: Cell, aside: Cell) -> Cell:
        if isinstance(cell, int | Chance) and isinstance(aside, Chance):
            return Paired(cell, aside)
        return cell

    rows = [
        [*row[:labels], *map(paired, row[labels:], other[labels:])]
        for row, other in zip(main.rows, asides.rows, strict=True)
    ]
    return main._replace(rows=rows)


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
