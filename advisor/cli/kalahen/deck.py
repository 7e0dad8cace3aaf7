"""`advisor deck`: check a file of cards."""

from pathlib import Path

import click

from advisor.cli.kalahen.box_options import Table
from advisor.cli.options import FILE, json_option
from advisor.cli.output import say, say_json
from advisor.kalahen.rules.deck import read_cards
from advisor.kalahen.rules.deck_check import DeckCheck
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput


@click.group()
def deck() -> None:
    """Check your cards: a TOML file that lists them.

    \b
    Example: advisor deck check examples/cartes.toml
    """


@deck.command()
@click.argument("file", type=FILE, required=False)
@click.option("--deck", "named", type=FILE, help="Another way to give FILE.")
@json_option
def check(file: Path | None, named: Path | None, as_json: bool) -> None:
    """Count the cards, and say where they are unlike the rulebook's.

    Without FILE, those of your box, or else the stand-ins.

    \b
    Example: advisor deck check examples/cartes.toml
    """
    if file and named:
        raise BadInput(tr("FILE and --deck both name the cards; give only one"))
    path = file or named
    answer = DeckCheck(read_cards(path) if path else Table().deck)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines())
