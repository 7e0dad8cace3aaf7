"""What `follow`, `play` and `quiz` take from the command line and the solver."""

import secrets
from typing import TYPE_CHECKING

import click

from advisor.cli.kalahen.quest_options import solving
from advisor.cli.options import MAX_SEED, whole
from advisor.kalahen.position import Position

if TYPE_CHECKING:
    from advisor.kalahen.advice.ranking import Advice

_FRESH_SEEDS = 1_000_000

fresh_seed_option = click.option(
    "--seed", type=whole(0, MAX_SEED), help="Seed for the dice.  [default: a new one each time]"
)


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbelow(_FRESH_SEEDS) if seed is None else seed


class RememberingAdviser:
    """Advises with a progress bar while a known quest is solved, and remembers its last answer."""

    def __init__(self) -> None:
        self._last: tuple[Position, Advice] | None = None

    def __call__(self, position: Position) -> "Advice":
        from advisor.kalahen.advice.ranking import advise

        if self._last is None or self._last[0] != position:
            with solving() as progress:
                self._last = position, advise(position, progress=progress)
        return self._last[1]
