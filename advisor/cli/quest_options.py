"""What the commands that rest on the quest's solution have in common."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import click

from advisor.cli.options import number
from advisor.cli.output import progress_bar, warn
from advisor.trials.experiment import Progress

MAX_DEATH_PRICE = 1_000

death_price_option = click.option(
    "--death-price",
    type=number(0, MAX_DEATH_PRICE),
    help="Turns that a death counts for.  [default: 40, or what the race with rivals implies]",
)


@contextmanager
def solving() -> Iterator[Progress]:
    """Shows the solver's progress, and tells in one line of any solution that was not cached."""
    with warnings.catch_warnings(record=True) as caught, progress_bar("Solving (once)") as progress:
        warnings.simplefilter("always", UserWarning)
        yield progress
    for warning in caught[:1]:
        warn(str(warning.message))
