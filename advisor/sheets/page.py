"""Sheets as one HTML file that needs no network."""

from html import escape
from importlib.resources import files

from advisor.locale.messages import language
from advisor.sheets.cells import cell_text, figure_columns, group_spans, shade
from advisor.sheets.model import Sheet, Table


def html(sheet: Sheet) -> str:
    """The sheet as a page."""
    style = files("advisor.sheets").joinpath("page.css").read_text(encoding="utf-8")
    return document(sheet.title, f"<h1>{escape(sheet.title)}</h1>\n{tables_html(sheet)}", style)


def document(title: str, body: str, style: str) -> str:
    """A whole page around `body`, in the language spoken."""
    return (
        f'<!doctype html>\n<html lang="{language()}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<title>{escape(title)}</title>\n<link rel="icon" href="data:,">\n'
        f"<style>\n{style}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n"
    )


def tables_html(sheet: Sheet) -> str:
    """The sheet's tables and notes."""
    tables = [_table(table) for table in sheet.tables]
    return "\n".join([*tables, *map(_note, sheet.notes)])


def _table(table: Table) -> str:
    kinds = ["figure" if figures else "words" for figures in figure_columns(table)]
    groups = "".join(
        f'<th colspan="{width}">{escape(heading)}</th>' for heading, _, width in group_spans(table)
    )
    header = "".join(
        f'<th class="{kind}">{escape(name)}</th>'
        for kind, name in zip(kinds, table.header, strict=True)
    )
    rows = (
        "".join(
            f'<td class="{kind} shade{shade(cell)}">{escape(cell_text(cell))}</td>'
            for kind, cell in zip(kinds, row, strict=True)
        )
        for row in table.rows
    )
    head, body = (
        "".join(f"<tr>{row}</tr>\n" for row in part if row) for part in ((groups, header), rows)
    )
    return (
        f'<h2>{escape(table.title)}</h2>\n<div class="wide"><table>\n<thead>\n{head}</thead>\n'
        f"<tbody>\n{body}</tbody>\n</table></div>\n{_note(table.note)}"
    )


def _note(note: str) -> str:
    return f'<p class="note">{escape(note)}</p>' if note else ""
