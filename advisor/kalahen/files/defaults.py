"""The board, cards and rules that hold where neither a file nor an option names any."""

from collections.abc import Mapping
from typing import Any

from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import Board, stand_in_board
from advisor.kalahen.rules.deck import Deck, stand_in_deck


class Defaults:
    """The stand-ins and the base game. Each part is asked for only when it is needed."""

    def board(self) -> Board:
        return stand_in_board()

    def deck(self) -> Deck:
        return stand_in_deck()

    def rules(self, stated: Mapping[str, Any]) -> HouseRules:
        """The stated rules, with the others filled in."""
        return HouseRules(**stated)


USUAL = Defaults()
