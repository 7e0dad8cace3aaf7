"""A game means the same whatever the box holds later."""

import shutil

import pytest

from advisor.kalahen.engine.record import read_record
from advisor.kalahen.files.setup import Setup
from advisor.kalahen.rules.board import STAND_IN_FILE
from tests.box.conftest import BOARD, DECK
from tests.promises.release import RELEASE

START = 'castle = "B"\nrings = "rrr"\n'
OTHER_BOX = ("box", "set", "--board", STAND_IN_FILE, "--no-traps", "--satyrs")


def games(desk):
    return {path.name: path.read_bytes() for path in desk.glob("friday*")}


def test_a_game_begun_on_the_stand_ins_ignores_a_later_box(advisor, typing, desk, box_folder):
    path = desk / "friday.toml"
    path.write_text(START)
    typing(("follow", path), "life 9")
    before, position = games(desk), Setup().position(path)
    advisor.text("box", "set", "--board", BOARD, "--deck", DECK, "--all-rules")
    assert "your box" not in typing(("follow", path))
    assert (games(desk), Setup().position(path)) == (before, position)
    (box_folder / "box.json").write_text("damaged")
    typing(("follow", path))


def test_so_does_a_game_that_the_first_release_saved(owner, typing, desk):
    shutil.copytree(RELEASE / "games", desk, dirs_exist_ok=True)
    before = [(desk / name).read_text() for name in ("follow.jsonl", "play.jsonl")]
    assert "your box" not in typing(("follow", "follow.toml"))
    assert "your box" not in typing(("play", "play.jsonl", "--no-tutor"))
    assert [(desk / name).read_text() for name in ("follow.jsonl", "play.jsonl")] == before


@pytest.mark.parametrize("change", [("box", "forget"), OTHER_BOX], ids=["forgotten", "changed"])
@pytest.mark.parametrize("written", [True, False], ids=["from a position", "from questions"])
def test_a_game_begun_with_the_box_outlives_it(owner, typing, desk, change, written):
    path = desk / "friday.toml"
    if written:
        path.write_text(START)
    out = typing(("follow", path), *(["life 9"] if written else ["B", "", "rrr"]))
    assert out.count("From your box: board, cards, traps, bonus after the rings.") == 1
    before, position = games(desk), Setup().position(path)
    assert (position.board.stand_in, position.deck.stand_in, position.rules.traps) == (0, 0, 1)
    assert sorted(before) == ["friday.board.csv", "friday.deck.toml", "friday.jsonl", "friday.toml"]
    owner.text(*change)
    typing(("follow", path))
    assert (games(desk), Setup().position(path)) == (before, position)


def test_the_copies_move_with_their_game(owner, typing, desk):
    (desk / "friday.toml").write_text(START)
    typing(("follow", "friday.toml"), "life 9")
    position, moved = Setup().position(desk / "friday.toml"), desk / "elsewhere"
    owner.text("box", "forget")
    moved.mkdir()
    for name in games(desk):
        (desk / name).rename(moved / name)
    assert Setup().position(moved / "friday.toml") == position


def test_a_rematch_keeps_the_table_of_a_box_that_is_forgotten(owner, typing, desk):
    path = desk / "friday.toml"
    path.write_text(f'{START}life = 1\ndangerous = "mountain, steppe, forest, marsh"\n')
    assert "say new" in typing(("follow", path), "walk 2")
    owner.text("box", "forget")
    typing(("follow", path), "new")
    position = Setup().position(path)
    assert (position.life, position.board.stand_in, position.rules.traps) == (12, False, True)


@pytest.mark.parametrize("more", [("--board", BOARD), ("--deck", DECK), ("--satyrs",)])
def test_a_finished_game_tells_that_its_rematch_would_miss_the_box(advisor, typing, desk, more):
    advisor.text("box", "set", "--traps")
    typing(("follow", "friday.toml"), "B", "A", "rrr", "A won")
    assert "your box" not in typing(("follow", "friday.toml"))
    advisor.text("box", "set", *more)
    assert "all that your box now holds" in typing(("follow", "friday.toml"))
    typing(("follow", "monday.toml"), "B", "A", "rrr", "A won")
    assert "your box" not in typing(("follow", "monday.toml"))


def test_a_game_that_never_begins_leaves_no_copies(owner, typing, desk):
    typing(("follow", "friday.toml"))
    assert games(desk) == {}


def test_a_copy_never_replaces_another_file(owner, typing, desk):
    (desk / "friday.board.csv").write_text("mine")
    (desk / "friday.toml").write_text(START)
    typing(("follow", "friday.toml"))
    assert (desk / "friday.board.csv").read_text() == "mine"
    assert 'board = "friday.board-2.csv"' in (desk / "friday.toml").read_text()


def test_a_played_game_takes_the_box_and_resumes_without_it(owner, typing, desk):
    command = ("play", "friday.jsonl", "--no-tutor", "--all-rules", "--bots", "random")
    assert "From your box: board, cards, bonus after the rings." in typing(command)
    state = read_record(desk / "friday.jsonl").start.state
    assert (state.board.stand_in, state.rules.bonus_order) == (False, "after")
    assert "your box" not in typing(command)
    owner.text("box", "forget")
    typing(command)
    # A whole game's record says nothing about a position that shares its name.
    owner.text(*OTHER_BOX)
    (desk / "friday.toml").write_text(START)
    assert Setup().position(desk / "friday.toml").rules.satyrs
