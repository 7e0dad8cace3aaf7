"""`advisor fight`: how many rings to spend on a monster."""

import click

from advisor.cli.kalahen.dice_options import (
    Scoring,
    ring_count,
    scoring_options,
)
from advisor.cli.kalahen.ring_worth import Stakes, stakes_options
from advisor.cli.options import exact_option, json_option, whole
from advisor.cli.output import say, say_json
from advisor.kalahen import rules
from advisor.kalahen.odds.fight_answer import fight_answer, rings_for_fight


@click.command()
@click.argument("power", type=whole(0, rules.MAX_POWER))
@click.option("--rings", type=ring_count(rules.MAX_RINGS), help="Rings in hand.  [default: 2]")
@scoring_options
@stakes_options
@exact_option
@json_option
def fight(
    power: int, rings: int | None, scoring: Scoring, stakes: Stakes, exact: bool, as_json: bool
) -> None:
    """How many rings to spend on a monster of power POWER.

    A ring is spent when it adds more to the chance of winning than it is worth.

    \b
    Example: advisor fight 9 --sword --ring-worth 10%
    """
    held = rings_for_fight(rings, stakes.position)
    answer = fight_answer(power, held, scoring.bonus, scoring.order, stakes.worth(in_duel=False))
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))
