"""The options of every command that reads a Kalahen position or sets up a game."""

from collections.abc import Mapping
from functools import wraps
from pathlib import Path
from typing import Any

import click

from advisor.cli.options import FILE, Command, one_of, stacked, whole
from advisor.cli.output import close_with
from advisor.kalahen.files.setup import Setup
from advisor.kalahen.rules import BONUS_ORDERS, MAX_ROUNDS, HouseRules
from advisor.kalahen.rules.switches import OPTIONAL_RULES, SWITCHES

file_options = stacked(
    click.option(
        "--board", type=FILE, help="Your board's CSV file.  [default: your box's, or the stand-in]"
    ),
    click.option(
        "--deck", type=FILE, help="Your cards' TOML file.  [default: your box's, or the stand-in]"
    ),
)
_RULE_OPTIONS = [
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


class Table(Setup):
    """A command's setup. Its answer ends by saying what came from the box."""

    def __init__(
        self,
        board: Path | None = None,
        deck: Path | None = None,
        switches: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(board, deck, switches)
        close_with(self.notes)


def rule_options(command: Command) -> Command:
    """Give a command the house rules' options, as `switches`, which holds those that were given."""

    @wraps(command)
    def with_switches(all_rules: bool, **given: Any) -> Any:
        switches = dict.fromkeys(OPTIONAL_RULES, True) if all_rules else {}
        for name in HouseRules._fields:
            if (value := given.pop(name)) is not None:
                switches[name] = value
        return command(switches=switches, **given)

    return stacked(*_RULE_OPTIONS)(with_switches)


def table_options(command: Command) -> Command:
    """Give a command --board, --deck and the rule switches, as one `table` argument."""

    @file_options
    @rule_options
    @wraps(command)
    def with_table(
        board: Path | None, deck: Path | None, switches: dict[str, Any], **given: Any
    ) -> Any:
        return command(table=Table(board, deck, switches), **given)

    return with_table
