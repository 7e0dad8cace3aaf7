"""What the remembered box holds, read and put into words."""

from typing import NamedTuple

from advisor.kalahen.files.box import EMPTY_BOX, Copy, RememberedBox, mended_by
from advisor.kalahen.rules.board import Board, read_roads
from advisor.kalahen.rules.deck import Deck, read_cards
from advisor.kalahen.rules.deck_check import size_text
from advisor.kalahen.rules.switches import rule_labels
from advisor.locale.figures import labelled, listed
from advisor.locale.messages import Message, tr, trc, trn
from advisor.reading.config import config_folder
from advisor.sheets.screen import columns

_LANGUAGE_WORDS = {"en": Message("English"), "fr": Message("French")}


def box_board(box: RememberedBox) -> Board | None:
    """The owner's board. Any doubt about it was raised when it was set, and is not repeated."""
    with mended_by("board"):
        return read_roads(box.board.path) if box.board else None


def box_deck(box: RememberedBox) -> Deck | None:
    """The owner's cards, likewise."""
    with mended_by("deck"):
        return read_cards(box.deck.path) if box.deck else None


class BoxContents(NamedTuple):
    box: RememberedBox
    board: Board | None
    deck: Deck | None

    @classmethod
    def of(cls, box: RememberedBox) -> "BoxContents":
        return cls(box, box_board(box), box_deck(box))

    def lines(self) -> list[str]:
        if self.box == EMPTY_BOX:
            return [
                tr("Nothing is remembered: answers use the stand-ins and the base game."),
                tr("Give your own with advisor box set."),
            ]
        language = self.box.language
        rows = [
            (tr("Board"), self._board_text()),
            (tr("Cards"), self._deck_text()),
            (tr("Rules"), ", ".join(rule_labels(self.box.rules)) or tr("the base game")),
            (tr("Language"), _LANGUAGE_WORDS[language]() if language else tr("the system's")),
        ]
        return [
            tr("Every command now uses your box:"),
            *(f"  {line}" for line in columns(rows)),
            tr("It is kept in {folder}", folder=config_folder()),
        ]

    def as_json(self) -> dict[str, object]:
        board = deck = None
        if self.board and self.box.board:
            sizes = {"places": len(self.board.places), "roads": len(self.board.roads)}
            board = _copy_json(self.box.board) | sizes
        if self.deck and self.box.deck:
            sizes = {"cards": len(self.deck.cards), "monsters": len(self.deck.monsters)}
            deck = _copy_json(self.box.deck) | sizes
        return {
            "board": board,
            "deck": deck,
            "rules": self.box.rules._asdict(),
            "language": self.box.language,
            "folder": str(config_folder()),
        }

    def _board_text(self) -> str:
        if not self.board or not self.box.board:
            return trc("board", "the stand-in")
        places = trn("{count} place", "{count} places", len(self.board.places))
        roads = trn("{count} road", "{count} roads", len(self.board.roads))
        return labelled(self.box.board.original, listed([places, roads]))

    def _deck_text(self) -> str:
        if not self.deck or not self.box.deck:
            return trc("cards", "the stand-ins")
        return labelled(self.box.deck.original, size_text(self.deck))


def _copy_json(copy: Copy) -> dict[str, object]:
    return {"name": copy.original, "copy": str(copy.path)}
