"""`advisor follow`: a companion for one player's real game."""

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
    setup = click.get_current_context().with_resource(table.following(position_file))
    board = setup.board
    board.require_whole_game()
    if not board.castles:
        raise BadInput("the board has no castle; add a road from one")
    notebook = GameFiles(position_file, setup.file_names(position_file))
    for note in notebook.open(setup.position):
        warn(note)
    castle = board.castles[0]
    blank = Position(castle, castle, rules=setup.rules, board=board, deck=setup.deck)
    converse(
        Companion(notebook, blank, RememberingAdviser(), lambda p: stand_in_notes(p.board, p.deck))
    )
