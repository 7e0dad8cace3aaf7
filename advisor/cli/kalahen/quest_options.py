"""What the commands that may solve a quest have in common."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

import click

from advisor.cli.options import number
from advisor.cli.output import progress_bar, say
from advisor.locale.messages import tr
from advisor.sheets.screen import width, wrapped
from advisor.trials.experiment import Progress

MAX_DEATH_PRICE = 1_000
_GAP = "   "

death_price_option = click.option(
    "--death-price",
    type=number(0, MAX_DEATH_PRICE),
    help="Rank by turns, with a death counted as so many.  [default: 40, when alone]",
)


def solving() -> AbstractContextManager[Progress]:
    return progress_bar(tr("Solving (once)"))


def say_folded(lines: Iterable[str]) -> None:
    """Print an answer whose sentences may be longer than a line."""
    say(*(part for line in lines for part in _folded(line)))


def _folded(line: str) -> list[str]:
    """A wide gap parts an option from its cost, and is the best place to break."""
    if len(line) <= width():
        return [line]
    margin = " " * (len(line) - len(line.lstrip()))
    option, gap, cost = line.partition(_GAP)
    if gap and not margin:
        return [*wrapped(option, _GAP), *wrapped(_GAP + cost, _GAP)]
    return wrapped(line, f"{margin}  " if margin else "")
