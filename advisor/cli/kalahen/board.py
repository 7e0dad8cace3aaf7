"""`advisor board`: check a board file, list its roads or draw it."""

import textwrap
from pathlib import Path

import click

from advisor.cli.options import FILE, json_option
from advisor.cli.output import say, say_json
from advisor.cli.output_files import picture_option
from advisor.kalahen.rules.board import Board, Road, read_roads, stand_in_board
from advisor.kalahen.rules.board_facts import differences
from advisor.kalahen.rules.places import FOREST, TOWER, Place, place_text
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.locale.messages import language as spoken
from advisor.reading.errors import BadInput
from advisor.sheets.screen import columns, wrapped
from advisor.wording import routes as words
from advisor.wording.figures import counted
from advisor.wording.kalahen import TERRAINS
from advisor.wording.phrase import Language

_LIST_WIDTH = 80


_file_argument = click.argument("file", type=FILE, required=False)
_board_option = click.option("--board", "named", type=FILE, help="Another way to give FILE.")


def _read(file: Path | None, named: Path | None) -> Board:
    if file and named:
        raise BadInput("FILE and --board both name a board; give only one")
    path = file or named
    return read_roads(path) if path else stand_in_board()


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
    checked = _read(file, named)
    unlike, notes = list(differences(checked)), stand_in_notes(checked)
    fault = checked.village_fault()
    try:
        checked.require_whole_game()
        whole_game = fault is None
    except BadInput:
        whole_game = False
    places, roads = len(checked.places), len(checked.roads)
    if as_json:
        facts = {"places": places, "roads": roads, "whole_game": whole_game, "differences": unlike}
        say_json(facts | {"notes": notes})
        return
    use = "Ready to use" if whole_game else "Part of a board, fit for plans but not whole games"
    if fault:
        use = f"Not fit for whole games, since {fault}"
    say(f"{use}: {counted(places, 'place')} and {counted(roads, 'road')}.")
    say("Unlike the rulebook's board:" if unlike else "It keeps every fact in the rulebook.")
    for difference in unlike:
        say(*wrapped(f"  {difference}", "    "))
    say(*notes or ["Compare it with your own, road by road: advisor board show FILE -o board.pdf"])


@board.command()
@_file_argument
@_board_option
@picture_option("-o", "--output", help="Draw it in this SVG or PDF file.")
def show(file: Path | None, named: Path | None, output: Path | None) -> None:
    """List each place's roads, or draw them. Without FILE, the stand-in's.

    \b
    Example:
      advisor board show -o board.svg
    """
    shown = _read(file, named)
    notes, language = stand_in_notes(shown), spoken()
    if output:
        from advisor.kalahen.printed.board_picture import board_picture
        from advisor.maps.drawing import save

        save(board_picture(shown, language, notes), output)
        say(words.DRAWN(language, file=output), *notes)
        return
    rows = []
    for place, exits in shown.exits.items():
        ways = [_way(to, road, language) for to, road in exits.items()]
        ways += [f"{FOREST} ({words.CRYSTAL_BRIDGE(language)})"] * (place == TOWER)
        # A road's words stay together on one line.
        joined = ", ".join(way.replace(" ", "\0") for way in ways)
        first, *rest = (part.replace("\0", " ") for part in textwrap.wrap(joined, _LIST_WIDTH))
        rows += [(place_text(place), first), *(("", part) for part in rest)]
    say(*columns(rows), *notes)


def _way(to: Place, road: Road, language: Language) -> str:
    bridge = f", {words.BRIDGE(language)}" * road.bridge
    return f"{to} ({TERRAINS[road.terrain](language)}{bridge})"
