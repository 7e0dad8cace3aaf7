"""What the commands that may solve a quest have in common."""

from functools import partial

import click

from advisor.cli.options import number
from advisor.cli.output import progress_bar

MAX_DEATH_PRICE = 1_000

death_price_option = click.option(
    "--death-price",
    type=number(0, MAX_DEATH_PRICE),
    help="Rank by turns, with a death counted as so many.  [default: 40, when alone]",
)
solving = partial(progress_bar, "Solving (once)")
