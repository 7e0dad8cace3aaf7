"""`advisor board`: check a board file, list its roads or draw it."""

from pathlib import Path

import click

from advisor.cli.kalahen.box_options import Table
from advisor.cli.options import FILE, json_option
from advisor.cli.output import say, say_json
from advisor.cli.output_files import picture_option
from advisor.kalahen.printed.board_report import BoardCheck, road_lines
from advisor.kalahen.rules.board import Board, read_roads
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

_file_argument = click.argument("file", type=FILE, required=False)
_board_option = click.option("--board", "named", type=FILE, help="Another way to give FILE.")


def _read(file: Path | None, named: Path | None) -> Board:
    if file and named:
        raise BadInput(tr("FILE and --board both name a board; give only one"))
    path = file or named
    return read_roads(path) if path else Table().board


@click.group()
def board() -> None:
    """Check or draw a board: a CSV file with a road on each row.

    \b
    Example:
      advisor board show examples/boards/valley.csv -o valley.pdf
    """


@board.command()
@_file_argument
@_board_option
@json_option
def check(file: Path | None, named: Path | None, as_json: bool) -> None:
    """Say what a board lacks, and where it is unlike the rulebook's.

    \b
    Example:
      advisor board check examples/boards/valley.csv
    """
    answer = BoardCheck(_read(file, named))
    if as_json:
        say_json(answer.json())
    else:
        say(*answer.lines())


@board.command()
@_file_argument
@_board_option
@picture_option("-o", "--output", help="Draw it in this SVG or PDF file.")
def show(file: Path | None, named: Path | None, output: Path | None) -> None:
    """List each place's roads, or draw them. Without FILE, your box's or the stand-in's.

    \b
    Example:
      advisor board show -o board.svg
    """
    shown = _read(file, named)
    if output:
        from advisor.kalahen.printed.board_picture import board_picture
        from advisor.maps.drawing import save

        notes = stand_in_notes(shown)
        save(board_picture(shown, notes), output)
        say(tr("Drawn in {file}.", file=output), *notes)
    else:
        say(*road_lines(shown))
