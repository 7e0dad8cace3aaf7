"""`advisor place`: what a search leads to, and which rings to bring."""

import click

from advisor.cli.kalahen.dice_options import Scoring, life_option, ring_kit, scoring_options
from advisor.cli.options import exact_option, json_option, one_of
from advisor.cli.output import say, say_json
from advisor.kalahen.odds.place_answer import place_answer
from advisor.kalahen.odds.searches import Arms
from advisor.kalahen.rules import MAX_RINGS
from advisor.kalahen.rules.places import CURSED_NAMES, Place
from advisor.kalahen.rules.rings import Rings


@click.command()
@click.argument("where", metavar="PLACE", type=one_of(CURSED_NAMES))
@click.option(
    "--rings",
    type=ring_kit(MAX_RINGS),
    help="Your rings' colours, like rry; a bare count means the best colours.",
)
@scoring_options
@life_option
@exact_option
@json_option
def place(
    where: Place, rings: Rings | int | None, scoring: Scoring, life: int, exact: bool, as_json: bool
) -> None:
    """The odds of searching a cursed place, and the best rings to bring.

    PLACE is 1 to 6, a name such as Arakhen, or tower.

    \b
    Example: advisor place 5 --rings rry --sword --life 7
    """
    arms = Arms(scoring.sword, scoring.shield, scoring.bonus)
    answer = place_answer(where, rings, arms, life, scoring.order)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))
