"""Every game's sheet in every format. It knows all the games, and so stands above them."""

import re
from collections.abc import Iterator
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import NamedTuple

from advisor.kalahen.rules import BonusOrder
from advisor.locale.messages import LANGUAGES, Language, speaking
from advisor.reading.files import write_atomically
from advisor.reading.names import Vocabulary
from advisor.sheets.model import Sheet
from advisor.sheets.screen import WIDTH

KALAHEN = "kalahen"
_OTHER_GAMES = ("heroquest", "slohar", "sortileges", "drachen")
_SUFFIXES = {"text": "txt", "markdown": "md", "csv": "csv", "html": "html", "pdf": "pdf"}
GAMES = Vocabulary("game", {game: (game,) for game in (KALAHEN, *_OTHER_GAMES)})
FORMATS = Vocabulary("format", {name: (name, suffix) for name, suffix in _SUFFIXES.items()})
PAPERS = Vocabulary("paper", {"a4": ("a4",), "letter": ("letter", "us letter", "lettre")})
_CHANCE = re.compile(r"\d[.,]\d+\s?%")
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
        """The whole sheet. As plain text, its prose fits in `room` characters."""
        with speaking(self.language):
            return self._content(room)

    def _content(self, room: int) -> str | bytes:
        # Each writer is imported only for its own format: reportlab is slow to load.
        if (self.game, self.form) == (KALAHEN, "pdf"):
            from advisor.kalahen.printed.player_aid import aid

            return aid(self.order, self.paper)
        if (self.game, self.form) == (KALAHEN, "html"):
            from advisor.kalahen.printed.phone_page import phone_page

            return phone_page(self.order)
        if self.form == "pdf":
            from advisor.sheets.pdf import pdf

            return pdf(self._sheet(), self.paper)
        from advisor.sheets import page, text

        if self.form == "text":
            return text.text(self._sheet(), room)
        writers = {"markdown": text.markdown, "csv": text.spreadsheet, "html": page.html}
        return writers[self.form](self._sheet())

    def _sheet(self) -> Sheet:
        if self.game == KALAHEN:
            from advisor.kalahen.printed.sheet import sheet

            return sheet(self.order)
        tables: Sheet = import_module(f"advisor.{self.game}.sheet").sheet()
        return tables


def ready_editions() -> Iterator[Edition]:
    """The sheets that `advisor sheet --folder` writes, and `tables/` holds."""
    for language in LANGUAGES:
        # The phone page has its own switch for the bonus order.
        yield Edition(KALAHEN, "html", language)
        for form, order in product(("text", "markdown", "csv", "pdf"), BonusOrder):
            yield Edition(KALAHEN, form, language, order)
        for order in BonusOrder:
            yield Edition(KALAHEN, "pdf", language, order, "letter")
        for game, form in product(_OTHER_GAMES, ("markdown", "pdf")):
            yield Edition(game, form, language)


def is_sheet(opening: str) -> bool:
    """Whether a file that opens so is a sheet. A title would not tell: a map may bear the same."""
    if opening.startswith(("%PDF", "<!doctype html>")):
        return True
    rows = [line for line in opening.split("\n") if len(_CHANCE.findall(line)) > 2]
    return len(rows) >= _FEWEST_ROWS_OF_CHANCES
