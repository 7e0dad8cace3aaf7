"""`advisor slohar`: the group, and its commands that need no map.

Each command imports its own answer, since imports are most of a quick answer's time.
"""

from fractions import Fraction

import click

from advisor.cli.options import Parsed, all_option, exact_option, json_option, number, whole
from advisor.cli.output import say, say_json
from advisor.cli.slohar.map import race, route
from advisor.cli.slohar.options import (
    GOLD,
    LIFE,
    gear_options,
    life_option,
    with_duel_values,
    with_gold_values,
    with_players,
)
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.slohar.duels import Player
from advisor.slohar.gear import Enemy, parse_enemies
from advisor.slohar.gold_values import GoldValues
from advisor.slohar.moves import LONGEST_ROLL
from advisor.slohar.rules import MAX_CELL_DICE, MAX_LEVEL, SIDES, Faces, Gear, Item, parse_item

_ITEM = Parsed("item", parse_item)
_steps_option = click.option(
    "--steps-left",
    type=whole(0, LONGEST_ROLL),
    default=0,
    help="The squares of the move that the attacker gives up by stopping.  [default: 0]",
)


@click.group(commands=[route, race])
def slohar() -> None:
    """Les portes de Slohar: fights, gear, bribes and the race to an exit.

    Card effects and the game master are not modelled.

    \b
    Example: advisor slohar fight --level 2 --weapon 0,1,1,2,2,3 --shield 0,0,1,1,2,2
    """


@slohar.command()
@click.option("--level", type=whole(1, MAX_LEVEL), required=True, help="The enemy's level.")
@gear_options()
@click.option("--life", type=LIFE, help="Your life.  [default: ample; 15 at a barrier]")
@click.option("--barrier", is_flag=True, help="Fight again each turn until you win or die.")
@exact_option
@json_option
def fight(
    level: int,
    weapon: Faces,
    shield: Faces,
    life: int | None,
    barrier: bool,
    exact: bool,
    as_json: bool,
) -> None:
    """A fight against the board.

    \b
    Example: advisor slohar fight --level 2 --weapon 0,1,1,2,2,3 --shield 0,0,1,1,2,2
    """
    from advisor.slohar.fight_advice import advise_fight

    advice = advise_fight(Gear(weapon, shield), level, life, barrier=barrier)
    if as_json:
        say_json(advice.as_json())
    else:
        say(*advice.lines(exact))


@slohar.command()
@with_players
@_steps_option
@with_duel_values
@exact_option
@json_option
def duel(
    me: Player, rival: Player, steps_left: int, values: GoldValues, exact: bool, as_json: bool
) -> None:
    """Whether to attack a player in passing.

    \b
    Example: advisor slohar duel --weapon 1,1,2,2,3,4 --shield 0,0,1,1,2,2 \\
                 --rival-weapon 0,1,1,2,2,3 --rival-shield 0,0,0,1,1,1
    """
    from advisor.slohar.duel_advice import advise_duel

    advice = advise_duel(me, rival, values, steps_left)
    if as_json:
        say_json(advice.as_json())
    else:
        say(*advice.lines(exact))


@slohar.command()
@with_players
@_steps_option
@with_duel_values
@exact_option
@json_option
def bribe(
    me: Player, rival: Player, steps_left: int, values: GoldValues, exact: bool, as_json: bool
) -> None:
    """What to offer a player who is about to attack you.

    \b
    Example: advisor slohar bribe --weapon 0,1,1,2,2,3 --shield 0,0,0,1,1,1 --life 4 \\
                 --rival-weapon 1,1,2,2,3,4 --rival-shield 0,0,1,1,2,2
    """
    from advisor.slohar.duel_advice import advise_bribe

    advice = advise_bribe(me, rival, values, steps_left)
    if as_json:
        say_json(advice.as_json())
    else:
        say(*advice.lines(exact))


@slohar.command()
@gear_options()
@click.option("--new-weapon", type=_ITEM, multiple=True, help="Another, as NAME=FACES@PRICE.")
@click.option("--new-shield", type=_ITEM, multiple=True, help="Likewise; no price if in hand.")
@click.option(
    "--levels",
    "enemies",
    type=Parsed("levels", parse_enemies),
    required=True,
    help="The fights ahead, in order; b3 is a barrier of level 3.",
)
@life_option
@click.option("--gold", type=GOLD, help="Your gold.  [default: enough]")
@with_gold_values
@all_option
@exact_option
@json_option
def gear(
    weapon: Faces,
    shield: Faces,
    new_weapon: tuple[Item, ...],
    new_shield: tuple[Item, ...],
    enemies: list[Enemy],
    life: int,
    gold: int | None,
    values: GoldValues,
    show_all: bool,
    exact: bool,
    as_json: bool,
) -> None:
    """Which weapon and shield to wear or buy.

    \b
    Example: advisor slohar gear --weapon 0,1,1,2,2,3 --shield 0,0,1,1,2,2 --levels 2,b3,2 \\
                 --new-weapon axe=1,1,2,3,3,4@15 --new-shield pavise=1,1,2,2,2,3@12 --gold 20
    """
    from advisor.slohar.gear_advice import advise_gear

    advice = advise_gear(Gear(weapon, shield), new_weapon, new_shield, enemies, life, gold, values)
    if as_json:
        say_json(advice.as_json())
    else:
        say(*advice.lines(show_all, exact))


@slohar.command()
@click.option("--at-least", type=whole(1, SIDES * MAX_CELL_DICE), help="The total that frees you.")
@click.option("--dice", type=whole(1, MAX_CELL_DICE), help="Dice in that total.  [default: 1]")
@click.option("--chance", type=number(0, 1), help="Instead, one try's chance, as in 1/6.")
@exact_option
@json_option
def cell(
    at_least: int | None, dice: int | None, chance: Fraction | None, exact: bool, as_json: bool
) -> None:
    """How soon you leave the cell.

    \b
    Example: advisor slohar cell --at-least 6
    """
    from advisor.slohar.cell import escape_odds, total_chance

    if at_least and chance is None:
        chance = total_chance(at_least, dice)
    elif chance is None or at_least or dice:
        raise BadInput(
            tr("give your character's test as either --at-least, with --dice, or --chance")
        )
    odds = escape_odds(chance)
    if as_json:
        say_json(odds.as_json())
    else:
        say(*odds.lines(exact))
