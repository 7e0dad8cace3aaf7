"""`advisor solve`: perfect play of a quest whose chests are known."""

from fractions import Fraction
from pathlib import Path

import click

from advisor.cli.kalahen.box_options import Table, table_options
from advisor.cli.kalahen.quest_options import death_price_option, say_folded, solving
from advisor.cli.options import FILE, all_option, json_option, whole
from advisor.cli.output import say_json
from advisor.kalahen.advice.solve_answer import solve_answer
from advisor.kalahen.solver.quest import GOLD_CAP, MAX_GOLD_CAP


@click.command()
@click.argument("position_file", metavar="POSITION", type=FILE)
@death_price_option
@click.option(
    "--gold-cap",
    type=whole(5, MAX_GOLD_CAP),
    default=GOLD_CAP,
    show_default=True,
    help="Gold above this is lost. A higher cap is truer and slower.",
)
@all_option
@json_option
@table_options
def solve(
    position_file: Path,
    table: Table,
    death_price: Fraction | None,
    gold_cap: int,
    show_all: bool,
    as_json: bool,
) -> None:
    """Solve a quest exactly, for one warrior and chests that hold just the cards listed.

    Example: advisor solve examples/quest.toml
    """
    position = table.position(position_file)
    price = None if death_price is None else float(death_price)
    with solving() as progress:
        answer = solve_answer(position, gold_cap, price, progress)
    if as_json:
        say_json(answer.as_json())
    else:
        say_folded(answer.lines(show_all))
