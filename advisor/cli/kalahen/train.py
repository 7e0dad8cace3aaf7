"""`advisor train`: more self-play for the network, on one's own box or on any."""

from fractions import Fraction
from pathlib import Path

import click

from advisor.cli.kalahen.box_options import Table, file_options
from advisor.cli.options import (
    MAX_GAMES,
    json_option,
    number,
    refuse_unused,
    seed_option,
    whole,
    workers_option,
)
from advisor.cli.output import INTERRUPTED, progress_bar, say, say_json, warn
from advisor.cli.output_files import output_option
from advisor.kalahen.coach.boxes import Box
from advisor.kalahen.coach.course import USUAL_MINUTES, course_for, so_far
from advisor.locale.messages import Message, tr, trn
from advisor.reading.errors import BadInput

_MAX_MINUTES = 10_000


@click.command()
@file_options
@click.option(
    "--minutes",
    type=number(Fraction(1, 100), _MAX_MINUTES),
    help=f"How long to train.  [default: {USUAL_MINUTES}]",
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
    from advisor.kalahen.coach import training
    from advisor.kalahen.coach.train_answer import finish_course
    from advisor.trials.parallel import cores

    if games:
        refuse_unused(
            Message("{option} and --games contradict each other; give one"), minutes=minutes
        )
    if any_box:
        refuse_unused(
            Message("{option} and --any-box contradict each other; give one"),
            board=board,
            deck=deck,
        )
    if (any_box or alone) and not output:
        option = "--any-box" if any_box else "--alone"
        raise BadInput(tr("{option} needs -o, for the file to write", option=option))
    table, workers = Table(board, deck, {}), workers or cores()
    board_and_cards = table.without_box() if any_box else table
    course = course_for(
        Box(board_and_cards.board, board_and_cards.deck),
        seed,
        games=games,
        minutes=float(minutes) if minutes else None,
        any_box=any_box,
        alone=alone,
        from_nothing=untrained,
    )
    try:
        if done := so_far(course).games:
            warn(trn("going on after {count:,} game", "going on after {count:,} games", done))
        with progress_bar(tr("Training")) as progress:
            trained = training.train(course, workers, progress)
        with progress_bar(tr("Testing")) as progress:
            answer = finish_course(course, trained, output, workers, progress)
    except KeyboardInterrupt:
        warn(
            trn(
                "stopped after {count:,} game; the same command goes on",
                "stopped after {count:,} games; the same command goes on",
                so_far(course).games,
            )
        )
        return INTERRUPTED
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines())
    return 0
