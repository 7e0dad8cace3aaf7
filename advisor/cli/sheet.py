"""`advisor sheet`: each game's cheat-sheet, in each format."""

import re
import sys
from collections.abc import Iterator
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import NamedTuple

import click
from click.core import ParameterSource

from advisor.cli.kalahen.dice_options import bonus_order_option
from advisor.cli.options import FILE, one_of, refuse_unused
from advisor.cli.output import say, say_verbatim
from advisor.cli.output_files import output_option, refuse_to_destroy
from advisor.kalahen.rules import BonusOrder
from advisor.locale.messages import language as spoken
from advisor.locale.messages import speaking
from advisor.reading.errors import BadInput
from advisor.reading.files import reason, write_atomically
from advisor.reading.names import Vocabulary
from advisor.sheets.model import Sheet
from advisor.sheets.screen import WIDTH, width
from advisor.wording.phrase import LANGUAGES, Language

_KALAHEN = "kalahen"
_OTHER_GAMES = ("heroquest", "slohar", "sortileges", "drachen")
_SUFFIXES = {"text": "txt", "markdown": "md", "csv": "csv", "html": "html", "pdf": "pdf"}
_GAMES = Vocabulary("game", {game: (game,) for game in (_KALAHEN, *_OTHER_GAMES)})
_FORMATS = Vocabulary("format", {name: (name, suffix) for name, suffix in _SUFFIXES.items()})
_PAPERS = Vocabulary("paper", {"a4": ("a4",), "letter": ("letter", "us letter", "lettre")})
_CHANCE = re.compile(r"\d[.,]\d+ ?%")
_FEWEST_ROWS_OF_CHANCES = 5


class Edition(NamedTuple):
    """One game's sheet in one form."""

    game: str
    form: str
    language: Language
    order: BonusOrder = BonusOrder.BEFORE
    paper: str = "a4"

    @property
    def file_name(self) -> str:
        order = ["bonus", self.order] if self.order is BonusOrder.AFTER else []
        paper = [self.paper] if self.form == "pdf" else []
        return f"{'-'.join([self.game, self.language, *order, *paper])}.{_SUFFIXES[self.form]}"

    def write(self, path: Path) -> None:
        """Save the sheet as a file."""
        content = self.content()
        if self.form == "csv" and isinstance(content, str):
            # Without a byte-order mark, Excel reads UTF-8 in a legacy code page.
            content = content.encode("utf-8-sig")
        write_atomically(path, content)

    def content(self, room: int = WIDTH) -> str | bytes:
        with speaking(self.language):
            return self._content(room)

    def _content(self, room: int) -> str | bytes:
        """The whole sheet. As plain text, its prose fits in `room` characters."""
        # Each writer is imported only for its own format: reportlab is slow to load.
        if (self.game, self.form) == (_KALAHEN, "pdf"):
            from advisor.kalahen.printed.player_aid import aid

            return aid(self.language, self.order, self.paper)
        if (self.game, self.form) == (_KALAHEN, "html"):
            from advisor.kalahen.printed.phone_page import phone_page

            return phone_page(self.language, self.order)
        if self.form == "pdf":
            from advisor.sheets.pdf import pdf

            return pdf(self._sheet(), self.paper)
        from advisor.sheets import page, text

        if self.form == "text":
            return text.text(self._sheet(), room)
        writers = {"markdown": text.markdown, "csv": text.spreadsheet}
        return writers.get(self.form, page.html)(self._sheet())

    def _sheet(self) -> Sheet:
        ruling = [self.order] if self.game == _KALAHEN else []
        package = "kalahen.printed" if self.game == _KALAHEN else self.game
        tables: Sheet = import_module(f"advisor.{package}.sheet").sheet(*ruling)
        return tables


def ready_editions() -> Iterator[Edition]:
    """The sheets that `--folder` writes."""
    for language in LANGUAGES:
        # The phone page has its own switch for the bonus order.
        yield Edition(_KALAHEN, "html", language)
        for form, order in product(("text", "markdown", "csv", "pdf"), BonusOrder):
            yield Edition(_KALAHEN, form, language, order)
        for order in BonusOrder:
            yield Edition(_KALAHEN, "pdf", language, order, "letter")
        for game, form in product(_OTHER_GAMES, ("markdown", "pdf")):
            yield Edition(game, form, language)


def _is_sheet(opening: str) -> bool:
    """A title would not tell, since a user's map may bear the game's name too."""
    if opening.startswith(("%PDF", "<!doctype html>")):
        return True
    rows = [line for line in opening.split("\n") if len(_CHANCE.findall(line)) > 2]
    return len(rows) >= _FEWEST_ROWS_OF_CHANCES


@click.command()
@click.argument("game", type=one_of(_GAMES), default=_KALAHEN, metavar="[GAME]")
@click.option(
    "--format",
    "form",
    type=one_of(_FORMATS),
    help="text, markdown, csv, html or pdf.  [default: the file's suffix, or text]",
)
@click.option("--paper", type=one_of(_PAPERS), help="a4 (default) or letter, for a PDF.")
@bonus_order_option
@output_option("-o", "--output", is_earlier=_is_sheet, help="Write to this file.")
@click.option("--folder", type=FILE, help="Write the ready sheets of every game into this folder.")
def sheet(
    game: str,
    form: str | None,
    paper: str | None,
    bonus_order: BonusOrder | None,
    output: Path | None,
    folder: Path | None,
) -> None:
    """Odds and best play, to print or to open on a phone.

    GAME is kalahen (the default), heroquest, slohar, sortileges or drachen. Kalahen's PDF is one
    double-sided player aid, and its HTML a page that advises offline.

    \b
    Example: advisor sheet --format pdf --lang fr -o kalahen.pdf
    """
    if folder:
        _write_folder(folder)
        return
    form = form or (output and _FORMATS.find(output.suffix[1:])) or "text"
    if form != "pdf":
        refuse_unused("is for a PDF; add --format pdf, or leave it out", paper=paper)
    if game != _KALAHEN:
        refuse_unused("is a Kalahen ruling; leave it out", bonus_order=bonus_order)
    if form == "pdf" and not output and sys.stdout.isatty():
        raise BadInput(f"a PDF cannot be shown here; add -o {game}.pdf")
    edition = Edition(game, form, spoken(), bonus_order or BonusOrder.BEFORE, paper or "a4")
    if output:
        edition.write(output)
        say(f"Wrote {output}")
        return
    content = edition.content(width())
    if isinstance(content, bytes):
        click.echo(content, nl=False)
    elif form == "html":
        # The page declares itself UTF-8, whatever the console's encoding.
        click.echo(content.encode(), nl=False)
    else:
        say_verbatim(content.removesuffix("\n"))


def _write_folder(folder: Path) -> None:
    context = click.get_current_context()
    for parameter in context.command.params:
        source = context.get_parameter_source(str(parameter.name))
        if parameter.name not in ("folder", "force") and source is ParameterSource.COMMANDLINE:
            raise BadInput(f"--folder writes every ready sheet; leave out {parameter.opts[-1]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder}: cannot be made a folder: {reason(error)}") from None
    editions = list(ready_editions())
    for edition in editions:
        refuse_to_destroy(folder / edition.file_name, _is_sheet)
    for edition in editions:
        edition.write(folder / edition.file_name)
    say(f"Wrote {len(editions)} sheets into {folder}")
