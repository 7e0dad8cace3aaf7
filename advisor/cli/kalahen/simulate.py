"""`advisor simulate`: a tournament between bots."""

import re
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
from advisor.cli.output import progress_bar, say, say_json, warn
from advisor.cli.output_files import output_option
from advisor.kalahen.bots.registry import parse_bot
from advisor.kalahen.bots.tournament import (
    Standings,
    Tournament,
    prepare,
    record_game,
    run_tournament,
)
from advisor.kalahen.engine.state import Ending
from advisor.kalahen.rules import MAX_PLAYERS
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.reading.errors import BadInput
from advisor.reading.files import write_atomically
from advisor.sheets.screen import columns
from advisor.trials.intervals import mean_interval, share_interval
from advisor.trials.parallel import cores
from advisor.wording.figures import decimal, percent

_INTERRUPTED = 130


def parse_bots(text: str) -> tuple[str, ...]:
    """The value of --bots."""
    parts = [part for part in text.replace(";", ",").split(",") if part.strip()]
    # A path to a user's own bot may hold spaces; the built-in names never do.
    names = [name for part in parts for name in ([part] if ":" in part else part.split())]
    if not 1 <= len(names) <= MAX_PLAYERS:
        raise BadInput(f"{len(names)} bots cannot play; name 1 to {MAX_PLAYERS}, with commas")
    return tuple(map(parse_bot, names))


def _is_bots_game(opening: str) -> bool:
    """Whether a record is a tournament's, and not one that `play` or `follow` keeps."""
    from advisor.kalahen.table.review import HUMAN

    # The first line may be longer than the opening, but its kind and players come first.
    start = re.match(r'{"format": \d+, "kind": "game", "players": \[(.*?)}\]', opening)
    return start is not None and f'"name": "{HUMAN}"' not in start[1]


@click.command()
@click.option(
    "--bots",
    type=Parsed("names", parse_bots),
    default="greedy,greedy,greedy,greedy",
    help="One for each seat: random, greedy, planner, mcts, advisor, or your own as "
    "file.py:Class.  [default: four greedy]",
)
@click.option(
    "--games", type=whole(1, MAX_GAMES), default=100, show_default=True, help="Games to play."
)
@output_option(
    "-o", "--output", is_earlier=_is_bots_game, help="Write the last game's record to this file."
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
    with progress_bar("Compiling (once)") as progress:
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
    with progress_bar("Playing") as progress:
        standings = run_tournament(tournament, games, workers or cores(), progress)
    if standings.interrupted:
        warn(f"interrupted after {standings.games:,} of {games:,} games")
    notes = stand_in_notes(table.board, table.deck)
    if standings.games and as_json:
        say_json(_answer(bots, standings) | {"notes": notes})
    elif standings.games:
        say(*_report(tournament, standings), *notes)
    if fault := standings.fault or fault:
        raise BadInput(fault)
    return _INTERRUPTED if standings.interrupted else 0


def _answer(bots: tuple[str, ...], standings: Standings) -> dict[str, object]:
    games, rounds = standings.games, standings.rounds
    return {
        "games": games,
        "unfinished": standings.unfinished,
        "all_dead": standings.endings[Ending.ALL_DEAD],
        "rounds": rounds.mean if rounds.trials else None,
        "rounds_interval": mean_interval(rounds) if rounds.trials > 1 else None,
        "bots": [
            {
                "name": name,
                "wins": standings.wins[bot],
                "share": standings.wins[bot] / games,
                "interval": share_interval(standings.wins[bot], games),
                "deaths": standings.deaths[bot],
            }
            for bot, name in enumerate(bots)
        ],
    }


def _report(tournament: Tournament, standings: Standings) -> list[str]:
    games, rounds = standings.games, standings.rounds
    rows: list[tuple[object, ...]] = [("Bot", "Wins", "Share", "95% interval", "Deaths")]
    for bot, name in enumerate(tournament.bots):
        wins = standings.wins[bot]
        interval = " to ".join(map(percent, share_interval(wins, games)))
        rows.append((name, wins, percent(wins / games), interval, standings.deaths[bot]))
    played = f"{games:,} game{'s' * (games != 1)} with seed {tournament.seed}."
    if rounds.trials > 1:
        low, high = (decimal(max(1, end), 1) for end in mean_interval(rounds))
        played += f" A win took {decimal(rounds.mean, 1)} rounds (95% interval {low} to {high})."
    elif rounds.trials:
        played += f" The win took {int(rounds.total)} rounds."
    reasons = {
        Ending.ALL_DEAD: "with every warrior dead",
        Ending.ROUND_LIMIT: f"at the limit of {tournament.rules.rounds} rounds",
    }
    why = [f"{n:,} {text}" for end, text in reasons.items() if (n := standings.endings[end])]
    unfinished = f"Unfinished: {', '.join(why) or 'none'}."
    return [*columns(rows, right=(1, 2, 3, 4)), "", played, unfinished]
