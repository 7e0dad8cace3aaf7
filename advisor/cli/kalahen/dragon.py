"""`advisor dragon`: how to spread rings over attempts on the dragon."""

import click

from advisor.cli.kalahen.dice_options import (
    Scoring,
    life_option,
    ring_count,
    scoring_options,
)
from advisor.cli.options import all_option, exact_option, json_option
from advisor.cli.output import say, say_json
from advisor.kalahen import rules
from advisor.kalahen.odds.dragon_answer import dragon_answer


@click.command()
@click.option(
    "--rings",
    type=ring_count(rules.MAX_STORED_RINGS),
    default=rules.MAGICIAN_RINGS,
    show_default=True,
    help="All your rings: in hand, in store, and the magician's two.",
)
@scoring_options
@life_option
@all_option
@exact_option
@json_option
def dragon(
    rings: int, scoring: Scoring, life: int, show_all: bool, exact: bool, as_json: bool
) -> None:
    """How to spread your rings over attempts on the dragon, and the chance of winning at last.

    \b
    Example: advisor dragon --rings 5 --sword --life 7
    """
    answer = dragon_answer(rings, scoring.bonus, life, scoring.order)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact, show_all))
