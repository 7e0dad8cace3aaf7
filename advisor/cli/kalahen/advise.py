"""`advisor advise`: the best action now."""

from fractions import Fraction
from pathlib import Path

import click

from advisor.cli.kalahen.box_options import Table, table_options
from advisor.cli.kalahen.quest_options import death_price_option, say_folded, solving
from advisor.cli.options import (
    FILE,
    MAX_SEED,
    all_option,
    json_option,
    refuse_unused,
    whole,
    workers_option,
)
from advisor.cli.output import progress_bar, say_json
from advisor.kalahen.advice.answer import advice_answer
from advisor.kalahen.advice.rollout_answer import play_out_best
from advisor.locale.messages import Message, tr

_MAX_ROLLOUT = 100_000


@click.command()
@click.argument("position_file", metavar="POSITION", type=FILE)
@click.option(
    "--rollout",
    type=whole(2, _MAX_ROLLOUT),
    metavar="N",
    help="Check the best three options by playing each out N times.",
)
@click.option("--seed", type=whole(0, MAX_SEED), help="Seed for the rollout.  [default: 0]")
@workers_option
@death_price_option
@all_option
@json_option
@table_options
def advise(
    position_file: Path,
    table: Table,
    rollout: int | None,
    seed: int | None,
    workers: int | None,
    death_price: Fraction | None,
    show_all: bool,
    as_json: bool,
) -> None:
    """Rank the options at any decision of a Kalahen game.

    With rivals listed, by your chance of winning; alone, by the turns to victory.

    Example: advisor advise examples/chest.toml
    """
    if rollout is None:
        refuse_unused(
            Message("{option} counts only with --rollout; add that"), seed=seed, workers=workers
        )
    position = table.position(position_file)
    price = None if death_price is None else float(death_price)
    with solving() as progress:
        answer = advice_answer(position, price, progress)
    if rollout:
        with progress_bar(tr("Playing out")) as progress:
            played = play_out_best(answer.advice, rollout, seed, workers, progress)
        answer = answer._replace(rollouts=played)
    if as_json:
        say_json(answer.as_json())
    else:
        say_folded(answer.lines(show_all))
