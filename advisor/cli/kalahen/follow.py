"""`advisor follow`: a companion for one player's real game."""

import os
from pathlib import Path

import click

from advisor.cli.kalahen.box_options import Table, table_options
from advisor.cli.kalahen.prompt import converse
from advisor.cli.kalahen.prompt_options import RememberingAdviser
from advisor.cli.options import FILE
from advisor.cli.output import warn
from advisor.kalahen.position import Position
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.kalahen.table.follow import Companion
from advisor.kalahen.table.game_files import GameFiles
from advisor.reading.errors import BadInput
from advisor.reading.paths import refuse_misnamed


@click.command()
@click.argument("position_file", metavar="FILE", type=FILE)
@table_options
def follow(position_file: Path, table: Table) -> None:
    """Follow your game at the table, with advice at each decision.

    FILE is a position, new or not. Every step is saved to it and to a record beside it, and the
    next start resumes. Options given here are written into it.

    \b
    Example: advisor follow friday.toml
    """
    refuse_misnamed(position_file)
    board = table.board
    board.require_whole_game()
    if not board.castles:
        raise BadInput("the board has no castle; add a road from one")
    given = click.get_current_context().params
    files = {key: _seen_from(position_file, given[key]) for key in ("board", "deck") if given[key]}
    notebook = GameFiles(position_file, files)
    for note in notebook.open(table.position):
        warn(note)
    castle = board.castles[0]
    blank = Position(castle, castle, rules=table.rules, board=board, deck=table.deck)
    converse(
        Companion(notebook, blank, RememberingAdviser(), lambda p: stand_in_notes(p.board, p.deck))
    )


def _seen_from(position_file: Path, other: Path) -> str:
    try:
        return Path(os.path.relpath(other.resolve(), position_file.parent.resolve())).as_posix()
    except ValueError:  # Windows has no relative path to another drive.
        return other.resolve().as_posix()
