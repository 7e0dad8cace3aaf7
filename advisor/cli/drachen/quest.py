"""`advisor drachen quest` and `advisor drachen dragon`: winning a weapon, and using it."""

from fractions import Fraction
from pathlib import Path

import click

from advisor.cli.options import (
    FILE,
    Parsed,
    all_option,
    exact_option,
    json_option,
    map_argument,
    number,
    whole,
)
from advisor.cli.output import progress_bar, say, say_json
from advisor.drachen import rules
from advisor.drachen.typed import MAX_CUBES, MAX_LIFE, USUAL_DEATH_TURNS, parse_thresholds
from advisor.locale.messages import tr, trc, trn
from advisor.reading.errors import BadInput, located

_LIFE, _CUBES = whole(1, MAX_LIFE), whole(0, MAX_CUBES)


@click.command()
@click.option("--dice", type=whole(rules.FEWEST_DICE, rules.MOST_DICE), help="Your dice, 2-5.")
@click.option(
    "--value",
    type=whole(1, rules.TOP_VALUE),
    required=True,
    help="The value of your weapon's skill, without the weapon's +1 or the dragon's -3.",
)
@click.option("--life", type=_LIFE, required=True, help="Your life.")
@click.option("--dragon-life", type=_LIFE, required=True, help="The rulebook does not give it.")
@click.option("--full-life", type=_LIFE, help="Your life when healed.")
@click.option("--cubes", type=_CUBES, help="Cubes of your weapon's skill, in place of --dice.")
@click.option(
    "--thresholds",
    type=Parsed("n,n,n", parse_thresholds),
    help="The cubes that earn a third, fourth and fifth die, from your sheet.",
)
@click.option("--other-cubes", type=_CUBES, default=0, help="Cubes of the other colours.")
@click.option("--hoard", type=_CUBES, default=0, help="Coins in the hoard: each costs a cube.")
@all_option
@exact_option
@json_option
def dragon(
    dice: int | None,
    value: int,
    life: int,
    dragon_life: int,
    full_life: int | None,
    cubes: int | None,
    thresholds: tuple[int, ...] | None,
    other_cubes: int,
    hoard: int,
    show_all: bool,
    exact: bool,
    as_json: bool,
) -> None:
    """The dragon fight, and whether to train or heal first.

    \b
    Example: advisor drachen dragon --dice 4 --value 9 --life 4 --dragon-life 6
    """
    from advisor.drachen.dragon import ArmedHero, Experience, advise_dragon

    if full_life is not None and full_life < life:
        raise BadInput(
            tr(
                "--full-life: {full} is less than --life; use {life} or more",
                full=full_life,
                life=life,
            )
        )
    skill: int | Experience
    if cubes is not None and thresholds is not None:
        skill = Experience(cubes, thresholds)
        _check_dice(dice, cubes, skill.dice)
    elif dice is not None and cubes is None and thresholds is None:
        skill = dice
    else:
        raise BadInput(tr("give --dice, or else both --cubes and --thresholds"))
    hero = ArmedHero(value, life, full_life or life, skill, other_cubes)
    answer = advise_dragon(hero, dragon_life, hoard)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(show_all, exact))


def _check_dice(dice: int | None, cubes: int, earned: int) -> None:
    if dice not in (None, earned):
        raise BadInput(
            trn(
                "--dice: {count} cube earns {earned} dice, not {dice}; leave --dice out",
                "--dice: {count} cubes earn {earned} dice, not {dice}; leave --dice out",
                cubes,
                earned=earned,
                dice=dice,
            )
        )


@click.command()
@map_argument
@click.argument("hero_file", metavar="HERO", type=FILE)
@click.option(
    "--death-turns",
    type=number(0, 1000),
    default=str(USUAL_DEATH_TURNS),
    show_default=True,
    help="What a death costs beyond the walk from home, in turns.",
)
@json_option
def quest(map_file: Path, hero_file: Path, death_turns: Fraction, as_json: bool) -> None:
    """Which weapon to pursue, on a MAP (CSV) with a HERO (TOML).

    \b
    Example: advisor drachen quest examples/drachen/invented-map.csv examples/drachen/hobbit.toml
    """
    from advisor.drachen.board import read_board
    from advisor.drachen.hero import read_hero
    from advisor.drachen.quest_advice import advise_quest

    board, hero = read_board(map_file), read_hero(hero_file)
    with located(f"{hero_file}, at"):
        hero = hero.placed(board.names)
    with progress_bar(trc("progress", "Solving")) as progress:
        answer = advise_quest(board, hero, float(death_turns), progress)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines())
