"""`advisor sortileges fight`: fight or flee, and who stands in front."""

import os

import click

from advisor.cli.options import all_option, exact_option, json_option, one_of, whole
from advisor.cli.output import say, say_json
from advisor.cli.sortileges.options import party_from, party_option
from advisor.sortileges.rounds import Goal
from advisor.sortileges.rules import SPELL_TURNS
from advisor.sortileges.typed import GOAL_NAMES, MAX_LIFE, MONSTER_NAMES


@click.command()
@click.argument("name", metavar="MONSTER", type=one_of(MONSTER_NAMES))
@party_option("Who fights.")
@click.option("--no-flee", is_flag=True, help="Fight to the end.")
@click.option(
    "--goal",
    type=one_of(GOAL_NAMES),
    help="survivors, or win (which never flees).  [default: win with --no-flee, else survivors]",
)
@click.option("--monster-life", type=whole(1, MAX_LIFE), help="The monster's life now.")
@click.option("--engaged", is_flag=True, help="A monster that strikes first has already done so.")
@click.option("--spell-in", type=whole(0, SPELL_TURNS - 1), help="Rounds until the next spell.")
@click.option("--asleep", is_flag=True, help="The monster was put to sleep last round.")
@click.option("--burn", is_flag=True, help="House rule: the wizard's fire kills on a 6.")
@all_option
@exact_option
@json_option
def fight(
    name: str,
    listed: tuple[str, ...],
    no_flee: bool,
    goal: Goal | None,
    monster_life: int | None,
    engaged: bool,
    spell_in: int | None,
    asleep: bool,
    burn: bool,
    show_all: bool,
    exact: bool,
    as_json: bool,
) -> None:
    """Fight or flee, who stands in front, and when to cast sleep.

    Ask again each round, with the life that is left.

    \b
    Example: advisor sortileges fight troll --party warrior:8,cleric:6,thief:4,wizard:3
    """
    from advisor.sortileges.fight_advice import FightQuestion, advise_fight

    # On matrices this small, numpy's threads only get in each other's way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    question = FightQuestion(
        party_from(listed), name, not no_flee, goal, monster_life, engaged, spell_in, asleep, burn
    )
    answer = advise_fight(question)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(show_all, exact))
