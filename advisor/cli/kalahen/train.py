"""`advisor train`: more self-play for the network, on one's own box or on any."""

from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

import click

from advisor.cli.kalahen.box_options import Table
from advisor.cli.options import (
    FILE,
    MAX_GAMES,
    json_option,
    number,
    refuse_unused,
    seed_option,
    whole,
    workers_option,
)
from advisor.cli.output import progress_bar, say, say_json, warn
from advisor.cli.output_files import output_option
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.reading.errors import BadInput
from advisor.wording.figures import counted, percent

if TYPE_CHECKING:
    from advisor.kalahen.coach.head_to_head import HeadToHead

_USUAL_MINUTES, _MAX_MINUTES = 20, 10_000
_INTERRUPTED = 130


@click.command()
@click.option("--board", type=FILE, help="Your board's CSV file.  [default: the stand-in]")
@click.option("--deck", type=FILE, help="Your cards' TOML file.  [default: the stand-in]")
@click.option(
    "--minutes",
    type=number(Fraction(1, 100), _MAX_MINUTES),
    help=f"How long to train.  [default: {_USUAL_MINUTES}]",
)
@click.option("--games", type=whole(1, MAX_GAMES), help="Train for so many games instead.")
@click.option("--any-box", is_flag=True, help="Train on random boards and decks; needs -o.")
@click.option("--alone", is_flag=True, help="Play only games with no rivals; needs -o.")
@click.option("--untrained", is_flag=True, help="Start from nothing, not from today's network.")
@output_option(
    "-o",
    "--output",
    is_earlier=lambda opening: opening.startswith("PK") and "format.npy" in opening,
    help="Write the network to this file, untested, and leave the advice as it is.",
)
@seed_option
@workers_option
@json_option
def train(
    board: Path | None,
    deck: Path | None,
    minutes: Fraction | None,
    games: int | None,
    any_box: bool,
    alone: bool,
    untrained: bool,
    output: Path | None,
    seed: int,
    workers: int | None,
    as_json: bool,
) -> int:
    """Train the advice further on your own board and cards. Nobody has to.

    The result is kept only if it then beats today's network on that box. After Ctrl-C, the same
    command goes on where it stopped.

    \b
    Example: advisor train --board examples/boards/valley.csv --minutes 30
    """
    from advisor.kalahen.advice.weights import network_for, write_network
    from advisor.kalahen.coach import training
    from advisor.kalahen.coach.adoption import adopt_if_better, check_box
    from advisor.kalahen.coach.boxes import Box
    from advisor.trials.parallel import cores

    if games:
        refuse_unused("and --games contradict each other; give one", minutes=minutes)
    if any_box:
        refuse_unused("and --any-box contradict each other; give one", board=board, deck=deck)
    if (any_box or alone) and not output:
        raise BadInput(f"--{'any-box' if any_box else 'alone'} needs -o, for the file to write")
    table = Table(board, deck, {})
    box, workers = Box(table.board, table.deck), workers or cores()
    check_box(box)
    start = None if untrained else network_for(*box)
    seconds = 60.0 * float(minutes or _USUAL_MINUTES)
    course = training.Course(start, None if any_box else box, seed, games, seconds, alone)
    verdict = None
    try:
        if done := training.so_far(course).games:
            warn(f"going on after {done:,} games")
        with progress_bar("Training") as progress:
            trained = training.train(course, workers, progress)
        if output:
            write_network(output, trained.network)
        else:
            with progress_bar("Testing") as progress:
                verdict = adopt_if_better(trained, box, seed, workers, progress)
    except KeyboardInterrupt:
        warn(f"stopped after {training.so_far(course).games:,} games; the same command goes on")
        return _INTERRUPTED
    course.file.unlink(missing_ok=True)
    notes = [] if any_box else stand_in_notes(*box)
    if as_json:
        say_json({"games": trained.games, **_answer(verdict), "notes": notes})
    else:
        outcome = _report(verdict) if verdict else [f"Wrote {output}."]
        say(*outcome, f"It trained on {counted(trained.games, 'game')} against itself.", *notes)
    return 0


def _answer(verdict: "HeadToHead | None") -> dict[str, object]:
    if verdict is None:
        return {"kept": False}
    test = {"games": verdict.games, "share": verdict.share, "interval": verdict.interval}
    return {"kept": verdict.proved_better, "test": test}


def _report(verdict: "HeadToHead") -> list[str]:
    span = " to ".join(map(percent, verdict.interval))
    return [
        "Kept: advice on this box now uses the new network."
        if verdict.proved_better
        else "Not kept: the new network was not shown to be better, so the advice is unchanged.",
        f"It won {percent(verdict.share)} of {verdict.games:,} games against the older one "
        f"(95% interval {span}).",
    ]
