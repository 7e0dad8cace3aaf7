"""`advisor play`: a game against bots, with a tutor."""

from fractions import Fraction
from pathlib import Path

import click

from advisor.cli.kalahen.box_options import Table, table_options
from advisor.cli.kalahen.play_prompt import PlayPrompt
from advisor.cli.kalahen.prompt import converse, show
from advisor.cli.kalahen.prompt_options import (
    advise_with_progress,
    fresh_seed_option,
    seed_or_fresh,
)
from advisor.cli.options import FILE, Parsed, number, one_of, refuse_unused
from advisor.cli.output import warn
from advisor.kalahen.advice.accuracy import TOSS_UP
from advisor.kalahen.bots.registry import make_bot, parse_bots
from advisor.kalahen.engine.record import Record
from advisor.kalahen.files.record_files import CUT_SHORT
from advisor.kalahen.files.setup import Setup
from advisor.kalahen.rules.places import CASTLE_NAMES, Place
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.kalahen.rules.switches import OPTIONAL_RULES
from advisor.kalahen.table.choices import RememberingAdviser
from advisor.kalahen.table.match import Match
from advisor.kalahen.table.match_file import USUAL_CASTLE, MatchFile, Seating, deal, seating_agrees
from advisor.kalahen.table.play import Patience, Play
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput
from advisor.reading.paths import refuse_misnamed


@click.command()
@click.argument("record_file", metavar="[RECORD]", type=FILE, default="kalahen.jsonl")
@click.option(
    "--castle", type=one_of(CASTLE_NAMES), help=f"Your castle.  [default: {USUAL_CASTLE}]"
)
@click.option(
    "--bots",
    type=Parsed("names", parse_bots),
    help="Your rivals, as for simulate.  [default: three greedy]",
)
@click.option(
    "--warn-points",
    type=number(0, 100),
    help="The tutor warns of a move that loses so many points of your chance of winning.  "
    f"[default: {100 * TOSS_UP:g}]",
)
@click.option("--warn-at", type=number(0, 100), help="Warn of a loss of so many turns instead.")
@click.option("--no-tutor", is_flag=True, help="Give no warnings.")
@fresh_seed_option
@table_options
def play(
    record_file: Path,
    castle: Place | None,
    bots: tuple[str, ...] | None,
    warn_points: Fraction | None,
    warn_at: Fraction | None,
    no_tutor: bool,
    seed: int | None,
    table: Table,
) -> None:
    """Play a whole game against bots, with hints and a tutor.

    Each step is saved to RECORD (kalahen.jsonl by default), and the next start resumes it.

    \b
    Example: advisor play monday.jsonl --bots greedy,greedy
    """
    if no_tutor:
        clash = Message("{option} and --no-tutor contradict each other; give one")
        refuse_unused(clash, warn_at=warn_at, warn_points=warn_points)
    if warn_points is not None:
        refuse_unused(
            Message("{option} and --warn-points contradict each other; give one"), warn_at=warn_at
        )
    refuse_misnamed(record_file)
    file, seating = MatchFile(record_file), Seating(castle, bots, seed)
    if record := file.resumed(seating):
        _refuse_changes(record, record_file, seating, table.without_box())
        if record.cut_short:
            warn(CUT_SHORT(path=record_file))
        state = tr("Resuming {path}.", path=record_file)
    else:
        seed = seed_or_fresh(seed)
        record = deal(table.board, table.deck, table.rules, seating._replace(seed=seed))
        state = tr(
            "A new game with seed {seed}, saved to {path} as it goes.", seed=seed, path=record_file
        )
    show([state, *stand_in_notes(record.start.state.board, record.start.state.deck)])
    win = None if warn_points is None else float(warn_points) / 100
    patience = None if no_tutor else Patience(win, None if warn_at is None else float(warn_at))
    rivals = [make_bot(name) for name in record.players[1:]]
    game = Play(Match.of(record), rivals, RememberingAdviser(advise_with_progress), patience)
    converse(PlayPrompt(game, record.players, file))


def _refuse_changes(record: Record, path: Path, seating: Seating, asked: Setup) -> None:
    """The options may be repeated as they were, but cannot change a game that has begun."""
    state, given = record.start.state, click.get_current_context().params
    rules = asked.rules._asdict()
    agrees = {name: rules[name] == value for name, value in state.rules._asdict().items()} | {
        "all_rules": all(rules[name] == getattr(state.rules, name) for name in OPTIONAL_RULES),
        "board": asked.board == state.board,
        "deck": asked.deck == state.deck,
        **seating_agrees(record, seating),
    }
    given = given | {"all_rules": given["all_rules"] or None}
    for name, same in agrees.items():
        if given[name] is not None and not same:
            about = {"path": path, "option": "--" + name.replace("_", "-")}
            raise BadInput(
                tr("{path} began with another {option}; drop it, or name a new file", **about)
            )
