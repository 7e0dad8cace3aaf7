"""What the HeroQuest commands share: the choice of cards, and how a figure is shown."""

from collections.abc import Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from advisor.cli.options import FILE, Command, one_of
from advisor.heroquest.cards import EDITIONS, Cards, Figure
from advisor.heroquest.figures import vocabulary
from advisor.wording.heroquest import CARD_VALUES, named

FIGURES_HELP = """A figure is a name, then any equipment, spells, potions or values, as in
elf:helmet,fire,healing,body=3 or orc:attack=4. A number repeats it: 2 orcs."""


def with_cards(command: Command) -> Command:
    """Adds --edition and --cards, and passes `cards` to the command."""

    @click.option(
        "--edition",
        type=one_of(vocabulary("edition", EDITIONS)),
        default="eu",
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


def source(cards: Cards) -> str:
    """Where the values come from."""
    if cards is EDITIONS[cards.edition]:
        return CARD_VALUES(edition=named(cards.edition))
    return f"Your own card values, over the {named(cards.edition)} ones."


def stats(figure: Figure) -> str:
    return f"attack {figure.attack_dice}, defend {figure.defence_dice}, Body {figure.body}"


def label(figure: Figure, among: Sequence[Figure]) -> str:
    """A figure's name, with its values when an unlike figure has the same name."""
    twins = any(other.name == figure.name and other != figure for other in among)
    return named(figure.name) + (f" ({stats(figure)})" if twins else "")
