"""`advisor sortileges`: Le Château des Sortilèges."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from advisor.cli.options import exact_option, json_option, one_of, whole
from advisor.cli.output import say, say_json
from advisor.cli.sortileges.fight import fight
from advisor.cli.sortileges.map import expedition, route
from advisor.cli.sortileges.options import (
    bowl_from,
    bowl_options,
    one_thread,
    party_from,
    party_option,
)
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.sortileges.finds import FIND_NAMES, Find, found
from advisor.sortileges.typed import ROLE_NAMES, USUAL_FIGHTS

if TYPE_CHECKING:
    from advisor.sortileges.find_advice import FindAdvice


@click.group(commands=[fight, route, expedition])
def sortileges() -> None:
    """Le Château des Sortilèges: fights, traps, finds and whole expeditions.

    \b
    Example: advisor sortileges fight orc --party warrior:8
    """


@sortileges.command()
@bowl_options
@exact_option
@json_option
def points(bowl_file: Path | None, out: tuple[str, ...], exact: bool, as_json: bool) -> None:
    """The risk of one step onto each kind of point.

    \b
    Example: advisor sortileges points --out armour,gems
    """
    from advisor.sortileges.points import point_risks

    answer = point_risks(bowl_from(bowl_file, out))
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))


@sortileges.command()
@party_option("Who is at the door, the leader first.")
@click.option("--entries", type=whole(1, 100), default=1, help="How often you will enter the room.")
@click.option("--found", "detected", is_flag=True, help="The thief has already detected the trap.")
@exact_option
@json_option
def trap(listed: tuple[str, ...], entries: int, detected: bool, exact: bool, as_json: bool) -> None:
    """Whether the thief should touch a room's trap.

    \b
    Example: advisor sortileges trap --party warrior:8,thief:4 --entries 2
    """
    from advisor.sortileges.traps import advise_trap

    answer = advise_trap(party_from(listed) if listed else (), entries, detected)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))


@sortileges.command()
@click.argument("thing", type=one_of(FIND_NAMES))
@party_option("Who found it.")
@click.option("--taker", type=one_of(ROLE_NAMES), help="Who would take it.  [default: the best]")
@click.option("--outdoors", is_flag=True, help="It was found outside the castle.")
@click.option(
    "--fights",
    type=whole(1, 100),
    help=f"The fights in which it will serve.  [default: {USUAL_FIGHTS}, or 1 for a drink]",
)
@bowl_options
@exact_option
@json_option
def find(
    thing: str,
    listed: tuple[str, ...],
    taker: str | None,
    outdoors: bool,
    fights: int | None,
    bowl_file: Path | None,
    out: tuple[str, ...],
    exact: bool,
    as_json: bool,
) -> None:
    """What a find may be, and who should drink, wear or wield it.

    THING is flask, fountain, ring, necklace, armour, gems, weapon, or a weapon such as sword+2.

    \b
    Example: advisor sortileges find flask --party thief:2/5
    """
    answer: Find | FindAdvice
    answer = made = found(thing, outdoors)
    if listed:
        from advisor.sortileges.find_advice import advise_find

        one_thread()
        answer = advise_find(made, party_from(listed), bowl_from(bowl_file, out), fights, taker)
    elif fights or taker or bowl_file or out:
        raise BadInput(
            tr("--taker, --fights, --bowl and --out weigh a find for a party; add --party")
        )
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))


@sortileges.command()
@party_option("Who still stands.")
@bowl_options
@json_option
def statue(
    listed: tuple[str, ...], bowl_file: Path | None, out: tuple[str, ...], as_json: bool
) -> None:
    """Whether to wait for a petrified companion.

    \b
    Example: advisor sortileges statue --party warrior:8,cleric:6,wizard:3
    """
    one_thread()
    from advisor.sortileges.statue_advice import advise_statue

    answer = advise_statue(party_from(listed), bowl_from(bowl_file, out))
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines())


@sortileges.command()
@bowl_options
@exact_option
@json_option
def weapons(bowl_file: Path | None, out: tuple[str, ...], exact: bool, as_json: bool) -> None:
    """Which weapons to set out with.

    \b
    Example: advisor sortileges weapons
    """
    from advisor.sortileges.weapon_advice import advise_weapons

    answer = advise_weapons(bowl_from(bowl_file, out))
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))
