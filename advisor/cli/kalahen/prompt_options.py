"""What `follow`, `play` and `quiz` take from the command line and the solver."""

import secrets
from typing import TYPE_CHECKING

import click

from advisor.cli.kalahen.quest_options import solving
from advisor.cli.options import MAX_SEED, whole
from advisor.trials.limits import FRESH_SEEDS

if TYPE_CHECKING:
    from advisor.kalahen.advice.ranking import Advice
    from advisor.kalahen.position import Position

fresh_seed_option = click.option(
    "--seed", type=whole(0, MAX_SEED), help="Seed for the dice.  [default: a new one each time]"
)


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbelow(FRESH_SEEDS) if seed is None else seed


def advise_with_progress(position: "Position") -> "Advice":
    """Shows a progress bar while a known quest is solved."""
    from advisor.kalahen.advice.ranking import advise

    with solving() as progress:
        return advise(position, progress=progress)
