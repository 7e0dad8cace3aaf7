"""`advisor sortileges route` and `expedition`: the questions that need a map."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from advisor.cli.options import (
    MAX_GAMES,
    all_option,
    exact_option,
    json_option,
    map_argument,
    seed_option,
    whole,
    workers_option,
)
from advisor.cli.output import progress_bar, say, say_json
from advisor.cli.sortileges.options import (
    bowl_from,
    bowl_options,
    one_thread,
    party_option,
)
from advisor.locale.messages import tr
from advisor.reading.errors import located
from advisor.sortileges.typed import USUAL_EXPEDITIONS, parse_party

if TYPE_CHECKING:
    from advisor.sortileges.board import Board

_at_option = click.option(
    "--at", "origin", metavar="PLACE", help="Where the party is.  [default: the village]"
)


@click.command()
@map_argument
@_at_option
@click.option("--to", metavar="PLACE", help="Where to.  [default: the village, or the castle]")
@bowl_options
@all_option
@exact_option
@json_option
def route(
    map_file: Path,
    origin: str | None,
    to: str | None,
    bowl_file: Path | None,
    out: tuple[str, ...],
    show_all: bool,
    exact: bool,
    as_json: bool,
) -> None:
    """The safest way across a MAP (CSV).

    \b
    Example: advisor sortileges route examples/sortileges/invented-map.csv --to library
    """
    from advisor.sortileges.board import read_board
    from advisor.sortileges.routes import advise_route

    board, bowl = read_board(map_file), bowl_from(bowl_file, out)
    start, goal = _place(board, "--at", origin), _place(board, "--to", to)
    with located(map_file):
        answer = advise_route(board, bowl, start, goal)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(show_all, exact))


@click.command()
@map_argument
@party_option("Who goes; without a life, it is rolled. The default is four new characters.")
@_at_option
@click.option("--gold", type=whole(0, 100_000), default=0, help="Gold already carried.")
@click.option("--visited", metavar="ROOMS", multiple=True, help="Rooms not to make for again.")
@bowl_options
@click.option(
    "--games",
    type=whole(100, MAX_GAMES),
    default=USUAL_EXPEDITIONS,
    show_default=True,
    help="Expeditions for each plan.",
)
@seed_option
@workers_option
@json_option
def expedition(
    map_file: Path,
    listed: tuple[str, ...],
    origin: str | None,
    gold: int,
    visited: tuple[str, ...],
    bowl_file: Path | None,
    out: tuple[str, ...],
    games: int,
    seed: int,
    workers: int | None,
    as_json: bool,
) -> None:
    """Survival, gold and when to turn home, on a MAP (CSV).

    \b
    Example: advisor sortileges expedition examples/sortileges/invented-map.csv --games 200
    """
    one_thread()
    from advisor.sortileges.board import read_board
    from advisor.sortileges.expedition_advice import ExpeditionQuestion, advise_expedition
    from advisor.trials.parallel import cores

    board, bowl = read_board(map_file), bowl_from(bowl_file, out)
    with located("--party"):
        party = parse_party(",".join(listed)) if listed else ()
    with located("--visited"):
        rooms = board.parse_rooms(",".join(visited))
    question = ExpeditionQuestion(board, bowl, party, _place(board, "--at", origin), gold, rooms)
    with progress_bar(tr("Expeditions")) as progress:
        answer = advise_expedition(question, games, seed, workers or cores(), progress)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines())


def _place(board: "Board", option: str, text: str | None) -> str | None:
    with located(option):
        return None if text is None else board.names.parse(text)
