"""Sheets as plain text, Markdown and CSV."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from textwrap import fill

import tabulate

from advisor.locale.messages import language
from advisor.sheets.blocks import in_blocks
from advisor.sheets.cells import cell_text, figure_columns, full_header, group_spans
from advisor.sheets.model import Cell, Sheet, Symbols, Table

# By default a column is two spaces wider than its heading, which takes tables past the width.
tabulate.MIN_PADDING = 0

_WIDTH = 100
_NARROW_HEADING = 10
_SPACES = re.compile(r"[^\S\u00a0]+")
# A spreadsheet set to French takes the comma for the decimal mark, and expects semicolons.
_DELIMITERS = {"en": ",", "fr": ";"}


def text(sheet: Sheet, width: int = _WIDTH) -> str:
    """The sheet for a terminal."""
    tables = [text_table(table, width) for table in sheet.tables]
    notes = "\n".join(fill(note, width) for note in sheet.notes)
    return _paragraphs(f"{sheet.title}\n{'=' * len(sheet.title)}", *tables, notes)


def text_table(table: Table, width: int = _WIDTH) -> str:
    """One table with its title and note. If it is too wide, its headings wrap, then it is cut."""
    lines = _grid(table, table.header, "simple").splitlines()
    if max(map(len, lines)) > width:
        header = [fill(name, _NARROW_HEADING, break_long_words=False) for name in table.header]
        lines = _grid(table, header, "simple").splitlines()
    rule = next(line for line in lines if set(line) <= set("- "))
    starts = [dashes.start() for dashes in re.finditer("-+", rule)]
    groups = ""
    for heading, column, _ in group_spans(table):
        groups = f"{groups:<{starts[column]}}{heading} "
    cuts = [starts[column] for _, column, _ in group_spans(table) if column] or starts[1:]
    grid = in_blocks([line.rstrip() for line in (groups, *lines) if line], cuts, width)
    parts = [fill(table.title, width), "\n".join(grid), fill(table.note, width)]
    return "\n".join(filter(None, parts))


def markdown(sheet: Sheet) -> str:
    """The sheet in GitHub's Markdown."""
    parts = [f"# {_escaped(sheet.title)}"]
    for table in sheet.tables:
        grid = _grid(table, full_header(table), "pipe", _escaped)
        parts += [f"## {_escaped(table.title)}", grid, _escaped(table.note)]
    return _paragraphs(*parts, *map(_escaped, sheet.notes))


def spreadsheet(sheet: Sheet) -> str:
    """The sheet as CSV: each table's title, header, rows and note, then an empty row."""
    rows: list[list[str]] = [[sheet.title], []]
    for table in sheet.tables:
        cells = [[_spreadsheet_text(cell) for cell in row] for row in table.rows]
        rows += [[table.title], full_header(table), *cells]
        if table.note:
            rows.append([table.note])
        rows.append([])
    rows += [[note] for note in sheet.notes]
    width = max(map(len, rows))
    file = io.StringIO()
    writer = csv.writer(file, delimiter=_DELIMITERS[language()], lineterminator="\n")
    writer.writerows([*map(_inert, row), *[""] * (width - len(row))] for row in rows)
    return file.getvalue()


def _spreadsheet_text(cell: Cell) -> str:
    """A figure has no space before its percent sign, lest a spreadsheet take it for words."""
    words = cell_text(cell)
    return words if isinstance(cell, str | Symbols) else words.replace("\u00a0", "")


def _grid(
    table: Table,
    header: Sequence[str],
    style: str,
    escape: Callable[[str], str] = str,
) -> str:
    return tabulate.tabulate(
        [[escape(cell_text(cell)) for cell in row] for row in table.rows],
        [escape(name) for name in header],
        tablefmt=style,
        colalign=["right" if figures else "left" for figures in figure_columns(table)],
        disable_numparse=True,
    )


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


def _escaped(words: str) -> str:
    return re.sub(r"[\\`*_\[\]|&]|<(?!\d)|^[#>](?!\d)", r"\\\g<0>", _SPACES.sub(" ", words).strip())


def _inert(words: str) -> str:
    """Text that a spreadsheet will not run as a formula. A signed number is left as it is."""
    is_number = re.fullmatch(r"[+-][\d.,]*%?", words)
    return f"'{words}" if words.lstrip().startswith(tuple("=+-@")) and not is_number else words
