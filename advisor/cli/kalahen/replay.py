"""`advisor replay`: a recorded game told as a story."""

from pathlib import Path

import click

from advisor.cli.options import FILE, json_option
from advisor.cli.output import say, say_json, warn
from advisor.kalahen.engine.record import read_record
from advisor.kalahen.files.record_files import CUT_SHORT
from advisor.kalahen.table.replay import replay_of


@click.command()
@click.argument("record", type=FILE)
@json_option
def replay(record: Path, as_json: bool) -> None:
    """Tell a recorded game, checking every step against the rules.

    \b
    Example:
      advisor simulate --games 1 -o game.jsonl
      advisor replay game.jsonl
    """
    told = replay_of(read_record(record))
    if told.cut_short:
        warn(CUT_SHORT(path=record))
    if as_json:
        say_json(told.as_json())
    else:
        say(*told.lines())
