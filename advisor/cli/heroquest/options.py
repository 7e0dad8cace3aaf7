"""What the HeroQuest commands share: the choice of cards, and the help on figures."""

from functools import wraps
from pathlib import Path
from typing import Any

import click

from advisor.cli.options import FILE, Command, Decorator, one_of
from advisor.heroquest import defaults
from advisor.heroquest.cards import EDITIONS, Cards
from advisor.heroquest.names import vocabulary
from advisor.locale.messages import Message

FIGURES_HELP = """A figure is a name, then any equipment, spells, potions or values, as in
elf:helmet,fire,healing,body=3 or orc:attack=4. A number repeats it: 2 orcs."""


cards_option = click.option(
    "--cards", "cards_file", type=FILE, help="Your own card values, in TOML."
)


def edition_option(help: str, default: str | None = None) -> Decorator:
    editions = one_of(vocabulary(Message("edition", "kind of name"), EDITIONS))
    return click.option("--edition", type=editions, default=default, help=help)


def cards_of(edition: str, cards_file: Path | None) -> Cards:
    if not cards_file:
        return EDITIONS[edition]
    from advisor.heroquest.cards_file import read_cards

    return read_cards(cards_file, EDITIONS[edition])


def with_cards(command: Command) -> Command:
    """Adds --edition and --cards, and passes `cards` to the command."""

    @edition_option(
        "Card values: eu (European) or us (North American).  [default: eu]", defaults.EDITION
    )
    @cards_option
    @wraps(command)
    def with_cards(edition: str, cards_file: Path | None, **others: Any) -> None:
        command(cards=cards_of(edition, cards_file), **others)

    return with_cards
