"""`advisor review`: a game's mistakes and its luck."""

from pathlib import Path

import click

from advisor.cli.kalahen.prompt import show
from advisor.cli.kalahen.quest_options import solving
from advisor.cli.options import FILE, all_option, json_option, one_of
from advisor.cli.output import say_json, warn
from advisor.kalahen.rules.places import CASTLE_NAMES, Place
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.kalahen.table.game_files import CUT_SHORT
from advisor.kalahen.table.review import read_career
from advisor.kalahen.table.review import review as go_over
from advisor.kalahen.table.review_answer import review_json, review_lines, review_note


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
    career = read_career(record, castle)
    with solving() as progress:
        found = go_over(career, progress)
    if career.cut_short:
        warn(CUT_SHORT(path=record))
    notes = [review_note(found), *stand_in_notes(career.position.board, career.position.deck)]
    if as_json:
        say_json(review_json(career, found) | {"notes": notes})
    else:
        show([*review_lines(career, found, show_all), "", *notes])
