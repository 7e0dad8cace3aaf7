"""Sheets as PDF, the same bytes every time.

Every figure is printed, so shading only repeats it, and the shades differ in lightness.
"""

import io
from collections.abc import Sequence
from functools import partial
from itertools import compress
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

import reportlab
from reportlab import platypus
from reportlab.lib import pagesizes
from reportlab.lib.colors import HexColor, black, white
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable, Paragraph

from advisor.locale.messages import language
from advisor.sheets.cells import cell_text, figure_columns, group_spans, shade
from advisor.sheets.model import Cell, Dice, Paired, Sheet, Symbols, Table
from advisor.sheets.pdf_dice import DrawnDice
from advisor.sheets.pdf_symbols import DrawnSymbols

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}

_MARGIN = 12 * mm
_PLAIN, _BOLD = "Helvetica", "Helvetica-Bold"
_PAD = 3
_ASIDE = 0.8
_LEADING = 1.2
_MOST_STRETCH = 1.6
_TITLE = ParagraphStyle("title", fontName=_BOLD, fontSize=15, leading=18)
_HEADING = ParagraphStyle("heading", fontSize=11, leading=14, spaceBefore=9)
_NOTE = ParagraphStyle("note", fontName=_PLAIN, fontSize=8, leading=10, spaceBefore=3)


class Theme(NamedTuple):
    """A sheet's colours, and the typeface of its headings."""

    accent: str = "#1f5c45"
    rule: str = "#9aa39e"
    tints: Sequence[str] = ("#f6faf7", "#e9f3ec", "#d9ebdf", "#c4e0ce", "#aad2b8")
    """From the least likely to the likeliest."""
    band: str = ""
    """What lies behind the names of columns."""
    font: str = _BOLD
    heading_size: float = _HEADING.fontSize


class Look(NamedTuple):
    """How a table is set: type size, room above and below a row, and decimals of a chance."""

    size: float = 9
    room: float = 2
    digits: int = 1
    stretch: float = _MOST_STRETCH
    """How far columns may widen to fill the width."""
    theme: Theme = Theme()
    centred: bool = False
    """Whether words stand in the middle of their columns, as figures do."""


def pdf(sheet: Sheet, paper: str = "a4") -> bytes:
    """The sheet on as many pages as it takes."""
    width = text_width(paper)
    blocks = [platypus.KeepTogether(block(table, width, Look())) for table in sheet.tables]
    gap = platypus.Spacer(0, _NOTE.leading)
    heading = Paragraph(escape(sheet.title), _TITLE)
    return build(sheet.title, [heading, *blocks, gap, *map(note, sheet.notes)], paper)


def text_width(paper: str) -> float:
    """The width between the margins."""
    return PAPERS[paper][0] - 2 * _MARGIN


def build(title: str, story: list[Flowable], paper: str) -> bytes:
    """A document of these flowables, in the language spoken."""
    width, height = PAPERS[paper]
    frame = platypus.Frame(_MARGIN, _MARGIN, width - 2 * _MARGIN, height - 2 * _MARGIN, 0, 0, 0, 0)
    file = io.BytesIO()
    platypus.BaseDocTemplate(
        file,
        pagesize=(width, height),
        pageTemplates=[platypus.PageTemplate(frames=[frame])],
        title=title,
        author="kalahen-advisor",
        subject="",
        creator=f"reportlab {reportlab.Version}",
        lang=language(),
        # No date and no random identifier; and no compression, which varies with the zlib in use.
        invariant=True,
        pageCompression=0,
    ).build(story)
    return file.getvalue()


def banner(name: str, subject: str, width: float, theme: Theme) -> Flowable:
    """A band of the theme's colour across the top of a page."""
    style: list[Any] = [
        ("BACKGROUND", (0, 0), (-1, 0), HexColor(theme.accent)),
        ("TEXTCOLOR", (0, 0), (-1, 0), white),
        ("VALIGN", (0, 0), (-1, 0), "MIDDLE"),
        ("ALIGN", (1, 0), (1, 0), "RIGHT"),
        ("FONT", (0, 0), (0, 0), theme.font, _TITLE.leading),
        ("FONT", (1, 0), (1, 0), theme.font, theme.heading_size),
        ("TOPPADDING", (0, 0), (-1, 0), 0),
    ]
    return platypus.Table([[name, subject]], [width / 2] * 2, style=style)


def note(words: str) -> Flowable:
    """A paragraph of small print."""
    return Paragraph(escape(words), _NOTE)


def block(table: Table, width: float, look: Look) -> list[Flowable]:
    """A table with its title and note, no wider than `width`."""
    theme = look.theme
    style = _HEADING.clone(
        "heading",
        fontName=theme.font,
        fontSize=theme.heading_size,
        leading=theme.heading_size * _HEADING.leading / _HEADING.fontSize,
        textColor=HexColor(theme.accent),
    )
    heading = Paragraph(escape(table.title), style)
    return [heading, _grid(table, width, look), *map(note, filter(None, [table.note]))]


def side_by_side(blocks: Sequence[list[Flowable]], widths: Sequence[float], gap: float) -> Flowable:
    """Blocks of those widths in a row, `gap` apart."""
    style: list[Any] = [(f"{edge}PADDING", (0, 0), (-1, -1), 0) for edge in ("LEFT", "BOTTOM")]
    style += [
        ("RIGHTPADDING", (0, 0), (-1, -1), gap),
        ("RIGHTPADDING", (-1, 0), (-1, -1), 0),
        ("TOPPADDING", (0, 0), (-1, -1), _HEADING.spaceBefore),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
    ]
    spans = [width + gap for width in widths[:-1]] + [widths[-1]]
    return platypus.Table([list(blocks)], spans, style=style, hAlign="LEFT")


def _grid(table: Table, width: float, look: Look) -> Flowable:
    widths = _fitted_widths(table, width, look)
    if sum(widths) > width + 1e-6:
        shrink = min(0.95, width / sum(widths))
        return _grid(table, width, look._replace(size=look.size * shrink))
    figures = _centred_columns(table, look)
    head: list[list[Flowable | str]] = [
        [_words(name, _BOLD, look, f) for name, f in zip(table.header, figures, strict=True)]
    ]
    if table.groups:
        head.insert(0, [_words(name, _BOLD, look, True) for name in table.groups])
    body = [
        [_cell(cell, look, f) for cell, f in zip(row, figures, strict=True)] for row in table.rows
    ]
    style = _style(table, len(head), look)
    return platypus.Table(head + body, widths, style=style, repeatRows=len(head), hAlign="LEFT")


def _centred_columns(table: Table, look: Look) -> list[bool]:
    return [figures or look.centred for figures in figure_columns(table)]


def _fitted_widths(table: Table, width: float, look: Look) -> list[float]:
    """Columns that fill `width`. Headings wrap if they must, and then words."""
    bold = partial(stringWidth, fontName=_BOLD, fontSize=look.size)

    def longest_word(words: str) -> float:
        # A no-break space holds its words together.
        return max(map(bold, words.split(" ")))

    def measure(cell: Cell, wrapped: bool) -> float:
        if isinstance(cell, Dice):
            return DrawnDice(cell, look.size).width
        if isinstance(cell, Symbols):
            return DrawnSymbols(cell, look.size).width
        if isinstance(cell, Paired):
            main, aside = (cell_text(part, look.digits) for part in cell)
            return float(bold(f"{main}  ") + stringWidth(aside, _PLAIN, look.size * _ASIDE))
        words = cell_text(cell, look.digits)
        if wrapped and isinstance(cell, str):
            return longest_word(words)
        return stringWidth(words, _PLAIN, look.size)

    def needs(wrap_headings: bool, wrap_words: bool) -> list[float]:
        headings = map(longest_word if wrap_headings else bold, table.header)
        return [
            1 + 2 * _PAD + max([heading, *(measure(row[n], wrap_words) for row in table.rows)])
            for n, heading in enumerate(headings)
        ]

    roomy = needs(False, False)
    # Columns of figures look best at one width.
    figures = figure_columns(table)
    widest = max(compress(roomy, figures), default=0)
    even = [widest if is_figure else each for each, is_figure in zip(roomy, figures, strict=True)]
    roomy = even if sum(even) <= width else roomy
    if sum(roomy) <= width:
        return [each * min(width / sum(roomy), look.stretch) for each in roomy]
    for tight in (needs(True, False), needs(True, True)):
        if sum(tight) <= width:
            share = (width - sum(tight)) / (sum(roomy) - sum(tight))
            return [low + (high - low) * share for low, high in zip(tight, roomy, strict=True)]
        roomy = tight
    return roomy


def _cell(cell: Cell, look: Look, centred: bool) -> Flowable | str:
    if isinstance(cell, Dice):
        return DrawnDice(cell, look.size)
    if isinstance(cell, Symbols):
        return DrawnSymbols(cell, look.size)
    if isinstance(cell, Paired):
        main, aside = (escape(cell_text(part, look.digits)) for part in cell)
        markup = f'<b>{main}</b>&nbsp;&nbsp;<font size="{look.size * _ASIDE:.2f}">{aside}</font>'
        return Paragraph(markup, _cell_style(_PLAIN, look, centred))
    if isinstance(cell, str):
        return _words(cell, _PLAIN, look, centred)
    return cell_text(cell, look.digits)


def _words(words: str, font: str, look: Look, centred: bool) -> Flowable:
    return Paragraph(escape(words), _cell_style(font, look, centred))


def _cell_style(font: str, look: Look, centred: bool) -> ParagraphStyle:
    return ParagraphStyle(
        "cell",
        fontName=font,
        fontSize=look.size,
        leading=look.size * _LEADING,
        alignment=1 if centred else 0,
    )


def _style(table: Table, head: int, look: Look) -> list[Any]:
    everywhere, theme = ((0, 0), (-1, -1)), look.theme
    centred = _centred_columns(table, look)
    style: list[Any] = [
        ("VALIGN", *everywhere, "MIDDLE"),
        ("FONT", *everywhere, _PLAIN, look.size, look.size * _LEADING),
        *(("ALIGN", (n, 0), (n, -1), "CENTER") for n, on in enumerate(centred) if on),
        *((f"{edge}PADDING", *everywhere, _PAD) for edge in ("LEFT", "RIGHT")),
        *((f"{edge}PADDING", *everywhere, look.room) for edge in ("TOP", "BOTTOM")),
    ]
    if theme.band:
        style.append(("BACKGROUND", (0, 0), (-1, head - 1), HexColor(theme.band)))
    for heading, start, width in group_spans(table):
        style.append(("SPAN", (start, 0), (start + width - 1, 0)))
        if heading and start:
            style.append(("LINEBEFORE", (start, 0), (start, -1), 0.8, black))
    for column, cell in enumerate(table.rows[0] if table.rows else ()):
        if isinstance(cell, Dice):
            style.append(("LINEBEFORE", (column, 0), (column, -1), 0.8, black))
    for line, row in enumerate(table.rows, head):
        # A row that leaves its first cell empty goes on from the one above.
        weight, colour = (0.8, black) if line == head else (0.4, HexColor(theme.rule))
        if row[0] != "":
            style.append(("LINEABOVE", (0, line), (-1, line), weight, colour))
        for column, cell in enumerate(row):
            if tint := shade(cell):
                here = (column, line)
                style.append(("BACKGROUND", here, here, HexColor(theme.tints[tint - 1])))
    return [*style, ("LINEBELOW", (0, -1), (-1, -1), 0.8, black)]
