"""`advisor satyrs`: what the Satyrs' game pays."""

import click

from advisor.cli.options import exact_option, json_option
from advisor.cli.output import say, say_json
from advisor.kalahen.odds.satyrs_answer import satyrs_answer


@click.command()
@exact_option
@json_option
def satyrs(exact: bool, as_json: bool) -> None:
    """What the Satyrs' game pays on average, for each target.

    \b
    Example: advisor satyrs --exact
    """
    answer = satyrs_answer()
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))
