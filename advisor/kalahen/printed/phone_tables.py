"""The sheet's tables for a small screen, where every row and column carries its whole label."""

from collections.abc import Iterator, Sequence
from html import escape

from advisor.kalahen.odds.power_tables import (
    SIDES,
    bonus_heading,
    fight_table,
    need_table,
    rings_heading,
)
from advisor.kalahen.printed import sheet
from advisor.kalahen.printed.rule_tables import event_table, village_table
from advisor.kalahen.rules import BonusOrder
from advisor.sheets.cells import cell_text, figure_columns, shade
from advisor.sheets.model import Cell, Dice, Ring, Symbols, Table


def tables_html(order: BonusOrder) -> str:
    """Each table folded under its title, then the notes."""
    tables = [
        event_table(),
        village_table(),
        fight_table(order),
        need_table(order),
        sheet.keep_table(),
        sheet.place_table(order),
        sheet.dragon_table(order),
        *map(_with_sides_named, sheet.duel_tables(order)),
        sheet.satyrs_table(),
    ]
    return "\n".join([*map(_folded, tables), *map(_note, sheet.notes(order))])


def _with_sides_named(duels: Table) -> Table:
    """Bare numbers would say nothing once their two columns are made one."""
    rows = [
        [bonus_heading(side.bonus), rings_heading(side.rings), *row[duels.labels :]]
        for side, row in zip(SIDES, duels.rows, strict=True)
    ]
    return duels._replace(header=["", "", *duels.header[duels.labels :]], rows=rows)


def _folded(table: Table) -> str:
    title, labels = escape(table.title), table.labels
    groups = table.groups or [""] * len(table.header)
    names = [
        (groups[0], *table.header[:labels]),
        *zip(groups[labels:], table.header[labels:], strict=True),
    ]
    head = "".join(f'<th scope="col">{_stacked(name)}</th>' for name in names)
    body = "".join(f"<tr>{row}</tr>\n" for row in _rows(table))
    return (
        f"<details><summary>{title}</summary>\n"
        f'<div class="wide" role="region" aria-label="{title}" tabindex="0"><table>\n'
        f"<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody>\n</table></div>\n"
        f"{_note(table.note)}</details>"
    )


def _rows(table: Table) -> Iterator[str]:
    kinds = ["figure" if figures else "words" for figures in figure_columns(table)]
    first: Cell = ""
    for row in table.rows:
        # A row that leaves its first cell empty goes on from the one above.
        first = first if row[0] == "" else row[0]
        cells = (
            f'<td class="{kind} shade{shade(cell)}">{_cell(cell)}</td>'
            for kind, cell in zip(kinds[table.labels :], row[table.labels :], strict=True)
        )
        yield f'<th scope="row">{_stacked([first, *row[1 : table.labels]])}</th>{"".join(cells)}'


def _stacked(cells: Sequence[Cell]) -> str:
    return " ".join(f"<div>{_cell(cell)}</div>" for cell in cells if cell != "")


def _cell(cell: Cell) -> str:
    if isinstance(cell, Dice):
        handfuls = ("".join(map(_die, handful)) for handful in cell.handfuls)
        return _picture(cell, " / ".join(f"<span>{dice}</span>" for dice in handfuls))
    if isinstance(cell, Symbols):
        return _picture(cell, "".join(map(_symbol, cell.parts)))
    return escape(cell_text(cell))


def _picture(cell: Cell, markup: str) -> str:
    return f'<span role="img" aria-label="{escape(cell_text(cell))}">{markup}</span>'


def _die(face: int) -> str:
    return f'<svg class="die"><use href="#face{face}"/></svg>'


def _symbol(part: str | Ring) -> str:
    if isinstance(part, str):
        return escape(part)
    return f'<span class="ring {part.colour}">{escape(part.letter)}</span>'


def _note(note: str) -> str:
    return f'<p class="note">{escape(note)}</p>' if note else ""
