"""No command replaces a user's own file unless it is told to."""

import codecs
import json
import os
import shutil
from pathlib import Path

import pytest

from tests.command_tree import LEAVES, example, file_options, options, without

ROOT = Path(__file__).parent.parent
BOARD = (ROOT / "examples/boards/valley.csv").read_text("utf-8")
BOTS_GAME = (ROOT / "tests/data/formats/game.jsonl").read_bytes()
WORK = {
    "board": BOARD.encode(),
    "board from Excel": ("Kalahen\n\n" + BOARD.replace(",", ";")).encode("utf-16"),
    "board with slips": b"form,too,terain\nA,V1,forrest\n",
    "map": (ROOT / "examples/drachen/invented-map.csv").read_bytes(),
    "deck": (ROOT / "advisor/kalahen/data/deck.toml").read_bytes(),
    "position": "château = B".encode("cp1252"),
    "played game": BOTS_GAME.replace(b'"greedy"', b'"you"', 1),
    "followed game": (ROOT / "tests/data/formats/player-record-1.jsonl").read_bytes(),
}
WRITERS = {
    "sheet slohar -o": "out.csv",
    "simulate --games 1 --bots greedy --workers 1 -o": "out.jsonl",
    "train --any-box --games 1 --workers 1 -o": "out.npz",
    "board show -o": "out.svg",
    "heroquest quest show examples/heroquest/bell.xml --draw": "out.svg",
    "heroquest quest rate examples/heroquest/bell.xml elf --games 2 --draw": "out.svg",
    "plan examples/quest.toml --to 1 --draw": "out.pdf",
}


@pytest.mark.parametrize("name", LEAVES)
def test_no_option_of_any_command_destroys_a_played_game(advisor, desk, name):
    for option in file_options(name):
        # With a picture's suffix, so that no option refuses it for its name alone.
        game = desk / "game.svg"
        game.write_bytes(WORK["played game"])
        advisor.refusal(*without(example(name), option), option.opts[-1], game)
        assert game.read_bytes() == WORK["played game"]


def test_every_command_that_takes_force_is_tried_here():
    forced = {name for name in LEAVES if any("--force" in o.opts for o in options(name))}
    assert forced == {name for name in LEAVES if any(line.startswith(name) for line in WRITERS)}


@pytest.mark.parametrize("line", WRITERS)
@pytest.mark.parametrize("work", WORK)
def test_a_users_work_is_known_under_any_name(advisor, desk, line, work):
    path = desk / "mine.svg"
    path.write_bytes(WORK[work])
    assert "--force" in advisor.refusal(*line.split(), path)
    assert path.read_bytes() == WORK[work]


COMPILING = [pytest.mark.slow, pytest.mark.xdist_group("compiled")]


@pytest.mark.parametrize(
    "line", [pytest.param(it, marks=COMPILING if "train" in it else ()) for it in WRITERS]
)
def test_force_replaces_it_and_an_earlier_output_needs_none(advisor, desk, line):
    path = desk / WRITERS[line]
    path.write_text(BOARD)
    advisor.text(*line.split(), path, "--force")
    written = path.read_bytes()
    assert written != BOARD.encode()
    path.write_bytes(written + b"\n")
    advisor.text(*line.split(), path)
    assert path.read_bytes() == written


@pytest.mark.parametrize("game", ["heroquest", "slohar", "sortileges", "drachen"])
def test_every_games_sheet_replaces_an_earlier_one(advisor, desk, game):
    for form in ("csv", "text", "markdown", "html", "pdf", "csv"):
        advisor.text("sheet", game, "--lang", "fr", "--format", form, "-o", "sheet.csv")
    assert (desk / "sheet.csv").read_bytes().startswith(codecs.BOM_UTF8)


def test_an_input_is_known_through_a_link(advisor, desk):
    os.link("examples/boards/valley.csv", "link")
    refusal = advisor.refusal("simulate", "--board", "examples/boards/valley.csv", "-o", "link")
    assert "also read by this command" in refusal


def test_a_bots_source_is_kept(advisor, desk):
    assert "a program" in advisor.refusal("simulate", "-o", "examples/own_bot.py")


def test_a_folder_of_sheets_is_checked_before_any_is_written(advisor, desk):
    shutil.copytree(ROOT / "tables", "tables")
    (desk / "tables/kalahen-en.html").unlink()
    (desk / "tables/drachen-fr.md").write_text(BOARD)
    assert "drachen-fr.md seems to hold" in advisor.refusal("sheet", "--folder", "tables")
    assert not (desk / "tables/kalahen-en.html").exists()
    advisor.text("sheet", "--folder", "tables", "--force")
    assert (desk / "tables/drachen-fr.md").read_text("utf-8") != BOARD


def test_letters_that_a_pdf_lacks_are_named_and_an_svg_keeps_them(advisor, desk):
    Path("quest.toml").write_text('castle = "B"\nrings = []\nchests.1 = ["łódź:1"]', "utf-8")
    plan = ["plan", "quest.toml", "--visit", 1, "--json", "--draw"]
    answer = advisor(*plan, "route.pdf")
    assert json.loads(answer.out)["steps"]
    assert "lacks ł ź;" in answer.err
    assert b"ZapfDingbats" not in Path("route.pdf").read_bytes()
    assert advisor(*plan, "route.svg").err == ""
    assert "łódź" in Path("route.svg").read_text("utf-8")
