"""What an answer must say when it rests on a stand-in."""

from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.deck import Deck
from advisor.locale.messages import tr


def stand_in_notes(board: Board | None = None, deck: Deck | None = None) -> list[str]:
    """The warnings owed by an answer that rests on this board and deck."""
    notes = []
    if board and board.stand_in:
        notes.append(tr("The board is a stand-in, not the real one: give yours with --board."))
    if deck and deck.stand_in:
        notes.append(tr("The cards are stand-ins, not the real ones: give yours with --deck."))
    return notes
