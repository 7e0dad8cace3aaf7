"""What the HeroQuest commands share: the choice of cards, and the help on figures."""

from functools import wraps
from pathlib import Path
from typing import Any

import click

from advisor.cli.options import FILE, Command, one_of
from advisor.heroquest import defaults
from advisor.heroquest.cards import EDITIONS
from advisor.heroquest.names import vocabulary
from advisor.locale.messages import Message

FIGURES_HELP = """A figure is a name, then any equipment, spells, potions or values, as in
elf:helmet,fire,healing,body=3 or orc:attack=4. A number repeats it: 2 orcs."""


def with_cards(command: Command) -> Command:
    """Adds --edition and --cards, and passes `cards` to the command."""

    @click.option(
        "--edition",
        type=one_of(vocabulary(Message("edition", "kind of name"), EDITIONS)),
        default=defaults.EDITION,
        help="Card values: eu (European) or us (North American).  [default: eu]",
    )
    @click.option("--cards", "cards_file", type=FILE, help="Your own card values, in TOML.")
    @wraps(command)
    def with_cards(edition: str, cards_file: Path | None, **others: Any) -> None:
        cards = EDITIONS[edition]
        if cards_file:
            from advisor.heroquest.cards_file import read_cards

            cards = read_cards(cards_file, cards)
        command(cards=cards, **others)

    return with_cards
