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
    bowl_notes,
    bowl_options,
    party_from,
    party_option,
)
from advisor.locale.figures import chance_text, mean_text, ranked
from advisor.maps.map_file import INVENTED_MAP
from advisor.reading.errors import BadInput, NoSolution, located
from advisor.sheets.screen import columns, wrapped
from advisor.sortileges.rules import ROLES, ROOMS
from advisor.wording.figures import counted, decimal, percent

if TYPE_CHECKING:
    from advisor.sortileges.board import Board
    from advisor.sortileges.forecast import Estimate, Forecast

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
    from advisor.sortileges.routes import Router

    board = read_board(map_file)
    start, goal = _place(board, "--at", origin), _place(board, "--to", to)
    goals = board.indoors if to is None and start == board.village else {goal}
    if not goals:
        raise BadInput(f"{map_file}: no point is in the castle; mark some, or give --to")
    routes = Router(board, bowl_from(bowl_file, out)).routes(start, goals)
    if as_json:
        say_json({"options": [one._asdict() for one in routes], "invented": board.invented})
        return
    for rank, one in enumerate(routes if show_all else routes[:2]):
        way = f"go by {', '.join(one.places[1:])}" if one.places[1:] else "you are there."
        say(
            *wrapped(ranked(way, rank, one.dangers == routes[0].dangers), indent="    "),
            f"  {mean_text(one.dangers, exact)} monsters and traps on average; "
            f"none at all {chance_text(one.quiet, exact)}",
        )
    say(*_notes(board, bowl_file))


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
    default=1000,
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
    from advisor.sortileges.board import read_board
    from advisor.sortileges.expedition import Setup
    from advisor.sortileges.forecast import forecasts
    from advisor.sortileges.routes import Router
    from advisor.trials.parallel import cores

    board, bowl = read_board(map_file), bowl_from(bowl_file, out)
    party = party_from(listed or tuple(ROLES), rolled=False)
    if any(character.asleep for character in party):
        raise BadInput("--party: nobody sets out asleep; leave that word out")
    start, thief = _place(board, "--at", origin), any(one.role == "thief" for one in party)
    itinerary = Router(board, bowl).itinerary(start, _rooms(board, visited), thief)
    if start == board.village and not itinerary.rooms:
        raise NoSolution("the map has no room left that this party can enter")
    with progress_bar("Expeditions") as progress:
        setup = Setup(board, itinerary, party, bowl, gold)
        found = forecasts(setup, games, seed, workers or cores(), progress)
    if as_json:
        options = [{k: v._asdict() for k, v in one._asdict().items()} for one in found]
        facts = {"walk": itinerary.walk, "games": games, "invented": board.invented}
        say_json({"options": options, **facts})
        return
    rooms = [place for place in dict.fromkeys(itinerary.walk) if place in itinerary.rooms]
    say(
        *_comparison(found, len(rooms)),
        *(wrapped(f"Rooms in order: {', '.join(rooms)}.") if rooms else ()),
        f"Estimates from {games:,} expeditions each, with 95% intervals, played by rules of thumb.",
        *_notes(board, bowl_file),
    )


def _comparison(found: list["Forecast"], rooms: int) -> list[str]:
    def when(forecast: "Forecast") -> str:
        limit, life = forecast.plan
        if life:
            return f"below {life}% life"
        if not limit:
            return "now"
        return "after the last room" if limit == rooms else f"after {counted(limit, 'room')}"

    def share(estimate: "Estimate") -> str:
        value, low, high = (percent(figure, 0) for figure in estimate)
        return f"{value} ({low[:-1]}-{high[:-1]})"

    def mean(estimate: "Estimate") -> str:
        return "{} ({}-{})".format(*(decimal(figure, 1) for figure in estimate))

    header = ("Turn home", "Someone returns", "All return", "Gold brought home")
    rows = [(when(one), share(one.someone), share(one.everyone), mean(one.gold)) for one in found]
    return [
        f"Turn home {when(found[0])}: the safest plan with about the most gold.",
        *columns([header, *rows], right=(1, 2, 3)),
    ]


def _place(board: "Board", option: str, text: str | None) -> str:
    with located(option):
        return board.village if text is None else board.names.parse(text)


def _rooms(board: "Board", listed: tuple[str, ...]) -> list[str]:
    from advisor.maps.map_file import parse_places

    with located("--visited"):
        places = list(parse_places(",".join(listed), board.names))
        for place in places:
            if board.points[place] not in ROOMS:
                raise BadInput(f"{place} is not a room; list only rooms")
    return places


def _notes(board: "Board", bowl_file: Path | None) -> list[str]:
    return [*[INVENTED_MAP()] * board.invented, *bowl_notes(bowl_file)]
