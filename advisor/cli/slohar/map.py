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
from advisor.locale.figures import ranked
from advisor.maps.map_file import INVENTED_MAP
from advisor.reading.errors import BadInput, located, quoted
from advisor.sheets.screen import columns
from advisor.slohar.moves import LONGEST_ROLL, Pawn, next_move, onward
from advisor.slohar.rules import MOVE_DICE, Faces, Gear
from advisor.wording.figures import decimal, percent
from advisor.wording.slohar import NOT_MODELLED

if TYPE_CHECKING:
    from advisor.slohar.castle import Castle
    from advisor.slohar.race import Branch, Outlook, Race

_MAX_RIVAL_TURNS = 1000
_FIGURES = ("Out first", "Out alive", "Turns, if out")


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
        pawn = _pawn(castle, at, behind)
        from advisor.slohar.race import Race, Runner

        runner = Runner(Gear(weapon, shield), life, rival_turns, walk_on)
        command(solved=Race(castle, pawn, runner), **others)

    return stacked(
        map_argument,
        click.option("--at", metavar="SQUARE", help="Where you stand.  [default: the start]"),
        click.option("--from", "behind", metavar="SQUARE", help="The square that you just left."),
        gear_options(),
        life_option,
        click.option(
            "--rival-turns",
            type=whole(2, _MAX_RIVAL_TURNS),
            default=20,
            show_default=True,
            help="Mean turns until a rival gets out. Fewer makes the advice bolder.",
        ),
        click.option(
            "--walk-on", is_flag=True, help="A lost fight at a barrier does not hold you."
        ),
    )(with_race)


def _pawn(castle: "Castle", at: str | None, behind: str | None) -> Pawn:
    starts = castle.squares_of("start")
    with located("--at"):
        if at is None and len(starts) > 1:
            raise BadInput(
                f"the map has {len(starts)} starts; name one, such as {quoted(starts[0])}"
            )
        square = starts[0] if at is None else castle.square(at)
        if castle.kinds[square] == "exit":
            raise BadInput(f"{quoted(square)} is an exit, so you are out; name another square")
    if behind is None:
        return Pawn(square)
    with located("--from"):
        left = castle.square(behind)
        if square not in castle.ways[left]:
            near = ", ".join(other for other, ways in castle.ways.items() if square in ways)
            raise BadInput(f"no step leads from {quoted(left)} to {quoted(square)}; use {near}")
    return Pawn(square, left)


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
    from advisor.slohar.race import ERROR

    branches = solved.branches(roll) if roll else []
    outlook = branches[0].outlook if branches else solved.outlook
    if as_json:
        options = [{"to": way[-1], "route": way, **its._asdict()} for way, its in branches]
        invented = solved.castle.invented
        say_json({**outlook._asdict(), "error": ERROR, "invented": invented, "options": options})
        return
    lines: list[str] = []
    for rank, branch in enumerate(branches if show_all else branches[:2]):
        tied = branch.outlook.first == outlook.first
        lines.append(ranked(f"go {_branch_text(solved, branch)}", rank, tied))
        lines.append(f"  {_outlook_text(branch.outlook)}")
    if not branches:
        ahead = next_move(solved.castle, solved.start)
        lines = [
            f"From {solved.start.square}: {_outlook_text(outlook)}",
            f"The next roll forces a fight {percent(ahead.forced_fight)} and can bring a card "
            f"{percent(ahead.cards.chance(bool))}. Give --roll for the branch to take.",
        ]
    say(*lines, "", *_assumptions(solved))


@click.command()
@_with_race
@click.option(
    "--games", type=whole(1, MAX_GAMES), default=10_000, show_default=True, help="Races to play."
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
    from advisor.slohar.runs import simulate

    with progress_bar("Racing") as progress:
        figures = simulate(solved, games, seed, workers, progress)
    if as_json:
        results = {name: figure._asdict() for name, figure in figures.items()}
        say_json({"games": games, "invented": solved.castle.invented, **results})
        return
    rows = [("", "Predicted", f"In {games:,} races", "95% interval")]
    for label, (name, figure) in zip(_FIGURES, figures.items(), strict=True):
        write = decimal if name == "turns" else percent
        predicted, observed = ("-" if n is None else write(n) for n in figure[:2])
        interval = " to ".join(map(write, figure.interval or ())) or "-"
        rows.append((label, predicted, observed, interval))
    say(*columns(rows, right=[1, 2, 3]), "", *_assumptions(solved))


def _branch_text(solved: "Race", branch: "Branch") -> str:
    castle, pawn, turnings = solved.castle, solved.start, []
    for square in branch.route:
        if len(onward(castle, pawn)) > 1:
            turnings.append(square)
        pawn = Pawn(square, pawn.square)
    end = pawn.square
    level = f", level {castle.levels[end]}" if end in castle.levels else ""
    via = f" by {', '.join(turnings)}" if turnings and turnings != [end] else ""
    return f"to {end} ({castle.kinds[end]}{level}){via}"


def _outlook_text(outlook: "Outlook") -> str:
    if outlook.turns is None:
        return "never gets out alive"
    first, alive = map(percent, (outlook.first, outlook.survival))
    return f"out first {first}, out alive {alive}, in {decimal(outlook.turns, 1)} turns on average"


def _assumptions(solved: "Race") -> list[str]:
    castle, start, runner = solved.castle, solved.start, solved.runner
    notes = [INVENTED_MAP()] if castle.invented else []
    if start.behind is None and len(castle.ways[start.square]) > 1:
        notes.append(f"You may leave {start.square} by any way; give --from if you may not.")
    return [
        *notes,
        f"With {runner.life} life and the same gear throughout, against a rival who needs "
        f"{runner.rival_turns} turns on average.",
        f"{NOT_MODELLED()} Worked out in floating point, to a millionth.",
    ]
