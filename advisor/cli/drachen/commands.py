"""`advisor drachen`: Im Schatten des Drachen."""

from fractions import Fraction

import click

from advisor.cli.drachen.dragon import ROLL, dragon, market, race
from advisor.cli.drachen.quest import quest
from advisor.cli.options import all_option, exact_option, json_option, number, whole
from advisor.cli.output import say, say_json
from advisor.drachen import rules
from advisor.drachen.skills import Roll, SkillTest
from advisor.drachen.typed import MAX_CUBES, MAX_GOLD, MAX_LIFE
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

_AWAY = whole(0, 100)
_FACES = whole(1, 6)


@click.group(commands=[dragon, market, quest, race])
def drachen() -> None:
    """Im Schatten des Drachen: tests, monsters, the dragon and the three quests.

    \b
    Example: advisor drachen test --dice 4 --value 9 --modifier -3
    """


@drachen.command()
@click.option("--dice", type=whole(rules.FEWEST_DICE, rules.MOST_DICE), required=True, help="2-5.")
@click.option("--value", type=whole(1, rules.TOP_VALUE), required=True, help="The skill's value.")
@click.option("--modifier", type=whole(-10, 10), default=0, help="Added to the value, up to 11.")
@click.option("--tries", type=whole(1, MAX_LIFE), help="Also the chance within so many tries.")
@exact_option
@json_option
def test(
    dice: int, value: int, modifier: int, tries: int | None, exact: bool, as_json: bool
) -> None:
    """The chance of passing a skill test.

    \b
    Example: advisor drachen test --dice 4 --value 9 --modifier -3
    """
    answer = SkillTest(Roll(dice, value, modifier), tries)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))


@drachen.command()
@click.option("--magic", type=ROLL, help="Your dice and value, and the monster's modifier.")
@click.option("--ranged", type=ROLL, help="Likewise. Leave out a skill that the monster bars.")
@click.option("--melee", type=ROLL, help="Likewise.")
@click.option("--hobbit", is_flag=True, help="You are the hobbit, on foot, and may hide.")
@click.option("--life", type=whole(1, MAX_LIFE), help="Your life: on the last, a wound kills.")
@click.option("--worth", type=number(0, 100), help="What winning is worth in wounds.  [default: 1]")
@all_option
@exact_option
@json_option
def monster(
    hobbit: bool,
    life: int | None,
    worth: Fraction | None,
    show_all: bool,
    exact: bool,
    as_json: bool,
    **given: Roll | None,
) -> None:
    """Which skill to use on a monster, and whether to hide.

    \b
    Example: advisor drachen monster --magic 2:8:-1 --melee 3:7:-2 --hobbit
    """
    from advisor.drachen.monsters import advise_monster

    rolls = {skill: roll for skill in rules.SKILLS if (roll := given[skill])}
    if not rolls:
        raise BadInput(tr("name a skill that the monster allows, as in --melee 3:7:-2"))
    answer = advise_monster(rolls, hobbit, life, worth)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(show_all, exact))


@drachen.command()
@click.argument("rolls", metavar="DICE:VALUE...", type=ROLL, nargs=-1, required=True)
@exact_option
@json_option
def attack(rolls: tuple[Roll, ...], exact: bool, as_json: bool) -> None:
    """Who loses an item to the dragon's Attack event. List the heroes in turn.

    \b
    Example: advisor drachen attack 2:7 3:8
    """
    from advisor.drachen.attack import attack_odds

    answer = attack_odds(rolls)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))


@drachen.command()
@click.argument("number", type=whole(2, 12))
@exact_option
@json_option
def hidden(number: int, exact: bool, as_json: bool) -> None:
    """Finding a hidden place marked NUMBER.

    \b
    Example: advisor drachen hidden 6
    """
    from advisor.drachen.travel import search

    answer = search(number)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))


@drachen.command()
@click.option("--blue", type=whole(0, MAX_CUBES), default=0, help="Your blue cubes.")
@click.option(
    "--to", "faces", type=_FACES, multiple=True, help="A space that will do.  [default: 1]"
)
@exact_option
@json_option
def teleporter(blue: int, faces: tuple[int, ...], exact: bool, as_json: bool) -> None:
    """Reaching the city, or other spaces, by teleporter.

    \b
    Example: advisor drachen teleporter --blue 2
    """
    from advisor.drachen.travel import teleporter_jump

    answer = teleporter_jump(blue, faces)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))


@drachen.command()
@click.option(
    "--to", "faces", type=_FACES, multiple=True, required=True, help="A space that will do."
)
@exact_option
@json_option
def labyrinth(faces: tuple[int, ...], exact: bool, as_json: bool) -> None:
    """Reaching a space in the labyrinth without its map.

    \b
    Example: advisor drachen labyrinth --to 2 --to 5
    """
    from advisor.drachen.travel import labyrinth_jump

    answer = labyrinth_jump(faces)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))


@drachen.command()
@click.option("--home", type=_AWAY, help="Turns of walking to your house; 0 if you are there.")
@click.option("--herbalist", type=_AWAY, help="Turns of walking to the herbalist.")
@click.option("--healer", type=_AWAY, help="Turns of walking to the mad healer.")
@click.option("--paladin", type=whole(1, MAX_LIFE), help="You are the paladin, so many life short.")
@click.option("--gold", type=whole(0, MAX_GOLD), help="Your gold, for the herbalist.")
@exact_option
@json_option
def heal(
    paladin: int | None, gold: int | None, exact: bool, as_json: bool, **given: int | None
) -> None:
    """Where to heal.

    \b
    Example: advisor drachen heal --home 2 --herbalist 1 --gold 2 --healer 3
    """
    from advisor.drachen.healing import advise_healing

    places = ("home", "herbalist", "healer")
    away = {place: moves for place in places if (moves := given[place]) is not None}
    if not away and not paladin:
        raise BadInput(tr("give one or more of --home, --herbalist, --healer and --paladin"))
    answer = advise_healing(away, paladin, gold)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))
