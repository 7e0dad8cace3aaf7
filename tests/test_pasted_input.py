"""Command lines and file names as word processors, editors and other systems leave them."""

import os
import shutil
from pathlib import Path

import pytest

from advisor.cli.pasting import as_typed
from tests.command_tree import LEAVES, example, file_options, options, parsed, without

VALLEY = "examples/boards/valley.csv"
EXAMPLE_FILES = [
    (name, word) for name in LEAVES for word in example(name) if word.startswith("examples/")
]


def inputs(name):
    writes = ("--output", "--draw", "--folder")
    return [option for option in file_options(name) if option.opts[-1] not in writes]


@pytest.fixture
def home(desk, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(desk / "examples"))
    return desk / "examples"


@pytest.mark.parametrize("name", LEAVES)
@pytest.mark.parametrize("dash", ["—", "–", "−−", "-‑", "\u200b--"])
def test_every_option_is_known_by_a_pasted_dash(name, dash):
    flags = [flag for option in options(name) for flag in option.opts + option.secondary_opts]
    assert as_typed([dash + flag.lstrip("-").replace("-", "‑") for flag in flags]) == flags


@pytest.mark.parametrize(
    "line",
    [
        "3 2 1p —power 12 –rings=1",
        "3 2 1p --power\u00a012\u00a0--rings\u00a01",
        "“3 2 1p” --power ‘12’ --rings « 1 »",
        "3 2 1p --power=“12” —rings=« 1 »",
    ],
)
def test_a_pasted_line_is_answered_as_if_typed(advisor, line):
    typed = advisor.text("reroll", 3, 2, "1p", "--power", 12, "--rings", 1)
    assert advisor.text("reroll", *line.split(" ")) == typed


def test_a_file_keeps_whatever_name_it_has(advisor, desk):
    for name in ("—mine", "“mine”", "~"):
        shutil.copy(VALLEY, name)
        assert advisor.json("board", "check", name)["roads"] == 27
    shutil.copy(VALLEY, "my board.csv")
    assert advisor.json("board", "check", "“my", "board.csv”")["roads"] == 27


@pytest.mark.parametrize("name", LEAVES)
def test_every_file_option_takes_a_tilde_backslashes_and_quotes(home, name):
    for option in file_options(name):
        given = parsed([*without(example(name), option), option.opts[-1], r'"~\boards\new.svg"'])
        assert given[option.name] == home / "boards" / "new.svg"


@pytest.mark.parametrize(("name", "file"), EXAMPLE_FILES)
def test_every_file_argument_takes_them_too(home, name, file):
    written = file.replace("examples", "~").replace("/", "\\")
    given = parsed([written if word == file else word for word in example(name)])
    assert home.parent / file in given.values()


@pytest.mark.parametrize(
    "written",
    [r'"~/boards/new.csv"', r'"examples\boards\new.csv"', r'"examples\boards\valley.csv"'],
)
def test_a_position_names_its_board_as_people_write_paths(advisor, home, written):
    shutil.copy(VALLEY, home / "boards" / "new.csv")
    Path("mine.toml").write_text(f'castle = "B"\nrings = []\nboard = {written}\n')
    plan = ["plan", "mine.toml", "--to", 6]
    assert advisor.json(*plan) == advisor.json(*plan, "--board", VALLEY)


def test_a_bot_is_found_in_the_home_folder(advisor, home):
    (home / "first.py").write_text("class First:\n  def choose(self, view, legal): return legal[0]")
    line = ["--bots", "~/first.py:First", "--games", 1, "--rounds", 2, "--workers", 1]
    assert advisor.json("simulate", *line)["games"] == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows has such drives")
def test_a_path_from_another_computer_is_named_as_such(advisor, desk):
    Path("mine.toml").write_text('castle = "B"\nboard = "C:\\Users\\me\\plateau.csv"\n')
    assert "'C:/Users/me/plateau.csv' is on a Windows drive" in advisor.refusal("plan", "mine.toml")


@pytest.mark.parametrize(("name", "file"), EXAMPLE_FILES)
def test_an_editors_work_on_any_file_argument_is_named(advisor, desk, name, file):
    Path(file).rename(f"{file}.txt")
    assert "an editor added .txt" in advisor.refusal(*example(name))
    Path(file).write_text(r"{\rtf1\ansi from,to,terrain\}")
    assert "rich text" in advisor.refusal(*example(name))


@pytest.mark.parametrize("name", [name for name in LEAVES if inputs(name)])
def test_an_editors_work_on_any_file_option_is_named(advisor, desk, name):
    Path("mine.csv.txt").write_text("from,to,terrain")
    line = name.split() if name.startswith(("board", "deck")) else example(name)
    for option in inputs(name):
        flag = option.opts[-1]
        needs_position = flag != "--position" and "for --position" in option.help
        more = ["--position", "examples/quest.toml"] if needs_position else []
        # An example may give this very option, which cannot be given twice.
        given = line.index(flag) if flag in line else len(line)
        others = line[:given] + line[given + 2 :]
        assert "an editor added .txt" in advisor.refusal(*others, *more, flag, "mine.csv")


@pytest.mark.parametrize(("command", "file"), [("follow", "a.toml"), ("play", "a.jsonl")])
@pytest.mark.parametrize("ending", [".txt", ".rtf"])
def test_no_new_game_starts_beside_one_that_an_editor_renamed(advisor, desk, command, file, ending):
    Path(file + ending).write_text('castle = "B"')
    assert f"there is {file}{ending}" in advisor.refusal(command, file)
    assert not Path(file).exists()


def test_a_name_that_no_file_can_have_is_refused(advisor, desk):
    Path("mine.toml").write_text('castle = "B"\nboard = "~a\\u0000b"')
    assert "no file can have" in advisor.refusal("plan", "mine.toml")
