"""`advisor sortileges fight`: fight or flee, and who stands in front."""

from fractions import Fraction
from pathlib import Path

import click

from advisor.cli.options import all_option, exact_option, json_option, number, one_of, whole
from advisor.cli.output import say, say_json
from advisor.cli.sortileges.options import (
    bowl_from,
    bowl_options,
    one_thread,
    party_from,
    party_option,
)
from advisor.sortileges.rounds import Goal
from advisor.sortileges.rules import SPELL_TURNS
from advisor.sortileges.typed import (
    COUNTER_NAMES,
    GOAL_NAMES,
    LANDING_NAMES,
    MAX_LIFE,
    USUAL_LANDING,
    USUAL_TREASURE_WORTH,
)


@click.command()
@click.argument(
    "counters", metavar="COUNTERS...", type=one_of(COUNTER_NAMES), nargs=-1, required=True
)
@party_option("Who fights.")
@click.option(
    "--landing",
    type=one_of(LANDING_NAMES),
    default=USUAL_LANDING,
    help="Where a flight would end: round, triangle or square.  [default: triangle]",
)
@click.option(
    "--worth",
    type=number(0, 100),
    default=str(USUAL_TREASURE_WORTH),
    show_default=True,
    help="What a treasure is worth, in characters.",
)
@click.option("--no-flee", is_flag=True, help="Fight to the end.")
@click.option(
    "--goal",
    type=one_of(GOAL_NAMES),
    help="survivors, or win (which never flees).  [default: win with --no-flee, else survivors]",
)
@click.option("--monster-life", type=whole(1, MAX_LIFE), help="The first monster's life now.")
@click.option(
    "--engaged", is_flag=True, help="The fight has begun: any first blow is past, and so is flight."
)
@click.option("--spell-in", type=whole(0, SPELL_TURNS - 1), help="Rounds until the next spell.")
@click.option("--asleep", is_flag=True, help="The monster was put to sleep last round.")
@click.option("--burn", is_flag=True, help="House rule: the wizard's fire kills on a 6.")
@bowl_options
@all_option
@exact_option
@json_option
def fight(
    counters: tuple[str, ...],
    listed: tuple[str, ...],
    landing: str,
    worth: Fraction,
    no_flee: bool,
    goal: Goal | None,
    monster_life: int | None,
    engaged: bool,
    spell_in: int | None,
    asleep: bool,
    burn: bool,
    bowl_file: Path | None,
    out: tuple[str, ...],
    show_all: bool,
    exact: bool,
    as_json: bool,
) -> None:
    """Fight or flee, who stands in front, and when to cast sleep.

    COUNTERS are the monsters and treasures drawn, up to three. Ask again each round, with the life
    that is left.

    \b
    Example: advisor sortileges fight troll gems --party warrior:8,cleric:6,thief:4,wizard:3
    """
    from advisor.sortileges.fight_advice import advise_fight
    from advisor.sortileges.fight_question import FightQuestion

    one_thread()
    question = FightQuestion(
        party_from(listed),
        counters,
        not no_flee,
        goal,
        monster_life,
        engaged,
        spell_in,
        asleep,
        burn,
        landing,
        worth,
        bowl_from(bowl_file, out),
    )
    answer = advise_fight(question)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(show_all, exact))
