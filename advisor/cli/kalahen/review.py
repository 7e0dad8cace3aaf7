"""`advisor review`: a game's mistakes and its luck."""

from pathlib import Path

import click

from advisor.cli.kalahen.quest_options import say_folded, solving
from advisor.cli.options import FILE, all_option, json_option, one_of
from advisor.cli.output import say_json, warn
from advisor.kalahen.files.record_files import CUT_SHORT, is_followed, record_beside
from advisor.kalahen.rules.places import CASTLE_NAMES, Place
from advisor.kalahen.table.review import review as go_over
from advisor.kalahen.table.review_json import review_json
from advisor.kalahen.table.review_text import review_lines
from advisor.kalahen.table.seat_record import read_seat_record


@click.command()
@click.argument("record", type=FILE)
@click.option(
    "--castle",
    type=one_of(CASTLE_NAMES),
    help="Whose play.  [default: yours, else the first seat's]",
)
@all_option
@json_option
def review(record: Path, castle: Place | None, show_all: bool, as_json: bool) -> None:
    """Go over a game from follow, play or simulate: its mistakes, and its luck.

    \b
    Example: advisor review kalahen.jsonl
    """
    if is_followed(record):
        record = record_beside(record)
    seat = read_seat_record(record, castle)
    with solving() as progress:
        found = go_over(seat, progress)
    if found.cut_short:
        warn(CUT_SHORT(path=record))
    if as_json:
        say_json(review_json(found))
    else:
        say_folded(review_lines(found, show_all))
