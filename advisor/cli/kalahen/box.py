"""`advisor box`: remember an owner's board, cards, house rules and language."""

from pathlib import Path
from typing import Any

import click

from advisor.cli.kalahen.box_options import rule_options
from advisor.cli.language import stated_language
from advisor.cli.options import FILE, json_option, one_of
from advisor.cli.output import say, say_json
from advisor.kalahen.files import box_changes
from advisor.kalahen.files.box import EMPTY_BOX, RememberedBox, read_box
from advisor.kalahen.files.box_contents import BoxContents
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput


@click.group()
def box() -> None:
    """Remember your own board, cards, house rules and language.

    Every later command uses them. An option, or what a position file says, still wins, and a game
    that has begun does not change.

    \b
    Example: advisor box set --board examples/boards/valley.csv --traps
    """


@box.command("set")
@click.option("--board", type=FILE, help="Your board's CSV file.")
@click.option("--deck", type=FILE, help="Your cards' TOML file.")
@rule_options
@json_option
def set_box(board: Path | None, deck: Path | None, switches: dict[str, Any], as_json: bool) -> None:
    """Remember what you name, and keep the rest.

    The files are copied: after editing one, set it again. Here --lang is remembered too.

    \b
    Example: advisor box set --board examples/boards/valley.csv --traps
    """
    language = stated_language()
    if not (board or deck or switches or language):
        raise BadInput(tr("name something to remember: --board, --deck, a house rule or --lang"))
    _tell(box_changes.remember(board, deck, switches, language), as_json)


@box.command()
@json_option
def show(as_json: bool) -> None:
    """Say what is remembered.

    \b
    Example: advisor box show
    """
    _tell(read_box(), as_json)


@box.command()
@click.argument("part", type=one_of(box_changes.PART_NAMES), nargs=-1)
@json_option
def forget(part: tuple[str, ...], as_json: bool) -> None:
    """Forget it all, or only the parts named.

    PART is board, deck, rules or language. Your own files and games are left alone.

    \b
    Example: advisor box forget
    """
    if part:
        _tell(box_changes.forget(part), as_json)
    else:
        box_changes.forget_all()
        _tell(EMPTY_BOX, as_json)


def _tell(remembered: RememberedBox, as_json: bool) -> None:
    contents = BoxContents.of(remembered)
    if as_json:
        say_json(contents.as_json())
    else:
        say(*contents.lines())
