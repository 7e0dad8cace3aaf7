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
    bowl_notes,
    bowl_options,
    party_from,
    party_option,
)
from advisor.locale.figures import chance_text, mean_text, ranked
from advisor.reading.errors import BadInput
from advisor.reading.names import Vocabulary
from advisor.sheets.screen import columns
from advisor.sortileges import rules
from advisor.sortileges.finds import FINDS, MAGIC_WEAPONS, effects
from advisor.sortileges.points import risk
from advisor.sortileges.traps import Attempt, attempts
from advisor.wording.figures import counted
from advisor.wording.sortileges import EFFECTS, spellings

if TYPE_CHECKING:
    from advisor.sortileges.find_choices import Choice

_FINDS = Vocabulary("find", spellings(FINDS))
_FIGHTS = 10
_VERBS = {"flask": "drink", "fountain": "drink", **dict.fromkeys(MAGIC_WEAPONS, "wield")}
_VERBS |= dict.fromkeys(("ring", "necklace", "armour"), "wear")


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
    bowl = bowl_from(bowl_file, out)
    places = [(point, False) for point in rules.EVENTS] + [(p, True) for p in rules.POINTS[1:]]
    risks = {(point, indoors): risk(point, bowl, indoors) for point, indoors in places}
    if as_json:
        say_json(
            {"rows": [{"point": p, "castle": c, **r._asdict()} for (p, c), r in risks.items()]}
        )
        return
    rows = [
        (
            f"castle {point}" if indoors and point in rules.EVENTS else point,
            *(chance_text(p, exact) for p in (r.quiet, r.monster, r.starred, r.trap, r.treasure)),
            mean_text(r.monsters, exact),
        )
        for (point, indoors), r in risks.items()
    ]
    header = ("Point", "Quiet", "Monster", "Starred", "Trap", "Treasure", "Mean monsters")
    say(*columns([header, *rows], right=range(1, len(header))), *bowl_notes(bowl_file))


@sortileges.command()
@party_option("Who is at the door, the leader first.")
@click.option("--entries", type=whole(1, 100), default=1, help="How often you will enter the room.")
@click.option("--found", is_flag=True, help="The thief has already detected the trap.")
@exact_option
@json_option
def trap(listed: tuple[str, ...], entries: int, found: bool, exact: bool, as_json: bool) -> None:
    """Whether the thief should touch a room's trap.

    \b
    Example: advisor sortileges trap --party warrior:8,thief:4 --entries 2
    """
    party = party_from(listed) if listed else ()
    ways = attempts(party, entries, found)
    if party and not any(character.role == "thief" for character in party):
        if found:
            raise BadInput("--found: only a thief finds traps; add one to --party")
        ways = [way for way in ways if way.approach == "walk in"]
    if as_json:
        keys = Attempt._fields if party else ("approach", "fires")
        say_json({"options": [{key: getattr(way, key) for key in keys} for way in ways]})
        return

    def row(way: Attempt) -> list[str]:
        touch = "disarm it" if found else "search, and disarm what is found"
        deed = "walk in and leave the trap alone" if way.approach == "walk in" else touch
        costs = [
            f"costs {mean_text(way.life_lost, exact)} life",
            f"{mean_text(way.deaths, exact, digits=3)} deaths",
        ]
        label = ranked(deed, ways.index(way), way[1:] == ways[0][1:])
        return [label, f"fires {chance_text(way.fires, exact)}", *(costs if party else ())]

    say(*columns(map(row, ways)))
    if party:
        say(f"The {party[0].role} leads. Means, at your present life; fewest deaths first.")


@sortileges.command()
@click.argument("thing", type=one_of(_FINDS))
@party_option("The taker, then any companions.")
@click.option("--outdoors", is_flag=True, help="It was found outside the castle.")
@click.option(
    "--fights",
    type=whole(1, 100),
    help=f"The fights in which it will serve.  [default: {_FIGHTS}, or 1 for a drink]",
)
@bowl_options
@exact_option
@json_option
def find(
    thing: str,
    listed: tuple[str, ...],
    outdoors: bool,
    fights: int | None,
    bowl_file: Path | None,
    out: tuple[str, ...],
    exact: bool,
    as_json: bool,
) -> None:
    """What a find may be, and whether to drink, wear or wield it.

    THING is flask, fountain, ring, necklace, armour, gems, weapon, or a weapon such as sword+2.

    \b
    Example: advisor sortileges find flask --party thief:2/5
    """
    if outdoors and thing in ("fountain", *rules.CASTLE_TREASURES, *MAGIC_WEAPONS):
        raise BadInput(f"--outdoors: {thing} can be had only in the castle")
    if listed and thing not in _VERBS:
        hint = "roll for it, then name it, as in sword+1" if thing == "weapon" else "take them"
        raise BadInput(f"--party: {thing} leaves nothing to decide; {hint}")
    if not listed and (fights or bowl_file or out):
        raise BadInput("--fights, --bowl and --out weigh a find for its taker; add --party")
    results, ways = dict(effects(thing, outdoors).items()), []
    fights = fights or (1 if _VERBS.get(thing) == "drink" else _FIGHTS)
    if listed:
        from advisor.sortileges.find_choices import choices

        ways = choices(thing, party_from(listed), bowl_from(bowl_file, out), fights, outdoors)
    if as_json:
        say_json({"effects": results, "options": [choice._asdict() for choice in ways]})
        return
    names = {effect: EFFECTS[effect]() if effect in EFFECTS else effect for effect in results}
    table = columns(((f"  {names[e]}", chance_text(p, exact)) for e, p in results.items()), [1])
    if not ways:
        say("It may be:", *table)
        return
    yardstick = f"Deaths count the find, then {counted(fights, 'fight')} with the taker alone."
    say(*_temptation(thing, ways, exact), "It may be:", *table, yardstick, *bowl_notes(bowl_file))


def _temptation(thing: str, ways: list["Choice"], exact: bool) -> list[str]:
    tied = ways[0].deaths == ways[1].deaths
    return columns(
        (
            ranked(f"{_VERBS[thing]} it" if choice.take else "leave it", rank, tied),
            f"{mean_text(choice.deaths, exact, digits=3)} deaths",
            f"({chance_text(choice.at_once, exact)} now, "
            f"{chance_text(choice.per_fight, exact)} a fight)",
        )
        for rank, choice in enumerate(ways)
    )
