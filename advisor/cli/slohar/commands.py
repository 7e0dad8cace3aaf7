"""`advisor slohar`: the group, and its commands that need no map."""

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
    with_players,
    with_worths,
    worths_text,
)
from advisor.dice.distribution import die
from advisor.locale.figures import chance_text, mean_text, ranked
from advisor.reading.errors import BadInput
from advisor.sheets.screen import columns
from advisor.slohar.duels import Player, Worths, fair_bribe, prospect
from advisor.slohar.fights import encounter, escape_chance
from advisor.slohar.gear import Choice, Enemy, Item, parse_enemies, parse_item, ranked_gear
from advisor.slohar.moves import LONGEST_ROLL
from advisor.slohar.rules import MAX_LEVEL, SIDES, SPOILS, STARTING_LIFE, Faces, Gear
from advisor.wording.figures import counted, listed
from advisor.wording.slohar import NOT_MODELLED

_MAX_CELL_DICE = 20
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
    at_stake = life or (STARTING_LIFE if barrier else level + 1)
    odds = encounter(Gear(weapon, shield), level, at_stake, barrier=barrier)
    if as_json:
        say_json({key: value for key, value in odds._asdict().items() if key != "endings"})
        return
    if odds.fights is None:
        say("Stalemate: you cannot beat this enemy, and it cannot hurt you.", NOT_MODELLED())
        return
    verb = "Gets through" if barrier else "Wins"
    line = f"{verb} {chance_text(odds.win, exact)}   costs {mean_text(odds.life_lost, exact)} life"
    if barrier:
        line += f" in {mean_text(odds.fights, exact)} fights"
    if barrier or life:
        line += f"   eliminated {chance_text(odds.death, exact)} from {at_stake} life"
    if not odds.win:
        line = f"Keep away!   {line}"
    say(line, f"A win brings a card and {SPOILS} gold. {NOT_MODELLED()}")


@slohar.command()
@with_players
@_steps_option
@with_worths
@exact_option
@json_option
def duel(
    me: Player, rival: Player, steps_left: int, worths: Worths, exact: bool, as_json: bool
) -> None:
    """Whether to attack a player in passing.

    \b
    Example: advisor slohar duel --weapon 1,1,2,2,3,4 --shield 0,0,1,1,2,2 \\
                 --rival-weapon 0,1,1,2,2,3 --rival-shield 0,0,0,1,1,1
    """
    odds = prospect(me, rival, worths, steps_left)
    if as_json:
        say_json({"action": "attack" if odds.gain > 0 else "pass", **odds._asdict()})
        return
    verdict = "Attack   a duel gains" if odds.gain > 0 else "Walk on   a duel loses"
    win, tie, loss, death = (chance_text(p, exact) for p in (*odds[:3], odds.death))
    say(
        f"{verdict} {mean_text(abs(odds.gain), exact)} gold on average, all counted",
        f"You win {win}, tie {tie} and lose {loss}. It costs "
        f"{mean_text(odds.life_lost, exact)} life; eliminated {death}.",
        *_duel_notes(me, rival, worths),
    )


def _duel_notes(me: Player, rival: Player, worths: Worths) -> list[str]:
    mine, his = (f"{p.life} life, {p.gold} gold and {counted(p.hand, 'card')}" for p in (me, rival))
    return ["", f"You have {mine}; he has {his}.", worths_text(worths), NOT_MODELLED()]


@slohar.command()
@with_players
@_steps_option
@with_worths
@exact_option
@json_option
def bribe(
    me: Player, rival: Player, steps_left: int, worths: Worths, exact: bool, as_json: bool
) -> None:
    """What to offer a player who is about to attack you.

    \b
    Example: advisor slohar bribe --weapon 0,1,1,2,2,3 --shield 0,0,0,1,1,1 --life 4 \\
                 --rival-weapon 1,1,2,2,3,4 --rival-shield 0,0,1,1,2,2
    """
    deal = fair_bribe(me, rival, worths, steps_left)
    if as_json:
        say_json(deal._asdict())
        return
    if deal.fair is None:
        verdict = "Fight: no sum of gold that you have suits you both"
    else:
        verdict = f"Offer {deal.fair} gold" if deal.fair else "Offer nothing: his threat is empty"
    say(
        verdict,
        f"A duel is worth {mean_text(deal.least, exact)} gold to him, "
        f"and {mean_text(-deal.most, exact)} to you.",
        *_duel_notes(me, rival, worths),
    )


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
@with_worths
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
    worths: Worths,
    show_all: bool,
    exact: bool,
    as_json: bool,
) -> None:
    """Which weapon and shield to wear or buy.

    \b
    Example: advisor slohar gear --weapon 0,1,1,2,2,3 --shield 0,0,1,1,2,2 --levels 2,b3,2 \\
                 --new-weapon axe=1,1,2,3,3,4@15 --new-shield pavise=1,1,2,2,2,3@12 --gold 20
    """
    worn = Item("your weapon", weapon), Item("your shield", shield)
    budget = sum(item.price for item in (*new_weapon, *new_shield)) if gold is None else gold
    choices = ranked_gear(
        [worn[0], *new_weapon], [worn[1], *new_shield], enemies, life, budget, worths
    )
    if as_json:
        say_json({"options": [_choice_json(choice) for choice in choices]})
        return
    rows: list[tuple[str, ...]] = []
    for choice in choices if show_all else choices[:2]:
        changes = [_change(item) for item in choice[:2] if item not in worn]
        behind = choices[0].gain - choice.gain
        action = listed(changes) or "keep your gear"
        rows.append(
            (
                ranked(action, len(rows), not behind),
                f"gets through {chance_text(choice.survival, exact)}",
                f"costs {mean_text(choice.life_lost, exact)} life",
                f"{mean_text(behind, exact, 1)} gold worse" if behind else "",
            )
        )
    say(*columns(rows), "", worths_text(worths), NOT_MODELLED())


def _change(item: Item) -> str:
    return f"buy {item.name} for {item.price}" if item.price else f"wear {item.name}"


def _choice_json(choice: Choice) -> dict[str, object]:
    names = {"weapon": choice.weapon.name, "shield": choice.shield.name, "cost": choice.cost}
    return choice._asdict() | names


@slohar.command()
@click.option("--at-least", type=whole(1, SIDES * _MAX_CELL_DICE), help="The total that frees you.")
@click.option("--dice", type=whole(1, _MAX_CELL_DICE), help="Dice in that total.  [default: 1]")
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
    if at_least and chance is None:
        chance = die(SIDES).summed(dice or 1).chance(at_least.__le__)
    elif chance is None or at_least or dice:
        raise BadInput("give your character's test as either --at-least, with --dice, or --chance")
    escape = escape_chance(chance)
    if as_json:
        say_json({"escape": escape, "mean_turns": 1 / escape})
        return
    say(
        f"Out this turn {chance_text(escape, exact)}   "
        f"{mean_text(1 / escape, exact)} turns on average",
        f"Three tries a turn, each succeeding {chance_text(chance, exact)} of the time.",
    )
