"""The options of every command that reads a Kalahen position or sets up a game."""

from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from advisor.cli.options import FILE, Command, one_of, stacked, whole
from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.position import Position
from advisor.kalahen.rules import BONUS_ORDERS, MAX_ROUNDS, HouseRules
from advisor.kalahen.rules.board import Board, read_board, stand_in_board
from advisor.kalahen.rules.deck import Deck, read_deck, stand_in_deck
from advisor.kalahen.rules.switches import OPTIONAL_RULES, SWITCHES

_OPTIONS = [
    click.option("--board", type=FILE, help="Your board's CSV file.  [default: the stand-in]"),
    click.option("--deck", type=FILE, help="Your cards' TOML file.  [default: the stand-in]"),
    click.option(
        "--bonus-order",
        type=one_of(BONUS_ORDERS),
        help="Add weapons before (default) or after rings multiply.",
    ),
    click.option("--all-rules", is_flag=True, help="Play with all four optional rules."),
    *(
        click.option(f"--{key}/--no-{key}".replace("_", "-"), default=None, help=switch.help)
        for key, switch in SWITCHES.items()
    ),
    click.option(
        "--rounds", type=whole(1, MAX_ROUNDS), help="Rounds before a game counts as unfinished."
    ),
]


class Table:
    """The board, deck and house rules that the command line asked for."""

    def __init__(self, board: Path | None, deck: Path | None, switches: dict[str, Any]) -> None:
        self._board = read_board(board) if board else None
        self._deck = read_deck(deck) if deck else None
        self._switches = switches

    @property
    def board(self) -> Board:
        return self._board or stand_in_board()

    @property
    def deck(self) -> Deck:
        return self._deck or stand_in_deck()

    @property
    def rules(self) -> HouseRules:
        return HouseRules(**self._switches)

    def position(self, path: Path) -> Position:
        """A position file, in which the command line has the last word."""
        position = read_position(path, self._board, self._deck)
        rules = position.rules._replace(**self._switches)
        return replace(position, rules=rules, traps=position.traps if rules.traps else ())


def table_options(command: Command) -> Command:
    """Give a command --board, --deck and the rule switches, as one `table` argument."""

    @wraps(command)
    def with_table(board: Path | None, deck: Path | None, all_rules: bool, **given: Any) -> Any:
        switches = dict.fromkeys(OPTIONAL_RULES, True) if all_rules else {}
        for name in HouseRules._fields:
            if (value := given.pop(name)) is not None:
                switches[name] = value
        return command(table=Table(board, deck, switches), **given)

    return stacked(*_OPTIONS)(with_table)
