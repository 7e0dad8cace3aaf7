"""`advisor slohar route` and `race`: the commands that read a map."""

from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from advisor.cli.options import (
    MAX_GAMES,
    Command,
    all_option,
    json_option,
    map_argument,
    seed_option,
    stacked,
    whole,
    workers_option,
)
from advisor.cli.output import progress_bar, say, say_json
from advisor.cli.slohar.options import gear_options, life_option
from advisor.locale.messages import tr
from advisor.reading.errors import located
from advisor.slohar import defaults
from advisor.slohar.moves import LONGEST_ROLL, Pawn
from advisor.slohar.rules import MAX_RIVAL_TURNS, MOVE_DICE, Faces, Gear

if TYPE_CHECKING:
    from advisor.slohar.race import Race


def _with_race(command: Command) -> Command:
    """Adds the map and the pawn's options, and passes the `solved` race to the command."""

    @wraps(command)
    def with_race(
        map_file: Path,
        at: str | None,
        behind: str | None,
        weapon: Faces,
        shield: Faces,
        life: int,
        rival_turns: int,
        walk_on: bool,
        **others: Any,
    ) -> None:
        from advisor.slohar.castle import read_castle

        castle = read_castle(map_file)
        with located("--at"):
            square = castle.pawn_square(at)
        with located("--from"):
            pawn = Pawn(square, None if behind is None else castle.square_behind(square, behind))
        from advisor.slohar.race import Race, RaceSetting

        setting = RaceSetting(Gear(weapon, shield), life, rival_turns, walk_on)
        command(solved=Race(castle, pawn, setting), **others)

    return stacked(
        map_argument,
        click.option("--at", metavar="SQUARE", help="Where you stand.  [default: the start]"),
        click.option("--from", "behind", metavar="SQUARE", help="The square that you just left."),
        gear_options(),
        life_option,
        click.option(
            "--rival-turns",
            type=whole(2, MAX_RIVAL_TURNS),
            default=defaults.RIVAL_TURNS,
            show_default=True,
            help="Mean turns until a rival gets out. Fewer makes the advice bolder.",
        ),
        click.option(
            "--walk-on", is_flag=True, help="A lost fight at a barrier does not hold you."
        ),
    )(with_race)


@click.command()
@_with_race
@click.option("--roll", type=whole(MOVE_DICE, LONGEST_ROLL), help="The total that you rolled.")
@all_option
@json_option
def route(solved: "Race", roll: int | None, show_all: bool, as_json: bool) -> None:
    """The best branch for a roll, and your way to an exit.

    \b
    Example: advisor slohar route examples/slohar/castle.csv --at hall5 --from hall4 --roll 7 \\
                 --weapon 0,1,1,2,2,3 --shield 0,0,1,1,2,2
    """
    from advisor.slohar.route_advice import advise_route

    advice = advise_route(solved, roll)
    if as_json:
        say_json(advice.as_json())
    else:
        say(*advice.lines(show_all))


@click.command()
@_with_race
@click.option(
    "--games",
    type=whole(1, MAX_GAMES),
    default=defaults.RACES,
    show_default=True,
    help="Races to play.",
)
@seed_option
@workers_option
@json_option
def race(solved: "Race", games: int, seed: int, workers: int | None, as_json: bool) -> None:
    """Check the route's figures in simulated races.

    \b
    Example: advisor slohar race examples/slohar/castle.csv --life 6 \\
                 --weapon 0,1,1,2,2,3 --shield 0,0,1,1,2,2
    """
    from advisor.slohar.simulated_races import check_race

    with progress_bar(tr("Racing")) as progress:
        check = check_race(solved, games, seed, workers, progress)
    if as_json:
        say_json(check.as_json())
    else:
        say(*check.lines())
