"""`advisor simulate`: a tournament between bots."""

from pathlib import Path

import click

from advisor.cli.kalahen.box_options import Table, table_options
from advisor.cli.options import (
    MAX_GAMES,
    Parsed,
    json_option,
    seed_option,
    whole,
    workers_option,
)
from advisor.cli.output import INTERRUPTED, progress_bar, say, say_json, warn
from advisor.cli.output_files import output_option
from advisor.kalahen.bots.registry import parse_bots
from advisor.kalahen.bots.standings import standings_json, standings_lines
from advisor.kalahen.bots.tournament import (
    USUAL_BOTS,
    USUAL_GAMES,
    Tournament,
    prepare,
    record_game,
    run_tournament,
)
from advisor.kalahen.engine.record import is_game_of_bots
from advisor.locale.messages import tr, trn
from advisor.reading.errors import BadInput
from advisor.reading.files import write_atomically
from advisor.trials.parallel import cores


@click.command()
@click.option(
    "--bots",
    type=Parsed("names", parse_bots),
    default=USUAL_BOTS,
    help="One for each seat: random, greedy, planner, mcts, advisor, or your own as "
    "file.py:Class.  [default: four greedy]",
)
@click.option(
    "--games",
    type=whole(1, MAX_GAMES),
    default=USUAL_GAMES,
    show_default=True,
    help="Games to play.",
)
@output_option(
    "-o", "--output", is_earlier=is_game_of_bots, help="Write the last game's record to this file."
)
@seed_option
@workers_option
@table_options
@json_option
def simulate(
    bots: tuple[str, ...],
    games: int,
    output: Path | None,
    seed: int,
    workers: int | None,
    table: Table,
    as_json: bool,
) -> int:
    """Play a tournament between bots, rotating seats and castles.

    Ctrl-C reports the games finished so far.

    \b
    Example:
      advisor simulate --bots greedy,greedy,random --games 200 --all-rules
    """
    tournament = Tournament(bots, seed, table.rules, table.board, table.deck)
    with progress_bar(tr("Compiling (once)")) as progress:
        prepare(tournament, progress)
    fault = None
    if output:
        # First, so that a file that cannot be written does not cost a whole tournament.
        try:
            record = record_game(tournament, games - 1)
        except BadInput as error:
            fault = str(error)  # The games before the last may still be played.
        else:
            write_atomically(output, record)
    with progress_bar(tr("Playing")) as progress:
        standings = run_tournament(tournament, games, workers or cores(), progress)
    if standings.interrupted:
        warn(
            trn(
                "interrupted after {count:,} of {games:,} games",
                "interrupted after {count:,} of {games:,} games",
                standings.games,
                games=games,
            )
        )
    if standings.games and as_json:
        say_json(standings_json(tournament, standings))
    elif standings.games:
        say(*standings_lines(tournament, standings))
    if fault := standings.fault or fault:
        raise BadInput(fault)
    return INTERRUPTED if standings.interrupted else 0
