"""`advisor play`: a game against bots, with a tutor."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from random import Random

import click

from advisor.cli.kalahen.box_options import Table, table_options
from advisor.cli.kalahen.prompt import converse, show
from advisor.cli.kalahen.prompt_options import RememberingAdviser, fresh_seed_option, seed_or_fresh
from advisor.cli.options import FILE, Parsed, number, one_of, refuse_unused
from advisor.cli.output import warn
from advisor.kalahen.advice.accuracy import TOSS_UP
from advisor.kalahen.bots.registry import BOT_NAMES, make_bot, parse_bots
from advisor.kalahen.engine.dealing import shuffled
from advisor.kalahen.engine.game import Game, check_table
from advisor.kalahen.engine.record import HUMAN, Record, read_record
from advisor.kalahen.files.setup import Setup
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.deck import Deck
from advisor.kalahen.rules.places import CASTLE_NAMES, Place
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.kalahen.rules.switches import OPTIONAL_RULES
from advisor.kalahen.table.game_files import CUT_SHORT
from advisor.kalahen.table.match import Match, Played
from advisor.kalahen.table.play import Patience, Tutor
from advisor.kalahen.table.saving import RecordFile
from advisor.reading.errors import BadInput, quoted
from advisor.reading.paths import refuse_misnamed

_USUAL_CASTLE = "B"
_USUAL_BOTS = ("greedy",) * 3


@click.command()
@click.argument("record_file", metavar="[RECORD]", type=FILE, default="kalahen.jsonl")
@click.option(
    "--castle", type=one_of(CASTLE_NAMES), help=f"Your castle.  [default: {_USUAL_CASTLE}]"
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
        clash = "and --no-tutor contradict each other; give one"
        refuse_unused(clash, warn_at=warn_at, warn_points=warn_points)
    if warn_points is not None:
        refuse_unused("and --warn-points contradict each other; give one", warn_at=warn_at)
    refuse_misnamed(record_file)
    file = RecordFile[Played](record_file)
    file.mark_read()
    if record_file.exists() and record_file.stat().st_size:
        record = read_record(record_file)
        _check_resumable(record, record_file, table.without_box())
        if record.cut_short:
            warn(CUT_SHORT(path=record_file))
        notes = [f"Resuming {record_file}."]
    else:
        seed = seed_or_fresh(seed)
        record = _deal(table.board, table.deck, table.rules, castle, bots or _USUAL_BOTS, seed)
        notes = [f"A new game with seed {seed}, saved to {record_file} as it goes."]
    state, rivals = record.start.state, record.players[1:]
    show(notes + stand_in_notes(state.board, state.deck))
    win = None if warn_points is None else float(warn_points) / 100
    patience = None if no_tutor else Patience(win, None if warn_at is None else float(warn_at))
    made = [make_bot(name) for name in rivals]
    converse(Tutor(Match.of(record), record.players, made, file, RememberingAdviser(), patience))


def _deal(
    board: Board,
    deck: Deck,
    rules: HouseRules,
    castle: Place | None,
    bots: Sequence[str],
    seed: int,
) -> Record:
    check_table(len(bots) + 1, board)
    random = Random(seed)
    mine = castle or (_USUAL_CASTLE if _USUAL_CASTLE in board.castles else board.castles[0])
    others = shuffled((other for other in board.castles if other != mine), random)
    game = Game.new([mine, *others[: len(bots)]], random, rules, board, deck)
    return Record((HUMAN, *bots), game, ())


def _check_resumable(record: Record, path: Path, table: Setup) -> None:
    """The options may be repeated as they were, but cannot change a game that has begun."""
    state, rivals = record.start.state, record.players[1:]
    castle, given = state.warriors[0].castle, click.get_current_context().params
    if record.players[0] != HUMAN or not all(warrior.castle for warrior in state.warriors):
        raise BadInput(f"{path} is not a game of yours; name another file, or use advisor replay")
    dealt = _deal(state.board, state.deck, state.rules, castle, rivals, given["seed"] or 0)
    rules = table.rules._asdict()
    agrees = {name: rules[name] == value for name, value in state.rules._asdict().items()} | {
        "all_rules": all(rules[name] == getattr(state.rules, name) for name in OPTIONAL_RULES),
        "board": table.board == state.board,
        "deck": table.deck == state.deck,
        "castle": given["castle"] == castle,
        "bots": given["bots"] == rivals,
        "seed": dealt.start.state.chests == state.chests,
    }
    given = given | {"all_rules": given["all_rules"] or None}
    for name, same in agrees.items():
        if given[name] is not None and not same:
            option = "--" + name.replace("_", "-")
            raise BadInput(f"{path} began with another {option}; drop it, or name a new file")
    for name in rivals:
        # A record is data: only the command line may name code to run.
        if not given["bots"] and BOT_NAMES.find(name) != name:
            raise BadInput(f"{path} is played against {quoted(name)}; repeat its --bots to go on")
    if Match.of(record).game.ending:
        raise BadInput(f"the game in {path} is over; name a new file, or use advisor review")
