"""`advisor follow`: a companion for one player's real game."""

from pathlib import Path

import click

from advisor.cli.kalahen.box_options import Table, table_options
from advisor.cli.kalahen.follow_prompt import FollowPrompt
from advisor.cli.kalahen.prompt import converse
from advisor.cli.kalahen.prompt_options import advise_with_progress
from advisor.cli.options import FILE
from advisor.cli.output import warn
from advisor.kalahen.files.setup import missed_box_notes
from advisor.kalahen.table.choices import RememberingAdviser
from advisor.kalahen.table.game_files import GameFiles
from advisor.kalahen.table.new_games import blank_position
from advisor.kalahen.table.steps import Due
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
    with table.following(position_file) as setup:
        blank = blank_position(setup.board, setup.deck, setup.rules)
        files = GameFiles(position_file, setup.file_names(position_file))
        for note in files.open(setup.position):
            warn(note)
        if files.record and files.record.now.due is Due.NOTHING:
            for note in missed_box_notes(files.record.now.position):
                warn(note)
        converse(FollowPrompt(files, blank, RememberingAdviser(advise_with_progress)))
