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
from advisor.cli.slohar.options import FACES, GOLD, LIFE, gear_options, life_option
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, located, quoted
from advisor.slohar import defaults
from advisor.slohar.moves import LONGEST_ROLL, Pawn
from advisor.slohar.rules import MAX_RIVAL_TURNS, MAX_RIVALS, MOVE_DICE, STARTING_LIFE, Faces, Gear

if TYPE_CHECKING:
    from advisor.slohar.castle import Castle
    from advisor.slohar.race import Race, Rival

_RIVAL_FACTS = ("at", "from", "life", "weapon", "shield")


def _rivals(castle: "Castle", gear: Gear, given: dict[str, tuple[Any, ...]]) -> tuple["Rival", ...]:
    """Each fact is given for nobody, once for all the rivals, or once for each."""
    from advisor.slohar.race import Rival

    count = len(given["at"])
    if count > MAX_RIVALS:
        raise BadInput(tr("--rival-at: too many rivals; the limit is {limit}", limit=MAX_RIVALS))
    usual = {"from": None, "life": STARTING_LIFE, "weapon": gear.weapon, "shield": gear.shield}
    for fact, default in usual.items():
        values = given[fact]
        if values and len(values) not in (min(count, 1), count):
            raise BadInput(
                tr("{option}: give it once for each --rival-at", option=f"--rival-{fact}")
            )
        given[fact] = values if len(values) == count else (values or (default,)) * count
    rivals = []
    for at, behind, life, weapon, shield in zip(*given.values(), strict=True):
        with located("--rival-at"):
            if castle.kinds[square := castle.square(at)] == "exit":
                raise BadInput(tr("{square} is an exit, so he has won", square=quoted(square)))
        with located("--rival-from"):
            pawn = Pawn(square, None if behind is None else castle.square_behind(square, behind))
        rivals.append(Rival(pawn, Gear(weapon, shield), life))
    return tuple(rivals)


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
        gold: int,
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

        gear = Gear(weapon, shield)
        rivals = _rivals(castle, gear, {fact: others.pop(f"rival_{fact}") for fact in _RIVAL_FACTS})
        setting = RaceSetting(gear, life, rival_turns, walk_on, gold, rivals)
        command(solved=Race(castle, pawn, setting), **others)

    return stacked(
        map_argument,
        click.option("--at", metavar="SQUARE", help="Where you stand.  [default: the start]"),
        click.option("--from", "behind", metavar="SQUARE", help="The square that you just left."),
        gear_options(),
        life_option,
        click.option(
            "--gold", type=GOLD, default=0, help="Your gold, for the shops.  [default: 0]"
        ),
        click.option(
            "--rival-at",
            metavar="SQUARE",
            multiple=True,
            help="Where a rival stands; repeat it for each.",
        ),
        click.option(
            "--rival-from", metavar="SQUARE", multiple=True, help="The square that he just left."
        ),
        click.option("--rival-life", type=LIFE, multiple=True, help="His life.  [default: 15]"),
        click.option(
            "--rival-weapon", type=FACES, multiple=True, help="His weapon.  [default: yours]"
        ),
        click.option(
            "--rival-shield", type=FACES, multiple=True, help="His shield.  [default: yours]"
        ),
        click.option(
            "--rival-turns",
            type=whole(2, MAX_RIVAL_TURNS),
            default=defaults.RIVAL_TURNS,
            show_default=True,
            help="Without --rival-at: mean turns until a rival is out. Fewer is bolder.",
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
