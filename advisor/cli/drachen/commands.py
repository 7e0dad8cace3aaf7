"""`advisor drachen`: Im Schatten des Drachen."""

from fractions import Fraction

import click

from advisor.cli.drachen.quest import dragon, quest
from advisor.cli.options import Parsed, all_option, exact_option, json_option, number, whole
from advisor.cli.output import say, say_json
from advisor.drachen import rules, skills
from advisor.drachen.healing import Cure, cures
from advisor.drachen.skills import Encounter, Roll, parse_roll
from advisor.drachen.typed import MAX_CUBES, MAX_GOLD, MAX_LIFE
from advisor.locale.figures import chance_text, mean_text, ranked
from advisor.reading.errors import BadInput, NoSolution
from advisor.sheets.screen import columns
from advisor.wording.figures import counted, listed

_ROLL = Parsed("dice:value:modifier", parse_roll)
_AWAY = whole(0, 100)
_FACES = whole(1, 6)
_CURES = {
    "home": "rest at home",
    "herbalist": "see the herbalist",
    "healer": "see the mad healer",
    "paladin": "heal yourself",
}


@click.group(commands=[dragon, quest])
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
    roll = Roll(dice, value, modifier)
    in_time = skills.within(tries or 1, roll.passes)
    if as_json:
        say_json({"pass": roll.passes, "target": roll.target, "within_tries": in_time})
        return
    need = f"the lowest two of {dice} dice must total {roll.target} or less"
    say(f"Passes {chance_text(roll.passes, exact)}   ({need})")
    if tries:
        say(f"Within {counted(tries, 'try', 'tries')}: {chance_text(in_time, exact)}")


@drachen.command()
@click.option("--magic", type=_ROLL, help="Your dice and value, and the monster's modifier.")
@click.option("--ranged", type=_ROLL, help="Likewise. Leave out a skill that the monster bars.")
@click.option("--melee", type=_ROLL, help="Likewise.")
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
    rolls = {skill: roll for skill in rules.SKILLS if (roll := given[skill])}
    if not rolls:
        raise BadInput("name a skill that the monster allows, as in --melee 3:7:-2")
    worth = Fraction(life != 1) if worth is None else worth
    ways = skills.encounters(rolls, hobbit, worth)
    if as_json:
        say_json({"options": [way._asdict() for way in ways]})
        return

    def row(rank: int, way: Encounter) -> list[str]:
        deed = f"try to hide, else use {way.skill}" if way.hide else f"fight with {way.skill}"
        tied = worth * (way.win - ways[0].win) == way.wound - ways[0].wound
        return [
            ranked(deed, rank, tied),
            f"wins {chance_text(way.win, exact)}",
            f"{'dies' if life == 1 else 'wounded'} {chance_text(way.wound, exact)}",
        ]

    say(*columns(row(rank, way) for rank, way in enumerate(ways if show_all else ways[:2])))
    if hobbit:
        say(f"A win is counted as worth {worth} of life; change that with --worth.")


@drachen.command()
@click.argument("rolls", metavar="DICE:VALUE...", type=_ROLL, nargs=-1, required=True)
@exact_option
@json_option
def attack(rolls: tuple[Roll, ...], exact: bool, as_json: bool) -> None:
    """Who loses an item to the dragon's Attack event. List the heroes in turn.

    \b
    Example: advisor drachen attack 2:7 3:8
    """
    if len(rolls) > rules.PLAYERS or any(roll.modifier for roll in rolls):
        raise BadInput("list one or two heroes as DICE:VALUE; the dragon's -3 is applied for you")
    lost = skills.items_lost([roll._replace(modifier=rules.DRAGON_MODIFIER) for roll in rolls])
    if as_json:
        say_json({"items_lost": list(lost.values())})
        return
    labels = ("Nobody loses an item", "Only the first hero loses one", "Both lose one")
    say(*columns((labels[count], chance_text(chance, exact)) for count, chance in lost.items()))


@drachen.command()
@click.argument("number", type=whole(2, 12))
@exact_option
@json_option
def hidden(number: int, exact: bool, as_json: bool) -> None:
    """Finding a hidden place marked NUMBER.

    \b
    Example: advisor drachen hidden 6
    """
    search = skills.search(number)
    if as_json:
        say_json(search._asdict())
        return
    labels = ("Found this turn", "Found next turn", "Entered next turn, with no move left")
    say(*columns((label, chance_text(p, exact)) for label, p in zip(labels, search, strict=True)))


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
    _tell_jump(set(faces) or {rules.CITY}, blue, exact, as_json)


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
    _tell_jump(set(faces), 0, exact, as_json)


def _tell_jump(faces: set[int], extra_dice: int, exact: bool, as_json: bool) -> None:
    chance = skills.teleport_chance(extra_dice, faces)
    if as_json:
        say_json({"reach": chance, "turns": 1 / chance})
        return
    spaces = " or ".join(map(str, sorted(faces)))
    say(
        f"Reaches space {spaces} this turn {chance_text(chance, exact)}",
        f"Trying each turn takes {mean_text(1 / chance, exact)} turns on average.",
    )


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
    given["paladin"] = 0 if paladin else None
    away = {place: moves for place in _CURES if (moves := given[place]) is not None}
    if not away:
        raise BadInput(f"give one or more of {listed([f'--{place}' for place in _CURES])}")
    if "herbalist" in away and gold is None:
        raise BadInput("the herbalist takes 1 gold a try; say what you have with --gold")
    ways = [cure for cure in cures(away, paladin or 0, gold or 0) if cure.healed]
    if not ways:
        raise NoSolution("the herbalist takes 1 gold a try, and you have none")
    if as_json:
        say_json({"options": [cure._asdict() for cure in ways]})
        return

    def row(cure: Cure) -> list[str]:
        tied = (cure.healed, cure.turns) == (ways[0].healed, ways[0].turns)
        return [
            ranked(_CURES[cure.place], ways.index(cure), tied),
            f"{mean_text(cure.turns, exact)} turns",
            f"heals {chance_text(cure.healed, exact)}",
            f"for {mean_text(cure.gold, exact)} gold" if cure.gold else "",
        ]

    say(*columns(map(row, ways)), "Sure cures come first. Turns are means, and omit the walk back.")
