"""`advisor solve`: perfect play of a quest whose chests are known."""

from fractions import Fraction
from pathlib import Path

import click

from advisor.cli.kalahen.box_options import Table, table_options
from advisor.cli.kalahen.quest_options import death_price_option, solving
from advisor.cli.options import FILE, all_option, json_option, whole
from advisor.cli.output import say, say_json
from advisor.kalahen.advice.answer import advice_json, advice_lines, caveats
from advisor.kalahen.advice.ranking import solve as solve_position
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.kalahen.solver.quest import GOLD_CAP, MAX_GOLD_CAP
from advisor.kalahen.solver.stages import DEATH_PRICE

_BARE_CHESTS = (
    "  if the chests hold nothing but the listed cards; advise and plan count on the others too"
)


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
    price = float(DEATH_PRICE if death_price is None else death_price)
    with solving() as progress:
        advice = solve_position(position, gold_cap, price, progress)
    assert advice.judge.solution
    best, states = advice.options[0], advice.judge.solution.states
    notes = caveats(advice, position) + stand_in_notes(position.board)
    if as_json:
        figures = {
            "turns": best.turns,
            "error_bound": round(advice.interval(best.turns)[1] - best.turns, 5),
            "turns_played": round(best.turns - price * best.death, 4),
            "death": round(best.death, 5),
            "states": states,
        }
        say_json(figures | advice_json(advice) | {"notes": notes})
    else:
        action, prospect, *others = advice_lines(advice, show_all)
        say(action, prospect, _BARE_CHESTS, *others, "", f"Solved over {states:,} states.", *notes)
