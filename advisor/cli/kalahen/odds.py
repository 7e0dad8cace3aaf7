"""`advisor odds`: the chance of beating each power."""

import click

from advisor.cli.kalahen.dice_options import bonus_order_option, table_order
from advisor.cli.options import exact_option, json_option
from advisor.cli.output import say, say_json
from advisor.kalahen import rules
from advisor.kalahen.odds.odds_answer import odds_answer


@click.command()
@bonus_order_option
@exact_option
@json_option
def odds(bonus_order: rules.BonusOrder | None, exact: bool, as_json: bool) -> None:
    """The chance of beating each power, by rings spent and bonus.

    \b
    Example: advisor odds --bonus-order after
    """
    answer = odds_answer(table_order(bonus_order))
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))
