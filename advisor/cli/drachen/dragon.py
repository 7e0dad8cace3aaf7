"""`advisor drachen dragon`, `race` and `market`: getting ready for the dragon, and facing it."""

from fractions import Fraction
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from advisor.cli.options import (
    Command,
    Parsed,
    all_option,
    exact_option,
    json_option,
    number,
    refuse_unused,
    stacked,
    whole,
)
from advisor.cli.output import close_with, say, say_json
from advisor.drachen import rules
from advisor.drachen.skills import Roll, parse_roll
from advisor.drachen.typed import (
    MAX_CUBES,
    MAX_GOLD,
    MAX_LIFE,
    MAX_RACE_LIFE,
    MAX_RACE_TURNS,
    USUAL_MINOR_VICTORY,
    parse_thresholds,
)
from advisor.locale.messages import Message, tr, trn
from advisor.reading.errors import BadInput

if TYPE_CHECKING:
    from advisor.drachen.armed_hero import ArmedHero
    from advisor.drachen.lair import Lair

ROLL = Parsed("dice:value:modifier", parse_roll)
_LIFE, _CUBES, _TURNS = whole(1, MAX_LIFE), whole(0, MAX_CUBES), whole(1, MAX_RACE_TURNS)
_DICE, _VALUE = whole(rules.FEWEST_DICE, rules.MOST_DICE), whole(1, rules.TOP_VALUE)


def _with_challenge(command: Command) -> Command:
    """Adds the options of a hero and of the lair, and passes `hero` and `lair` to the command."""

    @wraps(command)
    def with_challenge(
        dice: int | None,
        value: int,
        life: int,
        dragon_life: int,
        full_life: int | None,
        cubes: int | None,
        thresholds: tuple[int, ...] | None,
        other_cubes: int,
        hoard: int,
        dragon_man: Roll | None,
        rope: bool,
        **others: Any,
    ) -> None:
        from advisor.drachen.armed_hero import ArmedHero, Experience
        from advisor.drachen.lair import Lair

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
        if not (dragon_man or rope or others["as_json"]):
            close_with(lambda: [tr("The Dragon-Man is not counted: give --dragon-man or --rope.")])
        hero = ArmedHero(value, life, full_life or life, skill, other_cubes)
        command(hero=hero, lair=Lair(dragon_life, hoard, None if rope else dragon_man), **others)

    return stacked(
        click.option("--dice", type=_DICE, help="Your dice, 2-5."),
        click.option(
            "--value",
            type=_VALUE,
            required=True,
            help="The value of your weapon's skill, without the weapon's +1 or the dragon's -3.",
        ),
        click.option("--life", type=_LIFE, required=True, help="Your life."),
        click.option(
            "--dragon-life", type=_LIFE, required=True, help="The rulebook does not give it."
        ),
        click.option("--full-life", type=_LIFE, help="Your life when healed."),
        click.option(
            "--cubes", type=_CUBES, help="Cubes of your weapon's skill, in place of --dice."
        ),
        click.option(
            "--thresholds",
            type=Parsed("n,n,n", parse_thresholds),
            help="The cubes that earn a third, fourth and fifth die, from your sheet.",
        ),
        click.option("--other-cubes", type=_CUBES, default=0, help="Cubes of the other colours."),
        click.option(
            "--hoard", type=_CUBES, default=0, help="Coins in the hoard: each costs a cube."
        ),
        click.option("--dragon-man", type=ROLL, help="Your best test against the Dragon-Man."),
        click.option("--rope", is_flag=True, help="You hold the rope, or he is not in your way."),
    )(with_challenge)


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
@_with_challenge
@all_option
@exact_option
@json_option
def dragon(hero: "ArmedHero", lair: "Lair", show_all: bool, exact: bool, as_json: bool) -> None:
    """The dragon fight, and whether to train or heal first.

    \b
    Example: advisor drachen dragon --dice 4 --value 9 --life 4 --dragon-life 6
    """
    from advisor.drachen.dragon import advise_dragon

    answer = advise_dragon(hero, lair)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(show_all, exact))


@click.command()
@_with_challenge
@click.option(
    "--away", type=_TURNS, default=1, help="Turns to your first fight at the lair; 1 is this turn."
)
@click.option("--lesson-turns", type=_TURNS, help="The turns that each lesson adds to that.")
@click.option("--heal-turns", type=_TURNS, help="The turns that a full cure adds to that.")
@click.option("--rival-dice", type=_DICE, help="His dice against the dragon.")
@click.option("--rival-value", type=_VALUE, help="The value of his weapon's skill.")
@click.option("--rival-life", type=whole(1, MAX_RACE_LIFE), help="His life.")
@click.option("--rival-turns", type=_TURNS, help="The turns that you will play before he attacks.")
@click.option(
    "--last-turns",
    type=whole(1, rules.LAST_TURNS),
    help="Instead, the dragon has killed him, and you have so many turns left.",
)
@click.option(
    "--worth",
    type=number(0, 1),
    default=str(USUAL_MINOR_VICTORY),
    show_default=True,
    help="What a minor victory is worth, beside a great one.",
)
@exact_option
@json_option
def race(
    hero: "ArmedHero",
    lair: "Lair",
    away: int,
    lesson_turns: int | None,
    heal_turns: int | None,
    last_turns: int | None,
    worth: Fraction,
    exact: bool,
    as_json: bool,
    **his: int | None,
) -> None:
    """Train or attack now, given your rival.

    \b
    Example: advisor drachen race --dice 3 --value 8 --life 4 --dragon-life 5 --other-cubes 2 \\
                 --rope --lesson-turns 3 --heal-turns 2 \\
                 --rival-dice 3 --rival-value 9 --rival-life 4 --rival-turns 6
    """
    from advisor.drachen.race import Race, Rival
    from advisor.drachen.race_advice import advise_race

    figures = [figure for name in Rival._fields if (figure := his[f"rival_{name}"])]
    if last_turns:
        refuse_unused(
            Message("{option}: with --last-turns your rival is dead; leave it out"), **his
        )
    elif len(figures) < len(Rival._fields):
        raise BadInput(
            tr(
                "give --rival-dice, --rival-value, --rival-life and --rival-turns, "
                "or else --last-turns"
            )
        )
    rival, last = Rival(*figures) if figures else None, last_turns or rules.LAST_TURNS
    answer = advise_race(Race(hero, lair, rival, away, lesson_turns, heal_turns, worth, last))
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))


@click.command()
@click.argument("offer", metavar="TILES...", nargs=-1, required=True)
@click.option("--gold", type=whole(0, MAX_GOLD), required=True, help="Your gold.")
@click.option(
    "--carried",
    type=whole(0, rules.MOST_ITEMS),
    default=1,
    show_default=True,
    help="Items that you will keep, your weapon included.",
)
@_with_challenge
@all_option
@exact_option
@json_option
def market(
    offer: tuple[str, ...],
    gold: int,
    carried: int,
    hero: "ArmedHero",
    lair: "Lair",
    show_all: bool,
    exact: bool,
    as_json: bool,
) -> None:
    """What to buy at the market, to beat the dragon.

    TILES are those on offer, each with its price after an @: potion, strengthening, experience,
    great-experience, rope, and armour or shield with the life that it gives.

    \b
    Example: advisor drachen market potion@2 armour+2@3 rope@2 --gold 4 \\
                 --dice 3 --value 9 --life 3 --full-life 4 --dragon-life 5 --dragon-man 3:9:-3
    """
    from advisor.drachen.market import advise_market, parse_ware

    answer = advise_market(list(map(parse_ware, offer)), gold, carried, hero, lair)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(show_all, exact))
