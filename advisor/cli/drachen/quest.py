"""`advisor drachen quest` and `advisor drachen dragon`: winning a weapon, and using it."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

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
from advisor.drachen.dragon import ArmedHero, Preparation, preparations
from advisor.drachen.skills import Roll
from advisor.drachen.typed import MAX_CUBES, MAX_LIFE, parse_thresholds
from advisor.locale.figures import chance_text, mean_text, ranked
from advisor.maps.map_file import INVENTED_MAP
from advisor.reading.errors import BadInput, NoSolution, located
from advisor.sheets.screen import columns
from advisor.wording.figures import counted, listed

if TYPE_CHECKING:
    from advisor.drachen.position import Action
    from advisor.drachen.solver import Solution

_LIFE, _CUBES = whole(1, MAX_LIFE), whole(0, MAX_CUBES)
_DEEDS = {
    "ride": "ride the camel",
    "teleport": "use the teleporter",
    "roll labyrinth": "roll for the labyrinth",
    "visit": "meet the tile there",
    "heal": "ask to be healed",
    "heal self": "heal yourself",
    "rest": "rest at home",
    "stop": "stop",
}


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
    if full_life is not None and full_life < life:
        raise BadInput(f"--full-life: {full_life} is less than --life; use {life} or more")
    levels = _levels(dice, cubes, thresholds, hoard - other_cubes)
    hero = ArmedHero(value, life, full_life or life, cubes or 0, other_cubes, levels)
    ways = preparations(hero, hoard, dragon_life)
    if cubes is None:
        # The skill's own cubes are unknown, so no way may spend one.
        ways = [way for way in ways if way.lessons + hoard <= other_cubes]
    now = next(way for way in ways if not way.lessons and not way.heal)
    if as_json:
        say_json({"win": now.win, "rounds": now.rounds, "options": [w._asdict() for w in ways]})
        return
    shown = ways if show_all else [way for way in ways if way in (*ways[:2], now)]
    say(*columns(_row(way, rank, ways[0], exact) for rank, way in enumerate(shown)))
    best = ways[0]
    if best.other_cubes or best.skill_cubes:
        given = f"{counted(best.other_cubes, 'cube')} of other colours and {best.skill_cubes}"
        say(f"Give up {given} of your weapon's colour.")
    passes = chance_text(Roll(best.dice, best.value, rules.DRAGON_MODIFIER).passes, exact)
    say(
        f"Each round you wound it {passes}; the fight lasts {mean_text(best.rounds, exact)} rounds."
    )
    if len(ways) > 1:
        say("The turns spent getting ready are not counted, though your rival may use them.")


def _levels(
    dice: int | None, cubes: int | None, thresholds: tuple[int, ...] | None, owed: int
) -> tuple[int, ...]:
    """The thresholds; for dice that were simply stated, ones that need no cube."""
    if cubes is not None and thresholds is not None:
        earned = rules.dice_for(cubes, thresholds)
        if dice not in (None, earned):
            raise BadInput(
                f"--dice: {cubes} cubes earn {earned} dice, not {dice}; leave --dice out"
            )
        return thresholds
    if dice is None or cubes is not None or thresholds is not None:
        raise BadInput("give --dice, or else both --cubes and --thresholds")
    if owed > 0:
        raise BadInput("--hoard: it takes cubes that may cost dice; give --cubes and --thresholds")
    return (0,) * (dice - rules.FEWEST_DICE)


def _row(way: Preparation, rank: int, best: Preparation, exact: bool) -> list[str]:
    steps = [f"take {counted(way.lessons, 'lesson')}"] * bool(way.lessons) + ["heal"] * way.heal
    deed = f"{listed(steps)} first" if steps else "fight now"
    return [
        ranked(deed, rank, way.win == best.win),
        f"wins {chance_text(way.win, exact)}",
        f"({way.dice} dice, value {way.value}, {way.life} life)",
    ]


@click.command()
@map_argument
@click.argument("hero_file", metavar="HERO", type=FILE)
@click.option(
    "--death-turns",
    type=number(0, 1000),
    default="10",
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
    from advisor.drachen.position import Quest
    from advisor.drachen.solver import ERROR, solve
    from advisor.maps.map_file import place_names

    board, hero = read_board(map_file), read_hero(hero_file)
    with located(f"{hero_file}, at"):
        hero = hero._replace(at=hero.at and place_names(board.exits).parse(hero.at))
    solved, barred = {}, {}
    with progress_bar("Solving") as progress:
        for done, weapon in enumerate(rules.WEAPONS, 1):
            try:
                solved[weapon] = solve(Quest(board, hero, weapon), float(death_turns))
            except NoSolution as reason:
                barred[weapon] = str(reason)
            progress(done, len(rules.WEAPONS))
    if not solved:
        raise NoSolution("; ".join(f"{weapon}: {reason}" for weapon, reason in barred.items()))
    weapons = sorted(solved, key=lambda weapon: round(solved[weapon].score / ERROR / 10))
    skills = {weapon: hero.skills[rules.WEAPONS[weapon].skill] for weapon in weapons}
    wounds = {
        weapon: Roll(rules.dice_for(s.cubes, s.thresholds), s.value, rules.DRAGON_MODIFIER).passes
        for weapon, s in skills.items()
    }
    if as_json:
        options = [_quest_json(weapon, solved[weapon], wounds[weapon]) for weapon in weapons]
        say_json({"options": options, "barred": barred, "error": ERROR, "invented": board.invented})
        return
    rows = [
        (weapon, *(mean_text(mean) for mean in solved[weapon].cost), chance_text(wounds[weapon]))
        for weapon in weapons
    ]
    header = ("Weapon", "Turns", "Life lost", "Deaths", "Wounds the dragon")
    say(
        f"Go for the {weapons[0]}. This turn: {_deeds(solved[weapons[0]].opening)}.",
        *columns([header, *rows], right=range(1, len(header))),
        *(f"Not the {weapon}: {reason}." for weapon, reason in barred.items()),
        f"Means in floating point, within {ERROR:.6f} turns of best play; "
        f"a death counts as {float(death_turns):g} turns more.",
        "Face-down tiles, events and your rival are left out.",
        *[INVENTED_MAP()] * board.invented,
    )


def _quest_json(weapon: str, solution: "Solution", wounds: Fraction) -> dict[str, object]:
    return {
        "weapon": weapon,
        **solution.cost._asdict(),
        "wounds_dragon": wounds,
        "this_turn": _deeds(solution.opening),
    }


def _deeds(actions: Sequence["Action"]) -> str:
    deeds = [
        f"go to {', '.join(action.to for action in run)}" if verb == "go" else _DEEDS[verb]
        for verb, run in groupby(actions, key=lambda action: action.verb)
    ]
    return ", then ".join(deeds)
